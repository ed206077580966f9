"""Mends damaged rows from the log of moves or from a backup, and names what is lost."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection, DatabaseError

from msgspec.structs import astuple

from companion.rules import GAMES
from companion.rules.words import listed, many
from companion.store import NotFound, StorageError, games, schema
from companion.store.checksums import GAME_TABLES, Checksums, Part
from companion.store.database import SETTINGS, Database, reading, recall, remember
from companion.store.last_change import GAMES_NAMED, LastChange

VERSION_LEAP = 1_000_000
"""A restored database repeats old version numbers. Leaping ahead keeps a screen's stale move stale."""

MOST_REBUILT = 1_000  # games, which a Pi plays through well within the time that the service has to start

_UNREADABLE_RULES = "DELETE FROM house_rules WHERE NOT json_valid(CAST(options AS TEXT))"
_CHECK = {
    "players": "The players' names and colours",
    "former_names": "The players' former names",
    "house_rules": "The saved house rules",
    "settings": "The area of play and the game being played",
}


def mend(database: Database, parts: set[Part], backups: Sequence[Path]) -> list[str]:
    """Returns a sentence for each thing that could not be brought back just as it was."""
    with database.write(mending=True) as db:
        sums = database.checksums
        stored = sums.stored()
        unmended = {
            part for part in parts if not _take_from_a_backup(db, part, stored.get(part), sums, backups)
        }
        for part in parts:
            sums.accept(part)
        said = [
            f"{words} may have changed: check them."
            for name, words in _CHECK.items()
            if Part(name) in unmended
        ]
        for game_id in sorted({part.game_id for part in unmended if part.table in GAME_TABLES}, key=str):
            own = [Part(table, game_id) for table in GAME_TABLES]
            if not _rebuilt(db, game_id):
                said.append(_go_back(db, own, backups))
            elif any(sums.of(part) != stored.get(part) for part in own):
                said.append(f"Game {game_id} may have changed: check its turns.")
        for name in SETTINGS:
            remember(db, **{name: recall(db, name)})
        db.execute(_UNREADABLE_RULES)
        for table in ("seats", "moves", "corrections"):
            db.execute(f"DELETE FROM {table} WHERE game_id NOT IN (SELECT id FROM games)")
    return said


def mend_unchecked(database: Database) -> list[str]:
    """With no checksums yet, rebuilds the latest games, and any whose summary does not fit."""
    with database.write() as db:
        said = ["Damaged house rules were deleted."] if db.execute(_UNREADABLE_RULES).rowcount else []
        misfits = db.execute(
            """SELECT id FROM games
            WHERE iif(json_valid(summary), json_extract(summary, '$.length'), NULL)
            IS NOT (SELECT count(*) FROM moves WHERE game_id = id)
            OR id IN (SELECT id FROM games ORDER BY id DESC LIMIT ?)""",
            (MOST_REBUILT,),
        ).fetchall()
        return said + [
            f"Game {id} is damaged and cannot be opened." for (id,) in misfits if not _rebuilt(db, id)
        ]


def go_on_from(db: Connection, last: LastChange | None, reached: tuple[int, int] = (0, 0)) -> None:
    """After a restore or a loss: no number goes down or is used again, and no removed device is back."""
    change, version = (
        max(reached[0], recall(db, "change", 0)),
        max(reached[1], recall(db, "version", 0)) + VERSION_LEAP,
    )
    remember(
        db,
        change=max(change, last.change if last else 0),
        version=max(version, last.version + 1 if last else 0),
    )
    if last:
        db.execute("DELETE FROM devices")
        db.executemany("INSERT INTO devices VALUES (?, ?, ?, ?, ?, ?)", map(astuple, last.devices))
        highest = db.execute("DELETE FROM sqlite_sequence WHERE name = 'games' RETURNING seq").fetchall()
        db.execute(
            "INSERT INTO sqlite_sequence VALUES ('games', ?)",
            (max([last.highest_id, *(row[0] for row in highest)]),),
        )


def losses(db: Connection, last: LastChange, change: int) -> str:
    """What a database that stands at this change lacks."""
    if last.change <= change:
        return "Nothing is missing."
    lost = list(_lost_play(db, last, change))
    more = ", and perhaps earlier games" if len(lost) == GAMES_NAMED else ""
    what = f"Missing: {listed(lost)}{more}." if lost else "No game or move is missing."
    return f"{what} Any change to players, house rules or the bin in that time must be made again."


def _lost_play(db: Connection, last: LastChange, change: int) -> Iterator[str]:
    for game in (game for game in last.games if game.change > change):
        title = GAMES[game.game].title if game.game in GAMES else game.game
        state = "finished" if game.over else "unfinished"
        name = f"{state} game {game.id} ({title}, {game.started[:10]}, {game.players})"
        row = db.execute(
            "SELECT (SELECT count(*) FROM moves WHERE game_id = id) FROM games WHERE id = ?", (game.id,)
        )
        if (found := row.fetchone()) is None:
            yield f"all of {name}"
        else:
            short = game.length - found[0]
            yield f"the last {many(short, 'move')} of {name}" if short > 0 else f"the last change to {name}"


def _sources(backups: Iterable[Path]) -> Iterator[Connection]:
    for backup in backups:
        with suppress(StorageError, UnicodeDecodeError), reading(backup) as source:
            if (version := schema.version_of(source)) > 1 and schema.has_its_tables(source, version):
                yield source


def _take_from_a_backup(
    db: Connection, part: Part, stored: int | None, sums: Checksums, backups: Sequence[Path]
) -> bool:
    """If it is the checksum that is damaged, a backup has the rows just as they are."""
    for source in _sources(backups):
        with suppress(DatabaseError):
            if (theirs := Checksums(source).of(part)) is not None and theirs in (stored, sums.of(part)):
                _copy(source, db, part)
                return True
    return False


def _go_back(db: Connection, parts: list[Part], backups: Sequence[Path]) -> str:
    game_id = parts[0].game_id
    for source in _sources(backups):
        with suppress(StorageError, NotFound, DatabaseError):
            length = games.load(source, game_id, even_in_the_bin=True).game.length
            for part in parts:
                _copy(source, db, part)
            return f"Game {game_id} has only the {many(length, 'move')} that a backup had of it."
    return f"Game {game_id} is damaged and cannot be opened."


def _copy(source: Connection, db: Connection, part: Part) -> None:
    rows = source.execute(f"SELECT * FROM {part.table} WHERE {part.where}", (part.game_id,)).fetchall()
    db.execute(f"DELETE FROM {part.table} WHERE {part.where}", (part.game_id,))
    for row in rows:
        columns, marks = ", ".join(row.keys()), ", ".join("?" * len(row))  # an older backup has fewer
        db.execute(f"INSERT OR REPLACE INTO {part.table} ({columns}) VALUES ({marks})", row)


def _rebuilt(db: Connection, game_id: int) -> bool:
    """Works out again all that follows from the game's log, if that can be played."""
    try:
        games.rewrite(db, games.load(db, game_id, even_in_the_bin=True))
    except (StorageError, NotFound):
        return False
    return True
