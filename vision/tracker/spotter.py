"""Runs the reader where and when it is needed, and follows what it finds until that has come to rest."""

from collections import deque
from dataclasses import dataclass
from statistics import median

from vision.reader import Reader
from vision.reading import Die, Doubt, Image, Why
from vision.tracker.ledger import Ledger
from vision.tracker.patch import FAINT, GRAINY, STEADY, Patch, distance
from vision.tracker.pieces import Known, Sighting
from vision.tracker.scene import Box, Scene

REST = 0.16  # seconds for which a die lies still before it is at rest
SECOND_THOUGHTS = 0.1  # seconds between the further readings of a doubtful die
SAME_PLACE = 0.5  # sides


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float


class Spotter:
    def __init__(self, reader: Reader, scene: Scene, ledger: Ledger, first: Frame) -> None:
        self._reader, self._scene, self._ledger = reader, scene, ledger
        self._frame = self._previous = first
        self._before = self._empty = first.image
        self._sizes: deque[float] = deque(maxlen=7)
        self.sightings: list[Sighting] = []
        self._opened = self.unrest = first.time
        """When something that had been sighted last moved."""
        self.looked = self.swept = -float("inf")
        """When any of the tray was last read, and when all of it."""
        self.due = True
        """Whether there is reason to read the whole tray."""
        self.searched = False
        """Whether dice of every size have been looked for since dice last rolled."""

    @property
    def size(self) -> float | None:
        """The side of the dice in use."""
        sizes = self._sizes or [each.patch.size for each in self.sightings if each.sure]
        return median(sizes) if sizes else None

    def remember(self, empty: bool) -> None:
        """Notes that nothing is going on in this frame, so that all in it lay there before the next throw."""
        self._before = self._frame.image
        if empty:
            self._empty = self._frame.image

    def follow(self, frame: Frame, rolling_at: float) -> None:
        self._previous, self._frame = self._frame, frame
        self.sightings = [each for each in self.sightings if self._still_there(each, rolling_at)]

    def _still_there(self, sighting: Sighting, rolling_at: float) -> bool:
        scene, time = self._scene, self._frame.time
        sighting.patch.carry(scene.shake)
        calm = time - scene.stopped(sighting.patch) > 2 * REST
        if sighting.patch.follow(self._frame.image, GRAINY if calm else STEADY):
            sighting.covered = False
            return True
        rested = self._previous.time - sighting.steady_since >= REST / 2 and sighting.sure
        if rested and scene.covers(sighting.patch) and rolling_at < self._previous.time:
            sighting.covered = True
            return True
        if sighting.sure or not scene.touches(sighting.patch, 0.6):
            self.unrest = time
            scene.mark_unread(sighting.patch)
        return False

    def look(self, box: Box | None = None, any_size: bool = False) -> None:
        """Reads the box, or the whole tray."""
        size = None if any_size else self.size or self._scene.rough_size()
        reading = self._reader.read(self._frame.image, size, box)
        self.looked = self._frame.time
        if box is None:
            self.swept, self.due = self.looked, False
        self.searched |= size is None
        self._scene.mark_read()
        reads: list[Die | Doubt] = [*reading.dice, *(doubt for doubt in reading.doubts if doubt.size)]
        for read in reads:
            if self._scene.contains(read) and not self._is_sighted(read) and not self._is_known(read):
                self._sight(read)

    def _is_sighted(self, read: Die | Doubt) -> bool:
        if isinstance(read, Die) and not read.doubt:
            # A pip or a corner of it may have been taken for a smaller die.
            self.sightings = [each for each in self.sightings if each.sure or not _is_part(each.patch, read)]
        for sighting in self.sightings:
            if distance(read, sighting.patch) < SAME_PLACE:
                if not sighting.covered and sighting.read_at < self._frame.time:
                    self._note(sighting, read)
                return True
        return False

    def _is_known(self, read: Die | Doubt) -> bool:
        for piece in self._ledger.known:
            if distance(read, piece.patch) < SAME_PLACE:
                if piece.absence is None:
                    return True
                if isinstance(read, Doubt) or read.doubt:
                    return self._scene.touches(read)
                if read.face == piece.die.face and not self._scene.rolled(read):
                    if not self._scene.touches(read):
                        slid = distance(read, piece.patch) > 0.3
                        piece.found(Patch.of(self._frame.image, read), read, slid)
                        return True
                    return distance(read, piece.patch) < 0.2
        return False

    def _sight(self, read: Die | Doubt) -> None:
        image, time, scene = self._frame.image, self._frame.time, self._scene
        patch = Patch.of(image, read)
        sure = isinstance(read, Die) and not read.doubt
        old = patch.is_in(self._empty) or (not sure and patch.is_in(self._before))
        if owner := self._ledger.lay_at(patch):
            old = old or owner.patch.is_in(image)
        elif (old and not (sure and time == self._opened)) or not (sure or old or scene.is_foreign(read)):
            return  # a knot or a screw: dice that lay there were found in the first frame
        rolled = scene.rolled(read)
        if _hardly_a_die(read) and not rolled and scene.touches(read, 0.6):
            return
        since = self._previous.time if patch.is_in(self._previous.image) else time
        arrived = min(since, scene.stopped(read))
        self.sightings.append(Sighting(patch, since, arrived, rolled, old, time, [read]))

    def _note(self, sighting: Sighting, read: Die | Doubt) -> None:
        sighting.reads.append(read)
        sighting.read_at = self._frame.time

    def at_rest(self, sighting: Sighting) -> bool:
        """Whether it has lain still long enough, and been read in enough frames. Reads it when due."""
        time = self._frame.time
        if sighting.covered:
            return True
        if time - sighting.steady_since < REST:
            return False
        if not sighting.well_read:
            if len(sighting.reads) == 1:
                self._read_again(sighting, self._frame if sighting.read_at < time else self._previous)
            elif time - sighting.read_at >= SECOND_THOUGHTS:
                self._read_again(sighting, self._frame)
        return sighting.well_read or time - sighting.steady_since > 3 * REST

    def _read_again(self, sighting: Sighting, frame: Frame) -> None:
        where = sighting.patch.x, sighting.patch.y, sighting.patch.size
        (read,) = self._reader.reread(frame.image, [Die(1, *where, 0)])
        self._note(sighting, read or Doubt(Why.MAYBE, *where))

    def seek(self, piece: Known) -> bool:
        """Whether the die is where it lay. If it seems not to be, only the light on it may have changed."""
        if piece.absence and not piece.absence.sought:
            piece.absence.sought = True
            image = self._frame.image
            taken = any(distance(each.patch, piece.patch) < SAME_PLACE for each in self.sightings)
            if not taken and piece.patch.is_in(image, FAINT):
                (read,) = self._reader.reread(image, [piece.report])
                if read and read.face == piece.die.face:
                    piece.found(Patch.of(image, read), read, slid=False)
        return piece.absence is None

    def learn(self, dice: list[Die]) -> None:
        """Takes the size of the dice in use from these."""
        if sizes := [die.size for die in dice if die.doubt is None]:
            if self._sizes and not 0.8 < median(sizes) / median(self._sizes) < 1.25:
                self._sizes.clear()
            self._sizes.extend(sizes)


def _hardly_a_die(read: Die | Doubt) -> bool:
    return isinstance(read, Doubt) or read.doubt is Why.MAYBE


def _is_part(patch: Patch, die: Die) -> bool:
    return distance(patch, die) < 1 and not 0.75 < patch.size / die.size < 1.33
