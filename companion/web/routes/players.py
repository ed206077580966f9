"""The Players screen."""

from typing import Any

from flask import Blueprint

from companion.runtime.persistence import EditPlayer
from companion.store import players
from companion.web.bodies import Colour, Tap, body
from companion.web.current import send, table

routes = Blueprint("players", __name__)


class PlayerBody(Tap):
    name: str | None = None
    colour: Colour | None = None
    listed: bool | None = None


@routes.get("/players")
def everybody() -> dict[str, Any]:
    with table().database.read() as db:
        return {"players": players.totals(db)}


@routes.get("/players/<id:player_id>")
def player(player_id: int) -> dict[str, Any]:
    with table().database.read() as db:
        return players.statistics(db, player_id)


@routes.post("/players/<id:player_id>")
def edit(player_id: int) -> dict[str, Any]:
    sent = body(PlayerBody)
    send(EditPlayer(player_id, sent.name, sent.colour, sent.listed), sent)
    return player(player_id)
