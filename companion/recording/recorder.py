"""Follows the game's steps, to record each game and to keep the last throws at hand for a misread."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from companion.play import commands as c
from companion.play.reducer import Step
from companion.play.state import TableState
from companion.recording import RecordingError, notes
from companion.recording.file import record
from companion.recording.folder import RecordingFile
from companion.recording.frames import MOST_PIXELS, Packer
from companion.recording.misreads import RecentThrows, Segment
from hardware.camera import Frame
from vision.album import Album
from vision.tray import Tray

REMEMBER_EVERY = 0.09
"""Seconds between the frames that are kept in case of a misread. All of them would cost a Pi too much."""


class Recorder:
    """With a `folder`, each game goes to a file in it, within `limit` bytes in all."""

    def __init__(
        self, album: Album, folder: Path | None, limit: int, on_trouble: Callable[[str | None], object]
    ) -> None:
        self.recent = RecentThrows()
        self._album, self._folder, self._limit, self._on_trouble = album, folder, limit, on_trouble
        self._state, self._packer, self._packed_at = TableState(), Packer(), float("-inf")
        self._file: RecordingFile | None = None
        self._reported = Tray()

    def follow(self, step: Step, frame: Frame | None) -> None:
        """`frame` is the one that the tracker has read, until the step of its report has come."""
        command, written = step.command, list[notes.Note | bytes]()
        try:
            if isinstance(command, c.LoadGame | c.SetCamera):
                written += self._begin(step.state)
            elif isinstance(command, c.TrayReport):
                written += self._frame(command, frame, step.state) if frame and not self._state.secret else ()
            elif isinstance(command, notes.PlayerCommand | c.TrayReading):
                written.append(command)
            elif note := _change_of_view(step):
                self.recent.add_note(note)
                written.append(note)
            if isinstance(command, c.CameraGap | c.TakePhoto):  # a throw that it did not see is no misread
                self.recent.clear()
            if frame and written and not isinstance(command, c.TrayReport):
                written.insert(len(written) if isinstance(command, c.LoadGame) else 0, notes.FrameStarted())
            for item in written:
                if self._file:
                    self._file.write(item)
        except RecordingError as error:
            self.close()
            self._on_trouble(f"{error} The game goes on.")
        self._state = step.state

    @property
    def writing(self) -> Path | None:
        return file.path if (file := self._file) else None

    def ending(self) -> bytes:
        """What makes a whole recording of as much as has been written."""
        return record(notes.End.of(self._state.playing))

    def close(self) -> None:
        if self._file:
            self._file.close(notes.End.of(self._state.playing))
        self._file = None

    def _begin(self, state: TableState) -> list[notes.Note]:
        self.close()
        self.recent.clear()
        if not (self._folder and state.record):
            return []
        self._file, self._packer, self._reported = RecordingFile(self._folder, self._limit), Packer(), Tray()
        self._on_trouble(None)
        camera = state.camera
        start = notes.Start(camera.source, state.record.id, camera.tray.time)
        return [
            start,
            notes.Load.of(state.record),
            c.SetArea(camera.area),
            notes.AlbumContents(self._album.known),
        ]

    def _frame(self, report: c.TrayReport, frame: Frame, state: TableState) -> list[notes.Note | bytes]:
        if frame.image.shape[0] * frame.image.shape[1] > MOST_PIXELS:
            if self._file:
                raise RecordingError("The camera's frames are too large to record.")
            return []
        if not (self._file or report.tray.throw or abs(frame.time - self._packed_at) >= REMEMBER_EVERY):
            return []
        packed, self._packed_at = self._packer.pack(frame.image, frame.time), frame.time
        self.recent.add_frame(packed, Segment(frame, state, self._album.known))
        same, self._reported = report.tray == replace(self._reported, time=frame.time), report.tray
        return [packed] if same else [report, packed]


def _change_of_view(step: Step) -> notes.Note | None:
    """Whatever else changes how the next frames are read."""
    if isinstance(step.command, c.SetArea | c.CameraGap) and not step.refusal:
        return step.command
    return notes.AlbumContents(()) if step.command == c.DeviceCommand("forget-dice") else None
