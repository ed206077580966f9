"""A die's picture, by which it is found again in other frames without being read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from vision.reader.locator import Box
from vision.reading import Image

SIDE = 18  # pixels of a patch to the side of a die
WIDTH = 22  # of a patch, which takes in a little of the die's outline
SEARCH = 4  # pixels of a patch by which it may have moved
FAINT = 0.5  # the likeness of a die that lies as it did, in any light
GRAINY = 0.7  # the likeness that noise leaves to a die in dim light
STEADY = 0.9  # the likeness of a die that has not turned
SAME = 0.96  # the likeness that no other face in the same place reaches


class Spot(Protocol):
    """The place and side of a die, in pixels of the frame."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


def distance(one: Spot, other: Spot) -> float:
    """In sides of a die."""
    return 2 * math.hypot(one.x - other.x, one.y - other.y) / (one.size + other.size)


def as_large(one: Spot, other: Spot) -> bool:
    return 0.75 < one.size / other.size < 1.33


def box_round(spots: Sequence[Spot]) -> Box:
    """With room for each to be only a corner or a pip of a larger die."""
    reach = 2 * max(spot.size for spot in spots)
    xs, ys = [spot.x for spot in spots], [spot.y for spot in spots]
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def _cut(image: Image, x: float, y: float, size: float, width: int) -> Image:
    zoom = size / SIDE / 2
    corner = (width - 0.5) * zoom
    where = np.array([[zoom, 0, x - corner], [0, zoom, y - corner]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(image, where, (2 * width, 2 * width), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.pyrDown(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY))


@dataclass(eq=False)
class Patch:
    x: float
    y: float
    size: float
    pixels: Image

    @classmethod
    def of(cls, image: Image, spot: Spot) -> "Patch":
        return cls(spot.x, spot.y, spot.size, _cut(image, spot.x, spot.y, spot.size, WIDTH + 2)[1:-1, 1:-1])

    def _seek(self, image: Image) -> tuple[float, float, float]:
        around = _cut(image, self.x, self.y, self.size, WIDTH + 2 * SEARCH)
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, self.pixels, cv2.TM_CCOEFF_NORMED))
        return likeness, self.x + (x - SEARCH) * self.size / SIDE, self.y + (y - SEARCH) * self.size / SIDE

    def is_in(self, image: Image, least: float = STEADY) -> bool:
        return self._seek(image)[0] >= least

    def follow(self, image: Image, least: float = STEADY) -> bool:
        """Moves to where the die now is, if it is still there."""
        likeness, x, y = self._seek(image)
        if likeness >= least:
            self.x, self.y = x, y
        return likeness >= least

    def carry(self, shake: complex) -> None:
        self.x += shake.real
        self.y += shake.imag
