"""What hands do with dice between the throws."""

import cmath
from collections.abc import Iterable
from typing import Literal

from vision.simulation.filming import Shots
from vision.simulation.layout import SimulatedDie
from vision.simulation.moment import Point, Pose
from vision.simulation.reaching import HAND_SPEED, SEATS, Reaching
from vision.simulation.render.die import resting

Where = Literal["wall", "edge"]
TOUCHING = 1.04  # sides between the middles of two dice in a row


class Handling(Reaching):
    def lift(self, dice: Iterable[SimulatedDie], hold: bool = False) -> Shots:
        """One visit of a hand takes these out of view, or `hold`s them over the tray until the next throw."""
        heading, dice = self._seat(), list(dice)
        for die in sorted(dice, key=lambda die: -(die.pose.place / heading).real):
            yield from self._cover(die.pose.place, heading)
            self.dice.remove(die)
        self._holding = hold
        yield from self._film(0.2) if hold else self.wait(0.2)

    def lift_singly(self, dice: Iterable[SimulatedDie]) -> Shots:
        """The hand leaves the picture with each of them."""
        for die in list(dice):
            yield from self.lift([die])

    def scoop(self) -> Shots:
        yield from self.lift(self.dice)

    def slide(self, dice: Iterable[SimulatedDie]) -> Shots:
        """Pushes them one by one to the top of the tray, where thrown dice do not land."""
        heading = self._seat()
        for die in list(dice):
            row = self._free(lambda: self._rng.uniform(0, self._size.real) + 1.8j * self._side, die)
            yield from self._push(die, row, heading)
        yield from self.wait(0.2)

    def set_aside(self, dice: Iterable[SimulatedDie], where: Where = "wall") -> Shots:
        """Carries them one by one, hidden by the hand, into a touching row. The hand stays in view.

        The row is by the `wall` in front of the player, or at the `edge` of the picture to their left.
        """
        heading = self._seat()
        for die in list(dice):
            row = self._row(where, die.pose.dice.size)
            if die.pose.place in row:
                continue
            place = next((place for place in row if self._fits(die, place, row)), None)
            if place is None:
                continue
            yield from self._cover(die.pose.place, heading)
            self.dice.remove(die)
            yield from self._film(0.1)
            yield from self._cover(place, heading)
            spin = self._rng.integers(4) * cmath.pi / 2 + self._rng.uniform(-0.04, 0.04)
            die.pose = Pose(die.pose.dice, place, resting(die.face, spin))
            self.dice.append(die)
            yield from self._film(0.1)

    def count(self, dice: Iterable[SimulatedDie]) -> Shots:
        """A finger points at each in turn, and moves none."""
        yield from self._withdraw()
        heading = self._seat()
        for die in sorted(dice, key=lambda die: (die.pose.place / heading).imag):
            tip = die.pose.place - heading * self._side * self._rng.uniform(0, 0.7)
            self._bring(self._scene.hand or self._outside(heading, tip, "pointing"))
            yield from self._reach(tip, heading)
            yield from self._film(self._rng.uniform(0.1, 0.3))
        yield from self.wait(0.2)

    def nudge(self, die: SimulatedDie, face: int | None = None) -> Shots:
        """A finger shifts it a little, which lays a cocked die flat or tips it onto `face`."""
        place = self._free(lambda: die.pose.place + self._step(0.4, 1), die)
        yield from self._push(die, place, self._seat(), face)
        yield from self.wait(0.2)

    def place(self, faces: Iterable[int]) -> Shots:
        """A hand sets dice down, so that they come into view without rolling."""
        heading, near, self.thrown = self._seat(), self._free(self._anywhere), []
        for face in faces:
            place = self._free(lambda: near + self._step(0, 2.5))
            yield from self._cover(place, heading)
            self.thrown.append(self._add(face, place))
        yield from self.wait(0.6)

    def _push(self, die: SimulatedDie, place: Point, heading: Point, face: int | None = None) -> Shots:
        grip = heading * self._rng.uniform(0.3, 2) * self._painter.finger
        yield from self._reach(die.pose.place + grip, heading)
        seconds = 0.2 + 2 * abs(place - die.pose.place) / (HAND_SPEED * self._painter.finger)
        yield from self._reach(place + grip, heading, seconds, die)
        die.face = face or die.face
        self._put(die, place)

    def _row(self, where: Where, size: float) -> list[Point]:
        """The places of a row of keepers, in the order in which they are filled."""
        facing = self._facing or SEATS[0]
        inward = max((1, 1j, -1, -1j), key=lambda way: (facing / way).real) * (1 if where == "wall" else 1j)
        depth, length = abs((self._size / inward).real), abs((self._size / inward).imag)
        middle = self._size / 2 + inward * (self._side * (1.3 if where == "wall" else 0.85) - depth / 2)
        most = int((length / 2 - 1.5 * self._side) / (TOUCHING * size))
        steps = (*range(-1, most + 1), *range(-2, -most - 1, -1))
        return [middle + inward * 1j * TOUCHING * size * step for step in steps]

    def _fits(self, die: SimulatedDie, place: Point, row: list[Point]) -> bool:
        others = (*(other.pose.place for other in self.dice if other is not die), *self._taken)
        return all(
            other != place if other in row else abs(other - place) > 1.25 * self._side for other in others
        )
