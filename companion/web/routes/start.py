"""The Start screen: games, known players, house rules, and starting."""

from typing import Annotated, Any

from flask import Blueprint, Response, request
from msgspec import Meta, Struct

from companion.coach import STRENGTHS
from companion.play.game_record import Seat
from companion.rules import GAMES, MAX_NAME, find_game, find_rules, new_game
from companion.rules.games import BEST_KNOWN
from companion.rules.players import Strength
from companion.rules.presets import PRESETS
from companion.runtime.persistence import Rematch, StartGame
from companion.store import history, house_rules, players
from companion.web.bodies import Colour, Tap, body, part_of_body
from companion.web.current import own_cards, send, stored_game, table
from companion.web.roles import require

PLAYED_LAST = 4

routes = Blueprint("start", __name__)


class SeatBody(Struct):
    name: str
    colour: Colour | None = None
    computer: Strength | None = None
    hints: bool | None = None


class GameBody(Tap):
    game: str
    players: Annotated[list[str | dict[str, Any]], Meta(description="a list of names")]
    options: dict[str, Any] | None = None


class HouseRulesBody(Struct):
    game: str
    options: dict[str, Any]
    name: str = ""
    replace: bool = False


@routes.get("/catalogue")
def catalogue() -> dict[str, Any]:
    cards = own_cards()
    return {
        "games": [rules.describe() for rules in (*cards.games, *GAMES.values())],
        "presets": [preset._asdict() for preset in PRESETS],
        "best_known": BEST_KNOWN,
        "card_faults": cards.faults,
        "strengths": [{"value": value, "label": label} for value, label in STRENGTHS.items()],
        "max_name": MAX_NAME,
    }


@routes.get("/catalogue/<game>")
def rule_sheet(game: str) -> dict[str, Any]:
    """The game as it is played with the options in the query."""
    rules, preset = find_rules(game, own_cards().games)
    return rules.describe({**preset, **request.args.to_dict()})


@routes.get("/games/<id:game_id>/rules")
def rules_as_played(game_id: int) -> dict[str, Any]:
    """Its card may since have been edited or deleted."""
    game = stored_game(game_id).game
    return game.describe(game.options)


@routes.get("/setup")
def setup() -> dict[str, Any]:
    with table().database.read() as db:
        return {
            "players": players.known(db),
            "house_rules": house_rules.saved(db),
            "played_last": history.played_last(db, PLAYED_LAST),
        }


@routes.post("/games")
def start() -> Response:
    sent = body(GameBody)
    given = (
        SeatBody(it) if isinstance(it, str) else part_of_body(SeatBody, it, "A player") for it in sent.players
    )
    seats = tuple(Seat(seat.name, seat.colour, seat.computer, bool(seat.hints)) for seat in given)
    game = new_game(sent.game, [seat.name for seat in seats], sent.options, own_cards().games)
    return send(StartGame(game, seats), sent, 201)


@routes.post("/rematch")
def rematch() -> Response:
    return send(Rematch(), status=201)


@routes.post("/house-rules")
def save_house_rules() -> dict[str, Any]:
    sent = body(HouseRulesBody)
    if sent.replace:
        require("owner", "replace saved house rules")
    rules = find_game(sent.game, own_cards().games)
    with table().database.write() as db:
        name = house_rules.save(db, rules, sent.name, sent.options, sent.replace)
    return setup() | {"name": name}


@routes.post("/house-rules/<id:rules_id>/delete")
def delete_house_rules(rules_id: int) -> dict[str, Any]:
    body(Struct)
    with table().database.write() as db:
        house_rules.delete(db, rules_id)
    return setup()
