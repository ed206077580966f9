"""The last few throws, always at hand in memory in case one was misread."""

import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, dropwhile
from pathlib import Path

from companion.play.commands import SetArea
from companion.play.game_record import Correction, Entry, GameRecord, common_length
from companion.play.state import TableState
from companion.recording import RecordingError
from companion.recording.folder import RecordingFile
from companion.recording.frames import STILL_LENGTH, Packer
from companion.recording.notes import AlbumContents, CorrectedMoves, End, Load, Note
from companion.rules import Move
from hardware.camera import Frame
from vision.album import KnownFace

SEGMENTS = 4
"""Each but the last ends with a throw."""
MOST_SEGMENT = 8_000_000  # bytes
STILL_FRAMES = 20
"""Of a run of frames in which nothing changes, only the first so many are worth keeping."""
MISREADS_LIMIT = 200_000_000  # bytes


def was_put_right(state: TableState) -> bool:
    """Whether the players have put the camera right, and it has read no throw since."""
    if state.camera.source == "tap" or not _is_settled(state):
        return False
    record, entries = state.playing, state.entries
    rolls = (at for at in reversed(range(len(entries))) if _is_a_throw(entries[at]))
    latest = next(rolls, -1)
    if latest >= 0 and _was_given(entries[latest]):
        return True
    return any(
        (correction.length or 0) > latest
        and _changed_dice(correction, record)
        and sum(map(_is_a_throw, correction.removed)) < SEGMENTS
        for correction in record.corrections[-SEGMENTS:]
    )


def _put_right_since(start: GameRecord, now: GameRecord) -> bool:
    length = len(start.entries)
    return any(map(_was_given, now.entries[length:])) or any(
        correction.unchanged >= length and _changed_dice(correction, now)
        for correction in now.corrections[common_length(start.corrections, now.corrections) :]
    )


def _is_settled(state: TableState) -> bool:
    return bool(state.record and not state.question and not state.record.unfinished)


def _is_a_throw(entry: Entry) -> bool:
    return entry.move.kind == "roll" and entry.source != "computer"


def _was_given(entry: Entry) -> bool:
    """Whether it is a throw whose faces came from a player."""
    return _is_a_throw(entry) and (entry.corrected or entry.source == "tap")


def _changed_dice(correction: Correction, record: GameRecord) -> bool:
    """A bank or a bid is no reading of the camera's."""

    def dice_of(entries: Iterable[Entry]) -> list[Move]:
        return [entry.move for entry in entries if entry.move.kind in ("roll", "keep")]

    return dice_of(correction.removed) != dice_of(record.entries[correction.unchanged : correction.length])


@dataclass
class Segment:
    """Frames from a moment at which a replay can start."""

    frame: Frame
    state: TableState
    known: tuple[KnownFace, ...]
    items: list[bytes | Note] = field(default_factory=list)
    size: int = 0

    def leads_to(self, now: TableState) -> bool:
        """Whether nothing was in doubt at its start, and all that came before it still stands."""
        start = self.state
        return _is_settled(start) and start.entries == now.entries[: len(start.entries)]


class RecentThrows:
    def __init__(self) -> None:
        self._segments: deque[Segment] = deque(maxlen=SEGMENTS)
        self._still, self._saving = 0, threading.Lock()

    def clear(self) -> None:
        self._segments.clear()

    def add_frame(self, packed: bytes, start: Segment) -> None:
        """`start` is the segment that would begin at this frame, with the state after it."""
        state = start.state
        self._still = self._still + 1 if len(packed) == STILL_LENGTH else 0
        latest = self._segments[-1] if self._segments else None
        if latest and self._still <= STILL_FRAMES:
            latest.items.append(packed)
            latest.size += len(packed)
        if latest is None or latest.size > MOST_SEGMENT or (state.camera.tray.throw and not state.question):
            self._segments.append(start)

    def add_note(self, note: Note) -> None:
        if self._segments:
            latest = self._segments[-1]
            latest.items.append(note)
            latest.size += 1000

    def save(self, folder: Path, now: TableState) -> Path:
        """Writes the throws, with the game as it now stands as their right reading. Any thread may."""
        segments = list(dropwhile(lambda segment: not segment.leads_to(now), self._segments.copy()))
        if (
            not segments
            or not _is_settled(now)
            or not _put_right_since(segments[0].state.playing, now.playing)
        ):
            raise RecordingError(_what_to_do_first(now))
        first, start = segments[0], segments[0].state
        load = Load.of(replace(start.playing, corrections=()))
        truth, picture = (
            CorrectedMoves(tuple(e.row for e in now.entries)),
            Packer().pack(first.frame.image, first.frame.time),
        )
        opening: list[Note | bytes] = [
            load,
            SetArea(start.camera.area),
            AlbumContents(first.known),
            truth,
            picture,
        ]
        with self._saving:
            file = RecordingFile(folder, MISREADS_LIMIT)
            try:
                try:
                    for item in chain(opening, *(segment.items for segment in segments)):
                        file.write(item)
                finally:
                    file.close(End.of(now.playing))  # Windows deletes no file that is open
            except RecordingError:
                file.path.unlink(missing_ok=True)
                raise RecordingError("That throw could not be saved. The disk may be full.") from None
        return file.path


def _what_to_do_first(state: TableState) -> str:
    if state.camera.source == "tap":
        return "There is no camera, so there is no picture of the throw to save."
    if state.record and not _is_settled(state):
        return "Finish putting this turn right first. Then save the misread throw."
    if was_put_right(state):
        return "The camera has no pictures of that throw. Next time, save it straight after putting it right."
    return "First put the throw right: correct the dice, or tap them in. Only the last three can be saved."
