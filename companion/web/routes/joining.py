"""Letting a device in, renaming one and removing one."""

import secrets
from typing import Any

import segno
from flask import Blueprint, Response, current_app, g, jsonify, request
from msgspec import Struct

from companion.runtime.pairing import ASK_SECONDS, CODE_SECONDS, Pairing, Visitor
from companion.store import devices
from companion.web.bodies import body
from companion.web.current import https, table
from companion.web.security import COOKIE
from hardware.network import is_loopback, urls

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


def invitation(pairing: Pairing, host: str, addresses: list[str], screen: str = "join") -> dict[str, Any]:
    digits = pairing.new_code()
    return {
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
    table().pairing.answer(sent.allow, sent.id)
    return joined()


@routes.post("/devices/code")
def code() -> dict[str, Any]:
    body(Struct)
    host = table().settings.server.host
    if is_loopback(host) and (secure := current_app.extensions.get("https")) and not is_loopback(secure.host):
        return with_qr(invitation(table().pairing, secure.host, secure.addresses))  # it is the only way in
    port = https().http_port if request.is_secure else int(request.environ["SERVER_PORT"])
    return with_qr(invitation(table().pairing, host, urls(host, port)))


@routes.get("/devices")
def joined() -> dict[str, Any]:
    with table().database.read() as db:
        listed, seen = devices.joined(db), table().pairing.last_visits()
    return {"devices": [it | {"this": it["id"] == g.device, "seen": seen.get(it["id"])} for it in listed]}


@routes.post("/devices/<id:device_id>/rename")
def rename(device_id: int) -> dict[str, Any]:
    sent = body(RenameBody)
    with table().database.write() as db:
        devices.rename(db, device_id, sent.name)
    return joined()


@routes.post("/devices/<id:device_id>/delete")
def remove(device_id: int) -> dict[str, Any]:
    body(Struct)
    table().pairing.remove(device_id)
    return joined()
