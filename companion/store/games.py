"""Games and their move logs."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Connection, Row
from typing import Any

from companion.rules import GAMES, Game, Move, Refused, new_game
from companion.store import Missing, StorageError, players
from companion.store.database import now, recall
from companion.table import Change, Entry

MOST_MOVES = 20_000


@dataclass(frozen=True)
class Seat:
    name: str
    colour: int | None = None
    computer: str | None = None
    """The strength of the computer that plays this seat, if one does."""
    hints: bool = False


@dataclass(frozen=True)
class StoredGame:
    id: int
    started: str
    seed: int
    seats: tuple[Seat, ...]
    game: Game
    entries: tuple[Entry, ...]


def add(db: Connection, game: Game, seats: Sequence[Seat], entries: Sequence[Entry] = ()) -> int:
    """Stores a game that has not begun, and then any moves made in it. Returns its id."""
    game_id: int = db.execute(
        "INSERT INTO games (game, options, started, seed) VALUES (?, ?, ?, ?) RETURNING id",
        (game.name, json.dumps(dict(game.options)), now(), secrets.randbits(62)),
    ).fetchone()["id"]
    for number, (name, seat) in enumerate(zip(game.players, seats, strict=True)):
        player_id = players.enrol(db, name, seat.colour, listed=seat.computer is None)
        db.execute(
            "INSERT INTO seats (game_id, seat, player_id, name, computer, hints) VALUES (?, ?, ?, ?, ?, ?)",
            (game_id, number, player_id, name, seat.computer, seat.hints),
        )
    save(db, game_id, game, Change(0, tuple(entries)))
    return game_id


def save(db: Connection, game_id: int, game: Game, change: Change) -> None:
    """Applies a change to the log of a game that now stands at `game`."""
    if change.keep + len(change.add) > MOST_MOVES:
        raise Refused(f"A game can have at most {MOST_MOVES:,} moves. Start a new one.")
    before = game
    while game.previous is not None and game.length > change.keep:
        game = game.previous
    cut = db.execute(
        "DELETE FROM moves WHERE game_id = ? AND number >= ? RETURNING number, dice_set",
        (game_id, change.keep),
    )
    # Moves that a correction writes again were still thrown with the dice of that time.
    earlier_sets, dice_set = dict(cut.fetchall()), recall(db, "dice_set", 0)
    rows = []
    for number, entry in enumerate(change.add, change.keep):
        game = game.play(entry.move)
        turn = (game.ended.seat, game.ended.points) if game.ended else (None, None)
        dice = earlier_sets.get(number, dice_set)
        rows.append((game_id, number, str(entry.move), entry.source, entry.corrected, dice, *turn))
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)

    summary = {"scores": game.scores, "seat": game.seat, "won": game.winning_seats, "length": game.length}
    db.execute(
        "UPDATE games SET summary = ?, over = ? WHERE id = ?", (json.dumps(summary), game.over, game_id)
    )
    if earlier_sets or game.over or game.last_turn is not before.last_turn:
        _count_turns(db, game_id, game)


def _count_turns(db: Connection, game_id: int, game: Game) -> None:
    counts = {
        seat: figures
        for seat, *figures in db.execute(
            """SELECT turn_seat, count(*), sum(turn_points), max(turn_points) FROM moves
            WHERE game_id = ? AND turn_seat IS NOT NULL GROUP BY turn_seat""",
            (game_id,),
        )
    }
    db.executemany(
        "UPDATE seats SET won = ?, turns = ?, points = ?, best = ? WHERE game_id = ? AND seat = ?",
        [
            (seat in game.winning_seats, *counts.get(seat, (0, 0, None)), game_id, seat)
            for seat in range(len(game.players))
        ],
    )


def seats_of(db: Connection, game_id: int) -> tuple[Seat, ...]:
    """The seats, each in its player's colour unless an earlier seat has that."""
    rows = db.execute(
        """SELECT seats.name, colour, computer, hints FROM seats JOIN players ON id = player_id
        WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    ).fetchall()
    spare = [colour for colour in players.COLOURS if all(colour != row["colour"] for row in rows)]
    seats: list[Seat] = []
    for name, colour, computer, hints in rows:
        taken = any(seat.colour == colour for seat in seats)
        seats.append(Seat(name, spare.pop(0) if taken else colour, computer, bool(hints)))
    return tuple(seats)


def _row(db: Connection, game_id: int) -> Row:
    row: Row | None = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        raise Missing(f"There is no game {game_id}. It may have been deleted.")
    return row


def load(db: Connection, game_id: int) -> StoredGame:
    """Plays a stored game's log through the rules."""
    row, seats = _row(db, game_id), seats_of(db, game_id)
    log = db.execute("SELECT * FROM moves WHERE game_id = ? ORDER BY number", (game_id,)).fetchall()
    try:
        entries = tuple(Entry(Move.parse(m["move"]), m["source"], bool(m["corrected"])) for m in log)
        game = new_game(row["game"], [seat.name for seat in seats], json.loads(row["options"]))
        for entry in entries:
            game = game.play(entry.move)
    except (Refused, ValueError) as error:
        raise StorageError(f"Game {game_id} is damaged and cannot be opened. {error}") from error
    return StoredGame(game_id, row["started"], row["seed"], seats, game, entries)


def delete(db: Connection, game_id: int) -> None:
    _row(db, game_id)
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def set_hints(db: Connection, game_id: int, seat: int, on: bool) -> None:
    db.execute("UPDATE seats SET hints = ? WHERE game_id = ? AND seat = ?", (on, game_id, seat))


def count(db: Connection, unfinished: bool = False) -> int:
    return int(db.execute("SELECT count(*) FROM games WHERE NOT (over AND ?)", (unfinished,)).fetchone()[0])


def page(
    db: Connection, limit: int, before: int | None = None, unfinished: bool = False
) -> list[dict[str, Any]]:
    """The newest games with an id under `before`, as History lists them."""
    rows = db.execute(
        "SELECT * FROM games WHERE id < coalesce(?, 1e19) AND NOT (over AND ?) ORDER BY id DESC LIMIT ?",
        (before, unfinished, limit),
    )
    return [_listing(row, seats_of(db, row["id"])) for row in rows]


def _listing(row: Row, seats: Sequence[Seat]) -> dict[str, Any]:
    summary, rules = json.loads(row["summary"]), GAMES.get(row["game"])
    return {
        "id": row["id"],
        "game": row["game"],
        "title": rules.title if rules else row["game"],
        "players": [seat.name for seat in seats],
        "colours": [seat.colour for seat in seats],
        "scores": summary["scores"],
        "turn": None if row["over"] else seats[summary["seat"]].name,
        "over": bool(row["over"]),
        "winners": [seats[seat].name for seat in summary["won"]],
        "started": row["started"],
        "length": summary["length"],
    }
