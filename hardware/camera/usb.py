"""Any webcam, through OpenCV."""

import contextlib
import os
import struct
import sys
import time
from pathlib import Path

import cv2

from hardware.camera import Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.exposure import local_mains_hz
from hardware.camera.opencv import capture

DEVICES = Path("/dev")
LINUX = sys.platform == "linux"
SIDES = (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FRAME_WIDTH)

# From linux/videodev2.h. OpenCV has no name for this control.
SET_CONTROL, POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918


class Webcam(Camera):
    """A webcam keeps its own exposure and focus: their controls differ too much between makes to lock."""

    def __init__(self, number: int, setup: CameraSetup) -> None:
        self.name = f"usb:{number}"
        self._number = number
        self._setup = setup
        self._device = DEVICES / f"video{number}"
        self._video = cv2.VideoCapture()
        self._index = 0
        self._time = 0.0

    def open(self) -> None:
        self._video = video = capture(self._number, cv2.CAP_V4L2 if LINUX else cv2.CAP_ANY)
        if not video.isOpened():
            raise self._why_not()
        # Uncompressed pictures of this size come at 10 a second or fewer over USB 2.
        video.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        video.set(cv2.CAP_PROP_FRAME_WIDTH, self._setup.width)
        video.set(cv2.CAP_PROP_FRAME_HEIGHT, self._setup.width * 9 // 16)
        video.set(cv2.CAP_PROP_FPS, self._setup.fps)
        if LINUX:
            self._hide_flicker()
        self._index = 0

    def _hide_flicker(self) -> None:
        import fcntl

        choice = {50: 1, 60: 2}[self._setup.mains_hz or local_mains_hz()]
        with contextlib.suppress(OSError), self._device.open("rb", buffering=0) as device:
            fcntl.ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE_FREQUENCY, choice))

    def read(self) -> Frame:
        found, image = self._video.read()
        if not found:
            raise self._why_not()
        if image.ndim == 2:
            # OpenCV 4.11 gives one long row for a camera that sends blue, green and red as they are.
            height, width = (int(self._video.get(side)) for side in SIDES)
            image = image.reshape(height, -1)[:, : 3 * width].reshape(height, width, 3)
        self._time = max(time.monotonic(), self._time + 0.001)
        self._index += 1
        return Frame(image, self._time, self._index - 1)

    def close(self) -> None:
        self._video.release()
        self._index = 0

    def _why_not(self) -> CameraError:
        if not (self._device.exists() if LINUX else self._video.isOpened()):
            return CameraError(
                f"No webcam was found at {self.name}. Plug it in, or choose another camera.",
                CameraState.MISSING,
            )
        if LINUX and not os.access(self._device, os.R_OK | os.W_OK):
            return CameraError(f"This user may not open {self._device}. Add it to the group video.")
        if self._index:
            return CameraError(
                "The webcam stopped sending pictures and is being restarted. If this goes on, unplug it"
                " and plug it in again.",
                CameraState.STALLED,
            )
        return CameraError(
            f"The webcam {self.name} gives no picture. Close any other program that is using it.",
            CameraState.BUSY,
        )


def webcam_attached(number: int) -> bool:
    if LINUX:
        return (DEVICES / f"video{number}").exists()
    video = capture(number, cv2.CAP_ANY)
    attached = video.isOpened()
    video.release()
    return attached
