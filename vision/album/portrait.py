"""A die's top face in colour, to compare with another however each is turned."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from vision.reader.inputs import CROP, crop
from vision.reading import Die, Image

ALIKE = 0.83  # the least likeness of two pictures of one face
NO_PIP = 0.8  # the most by which they differ in any pip-sized place, in standard deviations
SAME_TINT, SAME_SHADE = 0.4, 0.8  # the most by which one set's colour varies, as logarithms

SIDE = 36  # of a portrait, which is part of the stored album's format
WIDTH = 26  # of the part that is compared
MIDDLE = (SIDE - 1) / 2
DISC = np.hypot(*(np.indices((WIDTH, WIDTH)) - (WIDTH - 1) / 2)) < WIDTH / 2 - 0.5
RIM = np.abs(np.hypot(*(np.indices((SIDE, SIDE)) - MIDDLE)) - 12) < 1  # which a large logo leaves bare
NUDGES = np.linspace(-1.6, 1.6, 5).tolist()


class Likeness(NamedTuple):
    likeness: float
    flaw: float
    """How much the two differ where they differ most."""

    @property
    def good(self) -> bool:
        return self.likeness > ALIKE and self.flaw < NO_PIP

    def beats(self, other: "Likeness", times: float) -> bool:
        return 1 - other.likeness > times * (1 - self.likeness)


@dataclass(frozen=True)
class Portrait:
    pixels: bytes = field(repr=False)
    """Rows of blue, green and red."""

    def __post_init__(self) -> None:
        if len(self.pixels) != SIDE * SIDE * 3:
            raise ValueError("a picture of a die has the wrong size")

    @classmethod
    def of(cls, image: Image, die: Die, size: float) -> "Portrait":
        edge = (CROP - SIDE) // 2
        return cls(crop(image, die.x, die.y, size / 1.1)[edge:-edge, edge:-edge].tobytes())

    def same_colour(self, other: "Portrait") -> bool:
        """Whether the two dice could be of one set, whichever faces they show."""
        blue, green, red = (one - two for one, two in zip(self._colour, other._colour, strict=True))
        tint, shade = max(blue, green, red) - min(blue, green, red), abs(blue + green + red) / 3
        return tint < SAME_TINT and shade < SAME_SHADE

    def matches(self, others: list["Portrait"]) -> list[Likeness]:
        turned = self._views([(degrees, 0, 0) for degrees in range(0, 360, 5)])
        return [_compare(turned, other._nudged) for other in others]

    @property
    def _image(self) -> Image:
        return np.frombuffer(self.pixels, np.uint8).reshape(SIDE, SIDE, 3)

    @cached_property
    def _colour(self) -> list[float]:
        """Of the die's body, as logarithms, so that more light adds the same to each."""
        colour: list[float] = np.log(np.median(self._image[RIM], 0) + 30).tolist()
        return colour

    @cached_property
    def _nudged(self) -> Image:
        return self._views([(0, across, down) for across in NUDGES for down in NUDGES])

    def _views(self, moves: list[tuple[float, float, float]]) -> Image:
        """A row for each turn and shift: the top face's pixels, in standard deviations from their mean."""
        smooth, views = cv2.GaussianBlur(self._image.astype(np.float32), (0, 0), 0.8), []
        for degrees, *shift in moves:
            warp = cv2.getRotationMatrix2D((MIDDLE, MIDDLE), degrees, 1)
            warp[:, 2] += np.subtract(shift, (SIDE - WIDTH) / 2)
            views.append(cv2.warpAffine(smooth, warp, (WIDTH, WIDTH)))
        colours = np.stack(views)[:, DISC]
        rows = (colours - colours.mean(1, keepdims=True)).reshape(len(views), -1)
        levelled: Image = rows / (rows.std(1, keepdims=True) + 2)
        return levelled


def _compare(views: Image, others: Image) -> Likeness:
    """Of the two views that fit best."""
    fits = views @ others.T
    row, column = np.unravel_index(fits.argmax(), fits.shape)
    one, other = views[row], others[column]
    difference = np.zeros((WIDTH, WIDTH, 3), np.float32)
    difference[DISC] = (one - other).reshape(-1, 3)
    flaws = np.square(cv2.GaussianBlur(difference, (0, 0), 1.2)).mean(2)
    likeness = fits.max() / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6)
    return Likeness(float(likeness), float(flaws.max() ** 0.5))
