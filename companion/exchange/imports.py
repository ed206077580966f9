"""Reads a transcript or a JSON export, says what storing it would do, and stores it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection
from typing import Any

import msgspec

from companion.exchange.exports import JSON_VERSION
from companion.play.game_record import Entry, GameRecord, Seat, Source
from companion.rules import Move, Refused, clean_name, find_game, own_card
from companion.rules.games import Cards
from companion.rules.moves import SEAT_CHANGES
from companion.rules.players import Strength, look_of
from companion.rules.transcript import read_date, read_with_details
from companion.store import AlreadyThere, games, history, players
from companion.store.games import MOST_MOVES
from companion.store.stored_rules import rules_of

MOST_BYTES = 8 * 1024 * 1024
"""The JSON export of a game of Pig with the most moves takes 5.5 MB."""


class LineRefused(Refused):
    def __init__(self, line: int, why: str) -> None:
        super().__init__(f"Line {line}: {why}")
        self.line = line


class _Versioned(msgspec.Struct):
    format: int


class _ExportedMove(msgspec.Struct):
    source: Source
    corrected: bool = False


class _ExportedTurn(msgspec.Struct):
    moves: list[_ExportedMove]


class _Export(_Versioned):
    game: str
    players: list[str]
    options: dict[str, Any]
    moves: list[str]
    turns: list[_ExportedTurn] = []
    started: str = ""
    computers: list[Strength | None] = []
    card: str | None = None


def read(text: str, cards: Cards = ()) -> GameRecord:
    """Its `started` is empty if the file has no date."""
    is_json = text.lstrip("\ufeff \t\r\n").startswith("{")
    record = _read_json(text.removeprefix("\ufeff")) if is_json else _read_transcript(text, cards)
    if len(record.started) > len("2026-12-18"):
        time = datetime.fromisoformat(record.started)
        try:
            record = replace(record, started=(time if time.tzinfo else time.astimezone()).isoformat())
        except OSError:  # as on Windows, before 1970
            raise Refused(f"This machine knows no local time in {time.year}. Give the date alone.") from None
    return record


def preview(db: Connection, record: GameRecord, renames: Mapping[str, str]) -> dict[str, Any]:
    game, named, shown = record.game, _as_named_today(db, record, renames), []
    for written, seat in zip(record.seats, named.seats, strict=True):
        known = players.by_name(db, seat.name, seat.computer) is not None
        close = [] if known or seat.computer else [it["name"] for it in players.close_to(db, seat.name)]
        shown.append(
            {
                "written": written.name,
                "name": seat.name,
                "known": known,
                "computer": seat.computer,
                "close": close,
                "remark": None if known else _if_two_people(seat.name),
            }
        )
    return game.summary() | {
        "title": game.title,
        "started": record.started or None,
        "players": shown,
        "result": game.outcome or f"Unfinished, with {game.turn} to play.",
        "length": game.length,
        "demo": record.is_demo,
        "same_as": _same_game(db, named),
    }


def store(db: Connection, record: GameRecord, renames: Mapping[str, str], again: bool) -> int:
    """`renames` says which player a name in the file stands for. Returns the new game's id."""
    named = _as_named_today(db, record, renames)
    if not again and (game_id := _same_game(db, named)):
        raise AlreadyThere(f"This game is already stored, as game {game_id}.")
    for written, name in renames.items():
        if player := players.by_name(db, name):
            players.add_former_name(db, written, player["id"])
    if not again and (game_id := _same_game(db, named, in_the_bin=True)):
        history.take_from_bin(db, game_id)
        return game_id
    game_id = games.add(db, named.game, named.seats, named.entries, record.started)
    db.execute(
        "UPDATE moves SET dice_set = -1 WHERE game_id = ?", (game_id,)
    )  # not the dice that are checked here
    return game_id


def _read_transcript(text: str, cards: Cards) -> GameRecord:
    if len(text.splitlines()) > MOST_MOVES + 1_000:
        raise Refused(f"This transcript is too long. A game can have at most {MOST_MOVES:,} moves.")
    (game, refused), details = read_with_details(text, cards)
    if refused or game is None:
        raise LineRefused(*refused or (1, "There is no game here."))
    seats = tuple(Seat(name, computer=dict(details.computers).get(name)) for name in game.players)

    def entry(move: Move, seat: int) -> Entry:
        if seats[seat].computer and move.kind not in SEAT_CHANGES:
            return Entry(move, "computer")
        return Entry(move, "demo" if details.demo and move.kind == "roll" else "tap")

    entries = tuple(
        entry(move, before.seat) for move, before in zip(game.moves(), game.history(), strict=False)
    )
    return GameRecord(game, seats, entries, started=details.date)


def _read_json(text: str) -> GameRecord:
    try:
        if msgspec.json.decode(text, type=_Versioned).format > JSON_VERSION:
            raise Refused("This export is from a later release. Upgrade dice-companion to import it.")
        export = msgspec.json.decode(text, type=_Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused(f"This is not a whole game as dice-companion exports it ({error}).") from None
    if len(export.moves) > MOST_MOVES:
        raise Refused(f"This game is too long. A game can have at most {MOST_MOVES:,} moves.")
    made = [move for turn in export.turns for move in turn.moves]
    if len(made) != len(export.moves):
        made = [_ExportedMove("tap")] * len(export.moves)
    record = GameRecord.played(
        own_card(export.card) if export.card else find_game(export.game),
        export.options,
        [Seat(clean_name(name)) for name in export.players],
        [Entry.of((move, how.source, how.corrected)) for move, how in zip(export.moves, made, strict=True)],
    )
    # Release 1.0.0 exported no strengths, but its moves say which seats were computers.
    movers = {
        game.seat
        for game, it in zip(record.game.history(), record.entries, strict=False)
        if it.source == "computer"
    }
    strengths = dict.fromkeys(movers, "normal") | dict(enumerate(export.computers))
    seats = tuple(replace(seat, computer=strengths.get(at)) for at, seat in enumerate(record.seats))
    return replace(record, seats=seats, started=export.started and read_date(export.started))


def _as_named_today(db: Connection, record: GameRecord, renames: Mapping[str, str]) -> GameRecord:
    def today(seat: Seat) -> Seat:
        name = clean_name(renames.get(seat.name, seat.name))
        known = players.by_name(db, name, seat.computer, former_too=True)
        return replace(seat, name=known["name"] if known else name)

    return record.with_seats(tuple(map(today, record.seats)))


def _if_two_people(name: str) -> str | None:
    if len(parts := re.split(r" (?:and|&|\+) ", name, flags=re.IGNORECASE)) == 1:
        return None
    return f'"{name}" is one player. If that is several people, write "{", ".join(parts)}".'


def _same_game(db: Connection, record: GameRecord, in_the_bin: bool = False) -> int | None:
    """One with the same rules and moves, no other date, and the same players or else the very same time."""
    game, moves = record.game, [str(entry.move) for entry in record.entries]
    alike = db.execute(
        """SELECT id, started, game, options FROM games WHERE game = ? AND (deleted NOT NULL) = ?
        AND (SELECT coalesce(max(number) + 1, 0) FROM moves WHERE game_id = id) = ?""",
        (game.name, in_the_bin, len(moves)),
    )
    for row in alike.fetchall():
        game_id, started = row["id"], row["started"]
        log = db.execute("SELECT move FROM moves WHERE game_id = ? ORDER BY number", (game_id,))
        if [move for (move,) in log] != moves or not _same_time(started, record.started):
            continue
        rules, options = rules_of(row)
        if rules.own_card == game.own_card and game.read_options(options) == game.options:
            same_players = _looks(record.seats) == _looks(games.seats_of(db, game_id))
            if same_players or (moves and "T" in started and "T" in record.started):
                return int(game_id)
    return None


def _looks(seats: tuple[Seat, ...]) -> list[str]:
    return [look_of(seat.name) for seat in seats]


def _same_time(stored: str, given: str) -> bool:
    if min(len(stored), len(given)) <= len("2026-12-18"):
        return not given or stored[:10] == given[:10]
    return datetime.fromisoformat(stored) == datetime.fromisoformat(given)
