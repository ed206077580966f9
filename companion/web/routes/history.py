"""The History screen: past and unfinished games, the bin, and export and import."""

from collections.abc import Iterable, Iterator
from sqlite3 import Connection
from typing import Any

from flask import Blueprint, Response, abort, request
from msgspec import Struct
from werkzeug.utils import secure_filename

from companion.exchange import exports, imports
from companion.rules import GAMES
from companion.runtime import game_json, snapshot
from companion.runtime.persistence import DeleteGame, ResumeGame
from companion.store import NotFound, history, players
from companion.web.bodies import body, number_in_query
from companion.web.current import own_cards, send, stored_game, table
from companion.web.roles import require
from companion.web.spans import span_in_query

PAGE, LARGEST_PAGE = 50, 1_000
TYPES = {"dice": "text/plain", "csv": "text/csv", "json": "application/json"}

routes = Blueprint("history", __name__)


class ImportBody(Struct):
    transcript: str
    again: bool = False
    renames: dict[str, str] = {}


def _current_id() -> int | None:
    record = table().state.record
    return record.id if record else None


def _filter(db: Connection) -> history.Filter:
    which: history.Which = (
        "bin" if number_in_query("bin", 1) else "unfinished" if number_in_query("unfinished", 1) else "all"
    )
    if which == "bin":
        require("owner", "look into the bin")
    game, player = request.args.get("game"), number_in_query("player")
    known = [*GAMES, *(card.name for card in own_cards().games)]
    if game is not None and game not in known and not history.has_game(db, game):
        abort(400, '"game" must be the name of a game, such as "farkle".')
    try:
        while player is not None and (holder := players.find(db, player)["merged_into"]):
            player = holder
    except NotFound as error:
        abort(400, f'"player" must be the id of a player. {error}')
    return history.Filter(which, span_in_query(), game, player)


@routes.get("/games")
def listing() -> dict[str, Any]:
    limit = number_in_query("limit", LARGEST_PAGE) or PAGE
    with table().database.read() as db:
        only = _filter(db)
        found, total = history.page(db, limit + 1, number_in_query("before"), only), history.count(db, only)
    return {
        "games": [game | {"current": game["id"] == _current_id()} for game in found[:limit]],
        "next": found[limit - 1]["id"] if len(found) > limit else None,
        "total": total,
    }


@routes.get("/games/<id:game_id>")
def one(game_id: int) -> dict[str, Any]:
    boot = table().screens.boot
    record = game_json.record(stored_game(game_id), lambda entry: snapshot.dice_of(entry, boot))
    return record | {"current": game_id == _current_id()}


@routes.post("/games/<id:game_id>/resume")
def resume(game_id: int) -> Response:
    if game_id != _current_id() and stored_game(game_id).game.over:  # or a player could correct any game
        require("owner", "put a finished game back on the table")
    return send(ResumeGame(game_id))


@routes.post("/games/<id:game_id>/delete")
def delete(game_id: int) -> Response:
    return send(DeleteGame(game_id))


@routes.post("/games/<id:game_id>/undelete")
def undelete(game_id: int) -> dict[str, int]:
    body(Struct)
    with table().database.write() as db:
        history.take_from_bin(db, game_id)
    return {"id": game_id}


@routes.post("/bin/empty")
def empty_bin() -> dict[str, Any]:
    body(Struct)
    table().upkeep.empty_bin(days=0)
    return {}


def _download(content: bytes | Iterable[bytes], name: str, ending: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{ending}"'}
    return Response(content, mimetype=TYPES[ending], headers=headers)


@routes.get("/games/<id:game_id>/transcript", defaults={"ending": "dice"})
@routes.get("/games/<id:game_id>/export.<any(csv, json):ending>")
def export(game_id: int, ending: str) -> Response:
    record = stored_game(game_id)
    return _download(
        exports.FORMATS[ending](record), f"{secure_filename(record.game.name) or 'game'}-{game_id}", ending
    )


@routes.get("/<any(history, turns, players):name>.csv")
def spreadsheet(name: str) -> Response:
    database = table().database

    def lines() -> Iterator[bytes]:
        with database.read() as db:
            yield from exports.spreadsheet(exports.SPREADSHEETS[name](db))

    return _download(lines(), name, "csv")


@routes.post("/imports/preview")
def preview_import() -> dict[str, Any]:
    sent = body(ImportBody)
    with table().database.read() as db:
        return imports.preview(db, imports.read(sent.transcript, own_cards().games), sent.renames)


@routes.post("/imports")
def import_game() -> tuple[dict[str, Any], int]:
    sent = body(ImportBody)
    record = imports.read(sent.transcript, own_cards().games)
    with table().database.write() as db:
        game_id = imports.store(db, record, sent.renames, sent.again)
    table().database.checkpoint()
    table().upkeep.back_up_soon()
    return {"id": game_id}, 201
