"""A camera whose frames are sent to it, by a phone's browser or another program."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import cv2
from numpy.typing import NDArray

from hardware.camera import STALL_SECONDS, Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.jpeg import MOST_PIXELS, decode_jpeg, shrunk

OPEN_SECONDS = 0.2
READER_SECONDS = 1.0
"""How long a sender waits for its frame to be taken. After that its next one takes the frame's place."""
FIRST_REPEAT, REPEAT = 0.3, 0.1
"""Seconds until the last frame is given again, for a sender that leaves out those that have not changed."""
STEADY_SECONDS, STEADY_STEP = 1.2, 0.3
"""A sender that sends a still picture for this long, and at least this often, leaves nothing out."""
STILL_LEVELS, THUMBNAIL = 5, (64, 48)
LONGEST_STEP = 3600.0
SHORTEST_SIDE = 64

NO_PICTURE = (
    f"That is no picture. Send a whole JPEG, at least {SHORTEST_SIDE} pixels each way"
    f" and at most {MOST_PIXELS // 10**6} megapixels."
)
WAITING = "Waiting for a phone. On the Camera screen, choose “Use a phone”."
SILENT = "The phone has stopped sending pictures. Wake it, and check that it is on the Wi-Fi."


class FrameRefused(Exception):
    """`why` is `camera`, `taken`, `order` or `first`."""

    def __init__(self, why: str, message: str) -> None:
        super().__init__(message)
        self.why = why


class Sender(NamedTuple):
    name: str
    steady: bool = False
    """Whether it promises never to fall silent, even if nothing changes."""


class _Stream:
    """One sender's frames on one clock, and what they show of the meaning of its silence."""

    def __init__(self, sender: Sender, image: NDArray[Any], taken: float) -> None:
        self.sender, self.image, self.taken, self.heard_at = sender, image, taken, 0.0
        self.steady = sender.steady
        """If so its silence is a fault, and if not a still tray."""
        self._thumbnail: NDArray[Any] | None = None
        self._still_since, self.in_a_run = taken, False

    def add(self, image: NDArray[Any], taken: float) -> None:
        self.in_a_run, self.image, self.taken = taken - self.taken <= STEADY_STEP, image, taken
        if self.steady:
            return
        before, self._thumbnail = self._thumbnail, cv2.resize(image, THUMBNAIL, interpolation=cv2.INTER_AREA)
        if before is None or not self.in_a_run or cv2.absdiff(before, self._thumbnail).max() > STILL_LEVELS:
            self._still_since = taken
        self.steady = taken - self._still_since >= STEADY_SECONDS


class PhoneCamera(Camera):
    """It follows one sender at a time. Another may take over once that one has been silent for a while."""

    name = "phone"
    pushed = True

    def __init__(self, setup: CameraSetup, clock: Callable[[], float] = time.monotonic) -> None:
        self._width, self._clock, self._changed = setup.width, clock, threading.Condition()
        self._stream: _Stream | None = None
        self._waiting: Frame | None = None
        self._being_read: Frame | None = None
        self._index, self._repeating = 0, False
        self._time = self._sent_time = 0.0
        """Of the last frame that was given, and of the last that was sent, on this camera's own clock."""

    def picture_in(self, jpeg: bytes) -> NDArray[Any]:
        image = decode_jpeg(jpeg, self._width)
        if image is None or min(image.shape[:2]) < SHORTEST_SIDE:
            raise CameraError(NO_PICTURE)
        return shrunk(image, self._width)

    def send(self, sender: Sender, image: NDArray[Any] | None, taken: float, fresh: bool = False) -> None:
        """Returns once the reader has the frame. Any thread may call it.

        With no `image`, nothing has changed. A `fresh` frame follows a break, and may start another clock.
        """
        with self._changed:
            stream, after_gap = self._stream_for(sender, image, taken, fresh)
            step = min(taken - stream.taken, LONGEST_STEP)
            after_gap |= step > STALL_SECONDS and stream.steady
            stream.add(stream.image if image is None else image, taken)
            self._stream, stream.heard_at, self._repeating = stream, self._clock(), False
            after_gap |= self._waiting is not None and self._waiting.after_gap
            frame = self._waiting = replace(self._next(stream, self._sent_time + step), after_gap=after_gap)
            self._sent_time = frame.time
            self._changed.notify_all()
            self._changed.wait_for(
                lambda: frame is not self._waiting and frame is not self._being_read, READER_SECONDS
            )
            stream.heard_at = self._clock()

    def _stream_for(
        self, sender: Sender, image: NDArray[Any] | None, taken: float, fresh: bool
    ) -> tuple[_Stream, bool]:
        """The stream that this frame belongs to, and whether it follows another."""
        stream = self._stream
        if stream and stream.sender == sender and taken >= stream.taken and not fresh:
            return stream, False
        if stream and self._clock() - stream.heard_at < STALL_SECONDS:
            if stream.sender != sender:
                raise FrameRefused("taken", "Another phone is the camera. Stop that one first.")
            if not fresh:
                raise FrameRefused("order", "That frame is older than the last one. Send them in order.")
        if image is None:
            raise FrameRefused("first", "There is no earlier frame to repeat. Send a picture.")
        return _Stream(sender, image, taken), stream is not None

    def _next(self, stream: _Stream, when: float) -> Frame:
        self._index, self._time = self._index + 1, max(when, self._time + 0.001)
        return Frame(stream.image, self._time, self._index)

    def open(self) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._waiting, OPEN_SECONDS):
                raise self._no_frames()

    def read(self) -> Frame:
        """The feed calls this only once the reader has taken the frame before."""
        with self._changed:
            self.close()
            stream = self._stream
            quiet = stream is not None and not stream.steady
            patience = STALL_SECONDS if not quiet else REPEAT if self._repeating else FIRST_REPEAT
            if frame := self._changed.wait_for(lambda: self._waiting, patience):
                self._waiting, self._being_read = None, frame
                return frame
            if not (stream and quiet):
                raise self._no_frames()
            self._repeating = True
            return replace(
                self._next(stream, self._sent_time + self._clock() - stream.heard_at), assumed=stream.in_a_run
            )

    def close(self) -> None:
        with self._changed:
            self._being_read = None
            self._changed.notify_all()

    def _no_frames(self) -> CameraError:
        if self._stream:
            return CameraError(SILENT, CameraState.STALLED)
        return CameraError(WAITING, CameraState.WAITING)
