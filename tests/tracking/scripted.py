"""A tray with no pixels. A test says what each frame shows, and the core gets that as observations."""

from dataclasses import dataclass, replace
from itertools import count

from vision.reading import Die
from vision.spot import Spot
from vision.tracking import Config
from vision.tracking.observation import (
    Appearance,
    Arrival,
    Detection,
    Observation,
    Reread,
    Search,
    Shows,
    Sighting,
)
from vision.tracking.tray_state import TrayState

SIZE, FRAME = 40.0, 0.05


@dataclass(eq=False)
class Lying:
    read: Die
    arrival: Arrival
    arrived: float
    look: Appearance
    shows: Shows = Shows.DIE
    touched: bool = False
    clear: bool = False
    key: int | None = None


def spot(x, y):
    """At so many die widths."""
    return Spot(complex(x, y) * SIZE, SIZE)


class Scripted:
    def __init__(self, *lying, **config):
        """Each of the dice that lie there from the start is a face, x and y."""
        self.state, self.time, self.dice = TrayState(Config(**config)), 0.0, []
        self.trays, self.requests, self._keys = [], [], count(1)
        self.first = [self.land(*die, arrival=Arrival.UNSEEN) for die in lying]
        self.wait(0.5)

    def land(self, face, x, y, arrival=Arrival.ROLLED, doubt=None, angle=0.0, tint=(1 / 3, 1 / 3)):
        read = Die(face, x * SIZE, y * SIZE, SIZE, 0.999, doubt)
        self.dice.append(Lying(read, arrival, self.time + FRAME, Appearance(angle, tint)))
        return self.dice[-1]

    def show(self, shows, *dice):
        for die in dice:
            die.shows, die.touched = shows, shows in (Shows.HAND, Shows.SHADOW)

    def roll(self, seconds=0.4, **more):
        return self.wait(seconds, moving=True, rolling=True, fast=True, **more)

    def pick_up(self, *dice, hand_leaves=True):
        self.show(Shows.HAND, *dice)
        self.wait(0.4, hand=True)
        self.show(Shows.TRAY, *dice)
        self.wait(0.1, hand=True)
        self.wait(0.4, hand=not hand_leaves)

    def wait(self, seconds=0.8, **seen):
        """Returns the throws."""
        before = len(self.trays)
        for _ in range(round(seconds / FRAME)):
            self.time += FRAME
            self._frame(Observation(self.time, **seen))
        return [tray.throw for tray in self.trays[before:] if tray.throw]

    def throw(self, **seen):
        (throw,) = self.wait(**seen)
        return throw

    def _frame(self, seen):
        state, followed = self.state, {die.key: die for die in self.dice}
        unfound = [die for die in self.dice if die.key is None and die.shows is Shows.DIE]
        sights = {
            track.key: Sighting(
                followed[track.key].shows,
                track.spot,
                followed[track.key].touched,
                clear=followed[track.key].clear,
            )
            for track in state.dice.tracks
        }
        state.observe(replace(seen, sights=sights, unread=(0, 0, 640, 480) if unfound else None))
        while request := state.request():
            self.requests.append(request)
            if isinstance(request, Search):
                state.found(request, [self._find(die) for die in unfound if die.key is None])
            elif isinstance(request, Reread):
                state.reread(request.key, next(die.read for die in self.dice if die.key == request.key))
            else:
                state.recognised(request.key, request.die)
        self.trays.append(state.decide())

    def _find(self, die):
        die.key = next(self._keys)
        return Detection(die.key, die.read, die.arrival, die.arrived, self.time, die.look)
