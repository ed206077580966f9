"""The Camera screen, and the pictures beside a question or a correction."""

from dataclasses import asdict
from typing import Any

import cv2
from flask import Blueprint, Response, abort

from companion.live.crops import jpeg
from companion.live.eye import Sight
from companion.recording import RecordingError
from companion.rules import Refused
from companion.web.shapes import act, body, live, number_in_query, tap
from vision.advice import advise
from vision.overlay import draw_reading
from vision.reading import Image
from vision.tray import Area

WIDEST = 960
MOST_CORNERS = 32

routes = Blueprint("camera", __name__)


def _keep_secrets() -> None:
    if (sitting := live().session.sitting) and sitting.game.secret:
        abort(404, "No picture is shown until there is a challenge.")


def sight() -> Sight:
    _keep_secrets()
    return live().eye.sight or abort(404, "The camera has no picture now.")


@routes.get("/camera/picture.jpg")
def picture() -> Response:
    image, reading = sight()
    plain = number_in_query("plain", 1)
    return _picture(image if plain else draw_reading(image, reading, live().session.area))


@routes.get("/camera/throws/<id:throw>.jpg")
def still(throw: int) -> Response:
    _keep_secrets()
    if (image := live().session.keeper.picture(throw)) is None:
        abort(404, "The picture of that throw is no longer kept.")
    return _picture(image)


def _picture(image: Image) -> Response:
    if (scale := WIDEST / image.shape[1]) < 1:
        image = cv2.resize(image, (WIDEST, max(1, round(image.shape[0] * scale))))
    return Response(jpeg(image), mimetype="image/jpeg")


@routes.get("/camera/crops/<name>")
def crop(name: str) -> Response:
    _keep_secrets()
    content = live().crops.get(name) or abort(404, "The picture of that die is no longer kept.")
    return Response(content, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})


@routes.get("/camera/advice")
def advice() -> dict[str, Any]:
    return {"advice": [asdict(piece) for piece in advise(*sight())]}


def _area(corners: list[Any]) -> Area:
    def is_corner(corner: Any) -> bool:
        is_pair = isinstance(corner, list) and len(corner) == 2
        return is_pair and all(type(share) in (int, float) and 0 <= share <= 1 for share in corner)

    if not (3 <= len(corners) <= MOST_CORNERS and all(map(is_corner, corners))):
        abort(400, f'"area" must be 3 to {MOST_CORNERS} corners, each [x, y] with both from 0 to 1.')
    return tuple((float(x), float(y)) for x, y in corners)


@routes.post("/camera/area")
def set_area() -> Response:
    sent, session = tap(area=list | None), live().session
    area = None if sent["area"] is None else _area(sent["area"])
    return act(sent, lambda: session.set_area(area))


@routes.post("/camera/refocus")
def refocus() -> Response:
    return act(tap(), live().eye.refocus)


@routes.post("/album/forget")
def forget_the_dice() -> Response:
    return act(tap(), live().session.album.forget)


@routes.post("/misread")
def misread() -> dict[str, str]:
    body()
    table = live()
    folder = table.settings.storage.data_dir / "misreads"
    try:
        return {"saved": table.writer.call(lambda: table.session.keeper.save_misread(folder)).name}
    except RecordingError as error:
        raise Refused(str(error)) from error
