"""Sorts what is not background into hands, which reach in over the rim, and things that lie or roll loose."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.motion.masks import Mask, Parts, grown, shrunk
from vision.motion.thumbnail import Thumbnail

SMALLEST_HAND = 1.0  # in faces of a die, without its fringe
LARGEST_HEAP = 30  # of dice and their shadows, in faces of a die


@dataclass(frozen=True)
class Regions:
    foreign: Mask
    """All that is not background."""
    solid: Mask
    """What of that is more than light or shade."""
    reaching: Mask
    """Hands with their shadows, and whatever else comes in over the rim."""
    flesh: Mask
    """The hands themselves."""
    loose: Mask
    hand: bool = False
    """Whether what reaches in has a body and an outline, as a hand or its hard shadow has."""

    @classmethod
    def empty(cls, nothing: Mask) -> "Regions":
        return cls(nothing, nothing, nothing, nothing, nothing)


def lay_out(
    foreign: Mask, solid: Mask, picture: Thumbnail, background: Thumbnail, rim: Mask, dice: Mask, side: float
) -> Regions:
    """`dice` is where dice are known to lie, and `side` is theirs."""
    nothing = np.zeros_like(foreign)
    # A hand in the colours of a patterned table differs only in flecks, but hides the pattern between them.
    duller = cv2.subtract(background.slope, picture.slope)
    parts = Parts((foreign | ((duller > picture.step / 2) & grown(foreign, 2))) & ~dice)
    reaches = (parts.areas > LARGEST_HEAP * side**2) | (parts.overlaps(rim) > 0)
    # Where a shadow crosses one that was there before, or a hand a table of its own colour, it seems cut off.
    if (large := ~reaches & (parts.areas > 4 * side**2)).any():
        near_a_hand, near_the_rim = (
            parts.overlaps(grown(mask, 1.5 * side)) > 0 for mask in (parts.mask(reaches), rim)
        )
        thick = parts.overlaps(shrunk(foreign, 1.1 * side)) > 0
        shade = (parts.overlaps(solid) < 0.1 * parts.areas) & (parts.areas > 8 * side**2)
        reaches |= large & ((thick | shade) & near_a_hand | shade & near_the_rim)
    if not reaches.any():
        return Regions(foreign, solid, nothing, nothing, foreign)
    reaching, flesh = parts.mask(reaches), nothing
    loose = foreign & ~reaching

    # A band of light has no outline and a rim that has shifted has no body, but a hand has both.
    outline = cv2.subtract(picture.slope, background.slope) > picture.step
    outline |= duller > 2 * picture.step
    if (inside := solid & reaching).any():
        solids = Parts(inside)
        of_a_hand = solids.overlaps(rim | shrunk(inside, 0.9 * side)) > 0
        flesh = solids.mask(of_a_hand & (solids.overlaps(outline) > side))
        compact = (solids.lengths < 3 * side) & (solids.areas > 0.45 * solids.lengths**2)
        like_dice = compact & (solids.areas > 0.5 * side**2)
        if like_dice.any():
            shaded_dice = solids.mask(like_dice & (solids.overlaps(grown(flesh, side / 2) | rim) == 0))
            loose, outline = loose | shaded_dice, outline & ~grown(shaded_dice, side / 2)
    body = parts.overlaps(shrunk(grown(reaching, 1), 3) & ~grown(rim, side / 2))
    hand = bool(body[reaches & (parts.overlaps(outline) > side)].sum() > SMALLEST_HAND * side**2)
    return Regions(foreign, solid, reaching, flesh if hand else nothing, loose, hand)
