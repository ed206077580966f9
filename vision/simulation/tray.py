"""What players do at a tray. Each action is a generator of shots, to be used up before the next begins."""

import cmath
from dataclasses import replace

from vision.simulation.filming import Shots
from vision.simulation.handling import Handling
from vision.simulation.moment import Hand
from vision.simulation.throwing import Throwing


class SimulatedTray(Throwing, Handling):
    """All the actions: the throws, the handling of dice, and here the things that mean nothing."""

    def hover(self, seconds: float = 1.0) -> Shots:
        heading = self._seat()
        over = self.dice[self._rng.integers(len(self.dice))].pose.place if self.dice else self._anywhere()
        over += heading * 3 * self._painter.finger
        yield from self._reach(over, heading)
        yield from self._reach(over + self._step(0, 1), heading, seconds)
        yield from self.wait(0.2)

    def shadow(self, seconds: float = 1.0) -> Shots:
        yield from self._withdraw()
        heading = self._seat()
        hand = Hand(heading, self._entrance(heading, self._size / 2), shadow_only=True, player=self._player)
        self._bring(hand)
        yield from self.hover(seconds)

    def jolt(self) -> Shots:
        """The picture shakes, and the dice shift a little."""
        camera = self._scene.camera
        for die in self.dice:
            die.pose = replace(die.pose, place=die.pose.place + self._step(0, 0.08))
        yield from self._film(0.3, lambda gone: self._aim(camera + self._step(0.1, 0.3) * (1 - gone)))
        yield from self._film(0.2)

    def bump(self) -> Shots:
        """The camera moves for good."""
        camera = self._scene.camera
        aim = self._step(0.6, 0.6) if abs(camera) < 1 else -camera * cmath.exp(1j * self._rng.uniform(-1, 1))
        yield from self._film(0.15, lambda gone: self._aim(camera + (aim - camera) * gone))
        yield from self._film(0.4)

    def cover(self, seconds: float) -> Shots:
        """Something covers the lens."""
        self._scene = replace(self._scene, covered=True)
        yield from self._film(seconds)
        self._scene = replace(self._scene, covered=False)
