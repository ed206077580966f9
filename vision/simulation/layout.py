"""The dice in the tray, and where there is room for more."""

import cmath
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from numpy.random import Generator

from vision.simulation.flight import Flight, turned
from vision.simulation.moment import Point, Pose
from vision.simulation.render.die import resting
from vision.simulation.tray_style import TrayStyle

APART = 1.42  # sides between the middles of two dice, so that they cannot overlap however they are turned
FROM_WALL = 1.7  # sides between the edge of the picture and the middle of a thrown die


@dataclass(eq=False)
class SimulatedDie:
    face: int
    pose: Pose
    flight: Flight | None = None

    @property
    def x(self) -> float:
        return self.pose.place.real

    @property
    def y(self) -> float:
        return self.pose.place.imag


class Layout:
    def __init__(self, rng: Generator, size: tuple[int, int], look: TrayStyle) -> None:
        self.dice: list[SimulatedDie] = []
        self.thrown: list[SimulatedDie] = []
        self._rng, self._size, self._sets = rng, complex(*size), look.sets
        self._side = max(dice.size for dice in self._sets)
        self._taken: tuple[Point, ...] = ()  # places under a resting hand

    def pick(self, faces: Iterable[int], among: Sequence[SimulatedDie] | None = None) -> list[SimulatedDie]:
        """Dice that show these faces, the latest thrown first."""
        pool, picked = list(reversed(self.dice) if among is None else among), []
        for face in faces:
            picked.append(pool.pop([die.face for die in pool].index(face)))
        return picked

    def lay(self, faces: Iterable[int]) -> None:
        """Dice simply lie there from now on."""
        self.thrown = [self._add(face) for face in faces]

    def change_dice(self, scale: float = 1.0) -> None:
        """Other dice are thrown from now on. They are a little smaller, times the `scale`."""
        self._sets = replace(self._sets[1], size=self._sets[1].size * scale), self._sets[0]

    def _add(self, face: int, place: Point | None = None) -> SimulatedDie:
        die = SimulatedDie(face, Pose(self._sets[0], 0, 0))
        self._put(die, place or self._free(self._anywhere))
        self.dice.append(die)
        return die

    def _put(self, die: SimulatedDie, place: Point, tip: float = 0.0) -> None:
        rotation = turned(resting(die.face, 0), 1, tip, self._rng.uniform(0, math.tau))
        die.pose = Pose(die.pose.dice, place, rotation)

    def _step(self, least: float, most: float) -> Point:
        """A step in any direction, of so many sides."""
        return cmath.rect(self._side * self._rng.uniform(least, most), self._rng.uniform(0, math.tau))

    def _anywhere(self) -> Point:
        return complex(
            self._rng.uniform(0, self._size.real), self._rng.uniform(3.3 * self._side, self._size.imag)
        )

    def _free(self, propose: Callable[[], Point], moving: SimulatedDie | None = None) -> Point:
        """A proposed place that is clear of the walls and the other dice, or failing that any such place."""
        for attempt in range(5000):
            place = propose() if attempt < 200 else self._anywhere()
            if self._inside(place, FROM_WALL) and self._clear(place, APART, moving):
                return place
        raise ValueError("The simulated tray has no room for another die.")

    def _inside(self, place: Point, sides: float) -> bool:
        wall = sides * self._side
        return wall < place.real < self._size.real - wall and wall < place.imag < self._size.imag - wall

    def _clear(self, place: Point, sides: float, moving: SimulatedDie | None = None) -> bool:
        others = (*(die.pose.place for die in self.dice if die is not moving), *self._taken)
        return all(abs(place - other) > sides * self._side for other in others)
