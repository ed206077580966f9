"""Connections to the database: one that writes, and a fresh one for each reader."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import msgspec

from companion.store import StorageError, last_change, schema
from companion.store.checksums import Checksums, Part

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
RESERVE, RESERVE_BYTES = "reserve", 1024 * 1024
"""SQLite needs a little room even to open or to delete. With some held back, both work on a full disk."""

LONG_LIVED = tuple(map(Part, ("players", "former_names", "house_rules")))
"""These are checked before they are written, so that no new checksum covers up damage."""

_Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
SETTINGS: dict[str, Any] = {
    **dict.fromkeys(("change", "version", "current", "dice_set"), _Count),
    **dict.fromkeys(("notice", "dice_set_since", "replaced_to"), str),
    "area": Annotated[tuple[tuple[float, float], ...], msgspec.Meta(min_length=3)],
}
"""What the table keeps in the database for itself, each with its type."""

IN_USE: set[Path] = set()
"""The databases of this process's tables. Closing such a file outside SQLite would drop SQLite's locks."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def connect(path: Path, mode: str) -> sqlite3.Connection:
    name = quote(bytes(path.absolute()), safe="")  # SQLite refuses `as_uri()` of a Windows network folder
    connection = sqlite3.connect(
        f"file:{name}?mode={mode}", uri=True, isolation_level=None, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    connection.text_factory = lambda text: text.decode(errors="replace")  # the checksums find such damage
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
            why = f"{path} is damaged. Restart the scorekeeper to mend it."
        elif error.sqlite_errorcode == sqlite3.SQLITE_FULL:
            why = f"The disk is full, so nothing was saved. Free some space in {path.parent}, then try again."
        else:
            why = f"{path} cannot be used ({error}). Check that its disk is not full or read-only."
        raise StorageError(why) from error


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in DAMAGE


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """One steady view of a database, which never holds up a move."""
    with explained(path), closing(connect(path, "ro")) as db:
        db.execute("BEGIN")
        yield db


class Database:
    """Each write keeps the checksums true, and `in_data_folder` also the file of the last change."""

    def __init__(self, path: Path, in_data_folder: bool = False) -> None:
        self.path = path
        self.commits = 0
        self.on_commit: Callable[[], object] = lambda: None
        self._in_data_folder = in_data_folder
        self._lock = threading.Lock()
        with explained(path):
            self._connection = db = connect(path, "rwc")
            try:
                db.execute("PRAGMA temp_store = MEMORY")
                with db:
                    outdated = 1 < schema.version_of(db) < len(schema.MIGRATIONS)
                    damaged = Checksums(db).damaged() if outdated else set()
                    migrated = schema.begin_migration(db)
                    self.checksums = Checksums(db)
                    self.checksums.watch()
                    if migrated:
                        for part in self.checksums.damaged() - damaged:
                            self.checksums.accept(part)
                        if not damaged:  # or else the mending counts it, and needs the old checksums first
                            self._count_change()
                # FULL, because with less a power cut can take back a move that was answered.
                # On macOS that also needs fullfsync.
                db.executescript(
                    """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                    PRAGMA journal_size_limit = 4194304; PRAGMA foreign_keys = ON"""
                )
            except sqlite3.Error:
                db.close()
                raise
        if in_data_folder:
            IN_USE.add(path.absolute())

    def close(self) -> None:
        with self._lock:
            self._connection.close()
        IN_USE.discard(self.path.absolute())

    @contextmanager
    def write(self, freeing: bool = False, mending: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk when the block ends. One that is `freeing` gets the reserve."""
        db = self._connection
        with ExitStack() as afterwards, self._lock, explained(self.path):
            if freeing:
                afterwards.callback(self.hold_reserve)
                afterwards.callback(self.checkpoint)
                (self.path.parent / RESERVE).unlink(missing_ok=True)
            if mending:  # for the rest of this connection, which is then closed
                db.execute("PRAGMA foreign_keys = OFF")
            with db:
                db.execute("BEGIN IMMEDIATE")
                damaged = set() if mending else self.checksums.damaged_among(LONG_LIVED)
                yield db
                if damaged & (changed := self._count_change()):
                    raise StorageError(f"{self.path} is damaged. Restart the scorekeeper to mend it.")
            self.commits += 1
            self._write_last_change(flush=Part("devices") in changed)
        self.on_commit()

    def checkpoint(self) -> None:
        """Moves the write-ahead log into the main file, as far as readers allow without a wait."""
        with self._lock, suppress(sqlite3.OperationalError):  # on a full disk the log just stays
            self._write_last_change(flush=True)
            self._connection.execute("PRAGMA busy_timeout = 0")
            try:
                self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self._connection.execute("PRAGMA busy_timeout = 5000")

    def _count_change(self) -> set[Part]:
        remember(self._connection, change=(change := recall(self._connection, "change", 0) + 1))
        return self.checksums.update(change)

    def _write_last_change(self, flush: bool) -> None:
        if self._in_data_folder:
            db = self._connection
            last_change.write(self.path.parent, db, recall(db, "change", 0), recall(db, "version", 0), flush)

    def hold_reserve(self) -> None:
        with suppress(OSError):
            (self.path.parent / RESERVE).write_bytes(bytes(RESERVE_BYTES))

    def read(self) -> AbstractContextManager[sqlite3.Connection]:
        return reading(self.path)


def recall(db: sqlite3.Connection, name: str, default: Any = None) -> Any:
    """A value that is damaged counts as none."""
    with suppress(ValueError, TypeError):
        (value,) = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return msgspec.json.decode(value, type=SETTINGS[name])
    return default


def remember(db: sqlite3.Connection, **values: object) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO settings VALUES (?, ?)",
        [(name, json.dumps(value)) for name, value in values.items()],
    )
