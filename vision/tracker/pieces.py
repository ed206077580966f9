"""What the tracker holds about each die: one that it has just sighted, and one that it knows."""

from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import fmean

from vision.reading import Die, Doubt, Why
from vision.tracker.patch import Patch, distance
from vision.tray import TrackedDie

FEWEST_READS = 2
MOST_READS = 4


def is_sure(read: Die | Doubt) -> bool:
    return isinstance(read, Die) and not read.doubt


def is_unclear(read: Die | Doubt) -> bool:
    """Whether it is doubted only for being hard to make out, and not for how it lies."""
    return (read.doubt if isinstance(read, Die) else read.why) in (Why.FACE, Why.MAYBE)


def is_whole(read: Die | Doubt) -> bool:
    """Whether it is a die of the size that was read, even if its face is unclear."""
    return isinstance(read, Die) and read.doubt in (None, Why.FACE)


def may_be_a_pip(die: Die, usual_size: float) -> bool:
    """Where a die's body is hard to see, one of its pips passes for a smaller die that shows one."""
    return die.face == 1 and die.size < 0.75 * usual_size and die.confidence < 0.99


@dataclass(eq=False)
class Sighting:
    """Something that the reader found, and that has not yet been reported."""

    patch: Patch
    steady_since: float
    arrived: float
    rolled: bool
    cut_at: float
    read_at: float
    reads: list[Die | Doubt] = field(default_factory=list)
    covered: bool = False

    def note(self, read: Die | Doubt, time: float) -> None:
        self.reads, self.read_at = [*self.reads[1 - MOST_READS :], read], time

    def note_closer(self, read: Die | Doubt, time: float) -> None:
        """A close look that is sure of the same face clears up a first reading that was merely unclear."""
        first = self.reads[0]
        if isinstance(first, Die) and isinstance(read, Die) and is_sure(read) and is_unclear(first):
            self.reads[0] = replace(first, doubt=None) if first.face == read.face else first
        self.note(read, time)

    @property
    def verdict(self) -> Die | Doubt:
        """What its readings agree on. It is sure if all give one face, and most of them without doubt."""
        dice = [read for read in self.reads if isinstance(read, Die)]
        where = self.patch.x, self.patch.y, self.patch.size
        if 2 * len(dice) < len(self.reads):
            return Doubt(next(read.why for read in self.reads if isinstance(read, Doubt)), *where)
        votes: Counter[int] = Counter()
        for die in dice:
            votes[die.face] += round(100 * die.confidence) + (0 if die.doubt else 100)
        faces = [face for face, _ in votes.most_common()]
        agreeing = [die for die in dice if die.face == faces[0]]
        doubts = [why for read in self.reads if (why := read.doubt if isinstance(read, Die) else read.why)]
        doubt = Counter(doubts).most_common(1)[0][0] if 2 * len(doubts) >= len(self.reads) else None
        if len(faces) > 1:
            doubt = doubt or Why.FACE
        likely = tuple(dict.fromkeys((*faces, *agreeing[-1].likely)))
        return Die(faces[0], *where, fmean(die.confidence for die in agreeing), doubt, likely)

    @property
    def sure(self) -> bool:
        return is_sure(self.verdict)

    @property
    def well_read(self) -> bool:
        """Whether more readings could not change the verdict on it."""
        doubted = sum(not is_sure(read) for read in self.reads)
        return len(self.reads) >= (FEWEST_READS if self.sure or 2 * doubted >= MOST_READS else MOST_READS)


@dataclass(eq=False)
class Absence:
    """A known die is not to be seen where it lay."""

    since: float
    by_hand: bool
    bare_since: float | None = None
    """Since when its place has been in view without it."""
    sought: bool = False
    """Whether the reader has looked for it there since."""
    visit: float = 0.0
    """When the hand that laid its place bare came into view."""


@dataclass(eq=False)
class Known:
    """A die that has been reported."""

    die: TrackedDie
    patch: Patch
    absence: Absence | None = None

    @property
    def report(self) -> TrackedDie:
        return replace(self.die, x=self.patch.x, y=self.patch.y, covered=self.absence is not None)

    def found(self, patch: Patch, read: Die) -> None:
        """It lies here now. A face that was sure stays so, unless the die has turned over."""
        self.die = replace(self.die, size=patch.size, slid=self.die.slid or distance(patch, self.patch) > 0.3)
        self.patch, self.absence = patch, None
        if read.doubt is None or self.die.doubt:
            self.take(read)

    def take(self, read: Die) -> None:
        self.die = replace(
            self.die, face=read.face, confidence=read.confidence, doubt=read.doubt, likely=read.likely
        )
