"""A small copy of a frame, and how two of them differ once the light is allowed for."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.motion.masks import Mask
from vision.reading import Image

PIXELS = 160 * 120
NEIGHBOURS = np.ones((3, 3), np.uint8)
WIDEST_GAIN = 3.0  # a greater jump than this is no change of exposure
WIDEST_TINT = 1.35
WIDEST_BAND = 0.25
MOST_GRAIN = 2.5  # past this, the picture is blurred more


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
    grain: float = 0.0
    """By how many levels a pixel usually differs from one frame to the next when nothing moves."""
    grainy: Image | None = None
    """The colours before any grain was smoothed away."""

    @classmethod
    def of(cls, image: Image, grain: float = 0.0) -> "Thumbnail":
        height, width = image.shape[:2]
        scale = math.sqrt(PIXELS / (height * width))
        width, height = max(8, round(width * scale)), max(8, round(height * scale))
        # Sampling first makes the cost the same for a frame of any size.
        image = cv2.resize(image, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        image = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
        image = cv2.GaussianBlur(image, (3, 3), 0)
        if grain <= MOST_GRAIN:
            return cls(image, grain, image)
        blur = min(2.0, grain / MOST_GRAIN)
        return cls(cv2.GaussianBlur(image, (0, 0), 0.9 * math.sqrt(blur**2 - 1)), grain / blur, image)

    @cached_property
    def grey(self) -> Image:
        return cv2.cvtColor(self.colours, cv2.COLOR_BGR2GRAY)

    @cached_property
    def slope(self) -> Image:
        """How much each pixel's neighbours differ among themselves."""
        return _greatest(cv2.morphologyEx(self.colours, cv2.MORPH_GRADIENT, NEIGHBOURS))

    @cached_property
    def value(self) -> Image:
        return _greatest(self.colours)

    @cached_property
    def step(self) -> int:
        """The least change that counts, which is less in a dim picture and more in a grainy one."""
        return round(max(6, min(14, 0.1 * max(cv2.mean(self.colours))), 4 * self.grain))

    @cached_property
    def edges(self) -> Mask:
        return self.slope > 1.6 * self.step

    def is_like(self, other: "Thumbnail") -> bool:
        return cv2.norm(self.colours, other.colours, cv2.NORM_INF) <= other.step

    def grain_against(self, other: "Thumbnail") -> float:
        """How much the two differ in the quieter half of the picture, apart from any even change of light."""
        here, there = ((it.colours if it.grainy is None else it.grainy)[2::5, 2::5] for it in (self, other))
        change = here.astype(np.int16) - there
        uneven = np.abs(np.diff(change, axis=1)).max(axis=2).ravel()
        return float(np.partition(uneven, len(uneven) // 2)[: len(uneven) // 2 + 1].mean())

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
