"""The tray as it last lay with no hand over it."""

import math

import cv2
import numpy as np

from vision.reading import Image
from vision.tracker.masks import Mask, Parts, grown, shrunk
from vision.tracker.thumbnail import Thumbnail

UNSTEADY = 1.0  # seconds after a shake in which edges may be further out of place
PATTERNED = 0.1  # the share of the picture with marks in it, past which a hand may be hiding more of them
MEMORY = 60.0  # seconds for which it remembers what was under a hand that it took in


def _with(picture: Thumbnail, other: Thumbnail, where: Mask) -> Thumbnail:
    return Thumbnail(cv2.copyTo(other.colours, where.view(np.uint8), picture.colours.copy()))


class Backdrop:
    def __init__(self, picture: Thumbnail) -> None:
        self.picture = self._under = picture
        self._hidden_at: Image = np.full(picture.colours.shape[:2], -math.inf)
        self._shaken_at = -math.inf

    def compare(self, picture: Thumbnail, time: float) -> tuple[Mask, Mask]:
        """Where the picture shows something else, and where that is more than a shadow."""
        lit = self.picture.lit_as(picture)
        foreign = picture.change(lit, 0.8 if time - self._shaken_at < UNSTEADY else 0.3)[0]
        if not foreign.any():
            return foreign, foreign
        if (hidden := foreign & (self._hidden_at > time - MEMORY)).any():
            back = hidden & ~picture.change(self._under.lit_as(picture), 0.3)[0]
            if back.any():
                self.picture = lit = _with(lit, picture, back)
                foreign &= ~back
        return foreign, foreign & ~picture.shaded(lit)

    def has_moved(self, picture: Thumbnail, foreign: Mask) -> bool:
        """Whether a pattern is out of place all over the picture. A hand would be all of a piece."""
        astray = foreign & picture.edges & self.picture.edges
        if np.count_nonzero(astray) < 0.03 * astray.size or shrunk(foreign, 5).mean() > 0.02:
            return False
        shares = cv2.resize(astray.view(np.uint8) * 100, (5, 4), interpolation=cv2.INTER_AREA)
        return bool(np.mean(shares >= 3) > 0.7)

    def learn(self, picture: Thumbnail, where: Mask, hand: Mask, time: float) -> None:
        """Takes in this part of the picture. What a `hand` hides there is known again when it leaves."""
        lit = self.picture.lit_as(picture)
        if (hidden := where & hand).any():
            # A shadow that has gone is not worth remembering: the next would pass for the bare tray.
            hidden &= ~(lit.shaded(picture) & (lit.value < picture.value))
            self._under = _with(lit, self._under.lit_as(picture), self._hidden_at > time - MEMORY)
            self._hidden_at[hidden] = time
        self.picture = picture if where.all() else _with(lit, picture, where)

    def motion(
        self, before: Thumbnail, picture: Thumbnail, foreign: Mask, time: float
    ) -> tuple[Mask, Mask, complex]:
        """What has moved between two frames, what has moved fast, and the camera's step, which it follows."""
        before = before.lit_as(picture)
        moving, rushing = picture.change(before, 0.2, 0.6)
        fixed = self.picture.edges & ~grown(foreign, 5)
        astir = np.count_nonzero(fixed & moving)
        if astir < max(40, 0.2 * np.count_nonzero(self.picture.edges)):
            return moving, rushing, 0
        if not (step := before.shake_to(picture, fixed)):
            return moving, rushing, 0
        still_moving, still_rushing = picture.change(before.shifted(step), 0.3, 0.6)
        if np.count_nonzero(fixed & still_moving) > astir / 2:
            return moving, rushing, 0
        strip = min(math.ceil(abs(step)), min(fixed.shape) // 3)
        known = np.pad(np.ones_like(fixed)[strip:-strip, strip:-strip], strip)
        self.picture = _with(self.picture.shifted(step), picture, ~known & ~foreign)
        self._hidden_at.fill(-math.inf)
        self._shaken_at = time
        return moving & still_moving & known, rushing & still_rushing & known, step

    def ghosts(self, picture: Thumbnail, hand: Mask, astir: Mask) -> Mask:
        """What lies still and has no outline of its own: light, shade, or where something was."""
        parts, inner = Parts(hand), shrunk(grown(hand, 2), 4)
        outline = hand & ~inner
        sharper = cv2.subtract(picture.slope, self.picture.slope) > picture.step
        duller = cv2.subtract(self.picture.slope, picture.slope) > picture.step
        length, gained, lost = (parts.overlaps(outline & mask) for mask in (hand, sharper, duller))
        hides_pattern = parts.overlaps(inner & duller) > 0.25 * parts.overlaps(inner)
        hides_pattern &= np.count_nonzero((picture.slope > picture.step) & ~hand) > PATTERNED * hand.size
        still = parts.overlaps(astir) < 0.1 * length
        return parts.mask(still & (gained < lost + 0.1 * length) & ~hides_pattern)
