"""What the tracker says of the tray. These are plain data, so code that uses them needs no OpenCV."""

from dataclasses import dataclass
from enum import StrEnum

from vision.reading import Die, Doubt, Reading, Reason

Area = tuple[tuple[float, float], ...]
"""The corners of the area of play, each as shares from 0 to 1 of the picture's width and height."""


class State(StrEnum):
    READY = "ready"
    """Nothing moves, and no thrown die waits to be picked up."""
    HAND = "hand"
    ROLLING = "rolling"
    READ = "read"
    """The last throw lies there, and was sure."""
    CHECK = "check"
    """The last throw lies there and is in doubt, or the picture is of no use."""


class Kind(StrEnum):
    """How a throw stands to the one before it."""

    FRESH = "fresh"
    """Dice were picked up since, or there was none before."""
    LATE = "late"
    """No die was picked up, and these landed just after the others."""
    ADDED = "added"
    """No die was picked up, and these landed well after the others."""
    REVISED = "revised"
    """Dice that seemed to have stopped rolled on. These take the place of those that `left`."""


class Missing(Reason):
    """Why a throw may have one more die than was seen."""

    ROLLED_OUT = "rolled_out", "a die rolled out of the picture"
    HIDDEN = "hidden", "a hand hid part of the tray"
    LOST = "lost", "the camera lost sight of a die"


class Trouble(Reason):
    """Why the picture is of no use, and the remedy."""

    DARK = (
        "dark",
        "It is too dark to see the dice. Uncover the lens or turn on a light. For now, tap the dice in.",
    )
    GLARE = (
        "glare",
        "The camera is dazzled. Turn the lamp away from the lens and the tray. For now, tap the dice in.",
    )
    BLOCKED = "blocked", "Something is in front of the camera. Uncover the lens. For now, tap the dice in."
    RESIZED = (
        "resized",
        "The camera's picture has changed size. The dice in the tray do not count, so throw them again.",
    )
    SHAKY = (
        "shaky",
        "The picture will not hold still. Stand the camera on something firm. For now, tap the dice in.",
    )
    SMALL = "small", "The dice are too small to read. Bring the camera closer. For now, tap the dice in."
    BLURRED = (
        "blurred",
        "The dice are too blurred to read. Wipe or refocus the lens. For now, tap the dice in.",
    )


@dataclass(frozen=True, kw_only=True)
class TrackedDie(Die):
    """A die at rest. It keeps its `id` while it lies in the tray, even if it is covered, slid or knocked."""

    id: int
    arrived: float = 0.0
    """When it first came to rest."""
    rolled: bool = True
    """Whether it was seen to roll in. If not, it came out from under a hand or a cup."""
    covered: bool = False


@dataclass(frozen=True)
class Departure:
    """Dice that left the tray together, as they last lay."""

    time: float
    dice: tuple[TrackedDie, ...]


@dataclass(frozen=True)
class Knock:
    """A die that no hand took, and that another die or a jolt moved. It may show the face that it did."""

    die: TrackedDie
    was: int
    rivals: tuple[int, ...] = ()
    """The ids of new dice with another face that could as well be the knocked one."""


@dataclass(frozen=True)
class Throw:
    """Dice have come to rest. Each die in the tray is in just one of `new`, `stayed` and `knocked`."""

    time: float
    new: tuple[TrackedDie, ...] = ()
    stayed: tuple[TrackedDie, ...] = ()
    knocked: tuple[Knock, ...] = ()
    left: tuple[Departure, ...] = ()
    """Those that have left since the throw before, the earliest first."""
    doubts: tuple[Doubt, ...] = ()
    """Things that came with this throw, and may be dice that were not read."""
    kind: Kind = Kind.FRESH
    missing: Missing | None = None
    side: float | None = None
    """Where the arm that threw came into the picture, in degrees clockwise from the top, if it was seen."""

    @property
    def dice(self) -> tuple[TrackedDie, ...]:
        return (*self.new, *self.stayed, *(knock.die for knock in self.knocked))

    @property
    def reading(self) -> Reading:
        return Reading(self.dice, self.doubts)

    @property
    def faces(self) -> list[int]:
        return self.reading.faces

    @property
    def sure(self) -> bool:
        """Whether the reading of all that moved can be trusted. A die that stayed was judged when it came."""
        moved = Reading((*self.new, *(knock.die for knock in self.knocked)), self.doubts)
        return moved.sure and not self.missing


@dataclass(frozen=True)
class Tray:
    """The tray after one frame."""

    time: float = 0.0
    state: State = State.READY
    dice: tuple[TrackedDie, ...] = ()
    """The dice as they last lay at rest. Those of a throw join them with its `throw`."""
    doubts: tuple[Doubt, ...] = ()
    left: tuple[Departure, ...] = ()
    """The dice that have left since the last throw, the earliest first."""
    throw: Throw | None = None
    """Set on the one frame at which a throw is decided."""
    trouble: Trouble | None = None
    all_seen: bool = False
    """Whether the whole tray has been in view since the last throw, and held no other die."""
    landing: tuple[Die, ...] = ()
    """Dice that have been found, and not yet been explained as thrown or moved."""
    decisions: tuple[str, ...] = ()
    """What was decided on this frame and why, for people to read."""

    @property
    def reading(self) -> Reading:
        return Reading(self.dice, self.doubts)
