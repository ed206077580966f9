"""What dice are worth in Farkle and Greed."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from companion.rules.keeping import subsets
from companion.rules.moves import FACES, Faces
from companion.rules.words import alike

SINGLES = {1: 100, 5: 50}
_TIMES_THREE_ALIKE = {"none": (0, 0, 0), "double": (2, 4, 8), "flat": (2, 2, 2), "add": (2, 3, 4)}


class Scoring(NamedTuple):
    """The options that decide what may be kept and what it is worth."""

    three_ones: int
    multiples: str
    straight: int
    three_pairs: int
    four_and_pair: int
    two_triples: int
    keep_all: bool
    low_straight: int
    high_straight: int

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> "Scoring":
        return cls(*(options[field.replace("_", "-")] for field in cls._fields))

    def of_a_kind(self, count: int, face: int) -> int:
        """The worth of this many of one face as a single combination, or 0 if they are none."""
        if count < 3:
            return SINGLES.get(face, 0) if count == 1 else 0
        three = self.three_ones if face == 1 else 100 * face
        if count == 3:
            return three
        if self.multiples == "fixed":
            return 1000 * (count - 3)
        return three * _TIMES_THREE_ALIKE[self.multiples][count - 4]

    def of_six_dice(self) -> dict[tuple[int, ...], tuple[str, int]]:
        """The combinations of all six dice that are in play, by how many there are of each face."""
        shapes = {
            (1, 1, 1, 1, 1, 1): ("straight", self.straight),
            (2, 2, 2): ("three pairs", self.three_pairs),
            (2, 4): ("four and a pair", self.four_and_pair),
            (3, 3): ("two triples", self.two_triples),
        }
        return {shape: named for shape, named in shapes.items() if named[1]}

    def of_five_dice(self) -> dict[Faces, tuple[str, int]]:
        """The straights of five dice that are in play."""
        runs = {
            FACES[:5]: ("low straight", self.low_straight),
            FACES[1:]: ("high straight", self.high_straight),
        }
        return {run: named for run, named in runs.items() if named[1]}


class Keep(NamedTuple):
    faces: Faces
    points: int
    reason: str


def _split_alike(count: int, face: int, scoring: Scoring) -> list[tuple[int, int]] | None:
    """The best way to score all of these dice of one face, as (how many, points) parts."""
    if not count:
        return []
    splits = []
    for size in range(count, 0, -1):
        points = scoring.of_a_kind(size, face)
        if points and (rest := _split_alike(count - size, face, scoring)) is not None:
            splits.append([(size, points), *rest])
    return max(splits, key=lambda split: sum(points for _, points in split), default=None)


def _by_faces(counts: Counter[int], scoring: Scoring) -> list[tuple[str, int]] | None:
    parts = []
    for face, count in counts.most_common():
        if (split := _split_alike(count, face, scoring)) is None:
            return None
        parts += [(alike(size, face), points) for size, points in split if size > 1]
        if singles := [points for size, points in split if size == 1]:
            parts.append((alike(len(singles), face) if singles[1:] else f"a {face}", sum(singles)))
    return parts


@lru_cache(maxsize=8192)
def best_split(faces: Faces, scoring: Scoring) -> Keep | None:
    """These sorted faces at their best worth, or None if one of them would score nothing."""
    counts = Counter(faces)
    whole = scoring.of_six_dice().get(tuple(sorted(counts.values())))
    splits = [_by_faces(counts, scoring), [whole] if whole else None]
    for run, straight in scoring.of_five_dice().items():
        if Counter(run) <= counts and (rest := _by_faces(counts - Counter(run), scoring)) is not None:
            splits.append([straight, *rest])
    keeps = [
        Keep(
            faces,
            sum(points for _, points in parts),
            ", ".join(f"{name} for {points}" for name, points in parts),
        )
        for parts in splits
        if parts
    ]
    return max(keeps, key=lambda keep: keep.points, default=None)


@lru_cache(maxsize=8192)
def scoring_keeps(roll: Faces, scoring: Scoring) -> tuple[Keep, ...]:
    """What may be kept from this sorted roll, far from the target: most points first, then most dice."""
    keeps = filter(None, (best_split(faces, scoring) for faces in subsets(roll)))
    ranked = tuple(sorted(keeps, key=lambda keep: -keep.points))
    return ranked[:1] if scoring.keep_all else ranked
