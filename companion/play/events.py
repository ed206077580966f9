"""What a command brought about, for the store, the screens, the buzzer and the tracker to follow."""

from dataclasses import dataclass
from typing import Literal

from companion.play.commands import CameraGap, DeviceCommand, LoadGame, SetArea, SetCamera, ThrowDemoDice
from companion.play.game_record import GameRecord
from companion.play.messages import Message
from companion.rules import Game
from companion.rules.records import EventKind

AnnouncementKind = EventKind | Literal["start", "question", "notice", "refused", "undo", "corrected"]


@dataclass(frozen=True)
class Announcement:
    kind: AnnouncementKind
    seat: int | None
    message: Message
    points: int = 0
    hot: bool = False
    game: Game | None = None
    """The position after the move that this tells of, if that move has just been made."""


@dataclass(frozen=True)
class LogChanged:
    before: GameRecord
    after: GameRecord
    unchanged: int
    """How many of the first entries are as they were."""


class ReadingWanted:
    """The tracker is to read the tray as it lies, and reply with a `TrayReading`."""


class RematchWanted:
    pass


PassedOn = LoadGame | SetArea | SetCamera | CameraGap | ThrowDemoDice | DeviceCommand
"""Commands that are their own events, once they are accepted."""
Event = Announcement | LogChanged | ReadingWanted | RematchWanted | PassedOn
