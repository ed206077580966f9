"""Any webcam, through OpenCV."""

import contextlib
import os
import struct
import sys
import time
from pathlib import Path
from typing import Any

import cv2
from numpy.typing import NDArray

from hardware.camera import STALL_SECONDS, Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.exposure import local_mains_hz
from hardware.camera.jpeg import decode_jpeg
from hardware.camera.opencv import FIRST_PICTURE_SECONDS, capture
from hardware.camera.webcams import BACKEND, Attached, attached_webcams

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
SIDES = (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FRAME_WIDTH)

# From linux/videodev2.h. OpenCV has no name for this control.
SET_CONTROL, POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918


class Webcam(Camera):
    """A webcam keeps its own exposure and focus: their controls differ too much between makes to lock."""

    def __init__(self, name_or_number: str, setup: CameraSetup) -> None:
        self.name = f"usb:{name_or_number}"
        self._wanted = name_or_number.strip().casefold()
        self._setup = setup
        self._passed_over: set[str] | None = None
        self._video = cv2.VideoCapture()
        self._undecoded = False
        self._index = 0
        self._time = 0.0

    def open(self) -> None:
        self._index = 0
        webcam = self._find()
        self.name = webcam.source
        if BACKEND == cv2.CAP_AVFOUNDATION:
            _check_macos_allows()
        self._video = video = capture(webcam.number, BACKEND)
        if not video.isOpened():
            raise self._why_not()
        properties = [
            # Uncompressed pictures of this size come at 10 a second or fewer over USB 2.
            (cv2.CAP_PROP_FOURCC, MJPG),
            (cv2.CAP_PROP_FRAME_WIDTH, self._setup.width),
            (cv2.CAP_PROP_FRAME_HEIGHT, self._setup.width * 9 // 16),
            (cv2.CAP_PROP_FPS, self._setup.fps),
        ]
        # DirectShow forgets the format when the size or the rate is set.
        for key, value in reversed(properties) if BACKEND == cv2.CAP_DSHOW else properties:
            video.set(key, value)
        if BACKEND == cv2.CAP_V4L2:
            self._undecoded = video.get(cv2.CAP_PROP_FOURCC) == MJPG and video.set(
                cv2.CAP_PROP_CONVERT_RGB, 0
            )
            self._hide_flicker(Path(webcam.path))

    def _find(self) -> Attached:
        webcams = attached_webcams()
        if not self._wanted.isdecimal():
            fitting = [it for it in webcams if it.name.casefold() == self._wanted]
        elif self._passed_over is None:
            number = int(self._wanted)
            fitting = [it for it in webcams if it.number == number] or webcams[number : number + 1]
            if fitting:
                self._passed_over = {it.name for it in webcams if it != fitting[0]}
        else:
            # Numbers move. This is the same webcam again, or one that was plugged in to replace it.
            others = [it for it in webcams if it.name not in self._passed_over]
            fitting = [it for it in others if it.source == self.name] or others
        if not fitting:
            choices = " or ".join(f'"{it.source}"' for it in webcams) or "another camera"
            raise CameraError(
                f"No webcam was found at {self.name}. Plug it in, or choose {choices}.", CameraState.MISSING
            )
        return fitting[0]

    def _hide_flicker(self, path: Path) -> None:
        if sys.platform == "linux":
            import fcntl

            choice = {50: 1, 60: 2}[self._setup.mains_hz or local_mains_hz()]
            with contextlib.suppress(OSError), path.open("rb", buffering=0) as device:
                fcntl.ioctl(device, SET_CONTROL, struct.pack("Ii", POWER_LINE_FREQUENCY, choice))

    def read(self) -> Frame:
        deadline = time.monotonic() + (STALL_SECONDS if self._index else FIRST_PICTURE_SECONDS)
        while (image := self._picture()) is None:
            if time.monotonic() >= deadline:
                raise self._why_not()
            time.sleep(0.01)
        now = time.monotonic()
        self._time = max(now, self._time + 0.001)
        self._index += 1
        return Frame(image, self._time, self._index - 1, after_gap=now > deadline and self._index > 1)

    def _picture(self) -> NDArray[Any] | None:
        try:
            # With DirectShow, `read` would claim a picture even if none came.
            found, image = self._video.retrieve() if self._video.grab() else (False, None)
        except cv2.error:  # an empty buffer
            return None
        if not found or image is None:
            return None
        if self._undecoded:
            return decode_jpeg(image.tobytes())
        if image.ndim == 2:
            # OpenCV 4.11 gives one long row for a camera that sends blue, green and red as they are.
            height, width = (int(self._video.get(side)) for side in SIDES)
            return image.reshape(height, -1)[:, : 3 * width].reshape(height, width, 3)
        return image

    def close(self) -> None:
        self._video.release()

    def _why_not(self) -> CameraError:
        webcam = self._find()
        if BACKEND == cv2.CAP_V4L2 and not os.access(webcam.path, os.R_OK | os.W_OK):
            return CameraError(f"This user may not open {webcam.path}. Add it to the group video.")
        if self._index:
            return CameraError(
                "The webcam stopped sending pictures and is being restarted. If this goes on, unplug it"
                " and plug it in again.",
                CameraState.STALLED,
            )
        text = f"The webcam {webcam.name} gives no picture. Close any other program that is using it."
        if BACKEND == cv2.CAP_DSHOW:
            text += " In Settings, under Privacy and then Camera, let desktop apps use the camera."
        return CameraError(text, CameraState.BUSY)


def _check_macos_allows() -> None:
    """OpenCV would only print that it is not allowed, at each try."""
    import AVFoundation as macos

    status = macos.AVCaptureDevice.authorizationStatusForMediaType_(macos.AVMediaTypeVideo)
    if status == macos.AVAuthorizationStatusNotDetermined:
        macos.AVCaptureDevice.requestAccessForMediaType_completionHandler_(
            macos.AVMediaTypeVideo, lambda _: None
        )
        raise CameraError("macOS asks whether your terminal may use the camera. Allow it and play goes on.")
    if status != macos.AVAuthorizationStatusAuthorized:
        raise CameraError(
            "macOS does not let your terminal use the camera. Allow it in System Settings, under Privacy &"
            " Security and then Camera, and start the scorekeeper again."
        )
