"""The data folder: claiming it, and opening its database even after damage."""

import fcntl
import itertools
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from companion.store import StorageError, backups, schema
from companion.store.database import Database, connect, damage, explained, recall, remember

DATABASE = "games.sqlite"

RESERVE_BYTES = 256 * 1024
"""SQLite needs a little room even to open. With some held back, a table starts even on a full disk."""

VERSION_LEAP = 1_000_000
"""A restored database repeats old version numbers. Leaping ahead keeps a screen's stale move stale."""


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other tables out of the folder. The system lifts the claim however this process ends."""
    with explained(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("a")
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise StorageError(
                f"{folder} is in use by a table that is already running. "
                "Stop that one, or choose another folder with --data-dir."
            ) from None
        yield


@contextmanager
def open_folder(folder: Path) -> Iterator[Database]:
    path, reserve = folder / DATABASE, folder / "reserve"
    with claimed(folder):
        with explained(path):
            reserve.unlink(missing_ok=True)
            notice = _mend(path)
            if path.exists():
                with closing(connect(path, "ro")) as connection:
                    if schema.version_of(connection) < len(schema.MIGRATIONS):
                        backups.roll(path)
        with closing(Database(path)) as database:
            if notice:
                _mark_restored(database, notice)
            with suppress(OSError):
                reserve.write_bytes(bytes(RESERVE_BYTES))
            yield database


def restore(backup: Path, folder: Path) -> Path | None:
    """Puts a backup in the database's place. Returns where the database that was there has gone."""
    if not backup.is_file():
        raise StorageError(f"{backup}: there is no such file. Name one that `dice-companion backup` made.")
    if why := damage(backup):
        raise StorageError(f"{backup} cannot be restored: {why}. Try another backup.")
    path = folder / DATABASE
    with claimed(folder), explained(path):
        incoming = folder / "incoming.sqlite"
        backups.copy(backup, incoming)
        aside = _set_aside(path, "replaced")
        incoming.replace(path)
        with closing(Database(path)) as database:
            _mark_restored(database, None)
    return aside


def _mark_restored(database: Database, notice: str | None) -> None:
    with database.write() as db:
        remember(db, notice=notice, version=recall(db, "version", 0) + VERSION_LEAP)


def _mend(path: Path) -> str | None:
    """Replaces a damaged or missing database by the last good backup, and says what it did."""
    saved = backups.newest_first(path.parent)
    if not path.exists():
        if not saved:
            _create(path)
            return None
        found = "The database was missing."
        _set_aside(path, "damaged")
    elif why := damage(path):
        found = f"The database was damaged ({why}), and is set aside as {_set_aside(path, 'damaged')}."
    else:
        return None
    for backup in saved:
        if not damage(backup):
            backups.copy(backup, path)
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            return f"{found} The backup of {made:%d %B %Y, %H:%M} is restored; later moves are missing."
    _create(path)
    return f"{found} There was no good backup, so the history starts afresh."


def _create(path: Path) -> None:
    """Makes the database under another name, so that a power cut cannot leave half of one."""
    draft = path.with_name("new.sqlite")
    for leftover in path.parent.glob("new.sqlite*"):
        leftover.unlink()
    Database(draft).close()
    _set_aside(path, "damaged")
    draft.replace(path)


def _set_aside(path: Path, reason: str) -> Path | None:
    """Moves the database, with the journal that may hold its last moves, into a new folder."""
    parts = sorted(path.parent.glob(path.name + "*"), reverse=True)
    if not parts:
        return None
    names = (path.with_name(f"{reason}-{number}") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    aside.mkdir()
    for part in parts:
        part.rename(aside / part.name)
    return aside / path.name
