"""The one thread that changes the table. Frames, presses and requests wait their turn for it."""

import ctypes
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Self, TypeVar

from companion.live import Conflict

log = logging.getLogger(__name__)

Result = TypeVar("Result")

STUCK_SECONDS = 20
M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc would give the threads heaps of their own, and each would hoard the room of a few pictures."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(M_ARENA_MAX, 1)


class Writer:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "writer")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._thread.shutdown(cancel_futures=True)

    def call(self, job: Callable[[], Result]) -> Result:
        try:
            waiting = self._thread.submit(job)
        except RuntimeError:
            raise Conflict("The table is stopping.") from None
        try:
            return waiting.result()
        except CancelledError:
            raise Conflict("The table is stopping.") from None


class Loop:
    """Repeats a short job on a thread of its own. An error in it is logged, and never ends the loop."""

    def __init__(self, name: str, job: Callable[[], object], pause: float = 0) -> None:
        self._job, self._pause = job, pause
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._stopping = threading.Event()
        self._done_at = time.monotonic()
        self.error: str | None = None
        """What went wrong in the latest round, if anything did."""

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(0.5)

    @property
    def advancing(self) -> bool:
        """Whether the job has not hung. One that fails still advances: a restart would not mend it."""
        return time.monotonic() - self._done_at < STUCK_SECONDS

    def _run(self) -> None:
        while not self._stopping.wait(self._pause):
            try:
                self._job()
                self.error = None
            except Exception as error:
                if self.error is None and not self._stopping.is_set():
                    log.exception("The %s loop failed", self._thread.name)
                self.error = type(error).__name__
                self._stopping.wait(0.1)
            self._done_at = time.monotonic()
