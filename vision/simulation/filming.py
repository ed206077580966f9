"""The clock and the camera, which turn what happens at the tray into shots."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from vision.reading import Image
from vision.simulation.layout import Layout
from vision.simulation.moment import Lighting, Moment, Point, Pose
from vision.simulation.painter import Painter
from vision.simulation.room import Room, Sway
from vision.simulation.tray_style import LookName, make_look

FLAKY = 0.04  # the share of frames that a flaky camera drops, and the share that it repeats
GOOD_ROOM = Room()


@dataclass(frozen=True)
class Shot:
    time: float
    moment: Moment
    painter: Painter

    @property
    def image(self) -> Image:
        """Painted only when asked for, so a frame that is skipped costs nothing."""
        return self.painter.paint(self.moment)


Shots = Iterator[Shot]


class Filming(Layout):
    def __init__(
        self,
        seed: int = 0,
        fps: float = 15,
        size: tuple[int, int] = (640, 480),
        look: LookName = "plain",
        flaky: bool = False,
        room: Room = GOOD_ROOM,
        quick: bool = False,
    ) -> None:
        """A `flaky` camera has noise, and repeats and drops frames. `quick` paints blurred dice coarsely."""
        rng = np.random.default_rng(seed)
        self._painter = Painter(make_look(look, rng, *size), size, seed, room.grain, quick)
        super().__init__(rng, size, self._painter.look)
        self.time, self.fps, self.room = 0.0, fps, room
        self._flaky, self._sway = flaky, Sway.of(room, seed)
        self._scene = self._shown = Moment()
        self._sent = -math.inf, self._shown
        self._switch: tuple[float, Lighting] = 0.0, "usual"

    def expose(self, gain: float) -> None:
        self._scene = replace(self._scene, gain=gain)

    def switch_lamp(self, lighting: Lighting, after: float = 0.0) -> None:
        """A lamp at one side goes on or off, `after` so many seconds of whatever is done next."""
        self._switch = self.time + after, lighting

    def _film(self, seconds: float, act: Callable[[float], None] | None = None) -> Shots:
        """Lets time pass. Before each frame, `act` is told what share of it has gone."""
        frames = math.ceil(seconds * self.fps - 1e-6)
        for frame in range(1, frames + 1):
            self.time = round(self.time * self.fps + 1) / self.fps
            if act:
                act(frame / frames)
            self._meanwhile()
            luck = self._rng.random() if self._flaky else 1.0
            if luck > 2 * FLAKY or self.time <= 1 / self.fps:
                self._shown = replace(self._scene, poses=tuple(self._poses()), grain=self._grain())
            if luck > FLAKY and not self._left_out():
                self._sent = self.time, self._shown
                yield Shot(self.time, self._shown, self._painter)

    def _meanwhile(self) -> None:
        """What goes on by itself, whatever the players do."""
        if self.time >= self._switch[0]:
            self._scene = replace(self._scene, lighting=self._switch[1])
        if self.room.sway:
            shift, turn = self._sway.at(self.time)
            self._scene = replace(self._scene, sway=shift * self._side, turn=turn)

    def _grain(self) -> int | None:
        if self.room.grain:
            return int(self._rng.integers(2**16))
        return int(self._rng.integers(64)) if self._flaky else None

    def _left_out(self) -> bool:
        time, sent = self._sent
        return self.time - time < self.room.gap and replace(self._shown, grain=sent.grain) == sent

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
