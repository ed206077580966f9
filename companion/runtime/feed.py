"""Numbered messages for any number of readers. The writer never waits for one of them."""

import json
import threading
from collections import deque
from collections.abc import Callable


class Feed:
    """A reader that falls more than `backlog` behind misses the oldest."""

    def __init__(self, backlog: int) -> None:
        self.serial, self.closed = 0, False
        self.on_message: Callable[[], object] = lambda: None
        self._texts: deque[bytes] = deque(maxlen=backlog)
        self._changed = threading.Condition()

    def add(self, message: object) -> None:
        text = json.dumps(message, separators=(",", ":")).encode()
        with self._changed:
            self._texts.append(text)
            self.serial += 1
            self._changed.notify_all()
        self.on_message()

    @property
    def latest(self) -> bytes:
        return self._texts[-1]

    def after(self, serial: int, timeout: float = 0) -> tuple[int, list[bytes]]:
        """Waits for the messages that follow this one. Returns the last one's serial, and them."""
        with self._changed:
            if self.serial == serial and not self.closed:
                self._changed.wait(timeout)
            missed = self.serial - serial
            return self.serial, list(self._texts)[-missed:] if missed else []

    def wake(self) -> None:
        """Ends every wait now, even with no new message."""
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        self.closed = True
        self.wake()
