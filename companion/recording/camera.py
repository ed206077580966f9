"""A recording's frames as a camera."""

from collections.abc import Generator
from dataclasses import replace
from pathlib import Path

from companion.play.commands import CameraGap
from companion.recording import RecordingError
from companion.recording.file import read_recording
from hardware.camera import Camera, CameraError, Frame


class RecordingCamera(Camera):
    """Raises `CameraError` at once for a file that is no recording. Its presses and taps are left out."""

    live = False

    def __init__(self, path: Path | str) -> None:
        self.name = str(path)
        self._frames = self._play()
        with self:
            self.read()

    def open(self) -> None:
        self._frames = self._play()

    def read(self) -> Frame | None:
        try:
            return next(self._frames, None)
        except RecordingError as error:
            raise CameraError(str(error)) from None

    def close(self) -> None:
        self._frames.close()

    def _play(self) -> Generator[Frame, None, None]:
        gap = False
        for item in read_recording(Path(self.name)):
            if isinstance(item, Frame):
                yield replace(item, after_gap=gap)
                gap = False
            elif isinstance(item, CameraGap):
                gap = True
