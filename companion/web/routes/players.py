"""The Players screen, and the standings."""

from typing import Any

from flask import Blueprint, abort, request

from companion.rules import MAX_NAME
from companion.runtime.persistence import EditPlayer, MergePlayer
from companion.store import days, players, standings, statistics
from companion.web.bodies import Colour, Tap, Whole, body
from companion.web.current import send, table
from companion.web.roles import require
from companion.web.spans import span_in_query

routes = Blueprint("players", __name__)


class PlayerBody(Tap):
    name: str | None = None
    colour: Colour | None = None
    listed: bool | None = None
    removed: bool | None = None


class MergeBody(Tap):
    into: Whole


@routes.get("/players")
def everybody() -> dict[str, Any]:
    with table().database.read() as db:
        found = statistics.totals(db)
    return {
        "players": [it for it in found if not it["computer"] and not it["removed"]],
        "computers": [it for it in found if it["computer"] and not it["removed"]],
        "removed": [it for it in found if it["removed"]],
    }


@routes.get("/standings")
def ranked() -> dict[str, Any]:
    name, span, today = request.args.get("span"), span_in_query(), days.today()
    if name is not None and (name not in ("tonight", "month", "year") or any(span)):
        abort(400, '"span" must be tonight, month or year, with no "from" or "to".')
    if name in ("month", "year"):
        span = days.Span(today.replace(month=today.month if name == "month" else 1, day=1), today)
    with table().database.read() as db:
        found = standings.tonight(db, today) if name == "tonight" else standings.over(db, span)
    return found | {"today": today.isoformat()}


@routes.get("/players/named")
def named() -> dict[str, Any]:
    """Who this name is, or else whom it may be a slip for."""
    name = request.args.get("name", "")[: 2 * MAX_NAME]
    with table().database.read() as db:
        same = players.by_name(db, name)
        return {
            "same": same and players.find(db, same["id"]),
            "close": [] if same else players.close_to(db, name),
        }


@routes.get("/players/<id:player_id>")
def player(player_id: int) -> dict[str, Any]:
    with table().database.read() as db:
        return statistics.of_player(db, player_id)


@routes.post("/players/<id:player_id>")
def edit(player_id: int) -> dict[str, Any]:
    sent = body(PlayerBody)
    if sent.name is not None or sent.removed is not None:
        require("owner", "rename, remove or bring back a player")
    send(EditPlayer(player_id, sent.name, sent.colour, sent.listed, sent.removed), sent)
    return player(player_id)


@routes.post("/players/<id:player_id>/merge/preview")
def preview_merge(player_id: int) -> dict[str, Any]:
    into = body(MergeBody).into
    with table().database.read() as db:
        players.check_merge(db, player_id, into)
        return {"from": statistics.of_player(db, player_id), "into": statistics.of_player(db, into)}


@routes.post("/players/<id:player_id>/merge")
def merge(player_id: int) -> dict[str, Any]:
    sent = body(MergeBody)
    send(MergePlayer(player_id, sent.into), sent)
    return player(sent.into)


@routes.post("/players/<id:player_id>/unmerge")
def unmerge(player_id: int) -> dict[str, Any]:
    send(MergePlayer(player_id, None))
    return player(player_id)
