"""Turns frames into observations, and answers requests for readings. It decides nothing about throws."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice
from statistics import median

import cv2
import numpy as np

from vision.album import Album, Portrait
from vision.motion.masks import Mask, Parts, grown, shrunk, thickest
from vision.motion.scene import Scene
from vision.motion.thumbnail import Thumbnail
from vision.motion.view import View
from vision.reader import Reader
from vision.reader.locator import Spot as Candidate
from vision.reading import Die, Doubt, Image, Why
from vision.spot import Spot
from vision.tracking.arrival import arrival
from vision.tracking.config import Config
from vision.tracking.observation import Arrival, Blob, Box, Finding, Observation, Read, Search, Shows, Sight
from vision.tracking.patch import SAME, STEADY, Patch, look_of
from vision.tracking.tracks import Life, Track, doubt_of
from vision.tray import Area

HISTORY = 3.0  # seconds of views that are kept, to tell how a die came
SHADE = 0.4  # what a change that may be a shadow counts for, against a solid one
THIN, THICK = 0.25, 0.55  # the shares of a die's place that may be a die, and that must be something
MOST_LUMPS = 12
GRAINY = 1.5


@dataclass
class Frame:
    image: Image
    view: View
    smooth: Image | None = None


@dataclass
class Followed:
    patch: Patch
    spot: Spot
    cut_at: float
    shows: Shows = Shows.DIE
    left: bool = False
    """Whether its place has been seen empty, in plain view. Whatever lies there later is found afresh."""


class Observer:
    def __init__(self, reader: Reader, config: Config) -> None:
        self._reader, self._config = reader, config
        self._followed: dict[int, Followed] = {}
        self._keys = count(1)
        self._sizes: deque[float] = deque(maxlen=7)

    def start(self, image: Image, picture: Thumbnail, time: float, area: Area | None) -> None:
        self.scene = scene = Scene(picture, image.shape[1], area, time)
        self._frame = self._before = self._calm = Frame(image, scene.view)
        self._views = deque([scene.view])
        self._unread, self._hidden = np.zeros_like(scene.inside), np.zeros_like(scene.inside)
        self._edge = cv2.distanceTransform((scene.inside & ~scene.rim).view(np.uint8), cv2.DIST_L2, 3)
        self._starting = True

    @property
    def image(self) -> Image:
        return self._frame.image

    @property
    def size(self) -> float | None:
        return median(self._sizes) if self._sizes else None

    def learn_size(self, sizes: list[float]) -> None:
        if sizes and self._sizes and not 0.8 < median(sizes) / median(self._sizes) < 1.25:
            self._sizes.clear()
        self._sizes.extend(sizes)

    def see(self, image: Image, picture: Thumbnail, time: float, tracks: Sequence[Track]) -> Observation:
        scene, last = self.scene, self._frame.view
        dropped = [each for key, each in self._followed.items() if all(it.key != key for it in tracks)]
        self._followed = {track.key: self._followed[track.key] for track in tracks}
        view = scene.see(picture, time, self.size, self._lying())
        self._before, self._frame = self._frame, Frame(image, view)
        self._views.append(view)
        while time - self._views[0].time > HISTORY and len(self._views) > 2:
            self._views.popleft()

        sights = {track.key: self._follow(track, last) for track in tracks}
        if view.moving.any():
            self._unread |= grown(view.moving, 2)
        turned = [each.spot for each in dropped if each.shows is not Shows.DIE]
        self._unread |= view.discs(turned, 1) if turned else False
        moving = bool(view.rolling.any())
        clear = (
            view.rolling & ~grown(view.layout.reaching, 1.5 * scene.side)
            if moving and view.layout.hand
            else view.rolling
        )
        rolling = moving and scene.some(clear)
        self._hidden = view.layout.flesh if moving else self._hidden & view.layout.flesh
        hand = view.layout.hand and self._hand_at_work()
        return Observation(
            time,
            sights,
            hand=hand,
            side=view.bearing(self._edge)
            if hand and scene.some(view.moving & view.layout.reaching, 1)
            else None,
            hidden=self._hidden_places() if view.layout.hand else (),
            moving=moving,
            rolling=rolling,
            fast=view.fast,
            blobs=self._blobs(clear) if rolling else (),
            unread=self._unread_box(),
            swaying=scene.swaying,
            upset=view.upset,
        )

    def end_frame(self, calm: bool) -> None:
        """`calm` says that no throw is under way."""
        view, scene = self._frame.view, self.scene
        there = [each.spot for each in self._followed.values() if each.shows is not Shows.TRAY]
        unread = self._worth_reading()
        if calm and not view.layout.hand and not unread.any():
            self._calm = self._frame
        scene.refresh(there, unread if calm else None)
        self._starting = False

    def _hand_at_work(self) -> bool:
        """A hand that rests at the edge does not count, nor does a shadow that lies still."""
        view, scene = self._frame.view, self.scene
        idle = view.time - scene.moved_at
        paused = scene.some(view.flecks & (idle < self._config.visits_apart), 1.5)
        return paused or scene.some(view.layout.reaching & (idle < self._config.lull), 4)

    def _lying(self) -> list[Spot]:
        return [each.spot for each in self._followed.values() if each.shows is Shows.DIE]

    def _follow(self, track: Track, last: View) -> Sight:
        view, image, die = self._frame.view, self._frame.image, self._followed[track.key]
        moved = view.camera != last.camera
        if moved:
            die.spot = Spot(last.camera.to(view.camera)(die.spot.place), die.spot.size)
        was = die.shows
        if die.left:
            return Sight(Shows.TRAY, die.spot)
        stirred = moved or self._starting or view.share(view.moving, die.spot, 0.8) > 0
        if stirred or track.life is Life.NEW or die.shows is Shows.OTHER:
            patch, least = (die.patch, STEADY) if die.shows is Shows.DIE else (die.patch.face, SAME)
            found = patch.find(image, die.spot, least, view.picture.grain)
            if found and view.share(self.scene.inside, found, 0):
                die.spot, die.shows = found, Shows.DIE
            else:
                die.shows = Shows.OTHER
        touched = view.touches(die.spot)
        if die.shows is not Shows.DIE:
            die.shows = self._in_place_of(die.spot)
            if (
                was is Shows.DIE
                and view.layout.hand
                and view.share(view.layout.reaching, die.spot, 1.5) > 0.1
            ):
                die.shows = Shows.HAND  # until now its place was left out of any hand
            die.left = die.shows is Shows.TRAY and not view.share(view.layout.reaching, die.spot)
            if die.shows is Shows.OTHER and was is not Shows.OTHER:
                self._unread |= view.discs([die.spot], 1)
            touched |= die.shows in (Shows.HAND, Shows.SHADOW) or last.touches(die.spot)
        else:
            stale = stirred and view.time - die.cut_at > self._config.rest
            if stale and not view.share(view.layout.reaching, die.spot, 1.4):  # it may creep with the tray
                die.patch, die.cut_at = Patch.of(image, die.spot), view.time
        return Sight(die.shows, die.spot, touched, touched and not track.free and self._held(die.spot))

    def _held(self, spot: Spot) -> bool:
        view = self._frame.view
        if not view.touches(spot):
            return False
        around = view.around(spot, 2)
        lately = self.scene.moved_at[around] > view.time - self._config.rest
        return (
            bool((lately & view.layout.reaching[around]).mean() > 0.05)
            or view.share(view.layout.flesh, spot, 1.5) > 0.55
        )

    def _in_place_of(self, spot: Spot) -> Shows:
        view = self._frame.view
        layout = view.layout
        if layout.hand and view.share(layout.flesh, spot, 0.7) > 0.15:
            return Shows.HAND
        if layout.hand and view.share(layout.reaching, spot, 0.7) > 0.3:
            return Shows.HAND if view.share(layout.solid, spot, 0.8) > 0.03 else Shows.SHADOW
        bare = (
            view.share(layout.solid, spot) < 0.15 and view.share(layout.foreign & view.outlined, spot) < 0.3
        )
        return Shows.TRAY if bare else Shows.OTHER

    def _hidden_places(self) -> tuple[Spot, ...]:
        scene, scale = self.scene, self._frame.view.scale
        room = shrunk(self._hidden, scene.side / 2) & (self._edge > scene.side)
        step = round(scene.side)
        rows, columns = np.nonzero(room[::step, ::step])
        places = zip(columns.tolist(), rows.tolist(), strict=True)
        return tuple(Spot(complex(x, y) * step, scene.side).scaled(1 / scale) for x, y in places)

    def _blobs(self, rolling: Mask) -> tuple[Blob, ...]:
        view, side = self._frame.view, self.scene.side
        parts = Parts(view.layout.solid & view.layout.loose & ~self.scene.dice)
        like_dice = (
            (parts.overlaps(rolling) > 2) & (parts.areas > 0.4 * side**2) & (parts.areas < 5 * side**2)
        )
        return tuple(
            Blob(Spot(complex(x, y), side).scaled(1 / view.scale), float(self._edge[int(y), int(x)]) / side)
            for x, y in parts.middles[like_dice].tolist()
        )

    def _worth_reading(self) -> Mask:
        view, scene = self._frame.view, self.scene
        unread = self._unread & view.layout.foreign
        if unread.any():
            unread &= view.outlined & ~view.discs(self._lying(), 0.95) & ~scene.fidgets.places
        return unread

    def _unread_box(self) -> Box | None:
        view, scene = self._frame.view, self.scene
        unread = self._worth_reading()
        if view.layout.hand and unread.any():
            still = scene.moved_at < view.time - self._config.rest
            unread &= view.layout.loose | still
        if not scene.some(unread, 0.15):
            return None
        x, y, width, height = cv2.boundingRect(unread.view(np.uint8))
        return (
            (x - 2) / view.scale,
            (y - 2) / view.scale,
            (x + width + 2) / view.scale,
            (y + height + 2) / view.scale,
        )

    def search(self, request: Search) -> list[Finding]:
        view = self._frame.view
        size = None if request.any_size else self.size or self._rough_size()
        reading = self._reader.read(self._smoothed(size), size, request.box, self._needs_no_look)
        self._unread &= (
            ~view.layout.loose & (self.scene.moved_at >= view.time - self._config.rest) | view.moving
        )
        reads: list[Read] = [*reading.dice, *(doubt for doubt in reading.doubts if doubt.size)]
        found = [finding for read in reads if (finding := self._finding(read))]
        if not self._sizes or request.any_size:
            self.learn_size([each.read.size for each in found if doubt_of(each.read) in (None, Why.FACE)])
        found += self._seek()
        if request == Search() and (size := self.size or size):
            found += self._probe(size)
        return found

    def _smoothed(self, size: float | None) -> Image:
        """The frame, blurred a little if it is grainy."""
        frame = self._frame
        if self.scene.grain < GRAINY:
            return frame.image
        if frame.smooth is None:
            frame.smooth = cv2.GaussianBlur(frame.image, (0, 0), min(1.5, (size or 35) / 40))
        return frame.smooth

    def _needs_no_look(self, place: Candidate) -> bool:
        spot = Spot(complex(place.x, place.y), place.size)
        if not self._is_new(spot):
            return True
        return not self._starting and place.heat < 0.8 and self._lay_before(spot)

    def _is_new(self, spot: Spot) -> bool:
        """Whether it is in the area of play, and is no known die in plain view or glimpsed between fingers."""
        view = self._frame.view
        if not view.share(self.scene.inside, spot, 0):
            return False
        for die in self._followed.values():
            if not die.left and spot.distance(die.spot) < self._config.same_place:
                if die.shows is Shows.DIE and die.spot.size > 0.75 * spot.size:
                    return False
                if view.share(view.layout.flesh, spot, 1) > 0.12 or self._held(spot):
                    return False
        return True

    def _lay_before(self, spot: Spot, least: float = STEADY) -> bool:
        """Whether it is in the last calm frame, as a knot or a screw is, and is no die that was followed."""
        if any(
            spot.distance(each.spot) < 1 for each in self._followed.values() if each.shows is not Shows.DIE
        ):
            return False
        then = Spot(self._frame.view.camera.to(self._calm.view.camera)(spot.place), spot.size)
        patch = Patch.of(self._frame.image, spot)
        return patch.find(self._calm.image, then, least, self._frame.view.picture.grain) is not None

    def _finding(self, read: Read) -> Finding | None:
        (image, view), spot = (self._frame.image, self._frame.view), Spot.of(read)
        if not self._is_new(spot):
            return None
        how, arrived = arrival(spot, self._views, self._config)
        if not self._starting:
            plain = isinstance(read, Die) and not read.doubt and read.confidence > 0.99
            changed = (
                view.share(view.layout.solid, spot) > 0.15 or view.share(view.layout.foreign, spot) > 0.6
            )
            if self._lay_before(spot):
                how = Arrival.UNSEEN
            missed = [each for each in self._followed.values() if spot.distance(each.spot) < 0.5]
            if how is Arrival.UNSEEN and not (plain or missed):
                return None
            if doubt_of(read) and not (changed or missed or any(each.upset for each in self._views)):
                return None
        patch, before = Patch.of(image, spot), self._before
        was = Spot(view.camera.to(before.view.camera)(spot.place), spot.size)
        steady = before.view.time if patch.find(before.image, was, STEADY, view.picture.grain) else view.time
        if not doubt_of(read) and view.share(view.layout.foreign, spot) < 0.2:
            self.scene.backdrop.erase(view.discs([spot], 0.8))
        key = next(self._keys)
        self._followed[key] = Followed(patch, spot, view.time)
        return Finding(key, read, how, arrived, steady, look_of(image, spot), self._held(spot))

    def _seek(self) -> Iterator[Finding]:
        """Looks straight at the place of each die that has changed and lies still, to see if it is empty."""
        view = self._frame.view
        for key, die in list(self._followed.items()):
            still = not view.share(view.moving, die.spot, 1)
            if die.shows is Shows.OTHER and not die.left and still and self._is_new(die.spot):
                read = self.reread(key)
                die.left = isinstance(read, Doubt)
                if not die.left and (finding := self._finding(read)):
                    yield finding

    def _probe(self, size: float) -> Iterator[Finding]:
        """Looks straight at whatever of a die's size has rolled in and was not found."""
        view = self._frame.view
        free = view.layout.loose & ~view.discs(self._lying(), 0.7) & ~self.scene.fidgets.places
        weights = (view.layout.solid & free) * np.float32(1 - SHADE) + free * np.float32(SHADE)
        sharper = cv2.subtract(view.picture.slope, self.scene.backdrop.picture.slope) > view.picture.step / 2
        for x, y, share in islice(thickest(weights, max(3.0, size * view.scale), THIN), MOST_LUMPS):
            lump = Doubt(Why.MAYBE, (x + 0.5) / view.scale, (y + 0.5) / view.scale, size)
            (die,) = self._reader.reread(self._smoothed(size), [lump])
            solid = share > THICK and view.share(sharper, Spot.of(lump), 0.5) > 0.4
            if (die or solid) and (finding := self._finding(die or lump)):
                yield finding

    def _rough_size(self) -> float | None:
        """The side that dice would have, to judge by the things that lie loose."""
        view = self._frame.view
        areas = sorted(Parts(view.layout.solid & view.layout.loose).areas.tolist())
        areas = [area for area in areas if area > max(8, areas[-1] / 6)]
        return math.sqrt(areas[(len(areas) - 1) // 2]) / view.scale / 1.3 if areas else None

    def reread(self, key: int) -> Read:
        spot = self._followed[key].spot
        place = Doubt(Why.MAYBE, spot.x, spot.y, spot.size)
        return self._reader.reread(self._smoothed(spot.size), [place])[0] or place

    def recognise(self, key: int, die: Die, album: Album) -> tuple[Die, Portrait]:
        usual, spot = self.size or die.size, self._followed[key].spot
        die = replace(die, x=spot.x, y=spot.y)
        portrait = Portrait.of(self._frame.image, die, usual if 0.85 < usual / die.size < 1.18 else die.size)
        # Where a die's body is hard to see, one of its pips passes for a smaller die that shows one.
        if die.face == 1 and die.size < 0.75 * usual and die.confidence < 0.99:
            return replace(die, doubt=die.doubt or Why.MAYBE), portrait
        return album.recognise(die, portrait), portrait

    def vanished(self, picture: Thumbnail) -> bool:
        """Whether nothing lies loose in this picture that did not in the last."""
        view, scene = self._frame.view, self.scene
        layout = scene.lay_out(picture)
        return not scene.some(layout.loose & layout.solid & ~grown(view.layout.foreign, 1), 0.3)
