"""The one path from frames to moves, which live play, the demo, `replay` and the tests all take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from companion.recording import RecordingError
from companion.recording.notes import End, Look, Note, Remembered, Report, Start
from companion.recording.pictures import MOST_PIXELS, Packer
from companion.recording.recent import RecentThrows, Stretch
from companion.recording.shelf import Tape
from companion.table import Change, Entry, Event, Fence, Input, Load, Push, Rest, Source, Step, Table
from vision.album import Album, KnownFace
from vision.reading import Image
from vision.tracking import Tracker
from vision.tray import Area, Throw, Tray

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
        self.album = Album()
        self.tray = Tray()
        """What the table was told of the latest frame."""
        self._store = store
        self._game_id = 0
        self._tracker: Tracker | None = None
        self._area: Area | None = None
        self._image: Image | None = None
        self._pictures: dict[int, Image] = {}
        self._recent = RecentThrows() if remember else None
        self._packer = Packer()
        self._packed_at = float("-inf")
        self._shelf: tuple[Path, int] | None = None
        self._tape: Tape | None = None
        self._written = Tray()

    def see(self, image: Image, time: float, reported: Tray | None = None, behind: bool = False) -> Step:
        """Take a frame. While the dice are secret it is neither read nor kept.

        A replay gives what was `reported` of it, and the tracker is then not asked. A live table is
        `behind` if it has had to pass over frames since the last.
        """
        if self.table.secret:
            self.tray = Tray(time)
            return Step(self.table, changed=False)
        self.tray, self._image = reported or self._track(image, time, behind), image
        packed = self._pack(image, time)
        causes: list[Note | bytes] = [packed] if packed else []
        if self._tape and self.tray != replace(self._written, time=time):
            self._written = self.tray
            causes.insert(0, Report(self.tray))
        step = self._take(self.table.see(self.tray), causes)
        if packed and self._recent:
            self._recent.add_frame(packed, Stretch(image, time, self.table, self._area, self.album.known))
        return step

    def do(self, given: Input, look: Callable[[], Throw | None] | None = None) -> Step:
        """Take a press, a tap, or news of the camera. A replay gives a `look` in place of the tracker's."""
        if isinstance(given, Load):
            return self.load(given, self._game_id + 1)
        if isinstance(given, Fence):
            self._area = given.area
            if self._tracker:
                self._tracker.area = given.area
        elif isinstance(given, Rest) and self._tracker:
            self._tracker.reset()
        if isinstance(given, Rest | Fence) and self._recent:
            self._recent.add_note(given)
        causes: list[Note] = [given]

        def read_now() -> Throw | None:
            throw = self._tracker.read_now() if self._tracker else None
            causes.insert(0, Look(throw))
            return throw

        step = self.table.do(given, look or read_now)
        # A refused tap changed nothing, but a refused hold of Keep may have made the tracker look again.
        return self._take(step, causes if not step.refused or isinstance(given, Push) else ())

    def load(self, load: Load, game_id: int) -> Step:
        """Start or resume a game. By its id the album knows which pictures an undo takes back."""
        self.close()
        if self._recent:
            self._recent.clear()
        self._game_id = game_id
        self._take(self.table.do(load), ())
        # Recorded or not, a game is told of the tray by its first frame, as its replay will be.
        self.table = self.table.do(Rest()).table
        step = Step(self.table)
        if not (self._shelf and load.game):
            return step
        try:
            self._tape, self._packer, self._written = Tape(*self._shelf), Packer(), Tray()
        except RecordingError as error:
            return self._stop_recording(step, error)
        start = Start(self.table.source, game_id, self.table.tray.time)
        return self._take(step, (start, load, Fence(self._area), Remembered(self.album.known)))

    def restore_album(self, known: tuple[KnownFace, ...]) -> None:
        """From now on the album knows just these faces."""
        self.album.restore(known)
        if self._recent:
            self._recent.add_note(Remembered(known))
        self._take(Step(self.table), [Remembered(known)])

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

    def _track(self, image: Image, time: float, behind: bool) -> Tray:
        if self._tracker is None:  # a table with no camera never loads the reader
            self._tracker = Tracker(album=self.album)
            self._tracker.area = self._area
        showing = self.table.game is not None and self.table.game.purpose == "showing"
        return self._tracker.update(image, time, showing, behind)

    def _pack(self, image: Image, time: float) -> bytes | None:
        if image.shape[0] * image.shape[1] > MOST_PIXELS:
            self.close()
            return None
        if not self._tape and not (self._recent and abs(time - self._packed_at) >= REMEMBER_EVERY):
            return None
        self._packed_at = time
        return self._packer.pack(image, time)

    def _take(self, step: Step, causes: Sequence[Note | bytes]) -> Step:
        if step.change:
            try:
                self._store(step.change)
            except Exception:
                self.close()  # A replay would make the move that this table could not.
                raise
        if self._tape:
            try:
                for cause in causes:
                    self._tape.write(cause)
            except RecordingError as error:
                step = self._stop_recording(step, error)
        before, self.table = self.table, step.table
        if step.change:
            self._teach(before, step.change)
        if self.table.throws != before.throws and self._image is not None:
            self._keep_picture(self._image)
        if self.table.secret and not before.secret:
            self.table, self._image = self.table.do(Rest()).table, None
            if self._tracker:
                self._tracker.reset()
            step = replace(step, table=self.table)
        return step

    def _teach(self, before: Table, change: Change) -> None:
        """The album learns the faces that were scored, and forgets those of a roll that no longer stands."""
        if any(each.roll[0] == self._game_id for each in self.album.known):
            self.album.amend(self._game_id, _new_places(before.entries, change))
        scored = self.table.scored
        if scored and scored is not before.scored:
            faces = {die.id: die.face for die in scored.cast.dice}
            self.album.confirm((self._game_id, scored.after.length - 1), faces)

    def _keep_picture(self, image: Image) -> None:
        table = self.table
        older = self._pictures.items()
        kept = {n: picture for n, picture in older if n > table.throws - PICTURES or n == table.cast.picture}
        self._pictures = {**kept, table.throws: image}

    def _stop_recording(self, step: Step, error: RecordingError) -> Step:
        self.close()
        notice = Event("notice", None, f"{error} The game goes on.")
        return replace(step, events=(*step.events, notice), changed=True)


def _new_places(entries: tuple[Entry, ...], change: Change) -> dict[int, int | None]:
    """Where each move that the change cuts off stands afterwards, or None if it is gone."""
    places: dict[int, int | None] = dict.fromkeys(range(change.keep, len(entries)))
    matcher = SequenceMatcher(None, entries[change.keep :], change.add, autojunk=False)
    for old, new, length in matcher.get_matching_blocks():
        places |= {change.keep + old + at: change.keep + new + at for at in range(length)}
    return places
