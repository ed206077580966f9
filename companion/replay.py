"""Frames and presses from files, through the same reducer and tracker as a live table, on one thread."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.game_tracker import GameTracker
from companion.play import commands as c
from companion.play.events import Announcement, RematchWanted
from companion.play.game_record import Entry, GameRecord
from companion.play.reducer import Step, reduce
from companion.play.state import CameraInput, TableState
from companion.recording import RecordingError, notes
from companion.recording.presses import Presses
from companion.rules import Move, Refused
from hardware.camera import Frame
from hardware.camera.footage import USUAL_FPS
from vision.tray import Tray

Item = Frame | notes.Note | c.LoadGame


def with_presses(items: Iterable[Item], presses: Presses) -> Iterator[Item]:
    """Each press follows its frame. Those past the end come as if the footage had run on."""
    waiting, index, time = deque(presses), 0, 0.0
    for item in items:
        yield item
        if isinstance(item, Frame):
            index, time = item.index, item.time
            while waiting and waiting[0][0] <= index:
                yield c.PressButton(waiting.popleft()[1], time)
    for frame, press in waiting:
        yield c.PressButton(press, time + (frame - index) / USUAL_FPS)


class Replay:
    """With `reread`, the tracker reads the frames even where a recording holds what the live one reported.

    `after_frame` is given each frame and the tray. `rematches` is for footage: a recording has one game.
    """

    def __init__(
        self,
        rematches: bool = False,
        reread: bool = False,
        after_frame: Callable[[Frame, Tray], object] = lambda *_: None,
    ) -> None:
        self.state, self.tracker = TableState(), GameTracker()
        self.announcements: list[tuple[int, Announcement]] = []
        """Each with the number of the latest frame."""
        self.expected: tuple[Move, ...] | None = None
        """What a recording says that its moves are."""
        self._rematches, self._reread, self._after_frame = rematches, reread, after_frame
        self._start: notes.Start | None = None
        self._truth: tuple[Entry, ...] = ()
        self._frame, self._report = 0, Tray()
        self._unfollowed: deque[Step] = deque()
        self._tracker_busy = False

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(entry.move for entry in self.state.entries)

    @property
    def _reading(self) -> bool:
        return self._reread or self._start is None

    def run(self, items: Iterable[Item]) -> None:
        for item in items:
            try:
                self._take(item)
            except Refused as error:
                raise RecordingError(f"The recording is damaged. {error} Copy it again.") from None
            while (command := self._players_next_command()) and self.state.entries != self._apply(
                command
            ).state.entries:
                pass

    def _take(self, item: Item) -> None:
        match item:
            case Frame():
                self._show(item)
            case notes.Start(source, _, time):
                self._start, self.state = item, TableState(camera=CameraInput(source, tray=Tray(time)))
            case notes.Load():
                self._apply(c.LoadGame(item.record(self._start.game_id if self._start else 0), "restored"))
            case notes.Replace(rows):
                record, habits = self.state.playing.cut(0).adding(map(Entry.of, rows)), self.state.habits
                self.state = replace(self._apply(c.LoadGame(record, "restored")).state, habits=habits)
            case notes.AlbumContents(known):
                self.tracker.album.restore(known)
            case notes.FrameStarted():
                self._tracker_busy = True
            case notes.CorrectedMoves(rows):
                self._truth = tuple(map(Entry.of, rows))
            case notes.End(moves):
                self.expected = tuple(map(Move.parse, moves))
            case c.TrayReport(tray):
                self._report = tray
            case c.TrayReading() if self._reading:
                pass
            case _:
                self._apply(item)
        if self._start is None and self.state.record and self.state.record.corrections:
            # In version 1, which has no `Start`, an undo took back the move and not its correction.
            self.state = replace(self.state, record=replace(self.state.record, corrections=()))

    def _show(self, frame: Frame) -> None:
        self._frame, report = frame.index, c.TrayReport(replace(self._report, time=frame.time))
        if frame.after_gap:
            self._apply(c.CameraGap())
        if self.state.secret:
            report = c.TrayReport(Tray(frame.time))
        elif self._reading:  # A gap in a table's own recording is one that it passed over.
            report = self.tracker.read(frame.image, frame.time, behind=self._start is not None)
        self._tracker_busy = False
        self._apply(report)
        self._after_frame(frame, report.tray)

    def _apply(self, command: c.Command) -> Step:
        step = reduce(self.state, command)
        self.state = step.state
        self.announcements += [(self._frame, each) for each in step.announcements]
        self._unfollowed.append(step)
        self._tracker_busy &= not step.state.secret  # the frame that it was on is not recorded
        while self._unfollowed and not self._tracker_busy:
            if (reading := self.tracker.follow(self._unfollowed.popleft())) and self._reading:
                self._apply(reading)
        if self._rematches and any(isinstance(event, RematchWanted) for event in step.events):
            self._apply(c.LoadGame(replace(GameRecord.new(step.state.game.history()[0]), id=self._frame)))
        return step

    def _players_next_command(self) -> c.Command | None:
        """In a misread's recording, the players make their choices as soon as all before them is right.

        They answer a question about the dice too: to ask is no misreading.
        """
        made, question = len(self.state.entries), self.state.question
        if made >= len(self._truth) or self.moves != tuple(entry.move for entry in self._truth[:made]):
            return None
        due = self._truth[made]
        if due.source == "computer" or (due.move.kind != "roll" and due.source in ("tap", "button")):
            return c.MakeMove(str(due.move), due.source)
        faces = next((entry.move.faces for entry in self._truth[made:] if entry.move.kind == "roll"), None)
        doubted = question and question.kind in ("face", "confirm")
        return c.SetFaces(faces) if faces and doubted else None
