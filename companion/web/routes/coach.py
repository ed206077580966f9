"""Hints, the review of a game, and the check on the dice."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from companion.coach import fairness
from companion.runtime.persistence import SetHints
from companion.store import faces
from companion.web.bodies import Tap, Whole, body
from companion.web.current import send, stored_game, table

routes = Blueprint("coach", __name__)


class HintsBody(Tap):
    seat: Whole
    on: bool


@routes.post("/hints")
def hints() -> Response:
    sent = body(HintsBody)
    return send(SetHints(sent.seat, sent.on), sent)


@routes.post("/hint")
def hint() -> dict[str, Any]:
    """The hint comes with a later state."""
    body(Struct)
    table().coach_worker.ask(table().state.playing)
    return {}


@routes.get("/games/<id:game_id>/review")
def review(game_id: int) -> dict[str, Any]:
    return table().coach.review(stored_game(game_id).game)


@routes.get("/fairness")
def verdict() -> dict[str, Any]:
    with table().database.read() as db:
        return fairness(faces.counts(db)) | {"since": faces.since(db)}


@routes.post("/fairness/reset")
def start_afresh() -> dict[str, Any]:
    body(Struct)
    with table().database.write() as db:
        faces.start_afresh(db)
    return verdict()
