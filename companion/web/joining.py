"""Letting a device in, and removing one."""

from typing import Any

import segno
from flask import Blueprint, Response, g, jsonify, request

from companion.live.door import ASK_SECONDS, CODE_SECONDS, Door
from companion.rules import clean_name
from companion.store import devices
from companion.web.addresses import is_loopback, urls
from companion.web.guards import COOKIE
from companion.web.shapes import body, live

COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. It starts again whenever the device opens the page."""

routes = Blueprint("joining", __name__)


def invitation(door: Door, host: str, port: int) -> dict[str, Any]:
    digits, addresses = door.new_code(), urls(host, port)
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


def _name(sent: dict[str, Any]) -> str:
    return clean_name(sent["name"] or "A device")


@routes.post("/join")
def join() -> Response:
    sent = body(code=str, name=str | None)
    if g.device:
        return jsonify(joined=True)
    token = live().door.join(sent["code"], _name(sent), request.remote_addr or "")
    return with_token(jsonify(joined=True), token)


@routes.post("/join/ask")
def ask() -> dict[str, Any]:
    door = live().door
    ticket = door.ask(_name(body(name=str | None)), request.remote_addr or "")
    return {"ticket": ticket, "how": door.how, "seconds": ASK_SECONDS}


@routes.post("/join/wait")
def wait() -> Response:
    door = live().door
    token = door.collect(body(ticket=str)["ticket"])
    response = jsonify(joined=token is not None, how=door.how)
    return with_token(response, token) if token else response


@routes.post("/devices/answer")
def answer() -> dict[str, Any]:
    live().door.answer(body(allow=bool)["allow"])
    live().refresh()
    return joined()


@routes.post("/devices/code")
def code() -> dict[str, Any]:
    body()
    invited = invitation(live().door, live().settings.server.host, int(request.environ["SERVER_PORT"]))
    return invited | {"qr": segno.make_qr(invited["link"]).svg_data_uri(scale=8, light="#fff")}


@routes.get("/devices")
def joined() -> dict[str, Any]:
    with live().database.read() as db:
        return {"devices": [device | {"this": device["id"] == g.device} for device in devices.joined(db)]}


@routes.post("/devices/<id:device_id>/delete")
def remove(device_id: int) -> dict[str, Any]:
    body()
    live().door.remove(device_id)
    return joined()
