"""`--explain` and `--annotate`, which `watch` and `replay` share."""

import math
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import click
import cv2

from hardware.camera import Frame
from hardware.camera.opencv import quieten
from vision.overlay import draw_tray
from vision.reading import Image
from vision.tray import Tray

Command = TypeVar("Command", bound=Callable[..., None])

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}
FPS = 30
LONGEST_SIDE = 1280
LONGEST_GAP = 1.0  # seconds for which one frame is shown
SHOWN_FOR = 2.0  # seconds for which a decision stays on the picture
MOST_LINES = 8


def explain_options(command: Command) -> Command:
    explain = click.option("--explain", is_flag=True, help="Print each decision, with its frame and reason.")
    annotate = click.option(
        "--annotate",
        metavar="FILE",
        type=click.Path(path_type=Path, readable=False),
        help="Write a new .mp4 or .avi with the dice, their states and the decisions drawn in.",
    )
    return explain(annotate(command))


class Annotation:
    """A video at the footage's own pace. With no path, it does nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path, self._video = path, cv2.VideoWriter()
        self._size, self._written, self._time = (0, 0), 0.0, 0.0
        self._lines: deque[tuple[float, str]] = deque(maxlen=MOST_LINES)
        if path and path.suffix.lower() not in CODECS:
            raise click.UsageError(f"{path}: give --annotate a name that ends in {' or '.join(CODECS)}.")
        if path and path.exists():
            raise click.ClickException(f"{path} already exists. Give --annotate another name.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._video.release()

    def add(self, frame: Frame, tray: Tray) -> None:
        if not self._path:
            return
        self._lines.extend((frame.time, text) for text in tray.decisions)
        lines = [text for time, text in self._lines if 0 <= frame.time - time < SHOWN_FOR]
        status = tray.trouble.text if tray.trouble else tray.state
        picture = draw_tray(frame.image, tray, [f"frame {frame.index}: {status}", *lines])
        if not self._video.isOpened():
            self._open(self._path, picture, frame.time)
        picture = cv2.resize(picture, self._size, interpolation=cv2.INTER_AREA)
        self._written -= min(max(frame.time - self._time, 0), LONGEST_GAP)
        self._time = frame.time
        while self._written < 0.5 / FPS:
            self._video.write(picture)
            self._written += 1 / FPS

    def _open(self, path: Path, picture: Image, time: float) -> None:
        height, width = picture.shape[:2]
        scale = min(1, LONGEST_SIDE / max(width, height))
        self._size, self._time = (2 * math.ceil(width * scale / 2), 2 * math.ceil(height * scale / 2)), time
        quieten()
        codec = cv2.VideoWriter.fourcc(*CODECS[path.suffix.lower()])
        if not self._video.open(str(path.absolute()), cv2.CAP_FFMPEG, codec, FPS, self._size):
            raise click.ClickException(
                f"{path}: cannot be written. Check that its folder is there, and yours."
            )
