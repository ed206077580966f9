"""What the reader says of one picture."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from numpy.typing import NDArray

Image = NDArray[Any]
"""Height by width by blue, green and red, in bytes, unless a function says otherwise."""


class Reason(StrEnum):
    """Code and files go by the value. `text` words it for a player."""

    text: str

    def __new__(cls, value: str, text: str) -> Self:
        reason = str.__new__(cls, value)
        reason._value_, reason.text = value, text
        return reason


class Why(Reason):
    """Why a reading is not sure."""

    FACE = "face", "its dots are hard to see"
    COCKED = "cocked", "it is not lying flat"
    CUT = "cut", "it is partly out of the picture"
    COVERED = "covered", "it is partly covered"
    BLURRED = "blurred", "it is blurred"
    NO_PIPS = "no_pips", "it shows something other than dots"
    MAYBE = "maybe", "this might not be a die"
    DARK = "dark", "the picture is too dark"
    BRIGHT = "bright", "the picture is too bright"
    MOVED = "moved", "a die may have been moved, not thrown"


@dataclass(frozen=True)
class Die:
    """A die's top face: `x` and `y` are its centre and `size` its side, in pixels."""

    face: int
    x: float
    y: float
    size: float
    confidence: float
    doubt: Why | None = None
    likely: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    """All six faces, the likeliest first."""


@dataclass(frozen=True)
class Doubt:
    """A doubt that belongs to no die that was read. One about the whole picture has a `size` of 0."""

    why: Why
    x: float = 0.0
    y: float = 0.0
    size: float = 0.0


@dataclass(frozen=True)
class Reading:
    dice: tuple[Die, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def faces(self) -> list[int]:
        return sorted(die.face for die in self.dice)

    @property
    def sure(self) -> bool:
        """Whether the table may score this without asking."""
        return not self.doubts and not any(die.doubt for die in self.dice)
