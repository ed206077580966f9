"""Limits of rate."""

import threading
import time
from collections.abc import Callable

MOST_KEYS = 4096


class Allowance:
    """Lets each key spend `burst` at once, and gives it back `rate` a second."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._clock = rate, burst, clock
        self._left: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def spend(self, key: str = "") -> bool:
        with self._lock:
            now = self._clock()
            left, then = self._left.pop(key, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._rate)
            allowed = left >= 1
            self._left[key] = (left - allowed, now)
            if len(self._left) > MOST_KEYS:
                del self._left[next(iter(self._left))]
            return allowed

    def refund(self, key: str = "") -> None:
        with self._lock:
            if key in self._left:
                left, then = self._left[key]
                self._left[key] = (left + 1, then)
