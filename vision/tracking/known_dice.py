"""The dice that are known: which are new, which lie in the tray, and which have left and in what order."""

import math
from collections import deque
from dataclasses import replace

from vision.reading import Die, Doubt, Why
from vision.tracking.config import Config
from vision.tracking.costs import ThrowContext
from vision.tracking.matching import Match
from vision.tracking.observation import Arrival, Observation, Shows
from vision.tracking.tracks import Track, TrackState
from vision.tray import Departure, Kind, Knock, Throw, TrackedDie

CUP_THROWS = 4  # a cup is taken to be in use if none of the dice rolled in one of so many throws
MOST_GONE = 60  # dice that are remembered while nothing is thrown
MOST_LOST = 12


class KnownDice:
    def __init__(self, config: Config) -> None:
        self._config = config
        self.tracks: list[Track] = []
        self.thrown: set[int] = set()
        """The ids of the last throw."""
        self._unrolled: deque[bool] = deque(maxlen=CUP_THROWS)
        self.thrown_at = self._landed = -math.inf
        self._lost: deque[Track] = deque(maxlen=MOST_LOST)
        """New dice that were lost from sight before they could be explained."""

    def having(self, *lives: TrackState) -> list[Track]:
        return [track for track in self.tracks if track.life in lives]

    def by_key(self, key: int) -> Track:
        return next(track for track in self.tracks if track.key == key)

    @property
    def cup(self) -> bool:
        return any(self._unrolled)

    @property
    def lying(self) -> list[Track]:
        return [track for track in self.having(TrackState.RESTING) if track.face]

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.having(TrackState.HIDDEN, TrackState.GONE) if track.face]

    @property
    def in_tray(self) -> tuple[TrackedDie, ...]:
        return tuple(
            track.report for track in self.having(TrackState.RESTING, TrackState.HIDDEN) if track.face
        )

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(
            each.verdict for each in self.having(TrackState.RESTING) if isinstance(each.verdict, Doubt)
        )

    @property
    def left(self) -> tuple[Departure, ...]:
        """Since the last throw."""
        batches = self._batches([die for die in self.having(TrackState.GONE) if die.gone > self.thrown_at])
        return tuple(Departure(batch[-1].lost, tuple(die.report for die in batch)) for batch in batches)

    def _batches(self, gone: list[Track]) -> list[list[Track]]:
        """One for each visit of a hand, or pause within a visit, the earliest first."""
        batches: list[list[Track]] = []
        for die in sorted((die for die in gone if die.face), key=lambda die: (die.visit, die.lost)):
            last = batches[-1] if batches else []
            together = last and last[-1].visit == die.visit
            if together and die.lost - max(each.gone for each in last) <= self._config.visits_apart:
                last.append(die)
            else:
                batches.append([die])
        return batches

    def is_part(self, die: Track) -> bool:
        """Whether it overlaps a likelier die, as a pip, a side or the gap between two dice does."""
        vague = not die.face or die.doubt is Why.MAYBE
        reach = self._config.overlap + (0 if die.face else self._config.unmoved)

        def likelier(other: Track) -> bool:
            two_faces = die.doubt is other.doubt is Why.COCKED and die.confidence < other.confidence
            whole = other.face is not None and other.doubt is not Why.MAYBE
            return whole and (vague or two_faces or die.spot.is_smaller(other.spot))

        others = (other for other in self.having(TrackState.NEW, TrackState.RESTING) if other is not die)
        return any(die.spot.distance(other.spot) < reach and likelier(other) for other in others)

    # From frame to frame

    def observe(self, seen: Observation, visit: float) -> tuple[list[Track], list[Track]]:
        """Returns the dice that this frame has lost from sight, and those that it shows to be gone."""
        resting, there = self.having(TrackState.RESTING), self.having(TrackState.RESTING, TrackState.HIDDEN)
        for track in self.tracks:
            track.observe(seen.sights[track.key], seen.time, visit)
        gone = sorted(self.having(TrackState.GONE), key=lambda track: track.gone)
        self.drop([*gone[:-MOST_GONE], *(thing for thing in gone if not thing.face)])
        in_flight = (
            die for die in resting if die.life is not TrackState.RESTING and die.arrival is Arrival.UNSEEN
        )
        self.drop([die for die in in_flight if not die.touched and die.seen - die.steady < self._config.rest])
        # A die that was found anew in a hand's shadow may since have been seen again as it was.
        self.drop([die for die in self.having(TrackState.NEW) if self._at(die, TrackState.RESTING)])
        return [die for die in resting if die.life is not TrackState.RESTING], [
            die for die in there if die in gone
        ]

    def add(self, die: Track) -> None:
        """It may be a new die that was lost in a shadow, and is now found again."""
        for before in self._at(die, TrackState.NEW):
            if before.shows is not Shows.DIE:
                die.arrival, die.arrived = before.arrival, before.arrived
                if die.face == before.face or (die.doubt and not before.doubt):
                    die.steady, die.free = before.steady, before.free
                    die.reads, die.verdict = before.reads, before.verdict
                self.drop([before])
        for before in self._lost if die.arrival is Arrival.SET_DOWN else ():
            lately = die.arrived - before.seen < self._config.glimpse
            if lately and die.face == before.face and die.spot.distance(before.spot) < self._config.overlap:
                die.arrived = min(die.arrived, before.arrived)
        self.tracks.append(die)

    def lose(self, new: list[Track]) -> None:
        """These new dice are out of sight. One that a hand only passes over keeps its time of arrival."""
        self._lost.extend(die for die in new if die.face)
        self.drop(new)

    def lost_since(self, time: float) -> list[Track]:
        """The new dice that came after this time, were lost from sight, and have not been found again."""
        there = self.having(TrackState.NEW, TrackState.RESTING)
        return [
            die
            for die in self._lost
            if die.arrived >= time and all(die.spot.distance(it.spot) > self._config.overlap for it in there)
        ]

    def drop(self, tracks: list[Track]) -> None:
        if tracks:
            self.tracks = [track for track in self.tracks if track not in tracks]

    def _at(self, die: Track, life: TrackState) -> list[Track]:
        return [it for it in self.having(life) if it.spot.distance(die.spot) < self._config.same_place]

    # Explanations

    def accept_first_dice(self, time: float) -> list[Track]:
        """The new dice lie there from the start. A doubtful one is scenery unless as large as a sure one."""
        sure = [die for die in self.having(TrackState.NEW, TrackState.RESTING) if not die.doubt]
        whole = [die for die in self.having(TrackState.NEW) if die.face and die.doubt is not Why.MAYBE]
        return self._take_as_they_lie(
            [die for die in whole if any(die.spot.as_large(it.spot) for it in sure)], time
        )

    def as_they_lie(self, time: float) -> Throw:
        new = self._take_as_they_lie(
            [die for die in self.having(TrackState.NEW) if die.shows is Shows.DIE], time
        )
        thrown = tuple(die.report for die in new if die.face)
        stayed = tuple(die for die in self.in_tray if die not in thrown)
        doubts = tuple(thing.verdict for thing in new if isinstance(thing.verdict, Doubt))
        return self.close(Throw(time, thrown, stayed, left=self.left, doubts=doubts))

    def none_read(self, time: float, doubts: tuple[Doubt, ...]) -> Throw:
        return self.close(Throw(time, stayed=self.in_tray, left=self.left, doubts=doubts))

    def _take_as_they_lie(self, new: list[Track], time: float) -> list[Track]:
        for old in self.having(TrackState.HIDDEN):
            old.leave(time)
        for die in new:
            die.settle()
        self.drop(self.having(TrackState.NEW))
        return new

    def enter(self, new: list[Track], found: Match, known: ThrowContext, time: float) -> Throw | None:
        """Takes in the new dice as they were explained. It is a throw if any was thrown or knocked."""
        best = found.best
        tipped = known.cup and not known.moved and self._may_have_been_tipped(best.thrown, known)
        for old in self.having(TrackState.HIDDEN) if best.thrown else ():
            under_the_hand = old.shows in (Shows.HAND, Shows.SHADOW)
            if not (under_the_hand and old.lost > known.start - self._config.quickest_throw):
                old.leave(time)
        for die in new:
            die.settle()
            if die in best.thrown and len(die.reads) == 1 and isinstance(die.verdict, Die):
                die.verdict = replace(
                    die.verdict, doubt=die.doubt or Why.COVERED
                )  # before its second reading
            if die in best.thrown and die.arrival is Arrival.SET_DOWN and known.moved:
                die.arrival = Arrival.UNCLEAR
        knocks = tuple(knock for die, old in best.moved.items() if (knock := self._move(die, old, found)))
        if not best.thrown and not knocks:
            return None
        thrown = tuple(die.report for die in best.thrown if die.face)
        doubts = [die.verdict for die in best.thrown if isinstance(die.verdict, Doubt)]
        other_faces = any(close.faces[0] != best.faces[0] for close in found.close)
        other_count = any(len(close.thrown) != len(best.thrown) for close in found.close)
        if tipped or other_count or (other_faces and not any(knock.rivals for knock in knocks)):
            doubts.append(Doubt(Why.MOVED))
        moved = {die.id for die in (*thrown, *(knock.die for knock in knocks))}
        stayed = tuple(die for die in self.in_tray if die.id not in moved)
        return self.close(Throw(time, thrown, stayed, knocks, self.left, tuple(doubts)))

    def _may_have_been_tipped(self, thrown: tuple[Track, ...], known: ThrowContext) -> bool:
        """Whether a lone die that seems to come from a cup could be one that a finger has turned over."""
        just_lost = [old for old in self.missing if old.lost >= max(known.visits, default=-math.inf)]
        return len(thrown) == 1 and any(
            thrown[0].spot.distance(old.spot) < self._config.near for old in just_lost
        )

    def _move(self, die: Track, old: Track, found: Match) -> Knock | None:
        """The new die is the old one. Returns a knock if the table must hear of that."""
        rivals = [
            it.id for it in found.best.thrown if any(close.moved.get(it) is old for close in found.close)
        ]
        shifted = die.spot.distance(old.spot) > self._config.unmoved
        struck = bool(found.best.thrown) and shifted and not old.touched
        knocked = rivals or struck or (die.face != old.face and not die.doubt)
        if not knocked and die.face != old.face and shifted and not old.doubt:
            return None  # it cannot be read where it was put, so which die it is stays open
        if not die.face or (die.doubt and not knocked):
            die.verdict = old.verdict
        die.id, die.arrival, die.arrived, die.slid = old.id, old.arrival, old.arrived, shifted
        self.drop([old])
        return Knock(die.report, old.face, tuple(rivals)) if knocked and die.face and old.face else None

    def close(self, throw: Throw) -> Throw:
        """Ends the throw, and says how it stands to the one before."""
        config, gone = self._config, self.having(TrackState.GONE)
        since = max((die.arrived for die in throw.new), default=throw.time) - self._landed
        if throw.left:
            by_hand = any(old.touched for old in gone if old.gone > self.thrown_at)
            kind = Kind.REVISED if since < config.revised_within and not by_hand else Kind.FRESH
        elif self.thrown & {die.id for die in throw.dice}:
            kind = Kind.LATE if since < config.late_within else Kind.ADDED
        else:
            kind = Kind.FRESH
        # The dice that left last are those that were thrown. Any others may yet be put back.
        spare = len(gone) - len(throw.new)
        for batch in self._batches(gone):
            spare -= len(batch)
            only_hidden = [die for die in batch if die.shows is not Shows.TRAY and die.gone > self.thrown_at]
            self.drop([die for die in batch if spare < 0 and die not in only_hidden])
        self.thrown, self.thrown_at = {die.id for die in throw.new or throw.dice}, throw.time
        self._lost.clear()
        if throw.new:
            self._landed = max(die.arrived for die in throw.new)
            self._unrolled.append(not any(die.rolled for die in throw.new))
        return replace(throw, kind=kind)
