"""Connections to the database: one that writes, and a fresh one for each reader."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from companion.store import StorageError, schema

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    return connection


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of the disk or the database into a message."""
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"{error.filename or path}: {error.strerror}. Check the folder, its owner and the free space."
        ) from error
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            why = f"{path} is damaged. Restart the table, and it restores the last good backup."
        elif error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            why = f"The disk is full, so nothing was saved. Free some space in {path.parent}, then try again."
        else:
            why = f"{path} cannot be used ({error}). Check that its disk is not full or read-only."
        raise StorageError(why) from error


def is_damage(error: sqlite3.DatabaseError) -> bool:
    # Python itself raises, with no code, when stored text is not UTF-8.
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in DAMAGE


def damage(path: Path) -> str | None:
    """What is wrong with this database, if anything. Changes nothing, and refuses a later release's."""
    with explained(path), closing(connect(path, "ro")) as connection:
        try:
            if connection.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                return "it holds no games of this program"
            if schema.version_of(connection) > len(schema.MIGRATIONS):
                raise StorageError(
                    f"{path} was written by a later release of dice-companion. "
                    "Upgrade, or choose another folder with --data-dir."
                )
            verdict: str = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        except UnicodeDecodeError:
            return "its list of tables cannot be read"
        except sqlite3.DatabaseError as error:
            if is_damage(error) or error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                return str(error)
            raise
    return None if verdict == "ok" else "it fails SQLite's integrity check"


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.commits = 0
        self._lock = threading.Lock()
        with explained(path):
            self._connection = connect(path, "rwc")
            try:
                schema.migrate(self._connection)
                # FULL, because with less a power cut can take back a move that was answered.
                self._connection.executescript(
                    """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                    PRAGMA journal_size_limit = 4194304; PRAGMA foreign_keys = ON"""
                )
            except sqlite3.Error:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self._lock, explained(self.path):
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
            self.commits += 1

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """One steady view of the database, which never holds up a move."""
        with explained(self.path), closing(connect(self.path, "ro")) as connection:
            connection.execute("BEGIN")
            yield connection


def recall(db: sqlite3.Connection, name: str, default: Any = None) -> Any:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else default


def remember(db: sqlite3.Connection, **values: object) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO settings VALUES (?, ?)",
        [(name, json.dumps(value)) for name, value in values.items()],
    )
