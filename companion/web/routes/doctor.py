"""The doctor's findings for the page, and what its command needs from a table that holds the devices."""

from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, Response
from msgspec import Meta, Struct

from companion.play.commands import DeviceCommand
from companion.runtime.pictures import jpeg
from companion.web.bodies import body
from companion.web.current import table
from companion.web.routes.camera import latest_frame
from hardware.signals import Cue

routes = Blueprint("doctor", __name__)


class TrialBody(Struct):
    mute: Annotated[float, Meta(ge=0, le=60, description="0 to 60 seconds")] | None = None
    refocus: bool | None = None
    cue: Cue | None = None


@routes.get("/doctor")
def report() -> dict[str, Any]:
    screens = table().screens
    return {
        "camera": screens.parts["camera"],
        "buttons": table().gpio.report(),
        "data_dir": str(table().settings.storage.folder.absolute()),
        "storage": screens.notices.get("backups") or screens.notices.get("storage"),
    }


@routes.get("/checkup")
def checkup() -> dict[str, Any]:
    from companion.doctor.report import findings  # with the renderer, which play never loads

    return {"findings": [asdict(finding) for finding in findings(table())]}


@routes.get("/checkup.txt")
def checkup_report() -> Response:
    from companion.doctor.report import report

    reply = Response(report(table()), mimetype="text/plain")
    reply.headers.set("Content-Disposition", "attachment", filename="dice-companion-report.txt")
    return reply


@routes.get("/doctor/frame")
def frame() -> Response:
    return Response(jpeg(latest_frame().image, quality=95), mimetype="image/jpeg")


@routes.post("/doctor")
def try_out() -> dict[str, Any]:
    sent, gpio = body(TrialBody), table().gpio
    if sent.mute is not None and gpio.buttons:
        gpio.buttons.mute(sent.mute)
    if sent.refocus:
        table().loop.call(DeviceCommand("refocus"))
    if sent.cue:
        gpio.play(sent.cue)
    return report()
