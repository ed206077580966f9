"""The one path from frames to moves, which live play, the demo, `replay` and the tests all take."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from companion.recording import RecordingError
from companion.recording.notes import End, Note
from companion.recording.pictures import MOST_PIXELS, Packer, Unpacker
from companion.recording.recent import RecentThrows
from companion.recording.shelf import Tape
from companion.table import Change, Event, Fence, Input, Load, Push, Rest, Source, Step, Table
from vision.album import Album
from vision.reader import Reader
from vision.reading import Image
from vision.tracker import Tracker
from vision.tray import Area, Throw

PICTURES = 4
REMEMBER_EVERY = 0.09
"""Seconds between the frames that are kept in case of a misread. All of them would cost a Pi too much."""


class Scorekeeper:
    """A tracker, a table, and what is recorded of them. One thread uses it, for frames and taps alike.

    `store` gets each change to the log before the table moves on. If it raises, the table stays as it was.
    With `remember`, the last few throws are at hand for `save_misread`.
    """

    def __init__(
        self,
        store: Callable[[Change], object] = lambda _: None,
        source: Source = "camera",
        remember: bool = True,
    ) -> None:
        self.table = Table(source)
        self._store = store
        self._tracker: Tracker | None = None
        self._area: Area | None = None
        self._image: Image | None = None
        self._pictures: dict[int, Image] = {}
        self._recent = RecentThrows() if remember else None
        self._packer, self._unpacker = Packer(), Unpacker()
        self._packed_at = float("-inf")
        self._shelf: tuple[Path, int] | None = None
        self._tape: Tape | None = None

    def see(self, image: Image, time: float) -> Step:
        """Take a frame. While the dice are secret it is neither read nor kept."""
        if self.table.secret:
            return Step(self.table, changed=False)
        packed = self._pack(image, time)
        if packed and self._tape:
            # Packing loses a little. The tracker gets what a replay will get, and so decides alike.
            image, _ = self._unpacker.unpack(packed)
        if self._tracker is None:
            self._tracker = Tracker(self._reader)
            self._tracker.area = self._area
        self._image = image
        showing = self.table.game is not None and self.table.game.purpose == "showing"
        step = self._take(self.table.see(self._tracker.see(image, time, showing)), packed)
        if packed and self._recent:
            self._recent.add_frame(packed, image, time, self.table, self._area)
        return step

    def do(self, given: Input) -> Step:
        """Take a press, a tap, or news of the camera."""
        if isinstance(given, Load):
            return self._load(given)
        if isinstance(given, Fence):
            self._area = given.area
            if self._tracker:
                self._tracker.area = given.area
        elif isinstance(given, Rest) and self._tracker:
            self._tracker.reset()
        if isinstance(given, Rest | Fence) and self._recent:
            self._recent.add_note(given)
        return self._take(self.table.do(given, self._look), given)

    def picture(self, number: int) -> Image | None:
        """The frame on which a recent throw was read. Any thread may ask."""
        return self._pictures.get(number)

    def record(self, folder: Path | None, limit: int = 500_000_000) -> None:
        """Record each game from the next `Load` on, within `limit` bytes in all. None stops at once."""
        self._shelf = (folder, limit) if folder else None
        if folder is None:
            self.close()

    @property
    def recording(self) -> Path | None:
        return self._tape.path if self._tape else None

    def save_misread(self, folder: Path) -> Path:
        return (self._recent or RecentThrows()).save(folder, self.table)

    def close(self) -> None:
        """End the recording, if there is one."""
        if self._tape:
            self._tape.close(End(tuple(entry.move for entry in self.table.entries)))
            self._tape = None

    @cached_property
    def _reader(self) -> Reader:
        return Reader()

    def _look(self) -> Throw | None:
        return self._tracker.read_now() if self._tracker else None

    def _pack(self, image: Image, time: float) -> bytes | None:
        if image.shape[0] * image.shape[1] > MOST_PIXELS:
            self.close()
            return None
        if not self._tape and not (self._recent and abs(time - self._packed_at) >= REMEMBER_EVERY):
            return None
        self._packed_at = time
        return self._packer.pack(image, time)

    def _load(self, load: Load) -> Step:
        self.close()
        if self._recent:
            self._recent.clear()
        step = self._take(self.table.do(load), None)
        if not (self._shelf and load.game):
            return step
        # A replay starts with a tracker that has seen nothing, and so must the game that it repeats.
        self._tracker, self._packer, self._unpacker = None, Packer(), Unpacker()
        self.table = self.table.do(Rest()).table
        try:
            self._tape = Tape(*self._shelf)
            self._tape.write(load)
            self._tape.write(Fence(self._area))
        except RecordingError as error:
            return self._stop_recording(Step(self.table), error)
        return Step(self.table)

    def _take(self, step: Step, cause: Note | bytes | None) -> Step:
        if step.change:
            try:
                self._store(step.change)
            except Exception:
                self.close()  # A replay would make the move that this table could not.
                raise
        # A refused tap changed nothing, but a refused hold of Keep may have made the tracker look again.
        if cause and self._tape and (not step.refused or isinstance(cause, Push)):
            try:
                self._tape.write(cause)
            except RecordingError as error:
                step = self._stop_recording(step, error)
        before, self.table = self.table, step.table
        if self._tracker and step.change:
            _teach(self._tracker.album, before, step.change, self.table)
        if self.table.throws != before.throws and self._image is not None:
            self._keep_picture(self._image)
        if self.table.secret and not before.secret:
            self.table, self._image = self.table.do(Rest()).table, None
            if self._tracker:
                self._tracker.reset()
            step = replace(step, table=self.table)
        return step

    def _keep_picture(self, image: Image) -> None:
        table = self.table
        older = self._pictures.items()
        kept = {n: picture for n, picture in older if n > table.throws - PICTURES or n == table.cast.picture}
        self._pictures = {**kept, table.throws: image}

    def _stop_recording(self, step: Step, error: RecordingError) -> Step:
        self.close()
        notice = Event("notice", None, f"{error} The game goes on.")
        return replace(step, events=(*step.events, notice), changed=True)


def _teach(album: Album, before: Table, change: Change, table: Table) -> None:
    """The album learns the faces that were scored. A move that is taken back may have taught it wrongly."""
    if table.scored and table.scored is not before.scored:
        album.confirm({die.id: die.face for die in table.scored.cast.dice})
    elif change.keep < len(before.entries):
        album.forget()
