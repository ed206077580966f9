"""Whether a database, or a backup of one, can be trusted. None of this changes it."""

import sqlite3
from pathlib import Path

from companion.store import StorageError, schema
from companion.store.checksums import Checksums, Part
from companion.store.database import IN_USE, explained, is_damage, reading, recall


class LaterRelease(StorageError):
    pass


def broken(path: Path) -> str | None:
    """Why the file as a whole is of no use, if it is not. Refuses a later release's."""
    if path.absolute() not in IN_USE:
        with explained(path), path.open("rb") as file:
            if file.read(20)[18:] > b"\2\2":  # SQLite would open it, and refuse every write
                return "it is not a database that can be written"
    with reading(path) as db:
        try:
            if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                return "it holds no dice-companion games"
            if schema.version_of(db) > len(schema.MIGRATIONS):
                raise LaterRelease(
                    f"{path} was written by a later release of dice-companion. "
                    "Upgrade, or choose another folder with --data-dir."
                )
            if not schema.has_its_tables(db, schema.version_of(db)):
                return "its structure is damaged"
            verdict: str = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        except UnicodeDecodeError:
            return "its structure is damaged"
        except sqlite3.DatabaseError as error:
            if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                return str(error)
            raise
    return None if verdict == "ok" else "it fails SQLite's integrity check"


def damaged_parts(path: Path) -> set[Part]:
    """Of a file that is not `broken`. One of version 1 has no checksums."""
    with reading(path) as db:
        return Checksums(db).damaged() if schema.version_of(db) > 1 else set()


def damage(path: Path) -> str | None:
    return broken(path) or ("some of its rows have changed" if damaged_parts(path) else None)


def progress(path: Path) -> tuple[int, int]:
    """How far it has got. Of two copies of one history, the later compares as greater."""
    try:
        with reading(path) as db:
            return recall(db, "change", 0), recall(db, "version", 0)
    except (StorageError, UnicodeDecodeError):
        return 0, 0


def last_change_in(path: Path) -> int:
    """Its number, even if the row that holds it is damaged."""
    with reading(path) as db:
        query = "SELECT changed FROM checksums WHERE part = 'settings'"
        row = db.execute(query).fetchone() if schema.version_of(db) > 1 else None
        return int(row[0] if row and isinstance(row[0], int) else recall(db, "change", 0))
