"""The tray as it would look with no dice and no hand in it."""

import math

import cv2
import numpy as np

from vision.motion.camera_motion import CameraMotion
from vision.motion.light import Relighting
from vision.motion.masks import Mask, Parts, grown, shrunk
from vision.motion.thumbnail import Thumbnail
from vision.reading import Image

UNSTEADY = 1.0  # seconds after a shake in which edges may be further out of place
PATTERNED = 0.1  # the share of the picture with marks in it, past which a hand may be hiding more of them
MEMORY = 60.0  # seconds for which it remembers what was under a hand that it took in
LATELY = 10.0  # seconds for which traces of that hand may be left


def _with(picture: Thumbnail, other: Thumbnail, where: Mask) -> Thumbnail:
    return Thumbnail(cv2.copyTo(other.colours, where.view(np.uint8), picture.colours.copy()))


class Background:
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

    def lately_hidden(self, time: float) -> Mask:
        """Where it may still show a hand that has gone."""
        hidden: Mask = self._hidden_at > time - LATELY
        return hidden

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

    def follow(self, move: CameraMotion, picture: Thumbnail, foreign: Mask, time: float) -> None:
        """The camera has moved. What has come into view is taken from the picture, unless it is `foreign`."""
        moved = Thumbnail(move.warp(self.picture.colours, cv2.INTER_CUBIC)).lit_as(picture)
        self.picture = _with(moved, picture, ~move.kept(foreign.shape) & ~foreign)
        self._shaken_at = time

    def relight(self, relight: Relighting, before: Thumbnail) -> None:
        """A lamp has been switched since the picture `before`."""
        self.picture, self._under = (
            Thumbnail(relight(each.lit_as(before).colours)) for each in (self.picture, self._under)
        )

    def erase(self, where: Mask) -> None:
        """Dice lie here that it had taken for part of the tray."""
        self.picture = Thumbnail(
            cv2.inpaint(self.picture.colours, where.view(np.uint8), 2, cv2.INPAINT_TELEA)
        )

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
