"""A tracker that watches a simulated tray."""

from functools import cache

from vision.reader import Reader
from vision.simulation import SimulatedTray
from vision.tracking import Tracker


class CountingReader:
    def __init__(self):
        self.calls = 0

    def read(self, *arguments):
        self.calls += 1
        return shared_reader().read(*arguments)

    def reread(self, *arguments):
        self.calls += 1
        return shared_reader().reread(*arguments)


@cache
def shared_reader():
    return Reader()


def faces_of(dice):
    return sorted(die.face for die in dice)


class Watching:
    """`lens(image, time)` changes each frame on its way, and `every` is the least time between frames."""

    def __init__(self, lying=(), seed=1, fps=10, lens=None, every=0.0, **looks):
        self.sim = SimulatedTray(seed, fps=fps, size=(480, 360), **looks)
        self.reader = CountingReader()
        self.tracker = Tracker(self.reader)
        self.lens, self.every, self.trays = lens, every, []
        self.sim.lay(lying)
        assert self.throws(self.sim.wait(0.3)) == []

    @property
    def tray(self):
        return self.trays[-1]

    def throws(self, *actions):
        seen = len(self.trays)
        for action in actions:
            for shot in action:
                if not self.trays or shot.time - self.tray.time >= self.every:
                    image = self.lens(shot.image, shot.time) if self.lens else shot.image
                    self.trays.append(self.tracker.update(image, shot.time))
        return [tray.throw for tray in self.trays[seen:] if tray.throw]

    def throw(self, *actions):
        (throw,) = self.throws(*actions)
        return throw

    def ids(self):
        return {die.id: die.face for die in self.tray.dice}
