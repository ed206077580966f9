"""The Camera screen, the pictures beside a question or a correction, and saving a misread."""

from dataclasses import asdict
from typing import Annotated, Any

import cv2
from flask import Blueprint, Response, abort
from msgspec import Meta, Struct

from companion.play.commands import Corners, DeviceCommand, SetArea
from companion.runtime.pictures import jpeg
from companion.runtime.vision_worker import LatestFrame
from companion.web.bodies import Tap, body, number_in_query
from companion.web.current import send, table
from hardware.camera import CameraState
from vision.overlay import draw_reading
from vision.reading import Image

WIDEST = 960

routes = Blueprint("camera", __name__)


class AreaBody(Tap):
    area: Corners | None = None


class PhotoBody(Tap):
    photo: Annotated[bytes, Meta(description="a picture file in base64")]


def _refuse_if_hidden() -> None:
    if table().state.secret:
        abort(404, "No picture is shown until there is a challenge.")


def latest_frame() -> LatestFrame:
    _refuse_if_hidden()
    return table().vision.latest or abort(404, "The camera has no picture now.")


@routes.get("/camera/picture.jpg")
def picture() -> Response:
    image, reading = latest_frame()
    plain = number_in_query("plain", 1)
    return _picture(image if plain else draw_reading(image, reading, table().state.camera.area))


@routes.get("/camera/dice")
def dice() -> dict[str, Any]:
    """For a phone, which marks them on its own picture."""
    latest = None if table().state.secret else table().vision.latest
    return {
        "dice": [
            {
                "face": die.face,
                "x": round(die.x),
                "y": round(die.y),
                "size": round(die.size),
                "sure": not die.doubt,
            }
            for die in (latest.reading.dice if latest else ())
        ]
    }


@routes.get("/camera/throws/<id:throw>.jpg")
def still(throw: int) -> Response:
    _refuse_if_hidden()
    if (image := table().vision.pictures.frame(throw)) is None:
        abort(404, "The picture of that throw is no longer kept.")
    return _picture(image)


def _picture(image: Image) -> Response:
    if (scale := WIDEST / image.shape[1]) < 1:
        image = cv2.resize(image, (WIDEST, max(1, round(image.shape[0] * scale))))
    return Response(jpeg(image), mimetype="image/jpeg")


@routes.get("/camera/crops/<name>")
def crop(name: str) -> Response:
    _refuse_if_hidden()
    content = table().vision.pictures.crop(name) or abort(404, "The picture of that die is no longer kept.")
    return Response(content, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@routes.get("/camera/advice")
def advice() -> dict[str, Any]:
    image, vision, camera = latest_frame().image, table().vision, table().state.camera
    if (status := vision.feed.status).state is not CameraState.WORKING:
        abort(404, status.message)  # the picture is the last that it gave
    return asdict(vision.adviser.report(image, camera.area, camera.tray.trouble))


@routes.post("/camera/area")
def set_area() -> Response:
    sent = body(AreaBody)
    return send(SetArea(sent.area), sent)


@routes.post("/camera/photo")
def photo() -> Response:
    sent = body(PhotoBody)
    return send(table().photos.read(sent.photo), sent)


@routes.post("/camera/refocus")
def refocus() -> Response:
    return send(DeviceCommand("refocus"))


@routes.post("/album/forget")
def forget_the_dice() -> Response:
    return send(DeviceCommand("forget-dice"))


@routes.post("/misread")
def misread() -> dict[str, str]:
    body(Struct)
    folder = table().settings.storage.folder / "misreads"
    return {"saved": table().vision.recorder.recent.save(folder, table().state).name}
