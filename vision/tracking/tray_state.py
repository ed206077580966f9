"""The tray as a state machine. It takes observations, asks for readings, and gives throws. It has no pixels.

For each frame: `observe`, then answer each of the `requests`, then `decide`.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from vision.reading import Die, Reading, Why
from vision.tracking.config import Config
from vision.tracking.dice import Dice
from vision.tracking.matching import Circumstances, Match, match
from vision.tracking.observation import (
    Arrival,
    Finding,
    Observation,
    Read,
    Recognise,
    Reread,
    Search,
    Shows,
)
from vision.tracking.roll import Roll
from vision.tracking.tracks import Life, Track
from vision.tray import Missing, State, Throw, Tray

NEVER = -math.inf


class Phase(Enum):
    STARTING = auto()
    """What lies there is no throw. After one search: WAITING."""
    WAITING = auto()
    """Every die is explained. Motion leads to ROLLING, and a new die to SETTLING."""
    ROLLING = auto()
    """Something loose moves. When it stops: SETTLING."""
    SETTLING = auto()
    """The new dice are read and the whole tray is checked. Once they are explained: WAITING."""


class TrayState:
    def __init__(self, config: Config) -> None:
        self._config, self.dice = config, Dice(config)
        self._visits, self._cup = deque([NEVER], maxlen=10), False
        self._missing: Missing | None = None
        self._decisions: list[str] = []
        self.restart()

    def restart(self) -> None:
        """The tray has been out of sight. Dice that lie as they did are the same, and others are no throw."""
        self.phase, self._seen = Phase.STARTING, Observation(NEVER)
        self.dice.drop(self.dice.having(Life.NEW))
        self._searched = self._stirred = self._hand_at = NEVER
        self._hand: Observation | None = None
        """The last frame in which a hand moved."""
        self._rolls: list[Roll] = []
        self._set_aside = False
        self._rest()

    def _rest(self) -> None:
        self._concluded = self._seen.time
        self._checked = self._suspect = self._tried_all_sizes = False
        self._slack = 0.0

    # Observations

    def observe(self, seen: Observation) -> None:
        before, self._seen, self._decisions = self._seen, seen, []
        if seen.hand:
            if not before.hand and seen.time - self._hand_at > self._config.tumble + 0.01:
                self._visits.append(seen.time)
            self._hand_at = seen.time
        self._slack = max(self._slack, math.inf if seen.upset else self._config.sway * seen.swaying)
        if seen.side is not None:
            self._hand = seen
        for track in self.dice.tracks:
            track.observe(seen.sights[track.key], seen.time, self._visits[-1])
        turned = [die for die in self.dice.having(Life.NEW) if not self._keeps_its_place(die)]
        self.dice.drop(turned)
        self.dice.tidy()
        if self.phase is Phase.STARTING:
            return
        vanished = any(die.lost > before.time and not die.touched for die in self.dice.missing)
        if vanished or seen.upset or (self._set_aside and not seen.hand):
            self._set_aside = False
            self._suspect, self._stirred, self._checked = True, seen.time, False
            self.phase = Phase.ROLLING
        if seen.moving:
            self._note_rolling(before)
        if seen.rolling or seen.upset or any(self._counts(die) or not die.doubt for die in turned):
            self._stirred, self._checked = seen.time, False
        if seen.moving or seen.upset:
            self.phase = Phase.ROLLING
        elif self.phase is Phase.ROLLING:
            self.phase = Phase.SETTLING

    def _keeps_its_place(self, die: Track) -> bool:
        """A new die that a hand covers or takes still counts, if it had come to rest."""
        lay_for = die.seen - die.steady
        taken = die.touched and die.free and lay_for >= self._config.rest / 2
        return die.shows is Shows.DIE or taken

    def _note_rolling(self, before: Observation) -> None:
        seen, config = self._seen, self._config
        if (
            not self._rolls
            or before.time - self._rolls[-1].end > config.lull
            or self._rolls[-1].end <= self._concluded
        ):
            lately = self._hand and seen.time - self._hand.time < config.set_down
            roll = Roll(seen.time, seen.time, self._hand.side if self._hand and lately else None)
            self._rolls = [*self._rolls[-5:], roll]
        self._rolls[-1].add(seen, before)

    # Readings

    def requests(self) -> Iterator[Search | Reread | Recognise]:
        """Each must be answered, by `found`, `reread` or `recognised`, before the next is asked for."""
        seen, config = self._seen, self._config
        if self.phase is Phase.STARTING:
            yield Search(any_size=True)
            return
        if seen.unread and seen.time - self._searched >= self._between_searches():
            self._searched = seen.time
            yield Search(seen.unread)
        if not seen.rolling or self._overdue:
            yield from self._rereads()
            if self._needs_checking():
                self._checked = True
                yield Search()
                yield from self._rereads()
            if self._checked and not self._tried_all_sizes and self._may_be_other_dice():
                self._tried_all_sizes = True
                yield Search(any_size=True)
        for die in self.dice.having(Life.NEW):
            if not die.final and die.well_read(config.most_reads) and die.shows is Shows.DIE:
                die.final = True
                if isinstance(die.verdict, Die):
                    yield Recognise(die.key, die.verdict)

    def _between_searches(self) -> float:
        seen, config = self._seen, self._config
        if seen.fast or seen.upset:
            return config.glance if seen.upset or self._rolling_for > 2 * config.glance else math.inf
        urgent = self._stirred >= self._searched or not seen.hand or self._rolled_in
        return config.reads_apart if urgent else config.glance

    def _rereads(self) -> Iterator[Reread]:
        time, config = self._seen.time, self._config
        for die in self.dice.having(Life.NEW):
            due = time - die.read_at >= config.reads_apart or (len(die.reads) == 1 and time > die.read_at)
            steady = die.shows is Shows.DIE and time - die.steady >= config.rest / 2
            if due and steady and self._counts(die) and not die.well_read(config.most_reads):
                yield Reread(die.key)

    def _needs_checking(self) -> bool:
        """A throw is sure only if a search of the whole tray finds no other dice than these."""
        quiet = self._seen.time - self._stirred >= self._config.rest / 2 or self._overdue
        return quiet and not self._checked and bool(self._new or self._rolled or self._suspect)

    def _may_be_other_dice(self) -> bool:
        """Something rolled in that is no whole die of the size in use."""
        rolled = [die for die in self._new if die.arrival is not Arrival.SET_DOWN]
        odd = any(die.doubt not in (None, Why.FACE) and len(die.reads) > 1 for die in rolled)
        return odd or (self._rolled and not rolled and not self._seen.hand)

    def found(self, findings: Sequence[Finding]) -> None:
        for finding in findings:
            die = Track.of(finding, self._seen.time)
            self.dice.add(die)
            if self.phase is Phase.WAITING:
                self.phase = Phase.SETTLING

    def reread(self, key: int, read: Read) -> None:
        self._track(key).add_read(read, self._seen.time)

    def recognised(self, key: int, die: Die) -> None:
        self._track(key).verdict = die

    def _track(self, key: int) -> Track:
        return next(track for track in self.dice.tracks if track.key == key)

    # Decisions

    def decide(self, showing: bool = False) -> Tray:
        throw = None
        if self.phase is Phase.STARTING:
            self._take_stock()
        elif self.phase is not Phase.WAITING and self._may_conclude():
            throw = self._conclude(showing)
        seen, dice = self._seen, self.dice
        if self._missing is Missing.HIDDEN and not seen.hidden and self.phase is Phase.WAITING:
            self._missing = None
        landing = tuple(die.verdict for die in dice.having(Life.NEW) if isinstance(die.verdict, Die))
        told = {"landing": landing, "decisions": tuple(self._decisions), "missing": self._missing}
        return Tray(seen.time, self._state(), dice.in_tray, dice.doubts, dice.left, throw, **told)

    def read_now(self) -> Throw:
        """The dice as they lie, with any that have not yet been explained as thrown."""
        new = [die for die in self.dice.having(Life.NEW) if die.shows is Shows.DIE]
        for die in new:
            die.settle()
        self._give_up(self.dice.having(Life.HIDDEN))
        self.dice.drop(self.dice.having(Life.NEW))
        self.phase, self._missing = Phase.WAITING, None
        self._rest()
        thrown = tuple(die.report for die in new if die.face)
        stayed = tuple(die for die in self.dice.in_tray if die not in thrown)
        return self.dice.close(Throw(self._seen.time, thrown, stayed, left=self.dice.left))

    def _take_stock(self) -> None:
        """A doubtful die is scenery unless it is as large as a sure one."""
        new = self.dice.having(Life.NEW)
        sure = [die for die in self.dice.having(Life.NEW, Life.RESTING) if not die.doubt]
        for die in new:
            if die.face and die.doubt is not Why.MAYBE and any(die.spot.as_large(it.spot) for it in sure):
                die.settle()
                self._decisions.append(f"{die} lies there from the start")
        self.dice.drop(self.dice.having(Life.NEW))
        self._give_up(self.dice.having(Life.HIDDEN))
        self.phase = Phase.WAITING

    def _give_up(self, tracks: list[Track]) -> None:
        for track in tracks:
            track.leave(self._seen.time)

    @property
    def _new(self) -> list[Track]:
        return [die for die in self.dice.having(Life.NEW) if self._counts(die)]

    def _counts(self, die: Track) -> bool:
        """What did not roll in may be in a hand, or if it is doubtful a part of one."""
        rolls = [roll for roll in self._rolls if roll.brought(die, self._config)]
        if die.doubt and self.dice.is_part(die):
            return False
        if (
            die.face
            and die.free
            and any(
                die.spot.distance(old.spot) < self._config.unmoved and old.face == die.face
                for old in self.dice.missing
            )
        ):
            return True
        if not die.face or die.doubt is Why.MAYBE:
            clear = any(roll.seconds or (roll.clear and die.arrival is Arrival.ROLLED) for roll in rolls)
            return die.arrival in (Arrival.ROLLED, Arrival.UNCLEAR) and clear
        return die.free or (die.arrival is Arrival.ROLLED and any(roll.clear for roll in rolls))

    @property
    def _held(self) -> bool:
        """Whether a die lies still that may be in a hand."""
        return any(die.face and not die.doubt and not self._counts(die) for die in self.dice.having(Life.NEW))

    @property
    def _rolled(self) -> bool:
        return any(roll.seconds and roll.end > self._concluded for roll in self._rolls)

    @property
    def _rolled_in(self) -> bool:
        return any(die.arrival is Arrival.ROLLED for die in self._new)

    @property
    def _lain(self) -> float:
        """For how long all the new dice have lain still."""
        return min((self._seen.time - die.steady for die in self._new), default=0.0)

    @property
    def _overdue(self) -> bool:
        """Whether something other than dice has been moving for too long to wait for it."""
        return self._rolling_for > self._config.longest_roll and self._lain > self._config.set_down

    @property
    def _rolling_for(self) -> float:
        return self._rolls[-1].end - self._rolls[-1].start if self._rolls else 0.0

    def _may_conclude(self) -> bool:
        """Whether the new dice are at rest and read, or it is too late to wait for that."""
        seen, config, new = self._seen, self._config, self._new
        if any(die.shows is Shows.TRAY for die in new):
            return True
        if seen.time - self._stirred < config.rest and not self._overdue:
            return False
        if not new:
            return not seen.moving
        in_view = [die for die in new if die.shows is Shows.DIE]
        if not self._checked or self._lain < config.rest or not all(die.final for die in in_view):
            return False
        near = any(die.spot.distance(spot) < 2 for die in (*new, *self.dice.missing) for spot in seen.hidden)
        beside_a_hand = self._rolls and seen.time - self._rolls[-1].end < config.rest
        unread = seen.unread and self._searched < seen.time
        doubted = any(die.doubt for die in new)  # it may be about to tip over
        return (
            not (doubted or near or beside_a_hand or unread or self._held or self._lost_a_die())
            or self._lain >= config.patience
            or self._overdue
        )

    def _conclude(self, showing: bool) -> Throw | None:
        seen, config, new = self._seen, self._config, self._new
        roll = self._roll_of(new)
        came = [die for die in new if roll.brought(die, config)] if roll else new
        first = min((die.arrived for die in came if die.arrival is not Arrival.UNSEEN), default=seen.time)
        known = Circumstances(
            start=min(first, roll.clear or roll.start) - config.tumble if roll else first,
            moved=roll is not None,
            rolled=bool(roll and (roll.seconds or any(die.arrival is Arrival.ROLLED for die in came))),
            rolled_for=roll.seconds if roll else 0.0,
            visits=tuple(self._visits),
            lying=sum(bool(die.face) for die in self.dice.having(Life.RESTING)),
            cup=self._cup,
            showing=showing,
            slack=self._slack,
        )
        found = match(new, self.dice.missing, known, config) if new else None
        if found and not known.moved and self._waits_for_the_hand(found):
            return None
        throw = None
        if found:
            self._explain(new, found)
            if found.best.thrown:
                covered = [
                    old for old in self.dice.having(Life.HIDDEN) if old not in found.best.moved.values()
                ]
                self._give_up([old for old in covered if not self._under_the_throwing_hand(old, known)])
            for die in found.best.thrown:
                if die.arrival is Arrival.SET_DOWN and roll and die in came:
                    die.arrival = Arrival.UNCLEAR
            throw = self.dice.enter(new, found, seen.time)
        if throw:
            throw, self._rolls = self._complete(throw, new, roll), []
        self._set_aside = not throw and (self._set_aside or (seen.hand and any(die.slid for die in new)))
        self.dice.drop([die for die in self.dice.having(Life.NEW) if die.free])
        self.phase = Phase.SETTLING if self.dice.having(Life.NEW) else Phase.WAITING
        self._rest()
        return throw

    def _lost_a_die(self) -> bool:
        lying = [die.spot for die in self.dice.having(Life.NEW, Life.RESTING)]
        return any(
            roll.end > self._concluded and roll.lost_a_die(lying, self._config) for roll in self._rolls[-1:]
        )

    def _roll_of(self, new: list[Track]) -> Roll | None:
        """The roll that brought most of the dice, or the latest of those that brought as many."""
        counts = [sum(roll.brought(die, self._config) for die in new) for roll in self._rolls]
        return (
            max(zip(counts, self._rolls), key=lambda each: (each[0], each[1].end))[1] if any(counts) else None
        )

    def _waits_for_the_hand(self, found: Match) -> bool:
        """A hand that has set dice down, or a cup that is being lifted, may yet show more."""
        config, new = self._config, self._new
        if not self._seen.hand or any(die.shows is Shows.TRAY for die in new):
            return False
        if found.best.thrown:
            unrolled = all(die.arrival is Arrival.SET_DOWN for die in found.best.thrown)
            return unrolled and self._lain < config.set_down
        return False

    def _under_the_throwing_hand(self, old: Track, known: Circumstances) -> bool:
        return (
            old.shows in (Shows.HAND, Shows.SHADOW) and old.lost > known.start - self._config.quickest_throw
        )

    def _complete(self, throw: Throw, new: list[Track], roll: Roll | None) -> Throw:
        """Adds whose throw it was, and whether all of it was seen."""
        seen, self._missing = self._seen, None
        if self._lost_a_die():
            self._missing = Missing.ROLLED_OUT
        elif seen.hidden or self._held or not self._checked or any(die.covered for die in throw.stayed):
            self._missing = Missing.HIDDEN
        if throw.new:
            self._cup = not any(die.rolled for die in throw.new)
        if self._missing:
            self._decisions.append(f"there may be another die: {self._missing}")
        side = roll.side if roll else self._hand.side if self._hand else None
        return replace(throw, missing=self._missing, side=side)

    def _explain(self, new: list[Track], found: Match) -> None:
        best = found.best
        for die in new:
            old = best.moved.get(die)
            what = f"is {old}" if old else "was thrown" if die in best.thrown else "has no part in play"
            doubt = f", but {die.doubt}" if die.doubt else ""
            self._decisions.append(f"{die} {die.arrival} and {what}{doubt}")
        if found.margin < 100:
            self._decisions.append(f"the next best explanation costs {found.margin:.1f} more")

    def _state(self) -> State:
        seen = self._seen
        rolled = self._rolled or self._rolled_in
        if self.phase is not Phase.WAITING and (rolled or not seen.hand):
            return State.ROLLING
        if seen.hand:
            return State.HAND
        lying = (die for die in self.dice.in_tray if die.id in self.dice.thrown and not die.covered)
        thrown = Reading(tuple(lying), self.dice.doubts)
        return State.CHECK if not thrown.sure else State.READ if thrown.dice else State.READY
