"""A tray without pixels. It takes the simulated tray's actions, and reports them as a faultless tracker."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count

from companion.play.commands import (
    TrayReading,
    TrayReport,
)
from companion.play.events import ReadingWanted
from companion.runtime import snapshot
from tests.play.keeper import Keeper, view_of
from vision.reading import Why
from vision.tray import Departure, Kind, Knock, State, Throw, TrackedDie, Tray

LATE = 3.0
"""Seconds after a throw within which a further die is a late one."""


@dataclass(eq=False)
class PaperDie:
    seen: TrackedDie

    @property
    def face(self):
        return self.seen.face


class PaperTray:
    def __init__(self):
        self.dice, self.thrown, self.time = [], [], 0.0
        self._ids, self._left = count(1), ()
        self.showing = False
        self._landed, self._cup = None, False  # when the last throw came to rest, and whether it did not roll

    def pick(self, faces, among=None):
        pool = list(reversed(self.dice) if among is None else among)
        return [pool.pop([die.face for die in pool].index(face)) for face in faces]

    def lay(self, faces, **traits):
        self.thrown = []
        for face in faces:
            number = next(self._ids)
            seen = TrackedDie(face, 50.0 * number, 100.0, 40.0, 0.99, id=number, arrived=self.time, **traits)
            self.thrown.append(PaperDie(seen))
        self.dice += self.thrown

    def frame(self, state, seconds=0.1, **more):
        self.time += seconds
        return Tray(self.time, state, tuple(die.seen for die in self.dice), left=self._left, **more)

    def wait(self, seconds):
        yield self.frame(State.READ if self.dice else State.READY, seconds)

    def throw(
        self,
        faces,
        rest=0.6,
        cocked=False,
        knock=None,
        rivals=False,
        doubts=(),
        rolled=True,
        missing=None,
        side=None,
        **_,
    ):
        yield self.frame(State.ROLLING if rolled else State.HAND)
        yield self.frame(State.ROLLING if rolled else State.HAND, 0.7)
        stayed, knocked = list(self.dice), ()
        self.time += 0.1
        if not rolled and self._are_keepers(faces):
            self._put_back(faces)
            yield from self.wait(0.2 + rest)
            return
        self.lay(faces, rolled=rolled)
        if cocked:
            self.thrown[-1].seen = replace(self.thrown[-1].seen, doubt=Why.COCKED)
        if knock:
            die, face = knock
            stayed.remove(die)
            was, die.seen = die.face, replace(die.seen, face=face)
            knocked = (Knock(die.seen, was, (self.thrown[0].seen.id,) if rivals else ()),)
        new, old = (tuple(die.seen for die in dice) for dice in (self.thrown, stayed))
        throw = Throw(self.time + 0.2, new, old, knocked, self._left, doubts, self._kind(), missing, side)
        self._left, self._landed, self._cup = (), self.time, not rolled
        yield self.frame(State.READ if throw.sure else State.CHECK, 0.2, throw=throw, doubts=doubts)
        yield self.frame(State.READ if throw.sure else State.CHECK, rest, doubts=doubts)

    def _kind(self):
        if self._landed is None or self._left:
            return Kind.FRESH
        return Kind.LATE if self.time - self._landed <= LATE else Kind.ADDED

    def _are_keepers(self, faces):
        """Whether dice that are set down with these faces are some of those that left."""
        visits = [Counter(die.face for die in visit.dice) for visit in self._left]
        if self.showing or self._cup or not visits or (not self.dice and Counter(faces) == visits[-1]):
            return False
        return Counter(faces) <= sum(visits, Counter())

    def _put_back(self, faces):
        self.thrown = self.pick(faces, [PaperDie(die) for visit in self._left[::-1] for die in visit.dice])
        self.dice += self.thrown
        back = [die.seen for die in self.thrown]
        visits = (replace(visit, dice=tuple(d for d in visit.dice if d not in back)) for visit in self._left)
        self._left = tuple(visit for visit in visits if visit.dice)

    def place(self, faces):
        yield from self.throw(faces, rolled=False)

    def lift(self, dice):
        dice = list(dice)
        yield self.frame(State.HAND)
        self.dice = [die for die in self.dice if die not in dice]
        if dice:
            self._left += (Departure(self.time, tuple(die.seen for die in dice)),)
        yield from self.wait(0.8)

    def scoop(self):
        yield from self.lift(self.dice)

    def hover(self, *_):
        yield self.frame(State.HAND)
        yield from self.wait(0.5)

    slide = shadow = jolt = bump = hover

    def nudge(self, die):
        die.seen = replace(die.seen, doubt=None)
        yield from self.hover()

    def expose(self, gain):
        pass

    def read_now(self):
        throw, self._left = Throw(self.time, stayed=tuple(die.seen for die in self.dice), left=self._left), ()
        return throw


class PaperKeeper(Keeper):
    def __init__(self, tray):
        super().__init__()
        self._tray = tray

    def watch(self, tray):
        before = self.table
        result = self.do(TrayReport(tray))
        assert snapshot.may_differ(before, self.table) or view_of(before) == view_of(self.table)
        return result

    def follow(self, step):
        self._tray.showing = step.state.record is not None and step.state.game.purpose == "showing"
        if any(isinstance(event, ReadingWanted) for event in step.events):
            return TrayReading(self._tray.read_now())
        return None
