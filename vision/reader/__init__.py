"""Pixels to dice: a locator proposes places, and a face network looks at each more than once."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import filterfalse
from pathlib import Path

from vision.reader.evidence import NO_DIE, CloseEvidence, Evidence
from vision.reader.inputs import ZOOM, turning
from vision.reader.locator import Box, Candidate, Locator
from vision.reader.looks import FaceReader
from vision.reader.network import WEIGHTS
from vision.reader.verdict import MOST_PLACES, is_ruled_out, judged, verdict
from vision.reading import Die, Doubt, Image, Reading

UPRIGHT = turning(0, mirrored=False)
Skip = Callable[[Candidate], bool]
VIEWS = ((0.8, True, 1.0), (2.0, False, 0.92), (3.6, True, 1.1))
"""The later looks: how far each is turned, whether it is mirrored, and how much more it takes in."""
LAST_VIEW = (5.2, False, 1.0)
OFF_CENTRE = 0.15  # sides
LEVEL = 0.42
"""The greatest lean at which a die may be turned. In a steeper view, up tells which face is the top."""
SIZES_SOUGHT = 3.5
"""Once two or more dice are read surely, there is no search for any that are this many times smaller."""


class Reader:
    """Use one in each thread."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weights = weights
        self._locator, self._faces = Locator(weights), FaceReader(weights / "faces.onnx")

    @cached_property
    def _close_ups(self) -> FaceReader:
        return FaceReader(self._weights / "close.onnx", ZOOM)

    def read(
        self, image: Image, size: float | None = None, box: Box | None = None, skip: Skip | None = None
    ) -> Reading:
        """The dice in a picture.

        It is quicker given about their size, a box that holds their centres, and which places to `skip`.
        """
        return verdict(image, self.evidence(image, size, box, skip))

    def evidence(
        self, image: Image, size: float | None = None, box: Box | None = None, skip: Skip | None = None
    ) -> list[Evidence]:
        """What is known of each place that the locator offers and that is worth a look, likeliest first."""
        examine = cache(
            lambda candidate: self._examine(image, candidate.x, candidate.y, candidate.size, candidate.heat)
        )

        def examine_all(candidates: list[Candidate]) -> list[Evidence]:
            found: list[Evidence] = []
            for candidate in filterfalse(skip, candidates) if skip else candidates:
                if not is_ruled_out(candidate, [place for place in found if place.plain]):
                    found.append(examine(candidate))
                if len(found) == MOST_PLACES:
                    break
            return found

        def enough(candidates: list[Candidate], smallest: float) -> bool:
            large = SIZES_SOUGHT * smallest
            sizes = [candidate.size for candidate in candidates if candidate.heat > 0.5]
            if len(sizes) < 2 or min(sizes) < large:
                return False
            reading = verdict(image, examine_all(candidates))
            return reading.sure and len(reading.dice) >= 2

        if size is None:
            return examine_all(self._locator.search(image, box, enough))
        return examine_all(
            self._locator.search_for(image, size, box or (0, 0, image.shape[1], image.shape[0]))
        )

    def reread(self, image: Image, dice: Sequence[Die | Doubt]) -> tuple[Die | None, ...]:
        """Look again where each of these dice lay, with no search. None stands for one that is not there."""
        found = [self._reexamine(image, die.x, die.y, die.size) for die in dice]
        there = [place for place in found if place.likely]
        return tuple(judged(image, place, there) if place.likely else None for place in found)

    def _reexamine(self, image: Image, x: float, y: float, size: float) -> Evidence:
        """Look once from afar, then close up: once at a plain die, and in every view at anything else."""
        look = self._faces.look(image, x, y, size, UPRIGHT)
        if math.dist((look.x, look.y), (x, y)) > OFF_CENTRE * size:
            look = self._faces.look(image, look.x, look.y, size, UPRIGHT)
        if math.hypot(*look.lean) >= LEVEL and look.die > 0.5:
            again = self._faces.look(image, look.x, look.y, look.size, turning(0, mirrored=True))
            return Evidence(None, (look, again))
        evidence = CloseEvidence(None, (look,))
        for angle, mirrored, wider in (*VIEWS, LAST_VIEW):
            x, y, size = evidence.place
            look = self._close_ups.look(image, x, y, size * wider, turning(angle, mirrored))
            evidence = CloseEvidence(None, (*evidence.looks, look))
            if evidence.belief < NO_DIE / 20 or (evidence.plain and not evidence.doubt):
                break
        return evidence

    def _examine(self, image: Image, x: float, y: float, size: float, heat: float) -> Evidence:
        """Look once at what is plainly no die, twice at a plain die, and in every view at anything else."""
        look = self._faces.look(image, x, y, size, UPRIGHT)
        evidence = Evidence(heat, (look,))
        if evidence.belief < NO_DIE / 20 and not evidence.suspect:
            return evidence
        level = math.hypot(*look.lean) < LEVEL
        for angle, mirrored, wider in VIEWS:
            x, y, size = evidence.place
            look = self._faces.look(image, x, y, size * wider, turning(angle * level, mirrored))
            evidence = Evidence(heat, (*evidence.looks, look))
            dismissed = evidence.belief < NO_DIE / 5 and not evidence.suspect
            if len(evidence.looks) == 2 and (dismissed or (evidence.plain and not evidence.doubt)):
                break
        return evidence
