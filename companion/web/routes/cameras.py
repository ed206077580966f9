"""Choosing the camera, and the frames of a phone that is one."""

import math
import re
from typing import Any

from flask import Blueprint, abort, g, request
from msgspec import Struct

from companion.runtime.cameras import offered
from companion.settings import Source
from companion.web.bodies import body, number_in_query, raw_body
from companion.web.current import https, table
from companion.web.roles import may, require
from companion.web.routes.joining import invitation, with_qr
from companion.web.server import ListenError
from hardware.camera.address import is_address
from hardware.camera.phone import FrameRefused, PhoneCamera, Sender

routes = Blueprint("cameras", __name__)


class ChoiceBody(Struct):
    source: Source


@routes.get("/cameras")
def listed() -> dict[str, Any]:
    return {
        "cameras": [{"source": shown, "label": it.label} for shown, it in offered(table().settings).items()],
        "chosen": table().vision.feed.name,
        "takes_an_address": may("owner"),
    }


@routes.post("/camera/choose")
def choose() -> dict[str, Any]:
    source = body(ChoiceBody).source.strip()
    if source != "phone":
        require("owner", "choose another camera than a phone")
    if found := offered(table().settings).get(source):
        source = found.source
    elif source not in ("phone", "demo", "none") and not is_address(source):
        abort(422, "There is no such camera. A network camera's address starts with http:// or rtsp://.")
    # A guest's phone must not take a real camera's place for good.
    table().choose_camera(source, remember=may("owner") or table().vision.feed.name in ("demo", "none"))
    return listed()


@routes.post("/camera/phone")
def invite_a_phone() -> dict[str, Any]:
    """The camera stays as it is until the phone's own page chooses `phone`."""
    body(Struct)
    try:
        https().open(invite=g.local)
    except ListenError as error:
        abort(503, str(error))
    if not may("owner"):  # no code, and the host that it uses now, to which its cookie belongs
        host = re.sub(r":[0-9]+$", "", request.host)
        return {"link": f"https://{host}:{https().port}/#/phone", "reachable": True}
    return with_qr(invitation(table().pairing, https().host, https().addresses, "phone"))


@routes.post("/camera/frames")
def frame() -> dict[str, Any]:
    camera = table().vision.feed.camera
    if not isinstance(camera, PhoneCamera):
        raise FrameRefused("camera", "The scorekeeper is using another camera. Choose the phone first.")
    taken = request.args.get("time", math.nan, float)
    if not math.isfinite(taken):
        abort(400, '"time" must be a number of seconds, on any clock that does not go back.')
    name = request.args.get("sender", "")[:64]
    sender = Sender(f"{g.device.id if g.device else request.remote_addr} {name}", steady=bool(name))
    image = None if number_in_query("same", 1) else camera.picture_in(raw_body())
    camera.send(sender, image, taken, fresh=bool(number_in_query("fresh", 1)))
    return {}
