"""Frames from a clip or a folder of pictures."""

import math
import re
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera import Camera, CameraError, CameraState, Frame
from hardware.camera.container import cut_short
from hardware.camera.jpeg import MOST_PIXELS, START, decode_jpeg
from hardware.camera.opencv import capture, quieten

PICTURES = {
    ".avif",
    ".bmp",
    ".heic",
    ".heif",
    ".jfif",
    ".jpe",
    ".jpeg",
    ".jpg",
    ".png",
    ".tif",
    ".tiff",
    ".webp",
}
"""Some cannot be decoded here. They are listed so that they are refused, and not passed over."""
USUAL_FPS = 30.0


class Footage(Camera):
    live = False

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.length = 0
        """About how many frames there are, once open; 0 if the footage does not say."""
        self.wanted_from = -math.inf
        """Frames before this time may be left out, which spares turning them into pictures."""
        self._index = 0

    def _refuse(self, why: str, state: CameraState = CameraState.BROKEN) -> CameraError:
        return CameraError(f"{self.path}: {why}", state)

    def _check_size(self, width: float, height: float) -> None:
        if width * height > MOST_PIXELS:
            raise self._refuse(f"frames of {width:.0f}x{height:.0f} are too large. Scale it to 8K or less.")


class Clip(Footage):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._video = cv2.VideoCapture()
        self._step = 1 / USUAL_FPS
        self._time = 0.0

    def open(self) -> None:
        self._check_file()
        # An absolute path, so that FFmpeg cannot take the name for an address.
        # One thread decodes with less work in all than several, and leaves the other cores to the table.
        self._video = video = capture(str(self.path.absolute()), cv2.CAP_FFMPEG, cv2.CAP_PROP_N_THREADS, 1)
        # FFmpeg would play a text file as a film of its letters.
        if not video.isOpened() or video.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi"):
            raise self._refuse(
                "not a video clip, or one that is cut short. Give a whole MP4, MOV, AVI or WebM file,"
                " or a folder of frames."
            )
        self._check_size(video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT))
        fps = video.get(cv2.CAP_PROP_FPS)
        self._step = 1 / (fps if fps > 0 else USUAL_FPS)
        self.length = max(0, int(video.get(cv2.CAP_PROP_FRAME_COUNT)))
        self._index = 0

    def _check_file(self) -> None:
        try:
            if self.path.exists() and not self.path.is_file():
                raise self._refuse("not a file. Give a clip or a folder of frames, or usb:N for a webcam.")
            with self.path.open("rb") as file:
                empty = not file.read(1)
        except FileNotFoundError:
            raise self._refuse("no such clip or folder. Check the name.", CameraState.MISSING) from None
        except OSError as error:
            raise self._refuse(f"cannot be read ({error.strerror}). Check its name and owner.") from None
        if empty:
            raise self._refuse("the file is empty. Copy or record it again.")
        if self.path.suffix.lower() in PICTURES:
            raise self._refuse("a photo, not a clip. Use `dice-companion read` for photos.")

    def read(self) -> Frame | None:
        while self._video.grab():
            stamp = self._video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            self._time = stamp if stamp > self._time or not self._index else self._time + self._step
            self._index += 1
            if self._time >= self.wanted_from:
                found, image = self._video.retrieve()
                if found:
                    return Frame(image, self._time, self._index - 1)
        self._check_whole()
        return None

    def _check_whole(self) -> None:
        if not self._index:
            raise self._refuse("no frame of it can be decoded. Copy it again, or save it as an H.264 MP4.")
        stated = self.length * self._step
        played = max(self._time + self._step, self._index * self._step)
        # The stated length of a whole clip also counts its sound, and frames that were trimmed off.
        if stated - played > 3 * self._step and (cut_short(self.path) or self._goes_on()):
            raise self._refuse(
                f"cut short or damaged after {played:.1f} of its {stated:.1f} s. Copy or record it again."
            )

    def _goes_on(self) -> bool:
        """Whether frames follow those that could not be decoded."""
        return any(self._video.grab() for _ in range(min(self.length - self._index, 10_000)))

    def close(self) -> None:
        self._video.release()


class FrameFolder(Footage):
    """Pictures in the order of their names, 9 before 10. They carry no times, so 30 make a second."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._files: list[Path] = []

    def open(self) -> None:
        try:
            files = [f for f in self.path.iterdir() if f.suffix.lower() in PICTURES and f.name[0] != "."]
        except OSError as error:
            raise self._refuse(f"cannot be read ({error.strerror}). Check its name and owner.") from None
        if not files:
            raise self._refuse("the folder holds no frames. Give a folder of JPEG or PNG files, or a clip.")
        quieten()
        self._files = sorted(files, key=_counting_order)
        self.length = len(files)
        self._index = 0

    def read(self) -> Frame | None:
        if self._index == len(self._files):
            return None
        file = self._files[self._index]
        try:
            image = _decoded(file.read_bytes())
        except (OSError, cv2.error):
            image = None
        if image is None:
            raise self._refuse(
                f"the frame {file.name} is cut short, or no JPEG or PNG of up to 8K. Replace or remove it."
            )
        self._check_size(image.shape[1], image.shape[0])
        self._index += 1
        return Frame(image, (self._index - 1) / USUAL_FPS, self._index - 1)

    def close(self) -> None:
        self._files = []
        self._index = 0


def _decoded(data: bytes) -> NDArray[Any] | None:
    if data.startswith(START):
        return decode_jpeg(data)
    if data.startswith(b"\x89PNG") and b"IEND" not in data:
        return None  # libpng would print that it is cut short
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)


def _counting_order(file: Path) -> list[str]:
    return [part.zfill(24) if part.isdigit() else part for part in re.split(r"(\d+)", file.name.casefold())]


def open_footage(path: Path | str) -> Footage:
    """The clip or folder of frames at `path`, to be used in a `with`."""
    path = Path(path)
    return FrameFolder(path) if path.is_dir() else Clip(path)
