"""Everything but frames that can reach the table."""

from dataclasses import dataclass

from companion.rules import Game, Move
from companion.table.log import Entry, Source
from hardware.press import Press
from vision.tray import Area


@dataclass(frozen=True)
class Load:
    """Start or resume a game. `game` is the position after `entries`, and `computers` are seats."""

    game: Game | None
    entries: tuple[Entry, ...] = ()
    computers: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Push:
    """A press of a button. Its `time`, in seconds, is compared with other presses' alone."""

    press: Press
    time: float


@dataclass(frozen=True)
class Play:
    move: Move
    source: Source = "tap"


@dataclass(frozen=True)
class Select:
    """Highlight a choice, as stepping to it with Keep does."""

    move: Move | None


@dataclass(frozen=True)
class Choose:
    """Give the question's answer at this place in its list."""

    index: int


@dataclass(frozen=True)
class Faces:
    """The true faces of the throw that is waiting, or else of the latest roll."""

    faces: tuple[int, ...]


@dataclass(frozen=True)
class Replace:
    """The whole log, after a correction of an earlier roll."""

    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Rest:
    """The camera has been blind, so that what it sees next is no throw."""


@dataclass(frozen=True)
class Fence:
    """Heed only the dice in this area of play."""

    area: Area | None


Input = Load | Push | Play | Select | Choose | Faces | Replace | Rest | Fence
