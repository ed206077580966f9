"""All that the table holds. It is immutable, so any thread may read one."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from companion.play.commands import PressButton
from companion.play.events import Announcement, AnnouncementKind, Event
from companion.play.game_record import Entry, GameRecord, Source
from companion.play.messages import Message, Say, TableRefusal
from companion.play.pending_roll import PendingRoll
from companion.play.questions import Question
from companion.play.sides import Sides
from companion.rules import Game, Move
from vision.tray import Area, Throw, Tray


@dataclass(frozen=True)
class Ready:
    """No throw is waiting to be scored."""


@dataclass(frozen=True)
class AwaitingDice:
    """A throw is short. The question is held back until `ask_at`, since more dice may come."""

    question: Question
    ask_at: float | None


@dataclass(frozen=True)
class Asking:
    question: Question
    highlighted: int = 0
    held: tuple[Throw, ...] = ()
    """Throws that were made meanwhile, and are scored after the answer."""


@dataclass(frozen=True)
class CameraInput:
    source: Source = "camera"  # or "demo", or "tap" if there is no camera
    area: Area | None = None
    tray: Tray = Tray()
    rolling_since: float = 0.0
    picture: int = 0  # of the latest throw
    reading_for: GameRecord | None = None  # the game as it stood at a hold of Keep that awaits its reply


@dataclass(frozen=True)
class Presses:
    early: tuple[tuple[PressButton, float], ...] = ()  # made while dice rolled, each with the frames' time
    banked_at: float | None = None


@dataclass(frozen=True)
class Habits:
    """What the table has learnt of the players in this game."""

    uses_cup: bool = False  # dice that did not roll have counted, so somebody throws with a cup
    sides: Sides = Sides()


class LastRoll(NamedTuple):
    """How the latest move, a roll, was scored. A late die may yet change it."""

    pending: PendingRoll
    selected: Move | None
    with_keep: bool


class SuspendedTurn(NamedTuple):
    """What was under way in a turn when the game was corrected."""

    game: Game
    pending: PendingRoll = PendingRoll()
    selected: Move | None = None
    phase: Ready | AwaitingDice | Asking = Ready()


@dataclass(frozen=True)
class TableState:
    record: GameRecord | None = None
    version: int = 0
    phase: Ready | AwaitingDice | Asking = Ready()
    pending: PendingRoll = PendingRoll()
    selected: Move | None = None
    suggested: str | None = None  # by a hint, until the game changes
    last_roll: LastRoll | None = None
    suspended: SuspendedTurn | None = None
    camera: CameraInput = CameraInput()
    presses: Presses = Presses()
    habits: Habits = Habits()
    notice: Message | None = None
    events: tuple[Event, ...] = ()  # so far, while a command is being applied

    @property
    def playing(self) -> GameRecord:
        if self.record is None:
            raise TableRefusal(Say.NO_GAME())
        return self.record

    @property
    def game(self) -> Game:
        return self.playing.game

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.record.entries if self.record else ()

    @property
    def question(self) -> Question | None:
        return None if isinstance(self.phase, Ready) else self.phase.question

    @property
    def asked(self) -> Question | None:
        return self.phase.question if isinstance(self.phase, Asking) else None

    @property
    def held(self) -> tuple[Throw, ...]:
        return self.phase.held if isinstance(self.phase, Asking) else ()

    @property
    def computers_turn(self) -> bool:
        return bool(self.record and not self.game.over and self.record.seats[self.game.seat].computer)

    @property
    def secret(self) -> bool:
        return bool(self.record and self.game.secret)

    @property
    def watching(self) -> bool:
        """Whether a throw would be a player's move."""
        return bool(self.record) and not (self.game.over or self.game.secret or self.computers_turn)

    def emit(self, *events: Event) -> Self:
        return replace(self, events=self.events + events)

    def say(self, kind: AnnouncementKind, message: Message) -> Self:
        said = self.emit(Announcement(kind, self.game.seat if self.record else None, message))
        return replace(said, notice=message) if kind in ("notice", "refused") else said
