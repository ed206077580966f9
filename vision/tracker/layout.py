"""Sorts what is not backdrop into hands, which reach in over the rim, and things that lie or roll loose."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.tracker.masks import Mask, Parts, grown, shrunk
from vision.tracker.thumbnail import Thumbnail

SMALLEST_HAND = 2.0  # in faces of a die
LARGEST_HEAP = 30  # of dice and their shadows, in faces of a die


@dataclass(frozen=True)
class Layout:
    foreign: Mask
    """All that is not backdrop."""
    solid: Mask
    """What of that is more than light or shade."""
    reaching: Mask
    """Hands with their shadows, and whatever else comes in over the rim."""
    flesh: Mask
    """The hands themselves."""
    loose: Mask
    hand: bool = False

    @classmethod
    def empty(cls, nothing: Mask) -> "Layout":
        return cls(nothing, nothing, nothing, nothing, nothing)


def lay_out(
    foreign: Mask, solid: Mask, picture: Thumbnail, backdrop: Thumbnail, rim: Mask, dice: Mask, side: float
) -> Layout:
    """`dice` is where dice are known to lie, and `side` is theirs."""
    nothing = np.zeros_like(foreign)
    parts = Parts(foreign & ~dice)
    reaches = _reaches(parts, rim, side)
    if not reaches.any():
        return Layout(foreign, solid, nothing, nothing, foreign)
    reaching, flesh = parts.mask(reaches), nothing

    # A band of light has no outline and a rim that has shifted has no body, but a hand has both.
    outline = cv2.subtract(picture.slope, backdrop.slope) > picture.step
    outline |= cv2.subtract(backdrop.slope, picture.slope) > 2 * picture.step
    body = parts.overlaps(shrunk(grown(reaching, 1), 3))
    hand = bool(body[reaches & (parts.overlaps(outline) > side)].sum() > SMALLEST_HAND * side**2 / 2)
    loose = foreign & ~reaching
    if (inside := solid & reaching).any():
        parts = Parts(inside)
        if hand:
            flesh = parts.mask(_reaches(parts, rim, side) & (parts.overlaps(outline) > side))
        compact = (parts.lengths < 3 * side) & (parts.areas > 0.45 * parts.lengths**2)
        apart = parts.overlaps(grown(flesh, side / 2) | rim) == 0
        loose |= parts.mask(compact & apart & (parts.areas > 0.5 * side**2))
    return Layout(foreign, solid, reaching, flesh, loose, hand)


def _reaches(parts: Parts, rim: Mask, side: float) -> Mask:
    reaches: Mask = (parts.areas > LARGEST_HEAP * side**2) | (parts.overlaps(rim) > 0)
    return reaches
