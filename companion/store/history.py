"""The list of stored games, and the bin."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection, Row
from typing import Any, Literal, NamedTuple

import msgspec

from companion.store import NotFound, StorageError, games
from companion.store.database import now
from companion.store.days import Span
from companion.store.stored_rules import DAMAGE, rules_of, title_of

BIN_DAYS = 30

Which = Literal["all", "unfinished", "bin"]
_WHERE = {
    "all": "deleted IS NULL",
    "unfinished": "deleted IS NULL AND NOT over",
    "bin": "deleted IS NOT NULL",
}


class Filter(NamedTuple):
    which: Which = "all"
    span: Span = Span()
    game: str | None = None
    player: int | None = None

    @property
    def where(self) -> str:
        """Selects its games, given `game` and `player` as named parameters."""
        return f"""{_WHERE[self.which]} AND ({self.span.where if any(self.span) else "TRUE"})
            AND (:game IS NULL OR game = :game)
            AND (:player IS NULL OR id IN (SELECT game_id FROM seats WHERE player_id = :player))"""


ALL = Filter()


def count(db: Connection, only: Filter = ALL) -> int:
    return int(db.execute(f"SELECT count(*) FROM games WHERE {only.where}", only._asdict()).fetchone()[0])


def page(db: Connection, limit: int, before: int | None = None, only: Filter = ALL) -> list[dict[str, Any]]:
    """The newest games with an id under `before`, as History lists them. A `limit` of -1 gives all."""
    query = (
        f"SELECT * FROM games WHERE id < coalesce(:id, 1e19) AND {only.where} ORDER BY id DESC LIMIT :most"
    )
    return [_listing(db, row) for row in db.execute(query, only._asdict() | {"id": before, "most": limit})]


def has_game(db: Connection, name: str) -> bool:
    """Whether any stored game is of this kind."""
    return bool(db.execute("SELECT 1 FROM games WHERE game = ?", (name,)).fetchone())


def played_last(db: Connection, most: int) -> list[dict[str, Any]]:
    """The latest kinds of game that were played with real dice, each with the options of its last game."""
    found: dict[str, dict[str, Any]] = {}
    for row in db.execute(
        "SELECT game, options FROM games WHERE deleted IS NULL AND NOT demo ORDER BY id DESC LIMIT 200"
    ):
        with suppress(*DAMAGE):
            rules, options = rules_of(row)
            found.setdefault(rules.name, {"game": rules.name, "options": rules.read_options(options)})
    return list(found.values())[:most]


def put_in_bin(db: Connection, game_id: int) -> None:
    if not db.execute(
        "UPDATE games SET deleted = ? WHERE id = ? AND deleted IS NULL", (now(), game_id)
    ).rowcount:
        raise NotFound(f"There is no game {game_id}. It may have been deleted.")


def take_from_bin(db: Connection, game_id: int) -> None:
    if not db.execute(
        "UPDATE games SET deleted = NULL WHERE id = ? AND deleted NOT NULL", (game_id,)
    ).rowcount:
        raise NotFound(f"Game {game_id} is not in the bin.")


def overdue(db: Connection, days: int = BIN_DAYS) -> list[int]:
    """The games that have been in the bin for so long."""
    since = (datetime.now(UTC) - timedelta(days=days)).isoformat(timespec="seconds")
    return [game_id for (game_id,) in db.execute("SELECT id FROM games WHERE deleted <= ?", (since,))]


def delete_for_good(db: Connection, game_ids: list[int]) -> set[int]:
    """Returns those that were still in the bin, and are gone now."""
    query = "DELETE FROM games WHERE id = ? AND deleted NOT NULL"
    return {game_id for game_id in game_ids if db.execute(query, (game_id,)).rowcount}


def _listing(db: Connection, row: Row) -> dict[str, Any]:
    """A game that is damaged costs no other its place in the list."""
    seats = games.seats_of(db, row["id"])
    summary, damaged = _summary(db, row, len(seats)), False
    if summary is None:
        summary, damaged = games.Summary([0] * len(seats), 0, [], 0), True
    return {
        "id": row["id"],
        "game": row["game"],
        "title": title_of(row),
        "players": [seat.name for seat in seats],
        "colours": [seat.colour for seat in seats],
        "computers": [seat.computer for seat in seats],
        "scores": summary.scores,
        "turn": None if row["over"] or damaged else seats[summary.seat].name,
        "over": bool(row["over"]),
        "winners": [seats[seat].name for seat in summary.won],
        "keeps_score": summary.keeps_score,
        "started": row["started"],
        "length": summary.length,
        "demo": bool(row["demo"]),
        "deleted": row["deleted"],
        "damaged": damaged,
    }


def _summary(db: Connection, row: Row, seats: int) -> games.Summary | None:
    with suppress(ValueError, TypeError):
        summary = msgspec.json.decode(row["summary"], type=games.Summary)
        if len(summary.scores) == seats and all(0 <= seat < seats for seat in (summary.seat, *summary.won)):
            return summary
    with suppress(StorageError):
        return games.Summary.of(games.load(db, row["id"], even_in_the_bin=True).game)
    return None
