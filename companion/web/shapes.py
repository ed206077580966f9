"""Reading a request: its JSON must have just the keys that the route names, each of the right type."""

import difflib
import json
from collections.abc import Callable, Collection
from types import NoneType
from typing import Any, get_args

from flask import Response, abort, current_app, request

from companion.live.table import LiveTable
from companion.web.guards import MOST_IMPORT_BYTES, limit_size

LARGEST_NUMBER = 2**53
LONGEST_REQUEST_ID = 64

_WORDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def live() -> LiveTable:
    table: LiveTable = current_app.extensions["table"]
    return table


def body(**shape: Any) -> dict[str, Any]:
    request.max_content_length = MOST_IMPORT_BYTES + 1  # a body in chunks names no length beforehand
    try:
        data = request.get_data()
    except (OSError, ValueError):
        abort(400, "The request's body was cut short or garbled. Send it again.")
    limit_size(len(data))
    try:
        sent = json.loads(data or b"{}")
        json.dumps(sent, ensure_ascii=False, allow_nan=False).encode()  # refuses NaN and half characters
    except (ValueError, RecursionError):
        abort(400, "The request's body is not valid JSON in UTF-8.")
    return fields(sent, "The request's body", **shape)


def fields(sent: object, what: str, /, **shape: Any) -> dict[str, Any]:
    """`sent` with every key of `shape`. A key whose type allows None may be left out."""
    if not isinstance(sent, dict):
        abort(400, f"{what} must be a JSON object.")
    for key in sent.keys() - shape.keys():
        nearest = difflib.get_close_matches(key[:40], shape, n=1)
        abort(400, f'{what} has no key "{key[:40]}".' + (f' Is it "{nearest[0]}"?' if nearest else ""))
    for key, wanted in shape.items():
        types, value = get_args(wanted) or (wanted,), sent.get(key)
        if type(value) not in types or (isinstance(value, int) and abs(value) > LARGEST_NUMBER):
            words = " or ".join(_WORDS[kind] for kind in types if kind is not NoneType)
            abort(400, f'{what} must have "{key}" as {words}.')
    return {key: sent.get(key) for key in shape}


def one_of(key: str, value: Any, allowed: Collection[Any]) -> Any:
    if value is not None and value not in allowed:
        abort(400, f'"{key}" must be one of {", ".join(map(str, allowed))}.')
    return value


def number_in_query(name: str, most: int = LARGEST_NUMBER) -> int | None:
    text = request.args.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) < 17 and int(text) <= most):
        abort(400, f'"{name}" must be a whole number, at most {most}.')
    return None if text is None else int(text)


def tap(**shape: Any) -> dict[str, Any]:
    """The body of a request that changes the table."""
    sent = body(version=int | None, request=str | None, **shape)
    if len(sent["request"] or "") > LONGEST_REQUEST_ID:
        abort(400, f'"request" has at most {LONGEST_REQUEST_ID} characters.')
    return sent


def act(sent: dict[str, Any], job: Callable[[], object], status: int = 200) -> Response:
    """Has the writer do what a `tap` asks, and replies with the state."""
    return Response(live().act(job, sent["version"], sent["request"]), status, mimetype="application/json")
