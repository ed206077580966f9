"""Frames and presses from files, through the same scorekeeper as a live table."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from companion.recording.notes import End, Look, Note, Remembered, Report, Start, Truth
from companion.recording.presses import Presses
from companion.rules import Move
from companion.scorekeeper import Scorekeeper
from companion.table import Entry, Event, Faces, Load, Play, Push, Rest, Step, Table
from hardware.camera import Frame
from hardware.camera.footage import USUAL_FPS
from vision.tray import Throw, Tray


def with_presses(items: Iterable[Frame | Note], presses: Presses) -> Iterator[Frame | Note]:
    """Each press follows its frame. Those past the end come as if the footage had run on."""
    waiting, index, time = deque(presses), 0, 0.0
    for item in items:
        yield item
        if isinstance(item, Frame):
            index, time = item.index, item.time
            while waiting and waiting[0][0] <= index:
                yield Push(waiting.popleft()[1], time)
    for frame, press in waiting:
        yield Push(press, time + (frame - index) / USUAL_FPS)


@dataclass
class Replay:
    keeper: Scorekeeper = field(default_factory=lambda: Scorekeeper(remember=False))
    rematches: bool = False
    """Whether a rematch starts here. In a recording it does not: the next game has a file of its own."""
    reread: bool = False
    """Whether the tracker reads the frames even where a recording holds what the live one reported."""
    after_frame: Callable[[Frame, Tray], object] | None = None
    """Is given each frame, with what the table was told of it: an empty tray while the dice are hidden."""
    events: list[tuple[int, Event]] = field(default_factory=list)
    """Each with the number of the latest frame."""
    expected: tuple[Move, ...] | None = None
    """What a recording says that its moves are."""
    _truth: tuple[Entry, ...] = ()
    _frame: int = 0
    _game_id: int = 0
    _from_a_table: bool = False
    """If so, a gap between frames is one that the table passed over, and no sign that nothing changed."""
    _report: Tray = field(default_factory=Tray)
    _look: Throw | None = None

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(entry.move for entry in self.keeper.table.entries)

    @property
    def _following(self) -> bool:
        return self._from_a_table and not self.reread

    def run(self, items: Iterable[Frame | Note]) -> None:
        for item in items:
            match item:
                case Frame():
                    self._see(item)
                case Start():
                    self._start(item)
                case Load():
                    self._note(self.keeper.load(item, self._game_id))
                case Remembered(known):
                    self.keeper.restore_album(known)
                case Report(tray):
                    self._report = tray
                case Look(throw):
                    self._look = throw
                case Truth(entries):
                    self._truth = entries
                case End(moves):
                    self.expected = moves
                case _:
                    self._note(self.keeper.do(item, (lambda: self._look) if self._following else None))
            while (given := self._players_part()) and self._note(self.keeper.do(given)):
                pass

    def _start(self, start: Start) -> None:
        self._game_id, self._from_a_table = start.game_id, True
        self.keeper.table = Table(start.source).see(Tray(start.time)).table

    def _see(self, frame: Frame) -> None:
        self._frame, keeper = frame.index, self.keeper
        if frame.after_gap:
            keeper.do(Rest())
        reported = replace(self._report, time=frame.time) if self._following else None
        self._note(keeper.see(frame.image, frame.time, reported, behind=self._from_a_table))
        if self.after_frame:
            self.after_frame(frame, keeper.tray)

    def _note(self, step: Step) -> bool:
        self.events += [(self._frame, event) for event in step.events]
        if step.rematch and self.rematches and step.table.game:
            self.keeper.do(Load(step.table.game.history()[0]))
        return step.change is not None

    def _players_part(self) -> Play | Faces | None:
        """In a misread's recording, the players make their choices as soon as all before them is right.

        They answer a question about the dice too: to ask is no misreading.
        """
        table = self.keeper.table
        made = len(table.entries)
        if made >= len(self._truth) or self.moves != tuple(entry.move for entry in self._truth[:made]):
            return None
        move, source, _ = self._truth[made]
        if source == "computer" or (move.kind != "roll" and source in ("tap", "button")):
            return Play(move, source)
        rolls = (entry.move.faces for entry in self._truth[made:] if entry.move.kind == "roll")
        faces = next(rolls, None)
        doubted = table.question and table.question.kind in ("face", "confirm")
        return Faces(faces) if faces and doubted else None
