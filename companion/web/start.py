"""The Start screen: games, known players, house rules, and starting."""

from typing import Any

from flask import Blueprint, Response

from companion.coach import STRENGTHS
from companion.rules import GAMES, MAX_NAME
from companion.store import house_rules, players
from companion.store.games import Seat
from companion.web.shapes import act, body, fields, live, one_of, tap

routes = Blueprint("start", __name__)


@routes.get("/catalogue")
def catalogue() -> dict[str, Any]:
    return {
        "games": [rules.describe() for rules in GAMES.values()],
        "strengths": [{"value": value, "label": label} for value, label in STRENGTHS.items()],
        "max_name": MAX_NAME,
    }


@routes.get("/setup")
def setup() -> dict[str, Any]:
    with live().database.read() as db:
        return {"players": players.known(db), "house_rules": house_rules.saved(db)}


def _seat(player: object) -> Seat:
    if isinstance(player, str):
        return Seat(player)
    what = "A player that is not just a name"
    sent = fields(player, what, name=str, colour=int | None, computer=str | None, hints=bool | None)
    colour, computer = one_of("colour", sent["colour"], players.COLOURS), sent["computer"]
    return Seat(sent["name"], colour, one_of("computer", computer, STRENGTHS), bool(sent["hints"]))


@routes.post("/games")
def start() -> Response:
    sent, session = tap(game=str, players=list, options=dict | None), live().session
    seats = [_seat(player) for player in sent["players"]]
    return act(sent, lambda: session.start(sent["game"], seats, sent["options"] or {}), 201)


@routes.post("/rematch")
def rematch() -> Response:
    return act(tap(), live().session.rematch, 201)


@routes.post("/house-rules")
def save_house_rules() -> dict[str, Any]:
    sent = body(game=str, name=str, options=dict)
    with live().database.write() as db:
        house_rules.save(db, **sent)
    return setup()


@routes.post("/house-rules/<id:rules_id>/delete")
def delete_house_rules(rules_id: int) -> dict[str, Any]:
    body()
    with live().database.write() as db:
        house_rules.delete(db, rules_id)
    return setup()
