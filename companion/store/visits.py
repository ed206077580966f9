"""When each device last visited. It is a file of its own, so that a visit changes no database or backup."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from companion.store.database import now

NAME = "visits.json"
SAVE_SECONDS = 600
"""The most by which the file is behind, after a power cut."""


class Visits:
    """A device goes by the hash of its token. If the file is lost, the visits are only unknown."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock, self._lock = folder / NAME, clock, threading.Lock()
        self._seen: dict[str, str] = {}
        self._save_at: dict[str, float] = {}
        with suppress(OSError, ValueError):
            self._seen = msgspec.json.decode(self._path.read_bytes(), type=dict[str, str])

    def last(self, device: str) -> str | None:
        return self._seen.get(device)

    def note(self, device: str) -> None:
        self._seen[device] = now()
        if self._clock() >= self._save_at.get(device, 0):
            self._save_at[device] = self._clock() + SAVE_SECONDS
            self.save()

    def keep_only(self, devices: Collection[str]) -> None:
        self._seen = {device: seen for device, seen in self._seen.copy().items() if device in devices}

    def save(self) -> None:
        """On a full disk the file stays as it was."""
        draft = self._path.with_suffix(".part")
        with self._lock, suppress(OSError):
            if self._seen or self._path.exists():
                draft.touch(mode=0o600)
                draft.write_bytes(msgspec.json.encode(self._seen))
                draft.replace(self._path)
