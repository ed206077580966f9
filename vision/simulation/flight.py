"""How a die gets from one place to another: it bounces, tumbles, slows and rocks to rest."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Image
from vision.simulation.moment import Point, Pose

WHIRLING = 25  # radians a second, past which no face can be followed


def turned(rotation: Image, way: Point, tip: float, spin: float = 0.0) -> Image:
    """The rotation tipped over along `way`, and then spun about the upright."""
    over = cv2.Rodrigues(np.array([-way.imag, way.real, 0.0]) / abs(way) * tip)[0]
    result: Image = cv2.Rodrigues(np.array([0.0, 0.0, spin]))[0] @ over @ rotation
    return result


@dataclass(frozen=True)
class Flight:
    start: float
    seconds: float
    route: tuple[Point, ...]
    """Where it begins, and each place at which it bounces before it comes to `rest`."""
    rest: Pose
    twist: float
    """How far it turns about the upright on the way."""
    spins_for: float = 0.0
    """For how long it then spins on a corner."""
    before: Pose | None = None
    """How it lies until the start, unless it is in a hand."""
    slides: bool = False
    """Whether it stays flat, and does not turn."""

    @property
    def end(self) -> float:
        return self.start + self.seconds + self.spins_for

    def reaches(self, corner: int) -> float:
        """When it is at this place of its route."""
        legs = self._legs()
        return self.start + self.seconds * (1 - math.sqrt(sum(legs[corner:]) / sum(legs)))

    def pose(self, time: float) -> Pose:
        if time >= self.end:
            return self.rest
        assert not isinstance(self.rest.rotation, int)
        size, length = self.rest.dice.size, sum(self._legs())
        to_go = max(0.0, 1 - (time - self.start) / self.seconds)
        place, way = self._back(length * to_go**2)
        speed = 2 * length * to_go / self.seconds
        if self.slides:
            return Pose(self.rest.dice, place, self.rest.rotation, way * speed)
        tip, spin = -1.2 * length * to_go**2 / size, self.twist * to_go**2
        if self.spins_for:
            left = self.end - time
            tip -= 0.95 * min(1, 5 * left)
            spin += 21 * left * min(1, 3 * left)
            place += 0.3 * size * min(1, 2 * left) * cmath.exp(6j * left)
        whirls = 1.2 * speed / size > WHIRLING
        rotation = round(97 * (time + self.twist)) if whirls else turned(self.rest.rotation, way, tip, spin)
        return Pose(self.rest.dice, place, rotation, way * speed, to_go * abs(math.sin(9 * to_go)))

    def _legs(self) -> list[float]:
        return [
            abs(b - a) + 1e-6 for a, b in zip(self.route, (*self.route[1:], self.rest.place), strict=True)
        ]

    def _back(self, distance: float) -> tuple[Point, Point]:
        """The place this far before the end of the route, and the way the die goes there."""
        end = self.rest.place
        for corner, leg in zip(reversed(self.route), reversed(self._legs()), strict=True):
            way = (end - corner + 1e-6) / leg
            if distance <= leg:
                break
            distance, end = distance - leg, corner
        return end - way * distance, way
