"""One die, from when it is found until it is forgotten."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean

from vision.reading import Die, Doubt, Why
from vision.spot import Spot
from vision.tracking.observation import Appearance, Arrival, Detection, Read, Shows, Sighting
from vision.tray import TrackedDie


class TrackState(StrEnum):
    """NEW -> RESTING <-> HIDDEN -> GONE, and back to RESTING if it is seen again just as it lay."""

    NEW = "new"
    """Found, and not yet explained as thrown or moved."""
    RESTING = "resting"
    HIDDEN = "hidden"
    """Something else is in its place."""
    GONE = "gone"
    """Its place has been seen empty."""


@dataclass(eq=False)
class Track:
    key: int
    """Names its picture, which the observer follows."""
    id: int
    """Names the die, and passes to its next track if it is moved."""
    spot: Spot
    look: Appearance
    arrival: Arrival
    arrived: float
    steady: float
    reads: list[Read]
    read_at: float
    verdict: Read
    seen: float
    """The last frame that showed it."""
    life: TrackState = TrackState.NEW
    shows: Shows = Shows.DIE
    recognised: bool = False
    """Whether the verdict has been held against the album, after which it stands."""
    free: bool = False
    """Whether it has been seen with no hand holding it."""
    clear: bool = False
    """Whether it has been seen with no hand near it."""
    touched: bool = False
    """Whether a hand has been at it since it was last seen."""
    lost: float = 0.0
    """About when it was lost from sight."""
    gone: float = 0.0
    """When its place was first seen empty."""
    visit: float = 0.0
    """When the hand that last covered it reached in."""
    slid: bool = False
    """Whether it is an earlier die in a new place."""

    @classmethod
    def of(cls, found: Detection, time: float) -> "Track":
        read, key = found.read, found.key
        how = found.look, found.arrival, found.arrived, found.steady
        return cls(key, key, Spot.of(read), *how, [read], time, read, time, free=not found.held)

    def observe(self, sight: Sighting, time: float, visit: float) -> None:
        was, self.shows, self.spot = self.shows, sight.shows, sight.spot
        if sight.shows is Shows.DIE:
            self.seen, self.touched, self.free = time, False, self.free or not sight.held
            self.clear |= sight.clear
        elif was is Shows.DIE:
            self.lost = (self.seen + time) / 2
        if self.life is TrackState.GONE and sight.shows is not Shows.DIE:
            return
        self.touched |= sight.touched and sight.shows is not Shows.DIE
        if sight.shows is Shows.HAND or was is Shows.DIE:
            self.visit = visit
        if self.life is TrackState.NEW:
            return
        if sight.shows is Shows.TRAY:
            self.leave(time)
        else:
            self.life = TrackState.RESTING if sight.shows is Shows.DIE else TrackState.HIDDEN

    def leave(self, time: float) -> None:
        self.life, self.gone = TrackState.GONE, time

    def settle(self) -> None:
        self.life = TrackState.RESTING if self.shows is Shows.DIE else TrackState.HIDDEN

    def add_read(self, read: Read, time: float) -> None:
        """A close look that is sure of the same face clears up a first reading that was merely unclear."""
        first = self.reads[0]
        if isinstance(first, Die) and first.doubt in (Why.FACE, Why.MAYBE) and face_of(read) == first.face:
            self.reads[0] = first if doubt_of(read) else replace(first, doubt=None)
        self.reads.append(read)
        self.read_at, self.verdict = time, agreed(self.reads, self.spot)

    def well_read(self, most: int) -> bool:
        """Whether more readings could not change the verdict."""
        doubted = sum(doubt_of(read) is not None for read in self.reads)
        settled = not self.doubt or 2 * doubted >= most
        return self.recognised or len(self.reads) >= (2 if settled else most)

    @property
    def face(self) -> int | None:
        return face_of(self.verdict)

    @property
    def doubt(self) -> Why | None:
        return doubt_of(self.verdict)

    @property
    def confidence(self) -> float:
        return self.verdict.confidence if isinstance(self.verdict, Die) else 0.0

    @property
    def report(self) -> TrackedDie:
        """Only for a track that has a face."""
        return TrackedDie(
            **vars(replace(self.verdict, x=self.spot.x, y=self.spot.y)),
            id=self.id,
            arrived=self.arrived,
            rolled=self.arrival in (Arrival.ROLLED, Arrival.UNCLEAR),
            covered=self.life is TrackState.HIDDEN,
        )

    def __str__(self) -> str:
        return f"the {self.face or 'thing'} at {self.spot.x:.0f}, {self.spot.y:.0f}"


def face_of(read: Read) -> int | None:
    return read.face if isinstance(read, Die) else None


def doubt_of(read: Read) -> Why | None:
    return read.doubt if isinstance(read, Die) else read.why


def agreed(reads: list[Read], spot: Spot) -> Read:
    """What the readings agree on. It is sure if all give one face, and most of them without doubt."""
    dice, where = [read for read in reads if isinstance(read, Die)], (spot.x, spot.y, spot.size)
    if 2 * len(dice) < len(reads):
        return Doubt(next(read.why for read in reads if isinstance(read, Doubt)), *where)
    votes: Counter[int] = Counter()
    for die in dice:
        votes[die.face] += round(100 * die.confidence) + (0 if die.doubt else 100)
    faces = [face for face, _ in votes.most_common()]
    agreeing = [die for die in dice if die.face == faces[0]]
    doubts = [why for read in reads if (why := doubt_of(read))]
    doubt = Counter(doubts).most_common(1)[0][0] if 2 * len(doubts) >= len(reads) else None
    if len(faces) > 1:
        doubt = doubt or Why.FACE
    likely = tuple(dict.fromkeys((*faces, *agreeing[-1].likely)))
    return Die(faces[0], *where, fmean(die.confidence for die in agreeing), doubt, likely)
