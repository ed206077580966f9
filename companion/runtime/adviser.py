"""Reads the whole picture afresh for the Camera screen, which the tracker never does."""

import threading
import time
from collections.abc import Callable
from functools import cached_property

from vision.advice import Report, advise
from vision.reader import Reader
from vision.reading import Image
from vision.tray import Area, Trouble

REST = 4
"""After each look it rests so many times as long, and so takes at most a fifth of one core."""


class Adviser:
    """Any thread may ask, and all share one look. It does nothing while nobody asks."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._report: Report | None = None
        self._area: Area | None = None
        self._rest_until = 0.0

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def report(self, image: Image, area: Area | None, trouble: Trouble | None) -> Report:
        with self._lock:
            began = self._clock()
            if self._report is None or area != self._area or began >= self._rest_until:
                self._report, self._area = advise(image, self._reader.read(image), area, trouble), area
                self._rest_until = began + (1 + REST) * (self._clock() - began)
            return self._report
