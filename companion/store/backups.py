"""Copies of the database: rolling ones in the data folder, and those made by command."""

import logging
import os
import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Self

from companion.store import StorageError
from companion.store.database import Database, connect, damage, explained

log = logging.getLogger(__name__)

KEPT = 5
EVERY_SECONDS = 600
PAGES_A_STEP = 128


def copy(source: Path, target: Path) -> None:
    """Copies a database, which may be in use. The copy appears whole and checked, or not at all."""
    draft = target.with_name(target.name + ".part")
    with explained(target):
        try:
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o600)
            with closing(connect(source, "ro")) as original, closing(connect(draft, "rw")) as duplicate:
                duplicate.execute("PRAGMA journal_mode = OFF")
                # One snapshot throughout, or else each move would start the copy again.
                original.executescript("BEGIN; SELECT count(*) FROM sqlite_schema")
                # Flushed a little at a time, since a move's own flush may have to wait behind it.
                original.backup(duplicate, pages=PAGES_A_STEP, progress=lambda *_: sync(draft))
                duplicate.execute("PRAGMA journal_mode = DELETE")
            if why := damage(draft):
                raise StorageError(f"{source} is damaged: {why}. Restart the table to restore a backup.")
            sync(draft)
            draft.replace(target)
            sync(target.parent)
        finally:
            draft.unlink(missing_ok=True)


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def newest_first(folder: Path) -> list[Path]:
    """The rolling backups. They are numbered, not dated, since the clock may jump."""
    return sorted((folder / "backups").glob("[0-9]" * 8 + ".sqlite"), reverse=True)


def roll(database: Path) -> None:
    """Adds a rolling backup, and only then drops the oldest."""
    older = newest_first(database.parent)
    target = database.parent / "backups" / f"{int(older[0].stem) + 1 if older else 1:08}.sqlite"
    with explained(target):
        target.parent.mkdir(exist_ok=True)
        copy(database, target)
        for backup in older[KEPT - 1 :]:
            backup.unlink()


class RollingBackups:
    """Backs up in the background: every ten minutes if anything has changed, and when asked."""

    def __init__(self, database: Database, on_trouble: Callable[[str | None], object]) -> None:
        self._database, self._on_trouble = database, on_trouble
        self._wanted = threading.Event()
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._wanted.set()
        self._thread.join(0.5)

    def soon(self) -> None:
        self._wanted.set()

    def _run(self) -> None:
        saved = 0
        while True:
            self._wanted.wait(EVERY_SECONDS)
            self._wanted.clear()
            if self._stopping:
                return
            if (commits := self._database.commits) == saved:
                continue
            try:
                roll(self._database.path)
                saved = commits
                self._on_trouble(None)
            except Exception as error:
                log.warning("No backup could be made. %s", error)
                self._on_trouble(f"No backup could be made. {error}")
