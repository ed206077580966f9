"""A small copy of a frame, and how two of them differ once light and camera shake are allowed for."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.reading import Image
from vision.tracker.masks import Mask

PIXELS = 160 * 120
NEIGHBOURS = np.ones((3, 3), np.uint8)
WIDEST_GAIN = 3.0  # a greater jump than this is no change of exposure
WIDEST_TINT = 1.35
WIDEST_BAND = 0.25


def _greatest(colours: Image) -> Image:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def _middle(values: Image) -> Image:
    """The median of each column, several times as fast as numpy's."""
    middle: Image = np.partition(values, len(values) // 2, axis=0)[len(values) // 2]
    return middle


@dataclass(frozen=True)
class Thumbnail:
    colours: Image

    @classmethod
    def of(cls, image: Image) -> "Thumbnail":
        height, width = image.shape[:2]
        scale = math.sqrt(PIXELS / (height * width))
        width, height = max(8, round(width * scale)), max(8, round(height * scale))
        # Sampling first makes the cost the same for a frame of any size.
        image = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        return cls(
            cv2.GaussianBlur(cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA), (3, 3), 0)
        )

    @cached_property
    def slope(self) -> Image:
        """How much each pixel's neighbours differ among themselves."""
        return _greatest(cv2.morphologyEx(self.colours, cv2.MORPH_GRADIENT, NEIGHBOURS))

    @cached_property
    def value(self) -> Image:
        return _greatest(self.colours)

    @cached_property
    def step(self) -> int:
        """The least change that counts, which is less in a dim picture."""
        return round(min(14, max(6, 0.1 * max(cv2.mean(self.colours)))))

    @cached_property
    def edges(self) -> Mask:
        return self.slope > 1.6 * self.step

    def is_like(self, other: "Thumbnail") -> bool:
        return cv2.norm(self.colours, other.colours, cv2.NORM_INF) <= other.step

    def shifted(self, step: complex) -> "Thumbnail":
        move, size = np.array([[1, 0, step.real], [0, 1, step.imag]]), self.colours.shape[1::-1]
        return Thumbnail(cv2.warpAffine(self.colours, move, size, borderMode=cv2.BORDER_REPLICATE))

    def lit_as(self, other: "Thumbnail") -> "Thumbnail":
        """This picture at the exposure and white balance of the other."""
        here, there = (each.colours[3::7, 3::7].reshape(-1, 3) + np.float32(1) for each in (self, other))
        gains = _middle(there / here).tolist()
        level = min(WIDEST_GAIN, max(1 / WIDEST_GAIN, sorted(gains)[1]))
        gains = [min(level * WIDEST_TINT, max(level / WIDEST_TINT, gain)) for gain in gains]
        same = all(abs(gain - 1) < 0.02 for gain in gains)
        return (self if same else Thumbnail(cv2.transform(self.colours, np.diag(gains))))._banded_as(other)

    def _banded_as(self, other: "Thumbnail") -> "Thumbnail":
        """Mains flicker brightens or dims whole rows, each evenly."""
        here, there = (each.colours[:, 4::10, 1] + np.float32(4) for each in (self, other))
        shares = np.sort(there / here, axis=1)
        low, middle, high = (shares[:, shares.shape[1] * sixth // 6] for sixth in (1, 3, 5))
        (even,) = np.nonzero((high - low < 0.05) & (np.abs(middle - 1) < WIDEST_BAND))
        if 2 * len(even) < len(shares) or np.abs(middle[even] - 1).max() < 0.04:
            return self
        bands = np.interp(np.arange(len(shares)), even, middle[even]).astype(np.float32)
        return Thumbnail(cv2.convertScaleAbs(self.colours * bands[:, None, None]))

    def change(self, other: "Thumbnail", *leeways: float) -> list[Mask]:
        """For each leeway, where the two differ by more than edges shifted twice that many pixels would."""
        change, slope = _greatest(cv2.absdiff(self.colours, other.colours)), cv2.min(self.slope, other.slope)
        return [cv2.addWeighted(change, 1, slope, -leeway, 0) > self.step for leeway in leeways]

    def shaded(self, lit: "Thumbnail") -> Mask:
        """Where this is the other picture in another light: darker or a little brighter, in the same hue."""
        share = cv2.divide(self.value, lit.value, scale=128)
        dimmed = cv2.multiply(lit.colours, cv2.cvtColor(share, cv2.COLOR_GRAY2BGR), scale=1 / 128)
        tinge = cv2.addWeighted(_greatest(cv2.absdiff(self.colours, dimmed)), 1, self.value, -0.1, 0)
        shaded: Mask = (share > 36) & (share < 160) & (tinge < 6)
        return shaded

    def shake_to(self, other: "Thumbnail", fixed: Mask) -> complex:
        """How far most of the marks in the `fixed` part have moved together; 0 if they have not."""
        here, there = (cv2.cvtColor(each.colours, cv2.COLOR_BGR2GRAY) for each in (self, other))
        marks = cv2.goodFeaturesToTrack(here, 24, 0.05, 6, mask=fixed.view(np.uint8))
        if marks is None or len(marks) < 3:
            return 0
        moved = cv2.calcOpticalFlowPyrLK(here, there, marks, marks.copy(), winSize=(11, 11), maxLevel=2)[0]
        steps = (moved - marks).reshape(-1, 2)
        step = _middle(steps)
        agreed = np.mean(np.abs(steps - step).max(axis=1) < 0.5 + 0.15 * np.abs(step).max())
        return complex(*step) if agreed >= 0.6 and np.abs(step).max() > 0.15 else 0
