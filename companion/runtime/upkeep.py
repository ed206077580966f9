"""The thread that checkpoints the database, backs it up, and empties the bin."""

import math
import time
from contextlib import suppress

from companion.play.reducer import Step
from companion.recording.folder import delete_recordings
from companion.runtime.broadcast import Broadcast
from companion.runtime.worker import Worker
from companion.store import StorageError, backups, checks, history
from companion.store.database import Database

IDLE_SECONDS = 5
FIRST_BACKUP_SECONDS, BACKUP_SECONDS = 60, 600
"""After the start, and after each backup, before a change is backed up with nothing else to call for it."""
DAY = 24 * 3600


class Upkeep(Worker):
    """It backs up at the start, after a win, from time to time, and as the table stops."""

    stop_seconds = 3.0

    def __init__(self, database: Database, screens: Broadcast) -> None:
        super().__init__("upkeep")
        self._database, self._screens = database, screens
        self._idle_at, self._bin_at = math.inf, 0.0
        self._backup_at, self._pause, self._saved = 0.0, FIRST_BACKUP_SECONDS, (-1, -1)
        database.on_commit = self._changed

    def follow(self, step: Step) -> None:
        if any(each.kind == "win" for each in step.announcements):
            self.back_up_soon()

    def back_up_soon(self) -> None:
        self._backup_at = 0.0
        self.wake()

    def empty_bin(self, days: int = history.BIN_DAYS) -> None:
        with self._database.read() as db:
            overdue = history.overdue(db, days)
        if overdue:
            with self._database.write(freeing=True) as db:
                gone = history.delete_for_good(db, overdue)
            delete_recordings(self._database.path.parent / "recordings", gone)

    def work(self) -> float | None:
        now = time.monotonic()
        if now >= self._bin_at:
            self._bin_at = now + DAY
            with suppress(StorageError):
                self.empty_bin()
        if now >= self._backup_at:
            self._backup_at, self._pause = now + self._pause, BACKUP_SECONDS
            self._back_up()
        if now >= self._idle_at:
            self._idle_at = math.inf
            self._database.checkpoint()
        return min(self._bin_at, self._idle_at, self._backup_at) - time.monotonic()

    def failed(self, error: Exception) -> None:
        self._screens.set_notice("backups", f"No backup could be made. {error}")

    def finish(self) -> None:
        self._back_up()

    def _changed(self) -> None:
        self._idle_at = time.monotonic() + IDLE_SECONDS
        self.wake()

    def _back_up(self) -> None:
        try:
            if (reached := checks.progress(self._database.path)) != self._saved:  # perhaps by a command
                backups.roll(self._database.path)
                self._saved = reached
            self._screens.set_notice("backups", None)
        except Exception as error:  # it is tried again, whatever it was
            self.failed(error)
