"""The last few throws, always at hand in memory in case one was misread."""

from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from companion.recording import RecordingError
from companion.recording.notes import End, Note, Remembered, Truth
from companion.recording.pictures import STILL_LENGTH, Packer
from companion.recording.shelf import Tape
from companion.table import Fence, Load, Rest, Table
from vision.album import KnownFace
from vision.reading import Image
from vision.tray import Area

STRETCHES = 4
"""Each but the last ends with a throw."""
MOST_STRETCH = 8_000_000  # bytes
STILL_FRAMES = 20
"""Of a run of frames in which nothing changes, only the first so many are worth keeping."""
MISREADS_LIMIT = 200_000_000  # bytes


@dataclass
class Stretch:
    """Frames from a moment at which a replay can start."""

    image: Image
    time: float
    table: Table
    area: Area | None
    known: tuple[KnownFace, ...]
    items: list[bytes | Note] = field(default_factory=list)
    size: int = 0


class RecentThrows:
    def __init__(self) -> None:
        self._stretches: deque[Stretch] = deque(maxlen=STRETCHES)
        self._still = 0

    def clear(self) -> None:
        self._stretches.clear()

    def add_frame(self, packed: bytes, start: Stretch) -> None:
        """`start` is the stretch that would begin at this frame, whose table has seen it."""
        table = start.table
        self._still = self._still + 1 if len(packed) == STILL_LENGTH else 0
        latest = self._stretches[-1] if self._stretches else None
        if latest and self._still <= STILL_FRAMES:
            latest.items.append(packed)
            latest.size += len(packed)
        if latest is None or latest.size > MOST_STRETCH or (table.tray.throw and not table.question):
            self._stretches.append(start)

    def add_note(self, note: Rest | Fence | Remembered) -> None:
        if self._stretches:
            latest = self._stretches[-1]
            latest.items.append(note)
            latest.size += 1000

    def save(self, folder: Path, table: Table) -> Path:
        """Write the throws, with the game as it now stands as their right reading."""
        stretches = list(self._stretches)
        while stretches and stretches[0].table.question:
            del stretches[0]
        start = stretches[0].table if stretches else None
        if start is None or start.entries != table.entries[: len(start.entries)]:
            raise RecordingError("That throw is no longer at hand. Only the last three are.")
        if not any(entry.move.kind == "roll" for entry in table.entries[len(start.entries) :]):
            raise RecordingError("No throw is at hand. Correct the roll, or tap it in, and then save it.")
        first = stretches[0]
        load = Load(start.game, start.entries, start.computers)
        opening = load, Fence(first.area), Remembered(first.known), Truth(table.entries)
        tape = Tape(folder, MISREADS_LIMIT)
        try:
            for note in opening:
                tape.write(note)
            tape.write(Packer().pack(first.image, first.time))
            for stretch in stretches:
                for item in stretch.items:
                    tape.write(item)
        finally:
            tape.close(End(tuple(entry.move for entry in table.entries)))
        return tape.path
