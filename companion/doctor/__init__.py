"""The checks of `dice-companion doctor`. None of them changes a game."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "fault"


@dataclass(frozen=True)
class Finding:
    check: str
    level: Level
    text: str
    """What was found and, unless all is well, what to do about it."""
