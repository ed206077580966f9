"""The History screen: past and unfinished games, and their export and import."""

import json
from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from companion.play.game_record import Entry, Seat
from companion.rules import Refused, read_transcript, write_transcript
from companion.runtime import game_json, snapshot
from companion.runtime.persistence import DeleteGame, ResumeGame
from companion.store import games
from companion.store.games import MOST_MOVES
from companion.web import exports
from companion.web.bodies import body, number_in_query
from companion.web.current import send, stored_game, table

PAGE, LARGEST_PAGE = 50, 1_000
EXPORT_VERSION = 1

routes = Blueprint("history", __name__)


def _current_id() -> int | None:
    record = table().state.record
    return record.id if record else None


class ImportBody(Struct):
    transcript: str


@routes.get("/games")
def listing() -> dict[str, Any]:
    limit, unfinished = number_in_query("limit", LARGEST_PAGE) or PAGE, bool(number_in_query("unfinished", 1))
    with table().database.read() as db:
        found = games.page(db, limit + 1, number_in_query("before"), unfinished)
        total = games.count(db, unfinished)
    current = _current_id()
    return {
        "games": [game | {"current": game["id"] == current} for game in found[:limit]],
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
    return send(ResumeGame(game_id))


@routes.post("/games/<id:game_id>/delete")
def delete(game_id: int) -> Response:
    return send(DeleteGame(game_id))


def _download(content: str | bytes, mimetype: str, name: str) -> Response:
    return Response(
        content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


@routes.get("/games/<id:game_id>/transcript")
def transcript(game_id: int) -> Response:
    game = stored_game(game_id).game
    return _download(write_transcript(game), "text/plain", f"{game.name}-{game_id}.dice")


@routes.get("/games/<id:game_id>/export.csv")
def as_csv(game_id: int) -> Response:
    record = game_json.record(stored_game(game_id))
    return _download(
        exports.spreadsheet(exports.turn_rows(record)), "text/csv", f"{record['game']}-{game_id}.csv"
    )


@routes.get("/games/<id:game_id>/export.json")
def as_json(game_id: int) -> Response:
    record = {"format": EXPORT_VERSION} | game_json.record(stored_game(game_id))
    text = json.dumps(record, ensure_ascii=False, indent=1)
    return _download(text, "application/json", f"{record['game']}-{game_id}.json")


@routes.get("/history.csv")
def all_as_csv() -> Response:
    with table().database.read() as db:
        rows = exports.history_rows(games.page(db, games.count(db)))
    return _download(exports.spreadsheet(rows), "text/csv", "history.csv")


@routes.post("/imports")
def import_transcript() -> tuple[dict[str, Any], int]:
    text = body(ImportBody).transcript
    if len(text.splitlines()) > MOST_MOVES + 1_000:
        raise Refused(f"This transcript is too long. A game can have at most {MOST_MOVES:,} moves.")
    game, refused = read_transcript(text)
    if refused or game is None:
        line, why = refused or (1, "There is no game here.")
        return {"error": f"Line {line}: {why}", "line": line}, 422
    entries = [Entry(move, "tap") for move in game.moves()]
    with table().database.write() as db:
        return {"id": games.add(db, game, [Seat(name) for name in game.players], entries)}, 201
