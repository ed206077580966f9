"""The tray as a state machine. It takes observations, asks for readings, and gives throws. It has no pixels.

For each frame: `observe`, then answer each `request`, then `decide`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto

from vision.reading import Die, Doubt, Reading, Why
from vision.tracking.config import Config
from vision.tracking.history import History
from vision.tracking.known_dice import KnownDice
from vision.tracking.matching import Match, match
from vision.tracking.observation import (
    Arrival,
    Detection,
    Observation,
    Read,
    Recognise,
    Request,
    Reread,
    Search,
    Shows,
)
from vision.tracking.reasons import describe, reasons
from vision.tracking.tracks import Track, TrackState
from vision.tray import Missing, State, Throw, Tray


class Phase(Enum):
    STARTING = auto()
    """What lies there is no throw. After one search: WAITING."""
    WAITING = auto()
    """Every die is explained. Motion leads to ROLLING, and a new or a vanished die to SETTLING."""
    ROLLING = auto()
    """Something loose moves. When it stops: SETTLING."""
    SETTLING = auto()
    """The new dice are read and the whole tray is checked. Once they are explained: WAITING."""


class Check(Enum):
    """A throw is sure only once a search of the whole tray has found no other dice than its own."""

    NOT_NEEDED = auto()
    """A roll, a die that vanishes or a picture that jumps makes it DUE. A new die has it DONE at once."""
    AFTER_THE_HAND = auto()
    """A hand hid part of the last throw, or was setting dice aside. When it has gone: DUE."""
    DUE = auto()
    """Once the tray is quiet: DONE."""
    DONE = auto()
    """If anything stirs: DUE. After a decision: NOT_NEEDED or AFTER_THE_HAND."""
    DONE_IN_ALL_SIZES = auto()
    """As DONE, after one more search because something rolled in that is no die of the size in use."""


CHECKED = Check.DONE, Check.DONE_IN_ALL_SIZES


def unrecognised(dice: Iterable[Track]) -> Iterator[Recognise]:
    for die in dice:
        if not die.recognised and die.shows is Shows.DIE and isinstance(die.verdict, Die):
            yield Recognise(die.key, die.verdict)


class TrayState:
    def __init__(self, config: Config) -> None:
        self._config, self.dice = config, KnownDice(config)
        self.restart()

    def restart(self) -> None:
        """The tray has been out of sight. Dice that lie as they did are the same, and others are no throw."""
        self.phase, self._check = Phase.STARTING, Check.NOT_NEEDED
        self._seen, self._history = Observation(-math.inf), History(self._config)
        self._searched = self._stirred = -math.inf
        """When a box was last searched, and when anything last rolled or turned."""
        self._decisions: list[str] = []
        self.dice.drop(self.dice.having(TrackState.NEW))

    # Observations

    def observe(self, seen: Observation) -> None:
        self._seen = seen
        self._history.add(seen)
        lost, gone = self.dice.observe(seen, self._history.reached)
        self._decisions = [f"{die} has left: its place is empty" for die in gone if die.face]
        turned = [die for die in self.dice.having(TrackState.NEW) if not self._keeps_its_place(die)]
        self.dice.lose(turned)
        if self.phase is Phase.STARTING:
            return
        unrest = seen.rolling or any(self._counts(die) or not die.doubt for die in turned)
        if unrest:
            self._stirred = seen.time
        vanished = any(die.face and not die.touched for die in lost)
        if vanished or seen.upset or (self._check is Check.AFTER_THE_HAND and not seen.hand):
            self.phase, self._check, self._stirred = Phase.SETTLING, Check.DUE, seen.time
        elif unrest and (self._check in CHECKED or self._history.rolled):
            self._check = Check.DUE
        if seen.moving:
            self.phase = Phase.ROLLING
        elif self.phase is Phase.ROLLING:
            self.phase = Phase.SETTLING

    def _keeps_its_place(self, die: Track) -> bool:
        """A new die that a hand covers or takes still counts, if it had come to rest."""
        if die.shows is Shows.DIE:
            return True
        if not (die.touched and die.free):
            return False  # it has turned or rolled on, or was never out of the hand
        if die.doubt and len(die.reads) == 1 and die.arrival is Arrival.SET_DOWN:
            return False  # a glimpse of something in a hand
        rest = self._config.rest
        all_lay_still = die.seen - max(die.steady, self._stirred) >= rest / 2 and not self._seen.rolling
        return all_lay_still or die.seen - die.steady >= 2 * rest

    # Readings

    def request(self) -> Request | None:
        """What is to be read next in this frame. It is answered by `found`, `reread` or `recognised`."""
        seen, config = self._seen, self._config
        if self.phase is Phase.STARTING:
            return Search(any_size=True, first=True) if self._searched < seen.time else None
        if seen.unread and seen.time - self._searched >= self._between_searches():
            return Search(seen.unread)
        if not seen.rolling or self._overdue:
            if die := next(filter(self._needs_rereading, (*self._new, *self._glimpses)), None):
                return Reread(die.key)
            quiet = seen.time - self._stirred >= config.rest / 2 or self._overdue
            if quiet and self._check not in CHECKED and (self._check is Check.DUE or self._new):
                return Search()
            if self._check is Check.DONE and seen.loose and self._may_be_other_dice():
                return Search(seen.loose, any_size=True)
        read = (die for die in self.dice.having(TrackState.NEW) if die.well_read(config.most_reads))
        return next(unrecognised(read), None)

    def _between_searches(self) -> float:
        seen, config = self._seen, self._config
        if seen.fast and self._history.moving_for <= 2 * config.glance:
            return math.inf
        urgent = self._stirred >= self._searched or not seen.hand or self._rolled_in
        return config.glance if seen.fast or seen.upset else config.reads_apart * (1 if urgent else 2)

    def _needs_rereading(self, die: Track) -> bool:
        time, config = self._seen.time, self._config
        due = time - die.read_at >= config.reads_apart or len(die.reads) == 1
        steady = die.shows is Shows.DIE and time - die.steady >= config.rest / 2
        return due and steady and not die.well_read(config.most_reads)

    def _may_be_other_dice(self) -> bool:
        """Something rolled in that is no whole die of the size in use."""
        rolled = [die for die in self._new if die.arrival is not Arrival.SET_DOWN]
        odd = any(die.doubt not in (None, Why.FACE) and len(die.reads) > 1 for die in rolled)
        return odd or (self._history.rolled and not self._new and not self._seen.hand)

    def found(self, search: Search, findings: Sequence[Detection]) -> None:
        if search.first or (search.box and not search.any_size):
            self._searched = self._seen.time
        else:
            self._check = Check.DONE_IN_ALL_SIZES if search.any_size else Check.DONE
        for finding in findings:
            self.dice.add(Track.of(finding, self._seen.time))
            if self.phase is Phase.WAITING:
                self.phase = Phase.SETTLING

    def reread(self, key: int, read: Read) -> None:
        self.dice.by_key(key).add_read(read, self._seen.time)

    def recognised(self, key: int, die: Die) -> None:
        track = self.dice.by_key(key)
        track.verdict, track.recognised = die, True

    # The new dice

    @property
    def _new(self) -> list[Track]:
        return [die for die in self.dice.having(TrackState.NEW) if self._counts(die)]

    def _counts(self, die: Track) -> bool:
        """What did not roll in may be in a hand, or if it is doubtful a part of one."""
        if die.doubt and self.dice.is_part(die):
            return False
        rolls = self._history.rolls_of(die)
        if die.arrival is Arrival.ROLLED and any(roll.clear for roll in rolls):
            return True
        if die.face and die.doubt is not Why.MAYBE:
            return die.free
        among_others = die.arrival is not Arrival.UNSEEN and any(roll.seconds for roll in rolls)
        return die.free and (among_others or (die.face is not None and (die.clear or not self._seen.hand)))

    @property
    def _glimpses(self) -> list[Track]:
        """What has come lately and lies free, and does not count unless a second reading finds a die."""
        return [
            thing
            for thing in self.dice.having(TrackState.NEW)
            if thing.free and thing.shows is Shows.DIE and thing.arrival is not Arrival.UNSEEN
            if len(thing.reads) == 1
            and not (thing.recognised or self._counts(thing) or self.dice.is_part(thing))
        ]

    @property
    def _rolled_in(self) -> bool:
        return any(die.arrival is Arrival.ROLLED for die in self._new)

    @property
    def _held(self) -> bool:
        """Whether a die lies still that may be in a hand."""
        return any(not die.doubt and not self._counts(die) for die in self.dice.having(TrackState.NEW))

    @property
    def _still_for(self) -> float:
        """For how long all the new dice have lain still."""
        return min((self._seen.time - die.steady for die in self._new), default=0.0)

    @property
    def _overdue(self) -> bool:
        """Whether some dice have waited too long for whatever else keeps moving."""
        return any(self._seen.time - die.steady > self._config.longest_roll for die in self._new)

    @property
    def _rolled_out(self) -> bool:
        return self._history.rolled_out(
            [die.spot for die in self.dice.having(TrackState.NEW, TrackState.RESTING)]
        )

    # Decisions

    def decide(self, showing: bool = False) -> Tray:
        throw, dice = None, self.dice
        if self.phase is Phase.STARTING:
            self._decisions += [
                f"{die} lies there from the start" for die in dice.accept_first_dice(self._seen.time)
            ]
            self.phase = Phase.WAITING
        elif self.phase is not Phase.WAITING and self._may_conclude():
            throw = self._conclude(showing)
        in_tray, doubts = dice.in_tray, dice.doubts
        thrown = Reading(tuple(die for die in in_tray if die.id in dice.thrown and not die.covered), doubts)
        return Tray(
            self._seen.time,
            self._state(thrown),
            in_tray,
            doubts,
            dice.left,
            throw,
            all_seen=self.phase is Phase.WAITING
            and self._check is Check.NOT_NEEDED
            and not self._seen.hidden,
            landing=tuple(die.verdict for die in dice.having(TrackState.NEW) if isinstance(die.verdict, Die)),
            decisions=tuple(self._decisions),
        )

    def read_now(self) -> Throw:
        """The dice as they lie, with any that have not yet been explained as thrown."""
        self.phase, self._check = Phase.WAITING, Check.NOT_NEEDED
        self._history.close(thrown=True)
        return replace(
            self.dice.as_they_lie(self._seen.time), missing=Missing.HIDDEN if self._seen.hidden else None
        )

    def _may_conclude(self) -> bool:
        """Whether the new dice are at rest and read, or it is too late to wait for that."""
        seen, config, new = self._seen, self._config, self._new
        covered = not seen.moving and any(die.shows is Shows.HAND for die in new)
        if (covered and self._check in CHECKED) or any(die.shows is Shows.TRAY for die in new):
            return True
        if self._overdue and self._check in CHECKED:
            return True
        if seen.time - self._stirred < config.rest:
            return False
        if not new:
            return not (seen.moving or self._glimpses)
        read = all(die.well_read(config.most_reads) for die in new if die.shows is Shows.DIE)
        if self._check not in CHECKED or self._still_for < config.rest or not read:
            return False
        return self._still_for >= config.patience or not self._may_yet_change(new)

    def _may_yet_change(self, new: list[Track]) -> bool:
        seen, config, roll = self._seen, self._config, self._history.roll
        dice, began = (*new, *self.dice.missing), roll.start - config.tumble if roll else math.inf
        return (
            any(die.spot.distance(spot) < config.near for die in dice for spot in seen.hidden)
            or (roll is not None and seen.time - roll.end < config.rest)  # something moves beside a hand
            or (seen.unread is not None and self._searched < seen.time)
            or any(
                die.lost >= began for die in self.dice.having(TrackState.HIDDEN)
            )  # a keeper may still be moving
            or any(die.doubt for die in new)
            or self._held
            or self._rolled_out
        )

    def _conclude(self, showing: bool) -> Throw | None:
        seen, history, dice, new = self._seen, self._history, self.dice, self._new
        missing = self._what_may_be_missing(new)
        throw = None
        if new:
            known = replace(
                history.circumstances(new),
                lying=len(dice.lying),
                cup=dice.cup,
                showing=showing,
                last_throw=dice.thrown_at,
            )
            found = match(new, dice.missing, known, self._config)
            if not known.moved and self._waits_for_the_hand(found):
                return None
            self._decisions += reasons(new, found)
            throw = dice.enter(new, found, known, seen.time)
        if not throw and missing is Missing.ROLLED_OUT:
            throw = dice.none_read(seen.time, ())
        elif not new and history.dice_rolled:
            throw = dice.none_read(seen.time, (Doubt(Why.MAYBE),))
        if throw:
            roll = history.roll_of(new)
            throw = replace(throw, missing=missing, side=roll.side if roll else history.side)
            if any(die.covered for die in throw.stayed):
                throw = replace(throw, missing=missing or Missing.HIDDEN)
            self._decisions.append(describe(throw))
        hides = throw.missing is Missing.HIDDEN if throw else seen.hand and any(die.slid for die in new)
        self._check = (
            Check.AFTER_THE_HAND if hides or self._check is Check.AFTER_THE_HAND else Check.NOT_NEEDED
        )
        unexplained = [die for die in dice.having(TrackState.NEW) if die.free]
        self._decisions += [f"{die} {die.arrival}, and is taken for no die" for die in unexplained]
        dice.drop(unexplained)
        self.phase = Phase.SETTLING if dice.having(TrackState.NEW) else Phase.WAITING
        history.close(thrown=throw is not None)
        return throw

    def _what_may_be_missing(self, new: list[Track]) -> Missing | None:
        if self._rolled_out:
            return Missing.ROLLED_OUT
        roll, least = self._history.roll_of(new), self._config.rest / 2
        for die in self.dice.lost_since(roll.start) if roll else ():
            taken = die.touched and die.free and die.seen - die.steady >= least
            if die.arrival is Arrival.ROLLED and not die.doubt and (taken or self._overdue):
                return Missing.LOST
        return Missing.HIDDEN if self._seen.hidden or self._held or self._check not in CHECKED else None

    def _waits_for_the_hand(self, found: Match) -> bool:
        """A hand that has set dice down, or a cup that is being lifted, may yet show more."""
        thrown = found.best.thrown
        set_down = all(die.arrival is Arrival.SET_DOWN and die.shows is not Shows.TRAY for die in thrown)
        return bool(thrown) and set_down and self._seen.hand and self._still_for < self._config.set_down

    def _state(self, thrown: Reading) -> State:
        hand = self._seen.hand
        if self.phase is not Phase.WAITING and (self._history.rolled or self._rolled_in or not hand):
            return State.ROLLING
        if hand:
            return State.HAND
        return State.CHECK if not thrown.sure else State.READ if thrown.dice else State.READY
