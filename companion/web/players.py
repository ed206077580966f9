"""The Players screen."""

from typing import Any

from flask import Blueprint

from companion.store import players
from companion.web.shapes import body, live, one_of

routes = Blueprint("players", __name__)


@routes.get("/players")
def everybody() -> dict[str, Any]:
    with live().database.read() as db:
        return {"players": players.totals(db)}


@routes.get("/players/<id:player_id>")
def player(player_id: int) -> dict[str, Any]:
    with live().database.read() as db:
        return players.statistics(db, player_id)


@routes.post("/players/<id:player_id>")
def edit(player_id: int) -> dict[str, Any]:
    sent, table = body(name=str | None, colour=int | None, listed=bool | None), live()
    one_of("colour", sent["colour"], players.COLOURS)
    table.act(lambda: table.session.edit_player(player_id, **sent))
    return player(player_id)
