"""Where the players sit, and how their hands come and go."""

import cmath
import math
from dataclasses import replace

from vision.simulation.filming import Filming, Shots
from vision.simulation.layout import SimulatedDie
from vision.simulation.moment import Hand, Point, Shape

SEATS = tuple(cmath.rect(1, angle) for angle in (-1.75, -0.2, -2.9))
"""The ways in which hands point while nobody has sat down: from the bottom, the left and the right."""
SPREAD = math.radians(14)  # how far to either side of straight ahead a seated player's arm may point
HAND_SPEED = 45  # finger widths a second
PALM = 5.5  # how far the palm is behind the fingertips, in finger widths
SETTLING = 0.4  # seconds in which a resting hand comes or goes


def heading_from(side: float) -> Point:
    """The way across the tray from this side, which is in degrees clockwise from the top."""
    return cmath.rect(1, math.radians(side + 90))


class Reaching(Filming):
    _player: int | None = None
    _facing: Point = 0
    _holding = False
    _resting: tuple[Hand, Point, float, float] | None = None  # the hand outside, its place, from and until

    def sit(self, player: int, side: float) -> None:
        """The hands are this player's from now on. The `side` is in degrees clockwise from the top."""
        self._player, self._facing = player, heading_from(side)

    def wait(self, seconds: float) -> Shots:
        yield from self._withdraw()
        yield from self._film(seconds)

    def rest_hand(self, seconds: float, player: int, side: float) -> None:
        """A second hand lies at the edge while play goes on, if there is a place clear of the dice."""
        heading = heading_from(side)
        for _ in range(0 if self._resting else 20):
            edge = self._entrance(heading, self._size / 2 + self._sideways(heading, 5))
            tips = edge + heading * self._side * self._rng.uniform(2, 3.5)
            under = tuple(
                tips + heading * self._side * complex(-back, aside)
                for back in range(5)
                for aside in (-2, -1, 0, 1, 2)
            )
            if all(self._clear(place, 1.2) for place in under):
                hand = Hand(heading, edge - heading * 3 * self._side, player=player)
                self._resting, self._taken = (hand, tips, self.time, self.time + seconds), under
                return

    def _meanwhile(self) -> None:
        super()._meanwhile()
        if self._resting:
            hand, tips, start, end = self._resting
            come = min(1, (self.time - start) / SETTLING, (end - self.time) / SETTLING)
            fidget = 0.04 * self._side * cmath.exp(1.5j * self.time)
            hand = replace(hand, tips=hand.tips + (tips - hand.tips) * come * (2 - come) + fidget)
            self._scene = replace(self._scene, resting=hand if self.time < end else None)
            if self.time >= end:
                self._resting, self._taken = None, ()

    def _seat(self) -> Point:
        """The way in which the hand points on this visit."""
        if self._scene.hand:
            return self._scene.hand.heading
        if self._player is None:
            return SEATS[self._rng.integers(len(SEATS))]
        return self._facing * cmath.rect(1, self._rng.uniform(-SPREAD, SPREAD))

    def _sideways(self, heading: Point, most: float) -> Point:
        return heading * 1j * self._side * self._rng.uniform(-most, most)

    def _entrance(self, heading: Point, place: Point) -> Point:
        """Where a hand that points at this place comes into the picture."""
        while 0 < place.real < self._size.real and 0 < place.imag < self._size.imag:
            place -= heading * 4
        return place

    def _outside(self, heading: Point, place: Point, shape: Shape = "open") -> Hand:
        """A hand that is about to come for this place."""
        tips = self._entrance(heading, place) - heading * self._side
        return Hand(heading, tips, player=self._player, shape=shape)

    def _bring(self, hand: Hand) -> None:
        self._scene = replace(self._scene, hand=hand)

    def _reach(
        self, tips: Point, heading: Point, seconds: float = 0, pushing: SimulatedDie | None = None
    ) -> Shots:
        hand = self._scene.hand or self._outside(heading, tips)
        way, pushed = tips - hand.tips, pushing.pose if pushing else None
        seconds = seconds or 0.08 + abs(way) / (HAND_SPEED * self._painter.finger)

        def move(gone: float) -> None:
            step, velocity = way * gone * gone * (3 - 2 * gone), way * 6 * gone * (1 - gone) / seconds
            self._scene = replace(self._scene, hand=replace(hand, tips=hand.tips + step, velocity=velocity))
            if pushing and pushed:
                pushing.pose = replace(pushed, place=pushed.place + step, velocity=velocity)

        yield from self._film(seconds, move)

    def _withdraw(self) -> Shots:
        if hand := self._scene.hand:
            outside = self._entrance(hand.heading, hand.tips) - hand.heading * 3 * self._side
            yield from self._reach(outside, hand.heading)
            self._scene = replace(self._scene, hand=None)

    def _cover(self, place: Point, heading: Point) -> Shots:
        """Brings the palm over this place."""
        yield from self._reach(place + heading * PALM * self._painter.finger, heading)
