"""A die's picture, by which it is found again in other frames without being read."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.reading import Image
from vision.spot import Spot
from vision.tracking.observation import Appearance

SIDE = 18  # pixels of a patch to the side of a die
WIDTH = 22  # of a patch, which takes in a little of the die's outline
SEARCH = 4  # pixels of a patch by which it may have moved
FAINT = 0.6  # the likeness of a face that lies as it did, in any light
STEADY = 0.9  # the likeness of a die that has not turned
SAME = 0.94  # the likeness of a face that no other reaches


def _cut(image: Image, spot: Spot, width: int) -> Image:
    zoom = spot.size / SIDE / 2
    corner = (width - 0.5) * zoom
    where = np.array([[zoom, 0, spot.x - corner], [0, zoom, spot.y - corner]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, where, (2 * width, 2 * width), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _grey(cut: Image) -> Image:
    return cv2.pyrDown(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY))


@dataclass(frozen=True, eq=False)
class Patch:
    pixels: Image

    @classmethod
    def of(cls, image: Image, spot: Spot) -> "Patch":
        return cls(_grey(_cut(image, spot, WIDTH + 2))[1:-1, 1:-1])

    @cached_property
    def contrast(self) -> float:
        return float(cv2.meanStdDev(self.pixels)[1].item())

    def find(self, image: Image, near: Spot, least: float, grain: float = 0.0) -> Spot | None:
        """Where it is, if it is there with this likeness, or with what so much `grain` leaves of that."""
        around = _grey(_cut(image, near, len(self.pixels) + 2 * SEARCH))
        likeness = cv2.matchTemplate(around, self.pixels, cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(likeness)
        if best < least * max(0.7, 1 - (1.5 * grain / (self.contrast + 1e-6)) ** 2):
            return None
        step = complex(_peak(likeness[y].tolist(), x) - SEARCH, _peak(likeness[:, x].tolist(), y) - SEARCH)
        return Spot(near.place + step * near.size / SIDE, near.size)

    @cached_property
    def face(self) -> "Patch":
        """Without the die's outline, which changes with its neighbours and their shadows."""
        return Patch(self.pixels[3:-3, 3:-3])


def _peak(values: list[float], at: int) -> float:
    """The top of the parabola through the highest value and its two neighbours."""
    if not 0 < at < len(values) - 1:
        return at
    left, middle, right = values[at - 1 : at + 2]
    return at + (right - left) / (4 * middle - 2 * left - 2 * right + 1e-9)


def appearance_of(image: Image, spot: Spot) -> Appearance:
    cut = _cut(image, spot, WIDTH + 6)
    grey = _grey(cut)
    slopes = cv2.Scharr(grey, cv2.CV_32F, 1, 0) + 1j * cv2.Scharr(grey, cv2.CV_32F, 0, 1)
    # The fourth power makes the slopes of a square's four sides point the same way.
    angle = math.degrees(cmath.phase(complex((slopes**4 / (np.abs(slopes) ** 2 + 1)).sum()))) / 4 % 90
    rim = len(cut) // 2 - SIDE * 2 // 3
    blue, green, red = (mean + 10 for mean in cv2.mean(cut[rim:-rim, rim:-rim])[:3])
    return Appearance(angle, (blue / (blue + green + red), red / (blue + green + red)))
