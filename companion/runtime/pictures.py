"""The latest throws' frames and a crop of each die, to show beside a question or a correction."""

import threading

import cv2
from cachetools import LRUCache

from companion.play.pending_roll import picture_of
from vision.reading import Image
from vision.tray import Throw, TrackedDie

SIDE = 112
MARGIN = 1.8
"""The width of a crop, in sides of its die."""
FRAMES_KEPT, CROPS_KEPT = 5, 1200


def jpeg(image: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def crop_name(die: TrackedDie) -> str:
    return f"{die.id}-{die.x:.0f}-{die.y:.0f}"


class Pictures:
    """They are held in memory only, so they last until the table stops."""

    def __init__(self) -> None:
        self._frames, self._crops = LRUCache[int, Image](FRAMES_KEPT), LRUCache[str, bytes](CROPS_KEPT)
        self._lock = threading.Lock()

    def add(self, throw: Throw, image: Image) -> None:
        with self._lock:
            self._frames[picture_of(throw)] = image
            for die in throw.dice:
                if crop_name(die) not in self._crops:
                    patch = cv2.getRectSubPix(image, (max(8, round(die.size * MARGIN)),) * 2, (die.x, die.y))
                    self._crops[crop_name(die)] = jpeg(cv2.resize(patch, (SIDE, SIDE)))

    def frame(self, picture: int) -> Image | None:
        with self._lock:
            return self._frames.get(picture)

    def crop(self, name: str) -> bytes | None:
        with self._lock:
            return self._crops.get(name)
