"""Letting a device or a script in, and changing its name or role, or removing it."""

import secrets
from typing import Any

import segno
from flask import Blueprint, Response, abort, current_app, g, jsonify, request
from msgspec import Struct

from companion.runtime.pairing import ASK_SECONDS, Pairing, Visitor
from companion.store import devices
from companion.store.devices import Role
from companion.store.owner_code import CODE_SECONDS
from companion.web.bodies import body
from companion.web.current import https, table
from companion.web.roles import may
from companion.web.security import COOKIE
from hardware.network import is_loopback, urls
from hardware.signals import Cue

COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. It starts again whenever the device opens the page."""
MARK = "dice_visitor"
"""The cookie by which a device is known until it has joined, so that it joins only once."""

routes = Blueprint("joining", __name__)


class AskBody(Struct, kw_only=True):
    name: str | None = None


class JoinBody(AskBody):
    code: str
    ticket: str | None = None


class WaitBody(Struct):
    ticket: str | None = None


class RenameBody(Struct):
    name: str


class AllowBody(Struct):
    allow: bool
    id: str | None = None
    role: Role | None = None


class CodeBody(Struct):
    role: Role | None = None


class RoleBody(Struct):
    role: Role


class TokenBody(RoleBody):
    name: str


class OwnerBody(Struct):
    code: str | None = None


def invitation(
    pairing: Pairing, host: str, addresses: list[str], screen: str = "join", role: Role | None = None
) -> dict[str, Any]:
    """A phone that comes to be the camera may be a guest's, so it is a player even if it is the first."""
    role = "player" if screen == "phone" else role
    digits = pairing.new_code(role)
    return {
        "role": role or pairing.usual_role,
        "code": f"{digits[:4]} {digits[4:]}",
        "seconds": CODE_SECONDS,
        "link": f"{addresses[0]}/#/{screen}/{digits}",
        "addresses": addresses,
        "reachable": not is_loopback(host),
    }


def with_qr(invited: dict[str, Any]) -> dict[str, Any]:
    return invited | {"qr": segno.make_qr(invited["link"]).svg_data_uri(scale=8, light="#fff")}


def with_token(response: Response, token: str) -> Response:
    response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _name(sent: AskBody) -> str:
    return devices.device_name(sent.name or "A device")


def _mark() -> str:
    mark: str = g.setdefault("mark", request.cookies.get(MARK) or secrets.token_urlsafe())
    return mark


def _visitor(ticket: str | None = None) -> Visitor:
    return Visitor(_mark(), request.remote_addr or "", ticket or "")


@routes.after_app_request
def mark_a_visitor(response: Response) -> Response:
    if not (g.get("local") or g.get("device") or request.cookies.get(MARK)):
        response.set_cookie(MARK, _mark(), httponly=True, samesite="Lax")
    return response


@routes.post("/join")
def join() -> Response:
    sent = body(JoinBody)
    token = g.token if g.device else table().pairing.join(sent.code, _name(sent), _visitor(sent.ticket))
    return with_token(jsonify(joined=True), token)


@routes.post("/join/ask")
def ask() -> dict[str, Any]:
    sent, pairing = body(AskBody), table().pairing
    ticket = "" if g.device else pairing.ask(_name(sent), _visitor())
    return {"ticket": ticket, "how": pairing.how, "seconds": ASK_SECONDS}


@routes.post("/join/wait")
def wait() -> Response:
    sent, pairing = body(WaitBody), table().pairing
    token = g.token if g.device else pairing.collect(_visitor(sent.ticket))
    response = jsonify(joined=token is not None, how=pairing.how)
    return with_token(response, token) if token else response


@routes.post("/devices/answer")
def answer() -> dict[str, Any]:
    sent = body(AllowBody)
    table().pairing.answer(sent.allow, sent.id, sent.role)
    return joined()


@routes.post("/devices/code")
def code() -> dict[str, Any]:
    role, pairing, host = body(CodeBody).role, table().pairing, table().settings.server.host
    if is_loopback(host) and (secure := current_app.extensions.get("https")) and not is_loopback(secure.host):
        return with_qr(invitation(pairing, secure.host, secure.addresses, role=role))  # the only way in
    port = https().http_port if request.is_secure else int(request.environ["SERVER_PORT"])
    return with_qr(invitation(pairing, host, urls(host, port), role=role))


@routes.get("/devices")
def joined() -> dict[str, Any]:
    with table().database.read() as db:
        listed, seen = devices.joined(db), table().pairing.last_visits()
    this = g.device and g.device.id
    return {"devices": [it | {"this": it["id"] == this, "seen": seen.get(it["id"])} for it in listed]}


@routes.post("/devices/<id:device_id>/rename")
def rename(device_id: int) -> dict[str, Any]:
    sent = body(RenameBody)
    with table().database.write() as db:
        devices.rename(db, device_id, sent.name)
    return joined()


@routes.post("/devices/<id:device_id>/delete")
def remove(device_id: int) -> dict[str, Any]:
    body(Struct)
    table().pairing.remove(device_id, keep_an_owner=not g.local)
    return joined()


@routes.post("/devices/<id:device_id>/role")
def set_role(device_id: int) -> dict[str, Any]:
    """This machine is an owner itself, so from here the last one may go."""
    table().pairing.set_role(device_id, body(RoleBody).role, keep_an_owner=not g.local)
    return joined()


@routes.post("/devices/token")
def new_token() -> tuple[dict[str, str], int]:
    sent = body(TokenBody)
    return {"token": table().pairing.new_token(devices.device_name(sent.name), sent.role)}, 201


@routes.post("/devices/owner")
def become_an_owner() -> dict[str, bool]:
    """With an owner's code, or without one by the table's own buttons."""
    sent, pairing, address = body(OwnerBody), table().pairing, request.remote_addr or ""
    if may("owner"):
        return {"owner": True}
    if g.device.script:
        abort(403, "A script keeps the role that an owner gave it.")
    if sent.code is not None:
        pairing.own_by_code(g.device.id, sent.code, address)
    elif pairing.own_by_buttons(g.device.id, address):
        table().gpio.play(Cue.BANK)
    else:
        return {"owner": False}
    return {"owner": True}
