"""Pixels to dice: a locator proposes places, and a face network looks at each more than once."""

import math
from collections.abc import Sequence
from pathlib import Path

from vision.reader.evidence import NO_DIE, Evidence
from vision.reader.inputs import turning
from vision.reader.locator import Box, Locator
from vision.reader.looks import FaceReader
from vision.reader.network import WEIGHTS
from vision.reader.verdict import MOST_PLACES, judged, verdict
from vision.reading import Die, Image, Reading

UPRIGHT = turning(0, mirrored=False)
View = tuple[float, bool, float]
VIEWS = ((0.8, True, 1.0), (2.0, False, 0.92), (3.6, True, 1.1))
"""The later looks: how far each is turned, whether it is mirrored, and how much more it takes in."""
LEVEL = 0.42
"""The greatest lean at which a die may be turned. In a steeper view, up tells which face is the top."""


class Reader:
    """Use one in each thread."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._locator, self._faces = Locator(weights), FaceReader(weights)

    def read(self, image: Image, size: float | None = None, box: Box | None = None) -> Reading:
        """The dice in a picture. It is quicker given about their size, and a box that holds their centres."""
        return verdict(image, self.evidence(image, size, box))

    def evidence(self, image: Image, size: float | None = None, box: Box | None = None) -> list[Evidence]:
        """What is known of each place that the locator offers, likeliest first."""
        if size is None:
            spots = self._locator.search(image)
        else:
            spots = self._locator.search_for(image, size, box or (0, 0, image.shape[1], image.shape[0]))
        return [self._examine(image, spot.x, spot.y, spot.size, spot.heat) for spot in spots[:MOST_PLACES]]

    def reread(self, image: Image, dice: Sequence[Die]) -> tuple[Die | None, ...]:
        """Look again where each of these dice lay, with no search. None stands for one that is not there."""
        found = [self._examine(image, die.x, die.y, die.size, None, VIEWS[:1]) for die in dice]
        there = [place for place in found if place.likely]
        return tuple(judged(image, place, there) if place.likely else None for place in found)

    def _examine(
        self, image: Image, x: float, y: float, size: float, heat: float | None, views: Sequence[View] = VIEWS
    ) -> Evidence:
        """Look once at what is plainly no die, twice at a plain die, and in every view at anything else."""
        look = self._faces.look(image, x, y, size, UPRIGHT)
        evidence = Evidence(heat, (look,))
        if evidence.belief < NO_DIE / 20 and not evidence.suspect:
            return evidence
        level = math.hypot(*look.lean) < LEVEL
        for angle, mirrored, wider in views:
            x, y, size = evidence.place
            look = self._faces.look(image, x, y, size * wider, turning(angle * level, mirrored))
            evidence = Evidence(heat, (*evidence.looks, look))
            dismissed = evidence.belief < NO_DIE / 5 and not evidence.suspect
            if len(evidence.looks) == 2 and (dismissed or (evidence.plain and not evidence.doubt)):
                break
        return evidence
