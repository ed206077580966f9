"""The ways of throwing: from the edge, low over the tray, and with a cup."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from vision.simulation.filming import Shots
from vision.simulation.flight import Flight
from vision.simulation.layout import APART, FROM_WALL, SimulatedDie
from vision.simulation.moment import CUP_RADIUS, Point, Pose
from vision.simulation.reaching import Reaching
from vision.simulation.render.die import resting

Style = Literal["toss", "low", "pour"]
UNDER_A_CUP = 7  # the most dice that lie flat under one


class Throwing(Reaching):
    stopped = 0.0
    """When the latest throw could first be read."""
    rolled = True
    """Whether its dice were seen to roll."""

    def throw(
        self,
        faces: Iterable[int],
        rest: float = 0.6,
        spinner: bool = False,
        cocked: bool = False,
        knock: tuple[SimulatedDie, int] | None = None,
        reach: bool = False,
        style: Style = "toss",
        brush: SimulatedDie | None = None,
        stray: bool = False,
        shadow: bool = False,
    ) -> Shots:
        """Dice tumble in and lie for `rest` seconds, while with `reach` a hand already comes for them.

        The last die may be a `spinner`, or land `cocked`. The first may `knock` a die onto a face, or
        `brush` one a little aside. A `stray` is one more die, which rolls out of the picture. With
        `shadow`, the hand's shadow lies over the dice while they rest.
        """
        if not self._holding or style == "pour":
            yield from self._withdraw()
        heading = self._seat()
        release = self._release(heading, style)
        self._holding = False
        if style == "pour":
            self._bring(self._outside(heading, release, "pouring"))
        yield from self._reach(release, heading)
        self._land(faces, release, heading, style)
        if cocked:
            self._put(self.thrown[-1], self.thrown[-1].pose.place, tip=self._rng.uniform(0.6, 0.72))
        source = release - heading * 2 * self._side
        for die in self.thrown:
            route = [source + self._step(0, 1)]
            if knock and die is self.thrown[0]:
                route.append(knock[0].pose.place + self._step(0.9, 1))
            start = self.time + self._rng.uniform(0, 0.25 if style == "pour" else 0.08)
            seconds = self._rng.uniform(0.2, 0.4) if style == "low" else self._rng.uniform(0.45, 0.8)
            spins_for = 1.0 if spinner and die is self.thrown[-1] else 0.0
            die.flight = Flight(start, seconds, tuple(route), die.pose, self._rng.uniform(-4, 4), spins_for)
        if knock:
            self._knock(*knock)
        elif brush and self.thrown:
            self._brush(brush)
        strays = [self._stray(source, heading)] if stray else []
        self.rolled = True
        self.stopped = max((die.flight.end for die in self.dice if die.flight), default=self.time)
        yield from self._film(0.3 if style == "pour" else 0.1)
        yield from self._withdraw()
        if shadow and self.thrown:
            over = self.thrown[0].pose.place + heading * 2 * self._side
            self._bring(replace(self._outside(heading, over), shadow_only=True))
            yield from self._reach(over, heading, 0.2)
        yield from self._film(max((die.flight.end for die in self.dice if die.flight), default=0) - self.time)
        self.dice[:] = [die for die in self.dice if die not in strays]
        if hand := self._scene.hand:
            yield from self._reach(hand.tips + self._step(0, 0.5), heading, rest)
            yield from self._withdraw()
        elif reach:
            yield from self._reach(self._short_of_dice(heading), heading, rest)
        else:
            yield from self._film(rest)

    def turn_cup(self, faces: Iterable[int], rest: float = 0.6) -> Shots:
        """A cup is turned over and lifted off dice that lie still. It pours if there is no room for that."""
        faces, middle = list(faces), self._room_for_cup()
        if middle is None or len(faces) > UNDER_A_CUP:
            yield from self.throw(faces, rest, style="pour")
            return
        yield from self._withdraw()
        heading, self._holding = self._seat(), False
        tips = middle + heading * CUP_RADIUS * self._painter.finger
        self._bring(self._outside(heading, tips, "cup"))
        yield from self._reach(tips, heading)
        yield from self._film(self._rng.uniform(0.3, 0.8))
        ring = self._step(APART + 0.1, APART + 0.2)
        places = [middle, *(middle + ring * cmath.rect(1, math.tau * at / 6) for at in range(6))]
        order = self._rng.permutation(UNDER_A_CUP)
        self.thrown = [
            self._add(face, places[at] + self._step(0, 0.05)) for face, at in zip(faces, order, strict=False)
        ]
        yield from self._withdraw()
        self.stopped, self.rolled = self.time, False
        yield from self._film(rest)

    def _release(self, heading: Point, style: Style) -> Point:
        """Where the fingertips are when they let go. A low throw passes over a die that lies in reach."""
        aim = self._size / 2
        if self._player is not None:
            aim += self._sideways(heading, 1.5)
        if style == "toss":
            return self._entrance(heading, aim) + heading * (5 if self._holding else 2) * self._side
        beyond = [die.pose.place + heading * self._side * self._rng.uniform(3, 4.5) for die in self.dice]
        beyond = [place for place in beyond if self._inside(place + heading * self._side, 3)]
        if beyond and style == "low":
            return beyond[self._rng.integers(len(beyond))]
        return self._entrance(heading, aim) + heading * self._side * self._rng.uniform(4.5, 6.5)

    def _land(self, faces: Iterable[int], release: Point, heading: Point, style: Style) -> None:
        if style == "toss":
            self.lay(faces)
            return
        ahead = release + heading * self._side * (1.5 if style == "low" else 2.5)
        self.thrown = [self._add(face, self._free(lambda: ahead + self._step(0, 3))) for face in faces]

    def _knock(self, victim: SimulatedDie, face: int) -> None:
        if flight := self.thrown[0].flight:
            victim.face = face
            lay, twist = victim.pose, self._rng.uniform(-2, 2)
            self._put(victim, self._free(lambda: lay.place + self._step(1, 2), victim))
            victim.flight = Flight(flight.reaches(1), 0.35, (lay.place,), victim.pose, twist, before=lay)

    def _brush(self, victim: SimulatedDie) -> None:
        """The first die glances off this one, which slides a little if its neighbours let it."""
        die, lay = self.thrown[0], victim.pose
        assert die.flight
        way = cmath.rect(self._side, cmath.phase(lay.place - die.flight.route[0]) + self._rng.uniform(-1, 1))
        place = lay.place + way * self._rng.uniform(0.1, 0.35)
        others = [other.pose.place for other in self.dice if other is not victim]
        blocked = any(abs(place - at) < min(abs(lay.place - at), APART * self._side) for at in others)
        if not blocked and self._inside(place, 0.8):
            die.flight = replace(die.flight, route=(die.flight.route[0], lay.place - way))
            victim.pose = replace(lay, place=place)
            start = die.flight.reaches(1)
            victim.flight = Flight(start, 0.12, (lay.place,), victim.pose, 0, before=lay, slides=True)

    def _stray(self, source: Point, heading: Point) -> SimulatedDie:
        """It leaves by the far side, and not under a resting hand."""
        for _ in range(20):
            way = heading * cmath.rect(1, self._rng.uniform(-0.9, 0.9))
            if all(abs(self._entrance(-way, self._size / 2) - at) > 2 * self._side for at in self._taken):
                break
        place = self._entrance(-way, self._size / 2) + way * 3 * self._side
        face = int(self._rng.integers(1, 7))
        die = SimulatedDie(face, Pose(self._sets[0], place, resting(face, 0)))
        die.flight = Flight(self.time, self._rng.uniform(0.8, 1.1), (source,), die.pose, 2)
        self.dice.append(die)
        return die

    def _room_for_cup(self) -> Point | None:
        radius = CUP_RADIUS * self._painter.finger / self._side
        places = (self._anywhere() for _ in range(100))
        return next(
            (at for at in places if self._inside(at, FROM_WALL + 1.7) and self._clear(at, radius + 0.8)), None
        )

    def _short_of_dice(self, heading: Point) -> Point:
        """As far as a hand can come and leave every die uncovered."""
        entrance = self._entrance(heading, self._size / 2)
        nearest = min((((die.pose.place - entrance) / heading).real for die in self.dice), default=0.0)
        return entrance + heading * (nearest - 1.5 * self._side)
