"""Runs the reader where and when it is needed, and follows what it finds until that has come to rest."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from statistics import median

from vision.reader import Reader
from vision.reader.locator import Box
from vision.reading import Die, Doubt, Image, Why
from vision.tracker.activity import NEVER
from vision.tracker.ledger import Ledger
from vision.tracker.patch import FAINT, GRAINY, STEADY, Patch, Spot, as_large, distance
from vision.tracker.pieces import FEWEST_READS, Known, Sighting, is_sure, is_unclear, is_whole
from vision.tracker.scene import PAUSE, Scene
from vision.tracker.scenery import Scenery

REST = 0.16  # seconds for which a die lies still before it is at rest
LOOKS_APART = 0.1  # seconds at least between readings of one place
GLANCE = 0.5  # seconds after which the tray is read even though something still rushes about
BUSY = 1.5  # seconds between readings while only a hand is moving
SAME_PLACE = 0.5  # sides
MOST_PROBES = 12  # places that are looked at for dice which the search missed


@dataclass(frozen=True)
class Frame:
    image: Image
    time: float


class Spotter:
    def __init__(self, reader: Reader, scene: Scene, ledger: Ledger, first: Frame) -> None:
        self._reader, self._scene, self._activity, self._ledger = reader, scene, scene.activity, ledger
        self._frame = self._previous = first
        self._scenery = Scenery(first.image)
        self._sizes: deque[float] = deque(maxlen=7)
        self._looked = self._searched = self._probed = first.time
        self.sightings: list[Sighting] = []
        self.unrest = first.time
        """When something that had been sighted last moved."""
        self.swept = first.time
        """When the whole tray was last read."""
        self.due = False
        """Whether there is reason to read it again."""
        self._take_stock()

    def _take_stock(self) -> None:
        """Enters the first frame's dice. A doubtful one is scenery unless it is as large as a sure one."""
        image, time = self._frame.image, self._frame.time
        dice = [die for die in self._reader.read(image).dice if self._scene.contains(die)]
        self.learn(dice)
        for die in dice:
            plausible = any(not other.doubt and as_large(die, other) for other in dice)
            if plausible and die.doubt is not Why.MAYBE and not self._is_known(die):
                self._ledger.add(Patch.of(image, die), die, time, rolled=False)

    @property
    def size(self) -> float | None:
        """The side of the dice in use."""
        sizes = self._sizes or [each.patch.size for each in self.sightings if is_whole(each.verdict)]
        return median(sizes) if sizes else None

    def learn(self, dice: Iterable[Die]) -> None:
        """Takes the size of the dice in use from these."""
        if sizes := [die.size for die in dice if is_whole(die)]:
            if self._sizes and not 0.8 < median(sizes) / median(self._sizes) < 1.25:
                self._sizes.clear()
            self._sizes.extend(sizes)

    @property
    def searched(self) -> bool:
        """Whether dice of every size have been looked for since anything rolled."""
        return self._searched > self._activity.rolled_at or self._searched > self._frame.time - BUSY

    def remember(self) -> None:
        self._scenery.remember(self._frame.image, empty=not self._ledger.known)

    def follow(self, frame: Frame) -> None:
        self._previous, self._frame = self._frame, frame
        self._scenery.carry(self._scene.shake)
        self.sightings = [each for each in self.sightings if self._still_there(each)]

    def _still_there(self, sighting: Sighting) -> bool:
        scene, (image, time), patch = self._scene, (self._frame.image, self._frame.time), sighting.patch
        patch.carry(scene.shake)
        if patch.follow(image, GRAINY if time - scene.stopped(patch) > 2 * REST else STEADY):
            sighting.covered = False
            if time - sighting.cut_at >= REST and not scene.covers(patch):
                sighting.patch, sighting.cut_at = Patch.of(image, patch), time  # it may creep with the tray
            return True
        rested = self._previous.time - sighting.steady_since >= REST / 2 and sighting.sure
        if rested and scene.covers(patch) and self._activity.rushed_at < self._previous.time:
            sighting.covered = True
            return True
        if sighting.sure or not scene.touches(patch, 0.6):
            self.unrest = time
            scene.mark_unread(patch)
        return False

    def drop_the_known(self) -> None:
        """A known die that was sighted in a hand's shadow may since have been found again where it lay."""
        lying = [piece.patch for piece in self._ledger.lying]
        self.sightings = [
            each for each in self.sightings if all(distance(each.patch, die) >= SAME_PLACE for die in lying)
        ]

    def catch_up(self) -> bool:
        """Reads what has changed, if it has slowed. Says whether nothing that matters is still to be read."""
        activity = self._activity
        self.due |= self._scene.upset
        if self.due:
            if not self._scene.upset:
                self.look()
            return not self.due
        box = self._scene.unread()
        if box is None:
            return True
        if self._worth_a_look():
            self.look(box)
            return True
        only_a_hand = activity.hand and self._looked >= max(
            activity.rushed_at, activity.hand_receded, self.unrest
        )
        return bool(self.sightings) and (
            only_a_hand or self._looked > max(activity.rolled_at, activity.hand_at, self.unrest)
        )

    def _worth_a_look(self) -> bool:
        activity, roll, time = self._activity, self._activity.roll, self._frame.time
        waited = time - self._looked
        if roll and time - activity.rushed_at < PAUSE:
            return min(waited, time - roll.start) >= GLANCE and (roll.seconds > 0 or not activity.hand)
        landed = roll is not None and roll.end > self._looked and roll.seconds > 0
        urgent = (
            not activity.hand or self.unrest > self._looked or any(each.rolled for each in self.sightings)
        )
        if landed or (urgent and self.size):  # with no size to go by, a look costs ten times as much
            return waited >= LOOKS_APART
        if time - activity.hand_moved < 2 * PAUSE:
            return min(waited, time - activity.hand_came) >= BUSY
        return waited >= GLANCE

    def look(self, box: Box | None = None, any_size: bool = False) -> None:
        """Reads the box, or the whole tray."""
        size = None if any_size else self.size or self._scene.rough_size()
        reading = self._reader.read(self._frame.image, size, box, self._needs_no_look)
        self._looked = self._frame.time
        if box is None:
            self.swept, self.due = self._looked, False
        if size is None:
            self._searched, self._probed = self._looked, NEVER
        self._scene.mark_read()
        reads: list[Die | Doubt] = [*reading.dice, *(doubt for doubt in reading.doubts if doubt.size)]
        for read in reads:
            if self._scene.contains(read) and not self._is_sighted(read) and not self._is_known(read):
                self._sight(read)

    def probe(self) -> bool:
        """Looks straight at what rolled in and was not found. Says whether that sighted anything."""
        scene, size = self._scene, self.size or self._scene.rough_size()
        if self._probed >= max(self._activity.rolled_at, self.unrest) or not size:
            return False
        self._probed, sighted = self._frame.time, len(self.sightings)
        dice = [each.patch for each in self.sightings]
        dice += [piece.patch for piece in self._ledger.lying]
        for lump, solid in islice(scene.lumps(dice, size), MOST_PROBES):
            (read,) = self._reader.reread(self._frame.image, [lump])
            if read and scene.contains(read) and not self._is_sighted(read) and not self._is_known(read):
                self._sight(read)
            elif not read and solid and not self.is_bare(lump):
                self._sight(lump)
        return len(self.sightings) > sighted

    def is_bare(self, spot: Spot, least: float = GRAINY) -> bool:
        return self._scenery.is_bare(self._frame.image, spot, least)

    def _needs_no_look(self, spot: Spot) -> bool:
        pieces = (*self._ledger.known, *self._ledger.departed)
        return self.is_bare(spot, STEADY) and all(distance(spot, piece.patch) > 1 for piece in pieces)

    def _is_sighted(self, read: Die | Doubt) -> bool:
        if is_sure(read):
            # A pip or a corner of it may have been taken for a smaller die.
            self.sightings = [
                each
                for each in self.sightings
                if each.sure or distance(each.patch, read) > 1 or as_large(each.patch, read)
            ]
        for sighting in self.sightings:
            if distance(read, sighting.patch) < SAME_PLACE:
                if not sighting.covered and sighting.read_at < self._frame.time and not is_unclear(read):
                    sighting.note(read, self._frame.time)
                return True
        return False

    def _is_known(self, read: Die | Doubt) -> bool:
        for piece in self._ledger.known:
            if (moved := distance(read, piece.patch)) < SAME_PLACE:
                if piece.absence is None:
                    return True
                if isinstance(read, Doubt) or read.doubt:
                    return self._scene.touches(read)
                if read.face == piece.die.face and not self._scene.rolled(read):
                    if self._scene.touches(read):
                        return moved < 0.2
                    piece.found(Patch.of(self._frame.image, read), read)
                    return True
        for piece in self._ledger.departed:
            if distance(read, piece.patch) < 0.2 and piece.absence and not self._scene.rolled(read):
                piece.absence.sought = False
                return self.seek(piece)
        return False

    def _sight(self, read: Die | Doubt) -> None:
        image, time, scene = self._frame.image, self._frame.time, self._scene
        patch, rolled = Patch.of(image, read), scene.rolled(read)
        if not rolled and (isinstance(read, Doubt) or read.doubt is Why.MAYBE):
            return
        if self._is_scenery(read, patch):
            return
        since = self._previous.time if patch.is_in(self._previous.image) else time
        arrived = min(since, scene.stopped(read))
        self.sightings.append(Sighting(patch, since, arrived, rolled, time, time, [read]))

    def _is_scenery(self, read: Die | Doubt, patch: Patch) -> bool:
        """Whether it lay there before, as a knot or a screw does."""
        if any(distance(patch, piece.patch) < SAME_PLACE for piece in self._ledger.missing):
            return False
        if self.is_bare(read, STEADY):
            return True
        return not is_sure(read) and (self._scenery.lay_before(patch) or not self._scene.is_foreign(read))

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
            elif time - sighting.read_at >= LOOKS_APART:
                self._read_again(sighting, self._frame)
        overdue = time - sighting.steady_since > 3 * REST and len(sighting.reads) > FEWEST_READS
        return sighting.well_read or overdue

    def _read_again(self, sighting: Sighting, frame: Frame) -> None:
        place = Doubt(Why.MAYBE, sighting.patch.x, sighting.patch.y, sighting.patch.size)
        (read,) = self._reader.reread(frame.image, [place])
        sighting.note_closer(read or place, self._frame.time)

    def seek(self, piece: Known) -> bool:
        """Whether the die is where it lay. If it seems not to be, only the light on it may have changed."""
        if piece.absence and not piece.absence.sought:
            piece.absence.sought = True
            image = self._frame.image
            taken = any(distance(each.patch, piece.patch) < SAME_PLACE for each in self.sightings)
            if not taken and piece.patch.is_in(image, FAINT):
                (read,) = self._reader.reread(image, [piece.report])
                if read and read.face == piece.die.face:
                    self._ledger.bring_back(piece, Patch.of(image, read), read)
        return piece.absence is None
