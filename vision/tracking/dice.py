"""The dice that are known: which are new, which lie in the tray, and which have left and in what order."""

import math
from dataclasses import replace

from vision.reading import Doubt, Why
from vision.tracking.config import Config
from vision.tracking.matching import Match
from vision.tracking.observation import Shows
from vision.tracking.tracks import Life, Track
from vision.tray import Departure, Kind, Knock, Throw, TrackedDie

MOST_GONE = 30  # dice that are remembered while nothing is thrown


class Dice:
    def __init__(self, config: Config) -> None:
        self._config = config
        self.tracks: list[Track] = []
        self.thrown: set[int] = set()
        """The ids of the last throw."""
        self._thrown_at = self._landed = -math.inf

    def having(self, *lives: Life) -> list[Track]:
        return [track for track in self.tracks if track.life in lives]

    def add(self, die: Track) -> None:
        """A new die that was lost in a shadow may be found again before it has been explained."""
        for before in self.having(Life.NEW):
            if before.shows is not Shows.DIE and before.spot.distance(die.spot) < self._config.same_place:
                die.arrival, die.arrived = before.arrival, before.arrived
                self.drop([before])
        self.tracks.append(die)

    def drop(self, tracks: list[Track]) -> None:
        self.tracks = [track for track in self.tracks if track not in tracks]

    def tidy(self) -> None:
        """Forgets doubtful things that are no longer seen, and the dice that left longest ago."""
        self.drop([track for track in self.having(Life.GONE) if not track.face])
        if new := self.having(Life.NEW):
            lying, near = self.having(Life.RESTING), self._config.same_place
            self.drop([die for die in new if any(die.spot.distance(old.spot) < near for old in lying)])
        self.drop(sorted(self.having(Life.GONE), key=lambda track: track.gone)[:-MOST_GONE])

    def is_part(self, die: Track) -> bool:
        """Whether it overlaps a likelier die, as a pip, a corner or the gap between two dice does."""
        vague = not die.face or die.doubt is Why.MAYBE
        return any(
            die.spot.distance(other.spot) < (0.9 if die.face else 1.1)
            and (vague or die.spot.size < 0.75 * other.spot.size)
            for other in self.having(Life.NEW, Life.RESTING)
            if other is not die and other.face and other.doubt is not Why.MAYBE
        )

    @property
    def missing(self) -> list[Track]:
        return [track for track in self.having(Life.HIDDEN, Life.GONE) if track.face]

    @property
    def in_tray(self) -> tuple[TrackedDie, ...]:
        return tuple(track.report for track in self.having(Life.RESTING, Life.HIDDEN) if track.face)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(each.verdict for each in self.having(Life.RESTING) if isinstance(each.verdict, Doubt))

    @property
    def left(self) -> tuple[Departure, ...]:
        """Since the last throw."""
        gone = [track for track in self.missing if track.life is Life.GONE and track.gone > self._thrown_at]
        return tuple(
            Departure(batch[-1].lost, tuple(track.report for track in batch)) for batch in self._batches(gone)
        )

    def _batches(self, gone: list[Track]) -> list[list[Track]]:
        """One for each visit of a hand, or pause within a visit, the earliest first."""
        batches: list[list[Track]] = []
        for track in sorted(gone, key=lambda track: (track.visit, track.lost)):
            last = batches[-1] if batches else []
            together = last and last[-1].visit == track.visit
            if together and track.lost - max(each.gone for each in last) <= self._config.visits_apart:
                last.append(track)
            else:
                batches.append([track])
        return batches

    def enter(self, new: list[Track], found: Match, time: float) -> Throw | None:
        """Takes in the new dice as they were explained. Unless some were thrown, that is no throw."""
        best, config = found.best, self._config
        knocks = []
        for die in new:
            die.settle()
        for die, old in best.moved.items():
            rivals = [
                other for close in found.close for other in best.thrown if close.moved.get(other) is old
            ]
            turned_over = die.face != old.face and not die.doubt
            shifted = die.spot.distance(old.spot) > config.unmoved
            knocked = (
                turned_over
                or rivals
                or (
                    best.thrown
                    and shifted
                    and die.arrived > old.seen >= min(each.arrived for each in best.thrown) - config.set_down
                    and not old.touched
                )
            )
            if die.face != old.face and not (knocked or old.doubt or not shifted):
                continue  # it cannot be read where it was put, so which die it is stays open
            if die.doubt and not knocked:
                die.verdict = old.verdict
            die.id, die.arrival, die.arrived, die.slid = old.id, old.arrival, old.arrived, old.slid or shifted
            self.drop([old])
            if knocked and die.face and old.face:
                knocks.append(Knock(die.report, old.face, tuple({other.id: 0 for other in rivals})))
        if not best.thrown and not knocks:
            return None

        thrown = tuple(die.report for die in best.thrown if die.face)
        doubts = [die.verdict for die in best.thrown if isinstance(die.verdict, Doubt)]
        if any(len(close.thrown) != len(best.thrown) for close in found.close):
            doubts.append(Doubt(Why.MOVED))
        moved = {die.id for die in (*thrown, *(knock.die for knock in knocks))}
        stayed = tuple(die for die in self.in_tray if die.id not in moved)
        return self.close(Throw(time, thrown, stayed, tuple(knocks), self.left, tuple(doubts)))

    def close(self, throw: Throw) -> Throw:
        """Ends the throw, and says how it stands to the one before."""
        landed = max((die.arrived for die in throw.new), default=throw.time)
        since, config = landed - self._landed, self._config
        if throw.left:
            rolled_on = not any(old.touched for old in self.having(Life.GONE) if old.gone > self._thrown_at)
            kind = Kind.REVISED if rolled_on and since < config.revised_within else Kind.FRESH
        elif self.thrown & {die.id for die in throw.dice}:
            kind = Kind.LATE if since < config.late_within else Kind.ADDED
        else:
            kind = Kind.FRESH
        # The dice that left last are those that were thrown. Any others may yet be put back.
        gone = self.having(Life.GONE)
        spare = len(gone) - len(throw.new)
        for batch in self._batches(gone):
            spare -= len(batch)
            self.drop(batch if spare < 0 else [])
        self.thrown = {die.id for die in throw.new or throw.dice}
        self._thrown_at, self._landed = throw.time, landed if throw.new else self._landed
        return replace(throw, kind=kind)
