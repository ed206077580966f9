"""Hands each state to every screen. The writer never waits for one of them."""

import json
import secrets
import threading
from collections import deque
from typing import Any

BACKLOG = 32
"""A screen that falls further behind skips states, which costs nothing since each is complete."""


class Broadcast:
    def __init__(self) -> None:
        self.boot = secrets.token_hex(4)
        self.state: dict[str, Any] = {}
        self.serial = 0
        self.closed = False
        self._texts: deque[bytes] = deque(maxlen=BACKLOG)
        self._changed = threading.Condition()

    def publish(self, state: dict[str, Any]) -> None:
        if state == self.state:
            return
        numbered = state | {"boot": self.boot, "serial": self.serial + 1}
        text = json.dumps(numbered, separators=(",", ":")).encode()
        with self._changed:
            self.state = state
            self.serial += 1
            self._texts.append(text)
            self._changed.notify_all()

    @property
    def text(self) -> bytes:
        return self._texts[-1]

    def after(self, serial: int, timeout: float) -> tuple[int, list[bytes]]:
        """Waits for the states that follow this one. Returns them and the last one's serial."""
        with self._changed:
            if self.serial == serial and not self.closed:
                self._changed.wait(timeout)
            missed = self.serial - serial
            return self.serial, list(self._texts)[-missed:] if missed else []

    def wake(self) -> None:
        """Ends every wait now, even with no new state."""
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        self.closed = True
        self.wake()
