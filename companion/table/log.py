"""What the table gives out: changes to the move log, and things to announce."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from companion.rules import Move

Source = Literal["camera", "tap", "button", "demo", "computer"]


class Entry(NamedTuple):
    move: Move
    source: Source
    corrected: bool = False


@dataclass(frozen=True)
class Change:
    """Cut the log down to its first `keep` entries, then append `add`."""

    keep: int
    add: tuple[Entry, ...] = ()

    @classmethod
    def between(cls, old: tuple[Entry, ...], new: tuple[Entry, ...], alike: int) -> Self | None:
        """The smallest change from one log to another, whose first `alike` entries are known to agree."""
        while alike < min(len(old), len(new)) and old[alike] == new[alike]:
            alike += 1
        return None if alike == len(old) == len(new) else cls(alike, new[alike:])


class Event(NamedTuple):
    """An event of the rules, or one of the table's own: question, notice, refused, undo or corrected."""

    kind: str
    seat: int | None
    text: str
    points: int = 0
    hot: bool = False
