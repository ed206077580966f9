"""Hints, the review of a game, and the check on the dice."""

from typing import Any

from flask import Blueprint, Response

from companion.coach import fairness
from companion.store import faces
from companion.web.history import stored_game
from companion.web.shapes import act, body, live, tap

routes = Blueprint("coach", __name__)


@routes.post("/hints")
def hints() -> Response:
    sent, session = tap(seat=int, on=bool), live().session
    return act(sent, lambda: session.set_hints(sent["seat"], sent["on"]))


@routes.get("/advice")
def advice() -> dict[str, Any]:
    return {"hint": live().coaching.coach.advise(live().session.playing().game)}


@routes.get("/games/<id:game_id>/review")
def review(game_id: int) -> dict[str, Any]:
    return live().coaching.coach.review(stored_game(game_id).game)


@routes.get("/fairness")
def verdict() -> dict[str, Any]:
    with live().database.read() as db:
        return fairness(faces.counts(db)) | {"since": faces.since(db)}


@routes.post("/fairness/reset")
def start_afresh() -> dict[str, Any]:
    body()
    with live().database.write() as db:
        faces.start_afresh(db)
    return verdict()
