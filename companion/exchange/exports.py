"""Games and figures as transcripts, JSON and spreadsheets."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from sqlite3 import Connection

from companion.play.game_record import GameRecord
from companion.rules import write_transcript
from companion.rules.options import written
from companion.rules.transcript import Details
from companion.runtime import game_json
from companion.store import StorageError, games, history, statistics
from companion.store.stored_rules import DAMAGE, rules_of

JSON_VERSION = 1
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
TURN_COLUMNS = ("turn", "round", "player", "moves", "points", "bust", "reason", "total", "change")

Rows = Iterator[Sequence[object]]


def spreadsheet(rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """CSV with the byte order mark that makes Excel read accents, and with no text that runs as a formula."""
    yield "\ufeff".encode()
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(
            f"'{it}" if isinstance(it, str) and it.startswith(FORMULA_STARTS) else it for it in row
        )
        yield line.getvalue().encode()


def as_transcript(record: GameRecord) -> bytes:
    computers = tuple((seat.name, seat.computer) for seat in record.seats if seat.computer)
    return write_transcript(record.game, Details(record.started, computers, record.is_demo)).encode()


def as_json(record: GameRecord) -> bytes:
    return json.dumps(
        {"format": JSON_VERSION} | game_json.record(record), ensure_ascii=False, indent=1
    ).encode()


def as_csv(record: GameRecord) -> bytes:
    return b"".join(spreadsheet([TURN_COLUMNS, *_turn_rows(record)]))


def _turn_rows(record: GameRecord) -> Rows:
    """A turn has a further row for each other player whose total it moved, so that `change` adds up."""
    shown, names = game_json.record(record), record.game.players
    totals = shown["start_scores"]
    yield from (
        (0, 0, name, "", None, 0, "at the start", it, it)
        for name, it in zip(names, totals, strict=True)
        if it
    )
    for number, turn in enumerate(shown["turns"], 1):
        seat, scores, moves = turn["seat"], turn["scores"], " / ".join(move["move"] for move in turn["moves"])
        how = moves, turn["points"], int(turn["bust"]), turn["reason"]
        for other in (seat, *(at for at, total in enumerate(totals) if at != seat and total != scores[at])):
            what = how if other == seat else ("", None, 0, f"in {names[seat]}'s turn")
            yield number, turn["round"], names[other], *what, scores[other], scores[other] - totals[other]
        totals = scores


def history_rows(db: Connection) -> Rows:
    yield (
        "id",
        "started",
        "game",
        "finished",
        "player",
        "score",
        "won",
        "player_id",
        "house_rules",
        "computer",
        "demo",
    )
    for game in history.page(db, -1):
        heading, rules = (
            (game["id"], game["started"], game["game"], int(game["over"])),
            _house_rules(db, game["id"]),
        )
        for seat, (player_id, name) in enumerate(_players(db, game["id"])):
            result = (
                None if game["damaged"] else game["scores"][seat],
                int(game["players"][seat] in game["winners"]),
            )
            yield *heading, name, *result, player_id, rules, game["computers"][seat], int(game["demo"])


def all_turn_rows(db: Connection) -> Rows:
    yield "id", "started", "game", "player_id", *TURN_COLUMNS
    for game in reversed(history.page(db, -1)):
        with suppress(StorageError):  # History shows it as damaged
            players = dict(zip(game["players"], _players(db, game["id"]), strict=True))
            for number, round_, typed, *rest in _turn_rows(games.load(db, game["id"])):
                player_id, name = players[typed]
                yield game["id"], game["started"], game["game"], player_id, number, round_, name, *rest


def player_rows(db: Connection) -> Rows:
    figures = "game", "played", "wins", "turns", "mean_turn", "best_turn"
    yield "player_id", "player", "computer", *figures
    for player in statistics.totals(db):
        for record in statistics.of_player(db, player["id"])["games"]:
            yield player["id"], player["name"], player["computer"], *(record[name] for name in figures)


def _players(db: Connection, game_id: int) -> list[tuple[int, str]]:
    query = (
        "SELECT id, players.name FROM seats JOIN players ON id = player_id WHERE game_id = ? ORDER BY seat"
    )
    return list(map(tuple, db.execute(query, (game_id,))))


def _house_rules(db: Connection, game_id: int) -> str:
    with suppress(*DAMAGE):
        rules, chosen = rules_of(
            db.execute("SELECT game, options FROM games WHERE id = ?", (game_id,)).fetchone()
        )
        changed = (it.name for it in rules.all_options() if chosen.get(it.name, it.default) != it.default)
        return "; ".join(f"{name}={written(chosen[name])}" for name in changed)
    return ""


FORMATS: dict[str, Callable[[GameRecord], bytes]] = {"dice": as_transcript, "json": as_json, "csv": as_csv}
SPREADSHEETS: dict[str, Callable[[Connection], Rows]] = {
    "history": history_rows,
    "turns": all_turn_rows,
    "players": player_rows,
}
