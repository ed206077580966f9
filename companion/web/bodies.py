"""Reading a request: its JSON must have just the keys that its class names, each of the right type."""

from typing import Annotated, Any

import msgspec
from flask import abort, current_app, g, request
from msgspec import Meta, Struct

from companion.rules import MAX_PLAYERS
from companion.rules.words import nearest
from companion.validation import Checked, Invalid, checked
from companion.web.security import MOST_IMPORT_BYTES, limit_size

LARGEST_NUMBER = 2**53
_BODY = "The request's body"

Whole = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER, description="a whole number")]
Colour = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS, description=f"a whole number below {MAX_PLAYERS}")]


class Tap(Struct, kw_only=True):
    """The body of a request that may be meant for one moment of the game alone."""

    version: Whole | None = None
    view: str | None = None
    highlight: str | None = None


class Repeatable(Struct):
    """Any body may have this key."""

    request: Annotated[str, Meta(max_length=64, description="text of at most 64 characters")] | None = None


def raw_body() -> bytes:
    request.max_content_length = MOST_IMPORT_BYTES + 1  # a body in chunks names no length beforehand
    try:
        data = request.get_data()
    except (OSError, ValueError):
        abort(400, "The request's body was cut short or garbled. Send it again.")
    limit_size(len(data))
    return data


def body(kind: type[Checked]) -> Checked:
    """Every POST of JSON calls this once before it acts, so that none acts twice or too late."""
    try:
        given = msgspec.json.decode(raw_body() or b"{}", type=dict)
    except (ValueError, RecursionError, msgspec.DecodeError):
        abort(400, "The request's body is not a valid JSON object in UTF-8.")
    request_id = part_of_body(Repeatable, {"request": given.pop("request", None)}, _BODY).request
    sent = part_of_body(kind, given, _BODY)
    if g.role:  # a reply is repeated only to the same role, since an owner's may hold a code
        current_app.extensions["taps"].admit(request_id, hash((g.role, request.path, repr(sent))))
    return sent


def part_of_body(kind: type[Checked], given: dict[str, Any], what: str) -> Checked:
    try:
        return checked(kind, given)
    except Invalid as error:
        if error.wanted:
            abort(400, f'{what} must have "{error.key}" as {error.wanted}.')
        near = nearest(error.key, kind.__struct_fields__)
        abort(400, f'{what} has no key "{error.key[:40]}".' + (f' Is it "{near}"?' if near else ""))


def number_in_query(name: str, most: int = LARGEST_NUMBER) -> int | None:
    text = request.args.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 17 and int(text) <= most):
        abort(400, f'"{name}" must be a whole number, at most {most}.')
    return None if text is None else int(text)
