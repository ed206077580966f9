"""Games and their move logs."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection
from typing import Self

import msgspec

from companion.play.game_record import Entry, GameRecord, Seat, StoredCorrection, common_length
from companion.rules import Game, Refused, name_key
from companion.store import NotFound, StorageError, logged_names, players
from companion.store.database import now, recall
from companion.store.stored_rules import DAMAGE, as_stored, rules_of

MOST_MOVES = 20_000


class Summary(msgspec.Struct):
    scores: list[int]
    seat: int
    won: list[int]
    length: int
    keeps_score: bool = True

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(list(game.scores), game.seat, list(game.winning_seats), game.length, game.keeps_score)


def add(
    db: Connection, game: Game, seats: Sequence[Seat], entries: Sequence[Entry] = (), started: str = ""
) -> int:
    """Stores a game, with one entry for each move that has been made in it. Returns its id."""
    game_id: int = db.execute(
        "INSERT INTO games (game, options, started, seed) VALUES (?, ?, ?, ?) RETURNING id",
        (game.name, as_stored(game), started or now(), secrets.randbits(62)),
    ).fetchone()["id"]
    named = tuple(replace(seat, name=name) for name, seat in zip(game.players, seats, strict=True))
    record = GameRecord(game, named, tuple(entries), id=game_id)
    _save_log(db, record.cut(0), record, 0)
    _save_seats(db, record)
    return game_id


def _save_seats(db: Connection, record: GameRecord) -> None:
    """Seats whoever is not seated yet, under the name that the player of that name has today."""
    game_id, typed = record.id, record.game.players
    names = [
        name for (name,) in db.execute("SELECT name FROM seats WHERE game_id = ? ORDER BY seat", (game_id,))
    ]
    del names[common_length(tuple(names), typed) :]
    gone = db.execute(
        "DELETE FROM seats WHERE game_id = ? AND seat >= ? RETURNING player_id", (game_id, len(names))
    )
    for (player_id,) in gone.fetchall():
        players.remove_if_never_seated(db, player_id)
    for number, seat in enumerate(record.seats[len(names) :], len(names)):
        player = players.find(db, players.enrol(db, seat.name, seat.colour, seat.computer))
        name = seat.name if name_key(seat.name) == name_key(player["name"]) else player["name"]
        if name_key(name) in (keys := list(map(name_key, names))):
            other = typed[keys.index(name_key(name))]
            raise Refused(f"{other} and {seat.name} are both {name}. Give each a name of their own.")
        names.append(name)
        db.execute(
            "INSERT INTO seats (game_id, seat, player_id, name, computer, hints) VALUES (?, ?, ?, ?, ?, ?)",
            (game_id, number, player["id"], name, seat.computer, seat.hints),
        )
        if name != seat.name:
            logged_names.rename(db, game_id, seat.name, name)
    _count_turns(db, game_id, record.game)


def rewrite(db: Connection, record: GameRecord) -> None:
    """Stores the whole log, and all that follows from it."""
    _save_log(db, record.cut(0), record, 0)


def save(db: Connection, before: GameRecord, after: GameRecord, unchanged: int) -> None:
    """Stores the change from one log to another, whose first `unchanged` entries are the same."""
    _save_log(db, before, after, unchanged)
    if after.game.players != before.game.players:
        _save_seats(db, after)


def _save_log(db: Connection, before: GameRecord, after: GameRecord, unchanged: int) -> None:
    game_id, game = after.id, after.game
    if game.length > MOST_MOVES:
        raise Refused(f"A game can have at most {MOST_MOVES:,} moves. Start a new one.")
    cut = db.execute(
        "DELETE FROM moves WHERE game_id = ? AND number >= ? RETURNING number, dice_set", (game_id, unchanged)
    )
    # Moves that a correction writes again were still thrown with the dice of that time.
    earlier_sets, dice_set = dict(cut.fetchall()), recall(db, "dice_set", 0)
    rows, then = [], game
    while then.length > unchanged and then.previous:
        number = then.length - 1
        turn = (then.ended.seat, then.ended.points) if then.ended else (None, None)
        rows.append((game_id, number, *after.entries[number].row, earlier_sets.get(number, dice_set), *turn))
        then = then.previous
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?)", reversed(rows))
    same = common_length(before.corrections, after.corrections)
    db.execute("DELETE FROM corrections WHERE game_id = ? AND number >= ?", (game_id, same))
    for number, correction in enumerate(after.corrections[same:], same):
        stored = msgspec.json.encode(StoredCorrection.of(correction)).decode()
        db.execute("INSERT INTO corrections VALUES (?, ?, ?)", (game_id, number, stored))

    summary, demo = msgspec.json.encode(Summary.of(game)).decode(), after.is_demo
    db.execute(
        "UPDATE games SET summary = ?, over = ?, demo = ? WHERE id = ?", (summary, game.over, demo, game_id)
    )
    if earlier_sets or game.over or game.last_turn is not before.game.last_turn:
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
            (game.keeps_score and seat in game.winning_seats, *counts.get(seat, (0, 0, None)), game_id, seat)
            for seat in range(len(game.players))
        ],
    )


def seats_of(db: Connection, game_id: int) -> tuple[Seat, ...]:
    """The seats, each in its player's colour unless an earlier seat has that."""
    rows = db.execute(
        """SELECT seats.name, colour, seats.computer, hints FROM seats JOIN players ON id = player_id
        WHERE game_id = ? ORDER BY seat""",
        (game_id,),
    ).fetchall()
    spare = [colour for colour in players.COLOURS if all(colour != row["colour"] for row in rows)]
    seats: list[Seat] = []
    for name, colour, computer, hints in rows:
        taken = any(seat.colour == colour for seat in seats)
        seats.append(Seat(name, spare.pop(0) if taken else colour, computer, bool(hints)))
    return tuple(seats)


def load(db: Connection, game_id: int, even_in_the_bin: bool = False) -> GameRecord:
    """Plays a stored game's log through the rules."""
    row, seats = db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone(), seats_of(db, game_id)
    if row is None or (row["deleted"] and not even_in_the_bin):
        raise NotFound(f"There is no game {game_id}. It may have been deleted.")
    log = db.execute(
        "SELECT move, source, corrected FROM moves WHERE game_id = ? ORDER BY number", (game_id,)
    )
    found = db.execute("SELECT correction FROM corrections WHERE game_id = ? ORDER BY number", (game_id,))
    try:
        record = GameRecord.played(*rules_of(row), seats, list(map(Entry.of, log.fetchall())))
        corrections = tuple(
            msgspec.json.decode(text, type=StoredCorrection).correction() for (text,) in found
        )
        return replace(record, corrections=corrections, id=game_id, started=row["started"], seed=row["seed"])
    except DAMAGE as error:
        raise StorageError(f"Game {game_id} is damaged and cannot be opened. {error}") from error


def set_hints(db: Connection, game_id: int, seat: int, on: bool) -> None:
    db.execute("UPDATE seats SET hints = ? WHERE game_id = ? AND seat = ?", (on, game_id, seat))
