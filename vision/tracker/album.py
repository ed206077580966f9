"""The faces of the dice in use, as they looked when they were scored.

A marbled or printed face that the reader doubts once, it doubts every time. The album spares the players
that same question again. It never names a face: it only lets the reader's own guess pass.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.reader.inputs import CROP, crop
from vision.reading import Die, Image
from vision.tracker.pieces import is_unclear

ALIKE = 0.86  # the least likeness of two pictures of one face
NO_PIP = 0.75  # the most by which they differ in any pip-sized place, in standard deviations
AHEAD = 1.5  # times as unlike must every other face be
FAIR_GUESS = 0.65  # the least confidence of the reader
EACH = 4  # pictures that are kept of each face that was doubted, and of each that was not
UNSCORED = 40  # dice whose pictures wait for their roll to be scored

WIDTH = 26
MIDDLE = (CROP - 1) / 2
DISC = np.hypot(*(np.indices((WIDTH, WIDTH)) - (WIDTH - 1) / 2)) < WIDTH / 2 - 0.5
NUDGES = np.linspace(-1.6, 1.6, 5).tolist()


@dataclass(frozen=True, eq=False)
class Portrait:
    pixels: Image

    @classmethod
    def of(cls, image: Image, die: Die, size: float) -> "Portrait":
        return cls(cv2.GaussianBlur(crop(image, die.x, die.y, size / 1.1).astype(np.float32), (0, 0), 0.8))

    @cached_property
    def nudged(self) -> Image:
        return self._views([(0, across, down) for across in NUDGES for down in NUDGES])

    def turned(self) -> Image:
        return self._views([(degrees, 0, 0) for degrees in range(0, 360, 5)])

    def _views(self, moves: list[tuple[float, float, float]]) -> Image:
        """A row for each turn and shift: the top face's pixels, in standard deviations from their mean."""
        views = []
        for degrees, *shift in moves:
            warp = cv2.getRotationMatrix2D((MIDDLE, MIDDLE), degrees, 1)
            warp[:, 2] += np.subtract(shift, (CROP - WIDTH) / 2)
            views.append(cv2.warpAffine(self.pixels, warp, (WIDTH, WIDTH)))
        colours = np.stack(views)[:, DISC]
        rows = (colours - colours.mean(1, keepdims=True)).reshape(len(views), -1)
        levelled: Image = rows / (rows.std(1, keepdims=True) + 2)
        return levelled


class Album:
    def __init__(self) -> None:
        self._faces: dict[tuple[int, bool], deque[Portrait]] = {}
        self._unscored: deque[tuple[int, bool, Portrait]] = deque(maxlen=UNSCORED)

    def hold(self, number: int, die: Die, portrait: Portrait) -> None:
        """Keeps the picture of a thrown die until its face is `confirm`ed."""
        if not die.doubt or is_unclear(die):
            self._unscored.append((number, die.doubt is not None, portrait))

    def confirm(self, faces: Mapping[int, int]) -> None:
        """The dice with these numbers were scored as these faces."""
        for number, doubted, portrait in self._unscored:
            if number in faces:
                self._faces.setdefault((faces[number], doubted), deque(maxlen=EACH)).append(portrait)
        self._unscored = deque((each for each in self._unscored if each[0] not in faces), UNSCORED)

    def forget(self) -> None:
        self._faces.clear()

    def recognise(self, die: Die, portrait: Portrait) -> Die:
        """The die without its doubt, if it looks like the face that it was read as and like no other."""
        if not is_unclear(die) or die.confidence < FAIR_GUESS or not self._faces:
            return die
        turned = portrait.turned()
        matches = [
            (*_compare(turned, known.nudged), face)
            for (face, _), portraits in self._faces.items()
            for known in portraits
        ]
        likeness, flaw, face = max(matches)
        rival = max((other for other, _, shows in matches if shows != face), default=0.0)
        known = face == die.face and likeness > ALIKE and flaw < NO_PIP and 1 - rival > AHEAD * (1 - likeness)
        return replace(die, doubt=None) if known else die


def _compare(views: Image, others: Image) -> tuple[float, float]:
    """The likeness of the two views that fit best, and how much they differ where they differ most."""
    fits = views @ others.T
    row, column = np.unravel_index(fits.argmax(), fits.shape)
    one, other = views[row], others[column]
    difference = np.zeros((WIDTH, WIDTH, 3), np.float32)
    difference[DISC] = (one - other).reshape(-1, 3)
    flaws = np.square(cv2.GaussianBlur(difference, (0, 0), 1.2)).mean(2)
    return float(fits.max() / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6)), float(flaws.max() ** 0.5)
