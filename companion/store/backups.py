"""Copies of the database, and the rolling backups in the data folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path

from companion.store import StorageError
from companion.store.checks import damage, progress
from companion.store.database import connect, explained, reading

RECENT = 5
PERIODS = {"%Y-%m": 12, "%G-%V": 5, "%Y-%m-%d": 7}
"""The last backup of each month, week and day is kept, for so many of them."""
MOST_BYTES = 1_000_000_000
PAGES_A_STEP = 128


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A private file that takes the target's place if the block succeeds, and is gone if not."""
    draft = target.with_name(target.name + ".part")
    with explained(target):
        try:
            _remove(draft)
            draft.touch(mode=0o600)
            yield draft
            sync(draft)
            draft.replace(target)
            sync_folder(target.parent)
        finally:
            _remove(draft)


def _remove(draft: Path) -> None:
    for ending in ("-wal", "-shm", "-journal", ""):
        draft.with_name(draft.name + ending).unlink(missing_ok=True)


def copy(source: Path, draft: Path) -> None:
    """Copies a database, which may be in use, as it is at one moment."""
    with reading(source) as original, explained(draft), closing(connect(draft, "rw")) as duplicate:
        duplicate.execute("PRAGMA journal_mode = OFF")
        original.execute("SELECT count(*) FROM sqlite_schema")
        # Flushed a little at a time, since a move's own flush may have to wait behind it.
        original.backup(duplicate, pages=PAGES_A_STEP, progress=lambda *_: sync(draft))
        duplicate.execute("PRAGMA journal_mode = DELETE")


def sync(path: Path) -> None:
    with path.open("r+b") as file:  # Windows flushes only a file that is open for writing
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Flushes the names of its files. Python cannot open a folder on Windows."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def newest_first(folder: Path) -> list[Path]:
    """The rolling backups. They are numbered, not dated, since the clock may jump."""
    return sorted((folder / "backups").glob("[0-9]" * 8 + ".sqlite"), reverse=True)


def newest_good(folder: Path, after: tuple[int, int] | None = None) -> Path | None:
    """With `after`, only one that has got further than that counts."""
    for backup in newest_first(folder):
        with suppress(StorageError):
            if (after is None or progress(backup) > after) and not damage(backup):
                return backup
    return None


def roll(database: Path, always: bool = False) -> None:
    """Adds a checked backup unless the newest is as good, and only then drops those that are not needed."""
    older, reached = newest_first(database.parent), progress(database)
    if older and not always and progress(older[0]) == reached and not damage(older[0]):
        return
    if not always and newest_good(database.parent, reached):
        raise StorageError(
            f"{database} is behind its backups. Restart the scorekeeper to restore the newest."
        )
    target = database.parent / "backups" / f"{int(older[0].stem) + 1 if older else 1:08}.sqlite"
    with explained(target):
        target.parent.mkdir(mode=0o700, exist_ok=True)
        with draft_of(target) as draft:
            copy(database, draft)
            if why := damage(draft):
                raise StorageError(f"{database} is damaged: {why}. Restart the scorekeeper to mend it.")
        for backup in set(older) - worth_keeping([target, *older]):
            with suppress(PermissionError):  # Windows keeps a file that is being read, so it goes next time
                backup.unlink()


def worth_keeping(backups: list[Path]) -> set[Path]:
    """Of backups that come newest first. If room is short, each kind gives way in turn."""
    kinds = [backups[:RECENT]]
    for period, count in PERIODS.items():
        last_of = {f"{datetime.fromtimestamp(it.stat().st_mtime):{period}}": it for it in reversed(backups)}
        kinds.append(sorted(last_of.values(), reverse=True)[:count])
    kept, room = set[Path](), MOST_BYTES
    for backup in dict.fromkeys(filter(None, chain(backups[:2], *zip_longest(*kinds)))):
        room -= backup.stat().st_size
        if room >= 0 or backup in backups[:2]:
            kept.add(backup)
    return kept
