"""Where each player sits, learned from the sides that their scored throws came from.

A bearing is in degrees, clockwise from the top of the picture.
"""

from cmath import phase, rect
from dataclasses import dataclass
from math import degrees, radians, sqrt
from typing import NamedTuple, Self

SPREAD = 25.0
"""Degrees by which one player's throws vary, either way."""
APART = 40.0
"""Degrees between two players' sides, below which they cannot be told apart."""
RECENT = 6
"""A player's side comes from so many of their latest throws, so it follows one who changes seats."""
REMEMBERED = 100
"""How many throws of the whole table are remembered."""
MOST_MISTAKES = 2
"""With so many needless questions among them, the sides say nothing about who throws at this table."""


class Sample(NamedTuple):
    length: int
    """The length of the move log once this throw was scored."""
    seat: int
    bearing: float
    mistaken: bool
    """Whether the table took it for the next player's, and was told that it was not."""


class Side(NamedTuple):
    bearing: float
    spread: float
    """How far from it a throw of this player's may be. The fewer throws it rests on, the farther."""


@dataclass(frozen=True)
class Sides:
    samples: tuple[Sample, ...] = ()

    def adding(self, sample: Sample) -> Self:
        return type(self)((*self.samples, sample)[-REMEMBERED:])

    def cut(self, length: int) -> Self:
        """This, without the throws that are taken back when the log is cut to this length."""
        return type(self)(tuple(sample for sample in self.samples if sample.length <= length))

    def changed_hands(self, bearing: float, due: int, following: int) -> bool:
        """Whether a throw from here is that of the seat `following`, and not of the seat that is `due`."""
        bearings = self._bearings(due)
        own, other = _side(bearings), _side(self._bearings(following))
        if not own or not other or _between(own.bearing, other.bearing) < APART:
            return False
        if sum(sample.mistaken for sample in self.samples) >= MOST_MISTAKES:
            return False

        def from_the_other(bearing: float) -> bool:
            to_own, to_other = _between(bearing, own.bearing), _between(bearing, other.bearing)
            return to_other <= 2 * SPREAD and to_own > max(own.spread, to_other)

        # If the throw before came from there too, the player has moved or somebody throws for them.
        return from_the_other(bearing) and not from_the_other(bearings[-1])

    def _bearings(self, seat: int) -> list[float]:
        return [sample.bearing for sample in self.samples if sample.seat == seat][-RECENT:]


def _side(bearings: list[float]) -> Side | None:
    """The side on which at least two in three of these agree, if there is one."""
    groups = ([other for other in bearings if _between(one, other) <= 2 * SPREAD] for one in bearings)
    agreed = max(groups, key=len, default=None)
    if not agreed or 3 * len(agreed) < 2 * len(bearings):
        return None
    mean = degrees(phase(sum(rect(1, radians(bearing)) for bearing in agreed)))
    return Side(mean, SPREAD + SPREAD / sqrt(len(agreed)))


def _between(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)
