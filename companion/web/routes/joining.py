"""Letting a device in, and removing one."""

from typing import Any

import segno
from flask import Blueprint, Response, g, jsonify, request
from msgspec import Struct

from companion.rules import clean_name
from companion.runtime.pairing import ASK_SECONDS, CODE_SECONDS, Pairing
from companion.store import devices
from companion.web.bodies import body
from companion.web.current import table
from companion.web.security import COOKIE
from hardware.network import is_loopback, urls

COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. It starts again whenever the device opens the page."""

routes = Blueprint("joining", __name__)


class AskBody(Struct, kw_only=True):
    name: str | None = None


class JoinBody(AskBody):
    code: str


class WaitBody(Struct):
    ticket: str


class AllowBody(Struct):
    allow: bool


def invitation(pairing: Pairing, host: str, port: int) -> dict[str, Any]:
    digits, addresses = pairing.new_code(), urls(host, port)
    return {
        "code": f"{digits[:4]} {digits[4:]}",
        "seconds": CODE_SECONDS,
        "link": f"{addresses[0]}/#/join/{digits}",
        "addresses": addresses,
        "reachable": not is_loopback(host),
    }


def with_token(response: Response, token: str) -> Response:
    response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _name(sent: AskBody) -> str:
    return clean_name(sent.name or "A device")


@routes.post("/join")
def join() -> Response:
    sent = body(JoinBody)
    if g.device:
        return jsonify(joined=True)
    token = table().pairing.join(sent.code, _name(sent), request.remote_addr or "")
    return with_token(jsonify(joined=True), token)


@routes.post("/join/ask")
def ask() -> dict[str, Any]:
    pairing = table().pairing
    ticket = pairing.ask(_name(body(AskBody)), request.remote_addr or "")
    return {"ticket": ticket, "how": pairing.how, "seconds": ASK_SECONDS}


@routes.post("/join/wait")
def wait() -> Response:
    pairing = table().pairing
    token = pairing.collect(body(WaitBody).ticket)
    response = jsonify(joined=token is not None, how=pairing.how)
    return with_token(response, token) if token else response


@routes.post("/devices/answer")
def answer() -> dict[str, Any]:
    table().pairing.answer(body(AllowBody).allow)
    return joined()


@routes.post("/devices/code")
def code() -> dict[str, Any]:
    body(Struct)
    invited = invitation(table().pairing, table().settings.server.host, int(request.environ["SERVER_PORT"]))
    return invited | {"qr": segno.make_qr(invited["link"]).svg_data_uri(scale=8, light="#fff")}


@routes.get("/devices")
def joined() -> dict[str, Any]:
    with table().database.read() as db:
        return {"devices": [device | {"this": device["id"] == g.device} for device in devices.joined(db)]}


@routes.post("/devices/<id:device_id>/delete")
def remove(device_id: int) -> dict[str, Any]:
    body(Struct)
    table().pairing.remove(device_id)
    return joined()
