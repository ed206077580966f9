"""What `doctor` needs from a table that is running, and so holds the camera and the pins."""

from typing import Any

from flask import Blueprint, Response, abort

from companion.live.crops import jpeg
from companion.web.camera import sight
from companion.web.shapes import body, live, one_of
from hardware.signals import Cue

LONGEST_MUTE = 60

routes = Blueprint("doctor", __name__)


@routes.get("/doctor")
def report() -> dict[str, Any]:
    table = live()
    return {
        "camera": table.eye.view(),
        "buttons": table.panel.report(),
        "data_dir": str(table.settings.storage.data_dir.absolute()),
        "storage": table.backups.trouble or table.session.notice,
    }


@routes.get("/doctor/frame")
def frame() -> Response:
    return Response(jpeg(sight().image, quality=95), mimetype="image/jpeg")


@routes.post("/doctor")
def try_out() -> dict[str, Any]:
    sent, table = body(mute=int | float | None, refocus=bool | None, cue=str | None), live()
    cue, mute = one_of("cue", sent["cue"], tuple(Cue)), sent["mute"]
    if mute is not None and not 0 <= mute <= LONGEST_MUTE:
        abort(400, f'"mute" must be 0 to {LONGEST_MUTE} seconds.')
    if mute is not None and table.panel.buttons:
        table.panel.buttons.mute(mute)
    if sent["refocus"]:
        table.eye.refocus()
    if cue:
        table.panel.play(Cue(cue))
    return report()
