"""Everything that can reach the game. Recordings hold the commands that have a tag: never change a tag."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.play.game_record import GameRecord, Seat, Source
from companion.play.messages import Message
from hardware.press import Press
from vision.tray import Throw, Tray

Share = Annotated[float, Meta(ge=0, le=1)]
Corners = Annotated[
    tuple[tuple[Share, Share], ...],
    Meta(min_length=3, max_length=32, description="3 to 32 corners, each [x, y] with both from 0 to 1"),
]
Edit = Literal["replace", "insert", "delete"]


class Command(Struct, frozen=True, tag_field="note"):
    pass


class PressButton(Command, frozen=True, tag="push"):
    press: Press
    time: float
    """When it was made, in seconds. It is compared with other presses' alone."""


class MakeMove(Command, frozen=True, tag="play"):
    move: str
    source: Source = "tap"


class SelectChoice(Command, frozen=True, tag="select"):
    move: str | None


class SuggestChoice(Command, frozen=True, tag="suggest"):
    """The coach's advice, which the buttons then offer first."""

    move: str


class GiveAnswer(Command, frozen=True, tag="choose"):
    index: int


class SetFaces(Command, frozen=True, tag="faces"):
    """The true faces of the throw that is waiting, or else of the latest roll."""

    faces: tuple[int, ...]


class Correct(Command, frozen=True, tag="correct"):
    action: Edit
    index: int
    move: str | None = None
    shift: bool | None = None
    """Whether later moves go to whoever is due, or stay with their players. None takes the likelier."""


class SetSeats(Command, frozen=True, tag="seats"):
    """The same players, with other names, colours or hints."""

    seats: tuple[Seat, ...]


class SetArea(Command, frozen=True, tag="fence"):
    area: Corners | None


class TrayReport(Command, frozen=True, tag="report"):
    """What the tracker made of one frame."""

    tray: Tray


class TrayReading(Command, frozen=True, tag="look"):
    """The tracker's reply to a hold of Keep: the dice as they lie, if it has a picture."""

    throw: Throw | None


class CameraGap(Command, frozen=True, tag="rest"):
    """The camera has been blind, so that what it sees next is no throw."""

    over: bool = False
    """Whether a live camera now sees again, and so may have missed a throw."""


class SetCamera(Command, frozen=True):
    """Another camera, or none, takes the place of this one."""

    source: Source


class TakePhoto(Command, frozen=True, tag="photo"):
    """The dice in a player's photo, as a throw."""

    throw: Throw
    size: tuple[int, int]


class LoadGame(Command, frozen=True):
    record: GameRecord | None
    how: Literal["started", "resumed", "restored"] = "started"
    """`restored` is the game that was on the table when it last stopped."""


class AnnounceRefusal(Command, frozen=True):
    """Says why another command could not be stored."""

    message: Message


class ThrowDemoDice(Command, frozen=True):
    pass


class DeviceCommand(Command, frozen=True):
    """It changes nothing of the game, and is passed on as an event."""

    action: Literal["refocus", "forget-dice", "dismiss-notice"]
