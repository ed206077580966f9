"""A thread that follows the game's steps at its own pace, so that no move waits for it."""

import logging
import threading
import time
from collections import deque
from contextlib import suppress
from typing import Self

from companion.play.reducer import Step
from companion.rules import Refused
from companion.runtime import Conflict
from companion.store import StorageError

log = logging.getLogger(__name__)


class Worker:
    stop_seconds = 1.0

    def __init__(self, name: str) -> None:
        self.steps: deque[Step] = deque()
        self.busy_since: float | None = None
        self._woken, self._stopping, self._failing = threading.Event(), False, False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self.wake()
        self._thread.join(self.stop_seconds)

    def follow(self, step: Step) -> None:
        self.steps.append(step)
        self.wake()

    def wake(self) -> None:
        self._woken.set()

    def work(self) -> float | None:
        """Does what there is to do. Returns the seconds after which to go on even if nothing wakes it."""
        raise NotImplementedError

    def failed(self, error: Exception) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """The last that the thread does."""

    def _run(self) -> None:
        while not self._stopping:
            self._woken.clear()
            pause, self.busy_since = None, time.monotonic()
            try:
                with suppress(Refused, StorageError, Conflict):  # the table has said why
                    pause = self.work()
                self._failing = False
            except Exception as error:
                if not self._failing:
                    log.exception("The %s failed", self._thread.name)
                self._failing = True
                self.failed(error)
            self.busy_since = None
            if not self._stopping:
                self._woken.wait(pause)
        self.finish()
