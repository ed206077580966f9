"""A score card, and what dice are worth in its boxes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, permutations
from typing import Any, NamedTuple

from companion.rules.moves import FACES, Faces

JOKER_BONUS = 100


class Box(NamedTuple):
    """A box with no `face`, `alike` or `straights` takes any dice."""

    name: str
    label: str
    face: int = 0  # an upper box: it takes the dice of this face, and counts toward the bonus
    alike: tuple[int, ...] = ()  # the sizes of groups, each of another face
    straights: tuple[Faces, ...] = ()  # the dice must hold one of these
    points: int = 0  # if 0, the dice are added up
    all_dice: bool = False  # they are all added up, and not only those that fit
    served: int = 0  # extra, in a turn of one roll
    after: str = ""  # it scores only once that box has scored


@lru_cache(maxsize=65_536)
def worth(box: Box, faces: Faces, joker: bool = False) -> int:
    """What these sorted dice score in a box, whatever else is on the card. A joker fits every lower box."""
    if box.face:
        return box.face * faces.count(box.face)
    counts = Counter(faces)
    if joker:
        fitting = [faces[0] * (sum(box.alike) or len(faces))]
    elif box.alike:
        fitting = [
            sum(size * face for size, face in zip(box.alike, chosen, strict=True))
            for chosen in permutations(counts, len(box.alike))
            if all(counts[face] >= size for size, face in zip(box.alike, chosen, strict=True))
        ]
    else:
        fitting = [sum(run) for run in box.straights or [faces] if Counter(run) <= counts]
    return (box.points or (sum(faces) if box.all_dice else max(fitting))) if fitting else 0


@lru_cache(maxsize=1024)
def worths(box: Box, dice: int) -> tuple[int, ...]:
    """All that this many dice can score in a box, rising."""
    found = {worth(box, roll) for roll in combinations_with_replacement(FACES, dice)}
    return tuple(sorted(found | {points + box.served for points in found if points}))


@dataclass(frozen=True)
class Card:
    title: str
    boxes: tuple[Box, ...]
    blurb: str = ""
    dice: int = 5
    rolls: int = 3
    bonus: int = 0
    bonus_at: int = 0
    forced: bool = False
    saved_rolls: bool = False
    served_wins: bool = False
    jokers: bool = False
    options: tuple[str, ...] = ()  # those of the six above that may be changed for one game

    def under(self, options: Mapping[str, Any]) -> "Card":
        return replace(self, **{name.replace("-", "_"): options[name] for name in self.options})

    @cached_property
    def by_name(self) -> dict[str, Box]:
        return {box.name: box for box in self.boxes}

    @cached_property
    def joker_box(self) -> Box | None:
        """The first box for all dice alike."""
        return next((box for box in self.boxes if box.alike == (self.dice,)), None)

    def upper_total(self, filled: Mapping[str, int]) -> int:
        return sum(points for name, points in filled.items() if self.by_name[name].face)

    def is_joker(self, faces: Faces, filled: Mapping[str, int]) -> bool:
        return self.jokers and len(set(faces)) == 1 and bool(self.joker_box and self.joker_box.name in filled)

    def joker_bonus(self, faces: Faces, filled: Mapping[str, int]) -> int:
        earns = self.joker_box and self.is_joker(faces, filled) and filled[self.joker_box.name]
        return JOKER_BONUS if earns else 0

    def empty_boxes(self, filled: Mapping[str, int]) -> list[Box]:
        """Those that may be filled next."""
        empty = [box for box in self.boxes if box.name not in filled]
        return empty[:1] if self.forced else empty

    def open_boxes(self, faces: Faces, filled: Mapping[str, int], served: bool = False) -> dict[str, int]:
        """The boxes that these dice may go in, with their worth there. Bonuses are not included."""
        empty = self.empty_boxes(filled)
        if joker := self.is_joker(faces, filled):
            empty = (
                [it for it in empty if it.face == faces[0]] or [it for it in empty if not it.face] or empty
            )
        found = ((box, worth(box, faces, joker) if self.can_score(box, filled) else 0) for box in empty)
        return {box.name: points and points + box.served * served for box, points in found}

    def can_score(self, box: Box, filled: Mapping[str, int]) -> bool:
        return not box.after or bool(filled.get(box.after))

    def may_be_a_joker(self, box: Box, points: int, filled: Mapping[str, int]) -> bool:
        """Whether a joker that earns its bonus would score this."""
        jokers = (roll for face in FACES if self.joker_bonus(roll := (face,) * self.dice, filled))
        return any(self.open_boxes(roll, filled).get(box.name) == points for roll in jokers)

    def possible_scores(self, box: Box, filled: Mapping[str, int]) -> tuple[int, ...]:
        """What some turn could put in this box."""
        if not self.can_score(box, filled):
            return (0,)
        alike = [(face,) * self.dice for face in FACES]
        as_jokers = {worth(box, roll, True) for roll in alike if self.is_joker(roll, filled)}
        return tuple(sorted({*worths(box, self.dice), *as_jokers}))
