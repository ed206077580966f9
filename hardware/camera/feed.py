"""Keeps a camera running on a thread of its own, through any fault."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from hardware.camera import STALL_SECONDS, Camera, CameraError, CameraState, Frame

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0
SILENT_SECONDS = 2.0 * STALL_SECONDS
"""By now a camera should have said by itself that it has stalled."""
HUNG_SECONDS = 20.0
"""A driver can hang in the kernel, where only a new process frees it."""
CATCH_UP_SECONDS = 0.25


@dataclass(frozen=True)
class Status:
    state: CameraState
    message: str


NONE = Status(CameraState.NONE, "There is no camera, so tap the dice in.")
STARTING = Status(CameraState.STARTING, "The camera is starting.")
WORKING = Status(CameraState.WORKING, "The camera is working.")
ENDED = Status(CameraState.ENDED, "The clip is over. Start a game to play it again, or tap dice in.")
SILENT = Status(CameraState.STALLED, "The camera stopped sending pictures. Check its cable.")
UNPLUGGED = Status(CameraState.UNPLUGGED, "The camera was unplugged. Plug it back in and play goes on.")


class Feed:
    """Offers a live camera's newest frame, or each frame of footage in its own time.

    Times and indexes keep rising when a camera is opened again or replaced, and the first frame then has
    `after_gap`.
    `on_change` is called whenever there is a new frame or a new status.
    """

    def __init__(self, camera: Camera | None, on_change: Callable[[], object] = lambda: None) -> None:
        self.camera = camera
        self.status = STARTING if camera else NONE
        self._on_change = on_change
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._changed = threading.Condition()
        self._waiting: Frame | None = None
        self._last: Frame | None = None
        self._last_at = 0.0
        self._busy_since: float | None = None
        self._stopping = self._restarting = self._refocusing = self._has_worked = False

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._stopping = True
            self._changed.notify_all()
        # A stalled camera must not hold up the exit.
        self._thread.join(timeout=1.0)

    @property
    def name(self) -> str:
        return camera.name if (camera := self.camera) else "none"

    @property
    def healthy(self) -> bool:
        return self._thread.is_alive() and self._busy_for() < HUNG_SECONDS

    def take(self, timeout: float = 0) -> Frame | None:
        """A frame not taken before, or None if none came in time."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting is not None or self._stopping, timeout)
            frame, self._waiting = self._waiting, None
            self._changed.notify_all()
        if self.status is WORKING and self._busy_for() > SILENT_SECONDS:
            self._report(SILENT)
        return frame

    def refocus(self) -> None:
        self._refocusing = True

    def rewind(self) -> None:
        """Play footage again from its start. A live camera just goes on."""
        if self.camera and not self.camera.live:
            self._restart()

    def use(self, camera: Camera | None) -> None:
        """No frame of the camera before is offered after this, and that one is closed before this opens."""
        with self._changed:
            if self.camera:
                self.camera.interrupt()
            self.camera, self.status, self._has_worked = camera, STARTING if camera else NONE, False
            self._restart()
        self._on_change()

    def _restart(self) -> None:
        with self._changed:
            self._restarting, self._waiting = True, None
            self._changed.notify_all()

    def _busy_for(self) -> float:
        """How long the call to the camera that is under way has lasted."""
        since = self._busy_since
        return 0.0 if since is None else time.monotonic() - since

    def _interrupted(self) -> bool:
        return self._stopping or self._restarting

    def _taken(self) -> bool:
        return self._waiting is None or self._interrupted()

    def _run(self) -> None:
        while not self._stopping:
            with self._changed:
                self._restarting, camera = False, self.camera
            if camera:
                self._open_and_play(camera)
            if not (camera and camera.pushed):
                self._pause(self._interrupted, RETRY_SECONDS if camera and camera.live else None)

    def _open_and_play(self, camera: Camera) -> None:
        self._busy_since = time.monotonic()
        try:
            camera.open()
            self._play(camera)
        except Exception as error:
            self._report_fault(camera, error)
        self._busy_since = time.monotonic()
        try:
            camera.close()
        except Exception:
            log.exception("The camera did not close cleanly")

    def _play(self, camera: Camera) -> None:
        shift = None
        due = previous = 0.0
        for frame in camera:
            now = time.monotonic()
            if shift is None:
                shift = self._last.time + max(now - self._last_at, 0.001) - frame.time if self._last else 0.0
                frame = replace(frame, after_gap=frame.after_gap or self._last is not None)
                due, previous = now, frame.time
            if not camera.live:
                due = max(due + frame.time - previous, now - CATCH_UP_SECONDS)
                previous = frame.time
                self._pause(self._interrupted, due - now)
                self._pause(self._taken, None)
            elif self.status is SILENT:
                frame = replace(frame, after_gap=True)
            self._busy_since = None
            self._report(WORKING)
            if not self._offer(frame, frame.time + shift):
                return
            if camera.pushed:
                self._pause(self._taken, None)
            self._busy_since = time.monotonic()
            if self._refocusing:
                self._refocusing = False
                camera.refocus()
        self._pause(self._taken, None)
        self._report(ENDED)

    def _offer(self, frame: Frame, when: float) -> bool:
        with self._changed:
            if self._interrupted():
                return False
            # News of a gap must outlive a frame that nobody took.
            after_gap = frame.after_gap or (self._waiting is not None and self._waiting.after_gap)
            index = self._last.index + 1 if self._last else 0
            self._last = self._waiting = replace(frame, time=when, index=index, after_gap=after_gap)
            self._last_at, self._has_worked = time.monotonic(), True
            self._changed.notify_all()
        self._on_change()
        return True

    def _pause(self, until: Callable[[], bool], seconds: float | None) -> None:
        self._busy_since = None
        with self._changed:
            self._changed.wait_for(until, seconds)

    def _report_fault(self, camera: Camera, error: Exception) -> None:
        if not isinstance(error, CameraError):
            status = Status(CameraState.BROKEN, f"The camera failed ({error}). Check its cable.")
            if status != self.status:
                log.error("The camera failed", exc_info=error)
        elif error.state is CameraState.MISSING and self._has_worked and camera.live:
            status = UNPLUGGED
        else:
            status = Status(error.state, str(error))
        self._report(status)

    def _report(self, status: Status) -> None:
        with self._changed:
            if status == self.status or self._interrupted():
                return
            before, self.status = self.status, status
        if (before, status) != (STARTING, WORKING):
            log.warning("%s", status.message)
        self._on_change()
