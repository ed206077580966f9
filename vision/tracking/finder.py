"""Runs the reader where it is asked to, and passes over what is known or is scenery."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from statistics import median

import cv2

from vision.album import Album, Portrait
from vision.motion.blobs import loose_blobs, rough_size
from vision.motion.detector import MotionDetector
from vision.motion.view import View
from vision.reader import Reader
from vision.reader.locator import Candidate
from vision.reading import Die, Doubt, Image, Why
from vision.spot import Spot
from vision.tracking.arrival import arrival
from vision.tracking.config import Config
from vision.tracking.follower import Follower
from vision.tracking.observation import Arrival, Detection, Read, Search, Shows
from vision.tracking.patch import STEADY, Patch, appearance_of
from vision.tracking.tracks import doubt_of

GRAINY = 1.5  # the grain past which the reader does better on a blurred picture
PLAIN = 0.99  # the confidence at which something is a die wherever it is and whatever its size
LIKELY = 0.8  # the locator's belief at which a place is read even if it looks as it did before


@dataclass
class SeenFrame:
    image: Image
    view: View
    smoothed: Image | None = None


class Finder:
    def __init__(
        self, reader: Reader, follower: Follower, detector: MotionDetector, image: Image, config: Config
    ) -> None:
        self._reader, self._follower, self._detector, self._config = reader, follower, detector, config
        self.frame = self._before = self._calm = SeenFrame(image, detector.view)
        self._views = deque([detector.view])
        self._sizes: deque[float] = deque(maxlen=7)

    def set_frame(self, image: Image) -> None:
        """The detector has just seen this frame."""
        view = self._detector.view
        self._before, self.frame = self.frame, SeenFrame(image, view)
        self._views.append(view)
        while view.time - self._views[1].time > self._config.history:
            self._views.popleft()

    def remember(self) -> None:
        """Nothing is going on in this frame, so all in it lay there before the next throw."""
        self._calm = self.frame

    @property
    def size(self) -> float | None:
        """The side of the dice in use."""
        return median(self._sizes) if self._sizes else None

    def learn_size(self, reads: Iterable[Read]) -> None:
        sizes = [read.size for read in reads if doubt_of(read) in (None, Why.FACE)]
        if sizes and self._sizes and not 0.8 < median(sizes) / median(self._sizes) < 1.25:
            self._sizes.clear()
        self._sizes.extend(sizes)

    def search(self, request: Search) -> list[Detection]:
        size = None if request.any_size else self.size or rough_size(self._detector)

        def skip(place: Candidate) -> bool:
            spot = Spot(complex(place.x, place.y), place.size)
            return not self._is_new(spot) or (
                not request.first and place.heat < LIKELY and self._lay_before(spot)
            )

        reading = self._reader.read(self._smoothed(size), size, request.box, skip)
        self._detector.mark_read()
        reads: list[Read] = [*reading.dice, *(doubt for doubt in reading.doubts if doubt.size)]
        found = [*self._findings(reads, request.first)]
        if not self._sizes:
            self.learn_size(each.read for each in found)
        found += self._findings(self._seek())
        view = self.frame.view
        unexplained = request.box and not (found or view.regions.hand or view.rolling.any())
        if size and (request == Search() or unexplained):
            found += self._findings(self._probe(size))
        return found

    def reread(self, key: int) -> Read:
        return self._look_at(self._follower.dice[key].spot)

    def recognise(self, key: int, die: Die, album: Album) -> tuple[Die, Portrait]:
        usual, spot = self.size or die.size, self._follower.dice[key].spot
        die = replace(die, x=spot.x, y=spot.y)
        portrait = Portrait.of(self.frame.image, die, usual if 0.85 < usual / die.size < 1.18 else die.size)
        # Where a die's body is hard to see, one of its pips passes for a smaller die that shows one.
        if die.face == 1 and spot.is_smaller(Spot(0, usual)) and die.confidence < PLAIN:
            return replace(die, doubt=die.doubt or Why.MAYBE), portrait
        return album.recognise(die, portrait), portrait

    def _look_at(self, spot: Spot) -> Read:
        place = Doubt(Why.MAYBE, spot.x, spot.y, spot.size)
        return self._reader.reread(self._smoothed(spot.size), [place])[0] or place

    def _smoothed(self, size: float | None) -> Image:
        frame = self.frame
        if self._detector.grain < GRAINY:
            return frame.image
        if frame.smoothed is None:
            frame.smoothed = cv2.GaussianBlur(frame.image, (0, 0), min(1.5, (size or 35) / 40))
        return frame.smoothed

    def _seek(self) -> Iterator[Read]:
        """Looks straight at the place of each die that has changed and lies still, to see if it is empty."""
        view, lying = self.frame.view, self._follower.places(Shows.DIE)
        for die in list(self._follower.dice.values()):
            changed = die.shows is Shows.OTHER and not die.emptied
            if changed and not view.share(view.moving, die.spot, 1) and not self._detector.holds(die.spot):
                taken = any(die.spot.distance(other) < self._config.overlap for other in lying)
                read = None if taken else self._look_at(die.spot)
                if isinstance(read, Die):
                    yield read
                else:
                    die.shows, die.emptied = Shows.TRAY, True

    def _probe(self, size: float) -> Iterator[Read]:
        """Looks straight at whatever of a die's size lies loose and was not found."""
        for spot, solid in loose_blobs(self._detector, self._follower.places(Shows.DIE), size):
            read = self._look_at(spot)
            if solid or isinstance(read, Die):
                yield read

    def _findings(self, reads: Iterable[Read], first: bool = False) -> Iterator[Detection]:
        image, view, before = self.frame.image, self.frame.view, self._before
        for read in reads:
            spot = Spot.of(read)
            if not self._is_new(spot):
                continue
            how, arrived = arrival(spot, self._views, self._config)
            how = Arrival.UNSEEN if not _is_plain(read) and self._lay_before(spot) else how
            if not first and self._is_scenery(read, how):
                continue
            patch = Patch.of(image, spot)
            was_there = patch.find(
                before.image, before.view.from_view(view, spot), STEADY, view.picture.grain
            )
            if not doubt_of(read) and view.share(view.regions.foreign, spot) < 0.2:
                self._detector.background.erase(view.discs([spot], 0.8))
            steady, key = (
                (before.view if was_there else view).time,
                self._follower.add(patch, spot, view.time),
            )
            yield Detection(
                key, read, how, arrived, steady, appearance_of(image, spot), self._detector.holds(spot)
            )

    def _is_new(self, spot: Spot) -> bool:
        """Whether it is in the area of play, and no known die in plain view or glimpsed between fingers."""
        view = self.frame.view
        for die in self._follower.dice.values():
            if (
                not die.emptied
                and spot.is_smaller(die.spot)
                and abs(spot.place - die.spot.place) < die.spot.size / 2
            ):
                return False
            if not die.emptied and spot.distance(die.spot) < self._config.same_place:
                if die.shows is Shows.DIE and not die.spot.is_smaller(spot):
                    return False
                if view.share(view.regions.flesh, spot, 1) > 0.12 or self._detector.holds(spot):
                    return False
        return view.share(self._detector.inside, spot, 0) > 0

    def _is_scenery(self, read: Read, how: Arrival) -> bool:
        """Whether it is a knot, a screw or a pattern: no plain die, and nothing that has come lately."""
        view, spot = self.frame.view, Spot.of(read)
        if self._near_a_missing_die(spot, self._config.same_place):
            return False
        if how is Arrival.UNSEEN:
            return not _is_plain(read)
        least = 0.2 if doubt_of(read) is Why.FACE else 0.6
        changed = (
            view.share(view.regions.solid, spot, 0.3) > 0.15 or view.share(view.regions.foreign, spot) > least
        )
        return doubt_of(read) is not None and not changed and not any(each.upset for each in self._views)

    def _lay_before(self, spot: Spot) -> bool:
        """Whether it is in the last calm frame, and is no die that was followed then."""
        if self._near_a_missing_die(spot, 1):
            return False
        view, calm = self.frame.view, self._calm
        patch = Patch.of(self.frame.image, spot)
        return patch.find(calm.image, calm.view.from_view(view, spot), STEADY, view.picture.grain) is not None

    def _near_a_missing_die(self, spot: Spot, reach: float) -> bool:
        dice = self._follower.dice.values()
        return any(die.shows is not Shows.DIE and spot.distance(die.spot) < reach for die in dice)


def _is_plain(read: Read) -> bool:
    return isinstance(read, Die) and not read.doubt and read.confidence > PLAIN
