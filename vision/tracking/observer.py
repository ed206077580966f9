"""Turns frames into observations. It decides nothing about throws."""

import math
from collections.abc import Sequence

import numpy as np

from vision.motion.blobs import rolling_things
from vision.motion.detector import MotionDetector
from vision.motion.masks import grown, shrunk
from vision.motion.thumbnail import Thumbnail
from vision.reader import Reader
from vision.reading import Image
from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.finder import Finder
from vision.tracking.follower import Follower
from vision.tracking.observation import Blob, Observation, Shows
from vision.tracking.tracks import Track, TrackState
from vision.tray import Area


class Observer:
    """It lasts for as long as the tray stays in sight. The `follower` has the dice from before."""

    def __init__(
        self, reader: Reader, follower: Follower, image: Image, time: float, area: Area | None, config: Config
    ) -> None:
        self._follower, self._config = follower, config
        self.detector = MotionDetector(Thumbnail.of(image), image.shape[1], area, time)
        self.finder = Finder(reader, follower, self.detector, image, config)
        self._hidden = np.zeros_like(self.detector.inside)
        self._rolled_at = -math.inf
        self._first = self.detector.view

    def observe(self, image: Image, picture: Thumbnail, time: float, tracks: Sequence[Track]) -> Observation:
        detector, follower, last = self.detector, self._follower, self.finder.frame.view
        turned = follower.keep([track.key for track in tracks])
        detector.mark_unread(turned)
        view = detector.detect(picture, time, self.finder.size, follower.places(Shows.DIE))
        self.finder.set_frame(image)
        sights = {
            track.key: follower.follow(
                track.key, image, detector, last, track.life is TrackState.NEW or last is self._first
            )
            for track in tracks
        }
        regions, moving, clear = view.regions, bool(view.rolling.any()), view.rolling
        if moving and regions.hand:
            clear = clear & ~grown(regions.reaching, 1.5 * detector.side)
        rolling = moving and detector.some(clear)
        self._rolled_at = time if moving or turned else self._rolled_at
        unsearched = detector.read_at <= self._rolled_at
        self._hidden = regions.flesh if unsearched else self._hidden & regions.flesh
        hand = regions.hand and self._hand_at_work()
        return Observation(
            time,
            sights,
            hand=hand,
            hand_size=np.count_nonzero(regions.reaching) / detector.side**2 if hand else 0,
            side=view.bearing(detector.edge)
            if hand and detector.some(view.moving & regions.reaching, 1)
            else None,
            hidden=self._hidden_places() if regions.hand else (),
            moving=moving,
            rolling=rolling,
            fast=view.fast,
            blobs=tuple(Blob(*thing) for thing in rolling_things(detector, clear)) if rolling else (),
            unread=detector.unread_box(follower.places(Shows.DIE)),
            loose=detector.box_round(regions.loose & regions.solid),
            swaying=detector.swaying,
            upset=view.upset,
        )

    def end_frame(self, calm: bool) -> None:
        """`calm` says that no throw is under way."""
        detector, follower = self.detector, self._follower
        unread = detector.unread(follower.places(Shows.DIE)) if calm else None
        if unread is not None and not detector.view.regions.hand and not unread.any():
            self.finder.remember()
        dice = [*follower.places(Shows.DIE, Shows.OTHER), *self._lately_stirred(Shows.HAND, Shows.SHADOW)]
        detector.refresh(dice, unread, hiding=bool(follower.places(Shows.HAND)))

    def _hand_at_work(self) -> bool:
        """A hand that rests at the edge does not count, nor does a shadow that lies still."""
        detector, view = self.detector, self.detector.view
        idle = view.time - detector.moved_at
        paused = detector.some(view.solid_hand & (idle < self._config.patience), 1.5)
        paused = paused or bool(self._lately_stirred(Shows.HAND))
        return paused or detector.some(view.regions.reaching & (idle < self._config.lull), 4)

    def _lately_stirred(self, *shows: Shows) -> list[Spot]:
        """What has lain over a die's place for longer without moving may be a fault of the background."""
        detector, view = self.detector, self.detector.view
        since = view.time - self._config.lies_over
        places = self._follower.places(*shows)
        return [spot for spot in places if (detector.moved_at[view.around(spot, 1)] > since).any()]

    def _hidden_places(self) -> tuple[Spot, ...]:
        """A grid of the places under a hand that have room for a die."""
        detector, step = self.detector, round(self.detector.side)
        room = shrunk(self._hidden, detector.side / 2) & (detector.edge > detector.side)
        rows, columns = np.nonzero(room[::step, ::step])
        places = zip(columns.tolist(), rows.tolist(), strict=True)
        return tuple(
            Spot(complex(x, y) * step, detector.side).scaled(1 / detector.view.scale) for x, y in places
        )
