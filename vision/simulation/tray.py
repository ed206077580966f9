"""What players do at a tray. Each action is a generator of shots, to be used up before the next begins."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.reading import Image
from vision.render.die import resting
from vision.simulation.flight import Flight, turned
from vision.simulation.look import LookName, make_look
from vision.simulation.painter import Hand, Moment, Painter, Point, Pose

SEATS = tuple(cmath.rect(1, angle) for angle in (-1.75, -0.2, -2.9))
"""The ways in which the players' hands point: from the bottom, the left and the right."""
HAND_SPEED = 45  # finger widths a second
PALM = 5.5  # how far the palm is behind the fingertips, in finger widths
FLAKY = 0.04  # the share of frames that a flaky camera drops, and the share that it repeats


@dataclass(frozen=True)
class Shot:
    time: float
    moment: Moment
    painter: Painter

    @property
    def image(self) -> Image:
        """Painted only when asked for, so a frame that is skipped costs nothing."""
        return self.painter.paint(self.moment)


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


Shots = Iterator[Shot]


class SimulatedTray:
    """A flaky camera has noise, and repeats and drops frames."""

    def __init__(
        self,
        seed: int = 0,
        fps: float = 15,
        size: tuple[int, int] = (640, 480),
        look: LookName = "plain",
        flaky: bool = False,
    ) -> None:
        self.dice: list[SimulatedDie] = []
        self.thrown: list[SimulatedDie] = []
        self.time = 0.0
        self._fps, self._flaky, self._size = fps, flaky, complex(*size)
        self._rng = np.random.default_rng(seed)
        self._painter = Painter(make_look(look, self._rng, *size), size, seed)
        self._sets = self._painter.look.sets
        self._side = max(dice.size for dice in self._sets)
        self._scene = self._shown = Moment()
        self._holding = False

    def pick(self, faces: Iterable[int], among: Sequence[SimulatedDie] | None = None) -> list[SimulatedDie]:
        """Dice that show these faces, the latest thrown first."""
        pool, picked = list(reversed(self.dice) if among is None else among), []
        for face in faces:
            picked.append(pool.pop([die.face for die in pool].index(face)))
        return picked

    def lay(self, faces: Iterable[int]) -> None:
        """Dice simply lie there from now on."""
        self.thrown = [self._add(face) for face in faces]

    def expose(self, gain: float) -> None:
        self._scene = replace(self._scene, gain=gain)

    def change_dice(self, scale: float = 1.0) -> None:
        """Other dice are thrown from now on. They are a little smaller, times the `scale`."""
        self._sets = replace(self._sets[1], size=self._sets[1].size * scale), self._sets[0]

    def wait(self, seconds: float) -> Shots:
        yield from self._withdraw()
        yield from self._film(seconds)

    def throw(
        self,
        faces: Iterable[int],
        rest: float = 0.6,
        spinner: bool = False,
        cocked: bool = False,
        knock: tuple[SimulatedDie, int] | None = None,
        reach: bool = False,
    ) -> Shots:
        """Dice tumble in and lie for `rest` seconds, while with `reach` a hand already comes for them.

        The last die may be a `spinner`, or land `cocked`. The first may `knock` a die onto a face.
        """
        if not self._holding:
            yield from self._withdraw()
        heading = self._seat()
        release = self._entrance(heading, self._size / 2) + heading * (5 if self._holding else 2) * self._side
        self._holding = False
        yield from self._reach(release, heading)
        self.lay(faces)
        if cocked:
            self._put(self.thrown[-1], self.thrown[-1].pose.place, tip=self._rng.uniform(0.6, 0.72))
        for die in self.thrown:
            route = [release - heading * 2 * self._side + self._step(0, 1)]
            if knock and die is self.thrown[0]:
                route.append(knock[0].pose.place + self._step(0.9, 1))
            start, seconds = self.time + self._rng.uniform(0, 0.08), self._rng.uniform(0.45, 0.8)
            spins_for = 1.0 if spinner and die is self.thrown[-1] else 0.0
            die.flight = Flight(start, seconds, tuple(route), die.pose, self._rng.uniform(-4, 4), spins_for)
        if knock and (flight := self.thrown[0].flight):
            victim = knock[0]
            victim.face = knock[1]
            lay, twist = victim.pose, self._rng.uniform(-2, 2)
            self._put(victim, self._free(lambda: lay.place + self._step(1, 2), victim))
            victim.flight = Flight(flight.reaches(1), 0.35, (lay.place,), victim.pose, twist, before=lay)
        yield from self._film(0.1)
        yield from self._withdraw()
        yield from self._film(max((die.flight.end for die in self.dice if die.flight), default=0) - self.time)
        if reach:
            yield from self._reach(self._short_of_dice(heading), heading, rest)
        else:
            yield from self._film(rest)

    def lift(self, dice: Iterable[SimulatedDie], hold: bool = False) -> Shots:
        """One visit of a hand takes these out of view, or `hold`s them over the tray until the next throw."""
        heading, dice = self._seat(), list(dice)
        for die in sorted(dice, key=lambda die: -(die.pose.place / heading).real):
            yield from self._reach(die.pose.place + heading * PALM * self._painter.finger, heading)
            self.dice.remove(die)
        self._holding = hold
        yield from self._film(0.2) if hold else self.wait(0.2)

    def scoop(self) -> Shots:
        yield from self.lift(self.dice)

    def slide(self, dice: Iterable[SimulatedDie]) -> Shots:
        """Pushes them one by one to the top of the tray, where thrown dice do not land."""
        heading = self._seat()
        for die in list(dice):
            row = self._free(lambda: self._rng.uniform(0, self._size.real) + 1.8j * self._side, die)
            yield from self._push(die, row, heading)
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
            yield from self._reach(place + heading * PALM * self._painter.finger, heading)
            self.thrown.append(self._add(face, place))
        yield from self.wait(0.6)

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
        hand = Hand(heading, self._entrance(heading, self._size / 2), shadow_only=True)
        self._scene = replace(self._scene, hand=hand)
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

    def _film(self, seconds: float, act: Callable[[float], None] | None = None) -> Shots:
        """Lets time pass. Before each frame, `act` is told what share of it has gone."""
        frames = math.ceil(seconds * self._fps - 1e-6)
        for frame in range(1, frames + 1):
            self.time = round(self.time * self._fps + 1) / self._fps
            if act:
                act(frame / frames)
            luck = self._rng.random() if self._flaky else 1.0
            if luck > 2 * FLAKY or self.time <= 1 / self._fps:
                grain = int(self._rng.integers(64)) if self._flaky else None
                self._shown = replace(self._scene, poses=tuple(self._poses()), grain=grain)
            if luck > FLAKY:
                yield Shot(self.time, self._shown, self._painter)

    def _poses(self) -> Iterator[Pose]:
        for die in self.dice:
            if die.flight and self.time >= die.flight.end:
                die.flight = None
            if die.flight is None:
                yield die.pose
            elif self.time >= die.flight.start:
                yield die.flight.pose(self.time)
            elif die.flight.before:
                yield die.flight.before

    def _aim(self, camera: Point) -> None:
        slack = self._painter.look.slack
        self._scene = replace(self._scene, camera=camera * slack / max(abs(camera), slack))

    def _seat(self) -> Point:
        return self._scene.hand.heading if self._scene.hand else SEATS[self._rng.integers(len(SEATS))]

    def _entrance(self, heading: Point, place: Point) -> Point:
        """Where a hand that points at this place comes into the picture."""
        while 0 < place.real < self._size.real and 0 < place.imag < self._size.imag:
            place -= heading * 4
        return place

    def _reach(
        self, tips: Point, heading: Point, seconds: float = 0, pushing: SimulatedDie | None = None
    ) -> Shots:
        hand = self._scene.hand or Hand(heading, self._entrance(heading, tips) - heading * self._side)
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

    def _push(self, die: SimulatedDie, place: Point, heading: Point, face: int | None = None) -> Shots:
        grip = heading * self._rng.uniform(0.3, 2) * self._painter.finger
        yield from self._reach(die.pose.place + grip, heading)
        seconds = 0.2 + 2 * abs(place - die.pose.place) / (HAND_SPEED * self._painter.finger)
        yield from self._reach(place + grip, heading, seconds, die)
        die.face = face or die.face
        self._put(die, place)

    def _short_of_dice(self, heading: Point) -> Point:
        """As far as a hand can come and leave every die uncovered."""
        entrance = self._entrance(heading, self._size / 2)
        nearest = min((((die.pose.place - entrance) / heading).real for die in self.dice), default=0.0)
        return entrance + heading * (nearest - 1.5 * self._side)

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
        wall = 1.7 * self._side
        for attempt in range(5000):
            place = propose() if attempt < 200 else self._anywhere()
            inside = wall < place.real < self._size.real - wall and wall < place.imag < self._size.imag - wall
            others = (die.pose.place for die in self.dice if die is not moving)
            if inside and all(abs(place - other) > 1.42 * self._side for other in others):
                return place
        raise ValueError("The simulated tray has no room for another die.")
