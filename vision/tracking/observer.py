"""Turns frames into observations. It decides nothing about throws."""

import math
from collections.abc import Sequence

import numpy as np

from vision.motion.lumps import rolling_things
from vision.motion.masks import grown, shrunk
from vision.motion.scene import Scene
from vision.motion.thumbnail import Thumbnail
from vision.reader import Reader
from vision.reading import Image
from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.finder import Finder
from vision.tracking.follower import Follower
from vision.tracking.observation import Blob, Observation, Shows
from vision.tracking.tracks import Life, Track
from vision.tray import Area


class Observer:
    """It lasts for as long as the tray stays in sight. The `follower` has the dice from before."""

    def __init__(
        self, reader: Reader, follower: Follower, image: Image, time: float, area: Area | None, config: Config
    ) -> None:
        self._follower, self._config = follower, config
        self.scene = Scene(Thumbnail.of(image), image.shape[1], area, time)
        self.finder = Finder(reader, follower, self.scene, image, config)
        self._hidden = np.zeros_like(self.scene.inside)
        self._rolled_at = -math.inf
        self._first = self.scene.view

    def see(self, image: Image, picture: Thumbnail, time: float, tracks: Sequence[Track]) -> Observation:
        scene, follower, last = self.scene, self._follower, self.finder.frame.view
        turned = follower.keep([track.key for track in tracks])
        scene.mark_unread(turned)
        view = scene.see(picture, time, self.finder.size, follower.places(Shows.DIE))
        self.finder.see(image)
        sights = {
            track.key: follower.follow(
                track.key, image, scene, last, track.life is Life.NEW or last is self._first
            )
            for track in tracks
        }
        layout, moving, clear = view.layout, bool(view.rolling.any()), view.rolling
        if moving and layout.hand:
            clear = clear & ~grown(layout.reaching, 1.5 * scene.side)
        rolling = moving and scene.some(clear)
        self._rolled_at = time if moving or turned else self._rolled_at
        unsearched = scene.read_at <= self._rolled_at
        self._hidden = layout.flesh if unsearched else self._hidden & layout.flesh
        hand = layout.hand and self._hand_at_work()
        return Observation(
            time,
            sights,
            hand=hand,
            hand_size=np.count_nonzero(layout.reaching) / scene.side**2 if hand else 0,
            side=view.bearing(scene.edge) if hand and scene.some(view.moving & layout.reaching, 1) else None,
            hidden=self._hidden_places() if layout.hand else (),
            moving=moving,
            rolling=rolling,
            fast=view.fast,
            blobs=tuple(Blob(*thing) for thing in rolling_things(scene, clear)) if rolling else (),
            unread=scene.unread_box(follower.places(Shows.DIE)),
            loose=scene.box_round(layout.loose & layout.solid),
            swaying=scene.swaying,
            upset=view.upset,
        )

    def end_frame(self, calm: bool) -> None:
        """`calm` says that no throw is under way."""
        scene, follower = self.scene, self._follower
        unread = scene.unread(follower.places(Shows.DIE)) if calm else None
        if unread is not None and not scene.view.layout.hand and not unread.any():
            self.finder.remember()
        dice = [*follower.places(Shows.DIE, Shows.OTHER), *self._lately_stirred(Shows.HAND, Shows.SHADOW)]
        scene.refresh(dice, unread, hiding=bool(follower.places(Shows.HAND)))

    def _hand_at_work(self) -> bool:
        """A hand that rests at the edge does not count, nor does a shadow that lies still."""
        scene, view = self.scene, self.scene.view
        idle = view.time - scene.moved_at
        paused = scene.some(view.solid_hand & (idle < self._config.patience), 1.5)
        paused = paused or bool(self._lately_stirred(Shows.HAND))
        return paused or scene.some(view.layout.reaching & (idle < self._config.lull), 4)

    def _lately_stirred(self, *shows: Shows) -> list[Spot]:
        """What has lain over a die's place for longer without moving may be a fault of the backdrop."""
        scene, view = self.scene, self.scene.view
        since = view.time - self._config.lies_over
        places = self._follower.places(*shows)
        return [spot for spot in places if (scene.moved_at[view.around(spot, 1)] > since).any()]

    def _hidden_places(self) -> tuple[Spot, ...]:
        """A grid of the places under a hand that have room for a die."""
        scene, step = self.scene, round(self.scene.side)
        room = shrunk(self._hidden, scene.side / 2) & (scene.edge > scene.side)
        rows, columns = np.nonzero(room[::step, ::step])
        places = zip(columns.tolist(), rows.tolist(), strict=True)
        return tuple(Spot(complex(x, y) * step, scene.side).scaled(1 / scene.view.scale) for x, y in places)
