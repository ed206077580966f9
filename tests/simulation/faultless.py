"""A scorekeeper that is told the simulated dice, and so needs no pixels and makes no mistake of its own."""

import cmath
import math
import random
from dataclasses import replace
from itertools import count

from companion.play.commands import (
    TrayReport,
)
from tests.benchmarks.games.household import Household
from tests.benchmarks.games.judge import Judge
from tests.benchmarks.games.players import BriskFamily
from tests.benchmarks.games.playing import PLAYERS, WatchedScene
from tests.play.keeper import Keeper
from vision.simulation import SimulatedTray
from vision.tray import Departure, Kind, Knock, Missing, State, Throw, TrackedDie, Tray


class FaultlessKeeper(Keeper):
    """`spoil` may change or drop each throw, given its number. Throws are told `lag` seconds late."""

    def __init__(self, tray, spoil=lambda number, throw: throw, lag=0.0):
        super().__init__()
        self._tray, self._spoil, self._lag = tray, spoil, lag
        self._ids, self._numbers = count(1), count(1)
        self._known, self._left, self._waiting = {}, (), []
        self._rolled, self._missing, self._side, self._last = False, None, None, -math.inf

    def watch(self, shot):
        tray, hand = self._tray, shot.moment.hand
        hand = hand if hand and not hand.shadow_only else None
        rolling = any(die.flight for die in tray.dice)
        self._rolled |= rolling
        if hand:
            self._side = (math.degrees(cmath.phase(hand.heading)) - 90) % 360
        elif gone := [die for die in self._known if die not in tray.dice]:
            self._left += (Departure(shot.time, tuple(map(self._known.pop, gone))),)
        new = [die for die in tray.dice if die not in self._known]
        if any(die not in tray.thrown for die in new):
            self._missing = Missing.ROLLED_OUT
        elif new and not rolling and (self._rolled or not hand):
            self._waiting.append(self._spoil(next(self._numbers), self._throw(new, shot.time)))
        self._waiting = list(filter(None, self._waiting))
        due = self._waiting and shot.time >= self._waiting[0].time + self._lag
        throw = self._waiting.pop(0) if due else None
        state = State.ROLLING if rolling or self._waiting else State.HAND if hand else State.READ
        return self.do(TrayReport(Tray(shot.time, state, tuple(self._known.values()), throw=throw)))

    def _throw(self, new, time):
        stayed = tuple(seen for die, seen in self._known.items() if die.face == seen.face)
        knocked = {die: seen for die, seen in self._known.items() if die.face != seen.face}
        self._known |= {die: replace(seen, face=die.face) for die, seen in knocked.items()}
        for die in new:
            traits = {"id": next(self._ids), "arrived": time, "rolled": self._rolled}
            self._known[die] = TrackedDie(die.face, die.x, die.y, 40.0, 0.99, **traits)
        throw = Throw(
            time,
            tuple(self._known[die] for die in new),
            stayed,
            tuple(Knock(self._known[die], seen.face) for die, seen in knocked.items()),
            self._left,
            kind=Kind.FRESH if self._left else Kind.LATE if time - self._last < 3 else Kind.ADDED,
            missing=self._missing,
            side=self._side,
        )
        self._left, self._rolled, self._missing, self._last = (), False, None, time
        return throw


def play_faultless(name, seed, throws, habits=None, **how):
    household, judge = replace(Household.drawn(random.Random(seed)), **habits or {}), Judge()
    tray = SimulatedTray(seed, household.fps, (160, 120), room=household.room)
    scene = WatchedScene(tray, FaultlessKeeper(tray, **how), name, PLAYERS[: len(household.sides)], judge)
    family = BriskFamily(scene, seed, household, judge)
    family.play(throws)
    return family
