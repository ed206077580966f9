"""A live camera for tests and soaks, which can suffer each fault of a real one."""

import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hardware.camera import STALL_SECONDS, Camera, CameraError, CameraState, Frame


def _bare_felt() -> NDArray[Any]:
    return np.full((240, 320, 3), (60, 110, 40), np.uint8)


class FakeCamera(Camera):
    """Shows whatever `picture` returns. Like a real camera, once hit by a fault it works only if reopened."""

    name = "fake"

    def __init__(
        self,
        picture: Callable[[], NDArray[Any]] = _bare_felt,
        fps: float = 30,
        stall_seconds: float = STALL_SECONDS,
    ) -> None:
        self.picture = picture
        self.refocused = 0
        self._step = 1 / fps
        self._stall_seconds = stall_seconds
        self._fault: CameraState | None = None
        self._suffered: CameraState | None = None
        self._claim = threading.Lock()
        self._index = 0

    def fail(self, fault: CameraState) -> None:
        """Be missing, busy, unplugged or stalled until `mend`."""
        self._fault = self._suffered = fault

    def mend(self) -> None:
        self._fault = None

    def open(self) -> None:
        self._suffered = fault = self._fault
        if fault and fault is not CameraState.STALLED:
            raise _error(fault)
        if not self._claim.acquire(blocking=False):
            raise _error(CameraState.BUSY)
        self._index = 0

    def read(self) -> Frame:
        time.sleep(self._step)
        if fault := self._suffered or self._fault:
            if fault is CameraState.STALLED:
                time.sleep(self._stall_seconds)
            raise _error(fault)
        self._index += 1
        return Frame(self.picture(), time.monotonic(), self._index - 1)

    def close(self) -> None:
        if self._claim.locked():
            self._claim.release()

    def refocus(self) -> None:
        self.refocused += 1


def _error(fault: CameraState) -> CameraError:
    return CameraError(f"The camera is {fault}. Play goes on when it is back.", fault)
