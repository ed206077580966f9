"""A folder of numbered recordings, kept within a size by deleting the oldest."""

from contextlib import closing, suppress
from pathlib import Path

from companion.recording import SUFFIX, RecordingError
from companion.recording.file import FIRST_LINE, read_recording, record
from companion.recording.notes import End, Note, Start


def numbered(folder: Path) -> list[Path]:
    """Its recordings, the oldest first."""
    paths = (path for path in folder.glob(f"*{SUFFIX}") if path.stem.isascii() and path.stem.isdigit())
    return sorted(paths, key=lambda path: int(path.stem))


def delete_recordings(folder: Path, game_ids: set[int]) -> None:
    """Those of these games. One of version 1 does not say which game it is of."""
    for path in numbered(folder):
        with suppress(RecordingError, OSError):
            with closing(read_recording(path)) as items:
                start = next(items)
            if isinstance(start, Start) and start.game_id in game_ids:
                path.unlink()


class RecordingFile:
    """The next recording in `folder`, whose recordings together stay within `limit` bytes.

    Only files that have a number for a name count, so a recording that was renamed is kept for good.
    """

    def __init__(self, folder: Path, limit: int) -> None:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            older = numbered(folder)
            self._older = [(path, path.stat().st_size) for path in older]
            self.path = folder / f"{int(older[-1].stem) + 1 if older else 1:04}{SUFFIX}"
            self._file = self.path.open("xb")
        except OSError as error:
            raise RecordingError(f"Nothing can be recorded in {folder} ({error.strerror}).") from None
        self._room = limit - sum(size for _, size in self._older) - len(FIRST_LINE)
        self._file.write(FIRST_LINE)

    def write(self, item: Note | bytes) -> None:
        data = record(item)
        try:
            while len(data) > self._room and self._older:
                path, size = self._older.pop(0)
                with suppress(PermissionError):  # Windows keeps a file that is being read
                    path.unlink(missing_ok=True)
                    self._room += size
            if len(data) > self._room:
                raise RecordingError("The recording has stopped at its size limit.")
            self._room -= len(data)
            self._file.write(data)
            self._file.flush()
        except OSError as error:
            raise RecordingError(f"The recording has stopped ({error.strerror}).") from None

    def close(self, end: End) -> None:
        """On a full disk the end may be lost, and the recording then says that it was cut short."""
        with suppress(OSError), self._file:
            self._file.write(record(end))
