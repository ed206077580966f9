"""Turns each frame into a `View`, and keeps the background up to date."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from vision.motion.background import Background
from vision.motion.camera_motion import STILL, CameraMotion, find_move
from vision.motion.constant_motion import ConstantMotion
from vision.motion.light import Relighting
from vision.motion.masks import Mask, grown, shrunk
from vision.motion.regions import Regions, lay_out
from vision.motion.thumbnail import Thumbnail
from vision.motion.view import View, discs, outlined
from vision.spot import Spot
from vision.tray import Area

REFRESH = 0.3  # seconds between updates of the background
PAUSE = 0.09  # and while something like a hand lies still, which may only be where one was
RESTING = 2.0  # seconds for which a hand, or anything like one, lies still before it joins the background
HIDING = 15.0  # and if it may be hiding dice
SWAYING = 1.0  # seconds after a move of the camera in which even the least move is looked for
FASTEST_SWING = 4.0  # die widths a second at which the picture may move
SHAKY = 0.8  # seconds of moving faster, or more than can be followed, that make a view useless
STILL_FOR = 0.15  # seconds without motion after which a place beside a hand is worth reading
RIM = 3  # pixels, since a camera that sways brings the outermost into the background unseen
WIDEST_ARMS = 0.45  # the share of the rim that arms may cross; past this, the camera has moved
USUAL_SIDE = 8.0  # of a die, in pixels of a thumbnail


class MotionDetector:
    def __init__(self, picture: Thumbnail, width: int, area: Area | None, time: float) -> None:
        nothing = np.zeros(picture.colours.shape[:2], bool)
        self.view = View(
            time, picture, picture.colours.shape[1] / width, STILL, Regions.empty(nothing), nothing, nothing
        )
        self.background, self.constant_motion = Background(picture), ConstantMotion(nothing)
        self.side = USUAL_SIDE
        """The width of a die in the thumbnail."""
        self.dice = self._nothing = nothing
        """Where dice are known to lie."""
        self.moved_at = np.full(nothing.shape, time)
        inside = np.full(nothing.shape, not area, np.uint8)
        if area:
            cv2.fillPoly(inside, [(np.array(area) * inside.shape[::-1]).astype(np.int32)], (1,))
        self.inside = inside.view(bool)
        self.rim = self.inside & ~shrunk(np.pad(self.inside, 1), RIM)[1:-1, 1:-1]
        self.edge = cv2.distanceTransform((self.inside & ~self.rim).view(np.uint8), cv2.DIST_L2, 3)
        """How far each pixel is from the rim."""
        self.read_at, self._count = time, 0
        self.shaky = False
        """Whether the camera has been moving too much to follow dice."""
        self._shaken_for, self._unread = 0.0, nothing.copy()
        self._grains = deque([0.0], maxlen=7)
        self._refreshed, self._swayed = time, -np.inf

    @property
    def grain(self) -> float:
        return median(self._grains)

    @property
    def swaying(self) -> bool:
        return bool(self.view.time - self._swayed < SWAYING)

    def some(self, mask: Mask, faces: float = 0.08) -> bool:
        """Whether the mask is as large as this share of a die's face."""
        return bool(np.count_nonzero(mask) >= max(3, faces * self.side**2))

    def detect(self, picture: Thumbnail, time: float, size: float | None, dice: Sequence[Spot]) -> View:
        """Takes the next frame. The `dice` lay still in the last one, and are about `size` wide."""
        last, nothing = self.view, self._nothing
        self.side = max(3.0, size * last.scale) if size else USUAL_SIDE
        same_dice, self._count = len(dice) == self._count, len(dice)
        if picture.is_like(last.picture) and (same_dice or not last.regions.hand):
            self.view = View(time, last.picture, last.scale, last.camera, last.regions, nothing, nothing)
            self._note_shake(time - last.time, False)
            return self.view
        self._grains.append(picture.grain_against(last.picture))
        busy = grown(shrunk(last.regions.foreign & ~self.dice, 1), 4)
        before = self._relit(picture, busy)
        move, moving, rushing = self._motion(before, picture, busy, time)
        if move is not STILL:
            self.background.follow(move, picture, busy, time)
        were_dice = self.dice
        small = (spot.scaled(last.scale) for spot in dice)
        self.dice = discs(nothing.shape, (Spot(move(spot.place), spot.size) for spot in small), 0.95)

        foreign, solid = self.background.compare(picture, time)
        all_round = np.count_nonzero(solid & self.rim) > WIDEST_ARMS * np.count_nonzero(self.rim)
        upset = bool(all_round) or self._jumped(moving, busy)
        upset = upset or self.background.has_moved(picture, foreign & ~self.dice)
        if upset:
            hand = nothing if all_round else grown(last.regions.flesh, 3)
            self.background.learn(picture, ~(hand | self.dice), nothing, time)
            foreign, solid = self.background.compare(picture, time)
        regions = self._lay_out(picture, foreign, solid)

        moving &= self.inside
        near = grown(moving, 2)
        self.moved_at[near] = time
        self._unread |= near
        middle = complex(*nothing.shape[::-1]) / 2
        swung = abs(move(middle) - middle) + abs(middle * (move.turn - 1)) / 2 > FASTEST_SWING * self.side * (
            time - last.time
        )
        self._note_shake(time - last.time, upset or swung)
        rolling = moving & regions.loose & outlined(picture, regions) & ~self.dice
        if last.regions.hand:  # what comes to light from under a hand has not rolled
            rolling &= ~grown(last.regions.flesh | were_dice, 1)
        rolling = nothing if upset else self._without_constant_motion(rolling, time)
        camera = last.camera.then(move.scaled(1 / last.scale))
        rushing &= rolling
        fast, rushed = self.some(rushing), np.count_nonzero(rushing) / self.side**2
        self.view = View(time, picture, last.scale, camera, regions, moving, rolling, fast, upset, rushed)
        return self.view

    def _jumped(self, moving: Mask, busy: Mask) -> bool:
        """Whether most marks have moved at once, all over the picture, though no move of the camera fits."""
        marks = self.view.picture.edges & ~busy
        if np.count_nonzero(marks & moving) < max(0.03 * marks.size, 0.5 * np.count_nonzero(marks)):
            return False
        moved = cv2.resize((marks & moving).view(np.uint8) * 100, (3, 3), interpolation=cv2.INTER_AREA)
        return bool(np.count_nonzero(moved >= 2) >= 8)

    def _note_shake(self, seconds: float, shaken: bool) -> None:
        change = min(seconds, REFRESH) * (1 if shaken else -0.5 if not self.shaky else -1)
        self._shaken_for = min(SHAKY, max(0.0, self._shaken_for + change))
        self.shaky = self._shaken_for > 0 if self.shaky else self._shaken_for == SHAKY

    def _motion(
        self, before: Thumbnail, picture: Thumbnail, busy: Mask, time: float
    ) -> tuple[CameraMotion, Mask, Mask]:
        """The camera's move, what else has moved, and what of that has moved fast."""
        changed, moving, rushing = picture.change(before, 0, 0.2, 0.6)
        broad = grown(shrunk(moving, 2), 8)
        if (self.view.regions.hand or (broad & self.rim).any()) and broad.mean() < 0.5:
            busy = busy | broad  # a hand, which the marks must not follow
        marks = self.view.picture.edges & ~busy
        shifted = np.count_nonzero(marks & changed)
        if not self.swaying and shifted < max(12, 0.05 * np.count_nonzero(marks)):
            return STILL, moving, rushing
        move = find_move(before.grey, picture.grey, ~busy)
        if move is STILL:
            return STILL, moving, rushing
        moved = Thumbnail(move.warp(before.colours))
        kept = move.kept(busy.shape)
        where = (grown(marks, 1) & kept).view(np.uint8)
        misfit, misfit_before = (
            cv2.norm(picture.grey, it.grey, cv2.NORM_L1, where) for it in (moved, before)
        )
        if misfit >= (0.9 if self.swaying else 0.75) * misfit_before:
            return STILL, moving, rushing
        if np.count_nonzero(marks & kept & picture.change(moved, 0.2)[0]) > 0.25 * np.count_nonzero(marks):
            return STILL, moving, rushing  # on a bare table, the marks may have followed a hand
        self._swayed = time
        still_moving, still_rushing = picture.change(moved, 0.3, 0.6)
        return move, moving & still_moving & kept, rushing & still_rushing & kept

    def _relit(self, picture: Thumbnail, busy: Mask) -> Thumbnail:
        """The last picture in the light of this one. If a lamp was switched, the background is relit too."""
        last = self.view.picture
        before = last.lit_as(picture)
        changed = np.count_nonzero((cv2.absdiff(last.grey, picture.grey) > picture.step / 2) & ~busy)
        if changed < 0.4 * busy.size:
            return before
        relight = Relighting.between(last.colours, picture.colours, ~busy)
        relit = Thumbnail(relight(last.colours))
        misfit, misfit_before = (
            np.count_nonzero(picture.change(it, 0.2)[0] & ~busy) for it in (relit, before)
        )
        if misfit >= misfit_before / 2:
            return before
        self.background.relight(relight, last)
        return relit

    def _lay_out(self, picture: Thumbnail, foreign: Mask, solid: Mask) -> Regions:
        if not foreign.any():
            return Regions.empty(self._nothing)
        foreign, solid = foreign & self.inside, solid & self.inside
        return lay_out(foreign, solid, picture, self.background.picture, self.rim, self.dice, self.side)

    def _without_constant_motion(self, rolling: Mask, time: float) -> Mask:
        if self.some(rolling) or self.constant_motion.places.any():
            self.constant_motion.clear(grown(self.dice, self.side))
            self.constant_motion.note(rolling, time, self.side)
            rolling &= ~self.constant_motion.places
        return rolling if self.some(rolling) else self._nothing

    def refresh(self, dice: Sequence[Spot], unread: Mask | None, hiding: bool) -> None:
        """Lets the background take in slow changes of light, and whatever lies still and is no die.

        That is known where the tray is not `unread`; None means that a throw is under way. A hand that is
        `hiding` dice is left out for longer.
        """
        view, time, regions = self.view, self.view.time, self.view.regions
        lies_still = regions.hand and not self.some(view.moving & regions.reaching)
        if time - self._refreshed < (PAUSE if lies_still else REFRESH):
            return
        self._refreshed, idle = time, time - self.moved_at
        apart = regions.foreign & ~regions.reaching
        if unread is not None:
            apart &= (idle < REFRESH) | grown(unread, self.side)
        if regions.reaching.any():
            ghosts = self.background.ghosts(view.picture, regions.reaching, idle < PAUSE)
            if unread is not None:  # specks and streaks are a grain that has shifted
                ghosts |= ~grown(shrunk(regions.foreign, 2), self.side) & (idle > REFRESH)
            if not regions.hand and unread is not None:
                ghosts |= (idle > REFRESH) & ~grown(unread, self.side)
            apart |= regions.reaching & ~ghosts & grown(idle < (HIDING if hiding else RESTING), 2 * self.side)
        where = ~(grown(apart, 2) | view.discs(dice, 0.95))
        hand = taken_in = regions.foreign & where
        if taken_in.any():  # once the rest of a hand is in the background, its fingers seem to lie loose
            fingers = grown(self.background.lately_hidden(time), 3 * self.side)
            hand = regions.reaching | (taken_in & (fingers | ~regions.solid))
        self.background.learn(view.picture, where, hand, time)
        if taken_in.any():
            self.view = replace(view, regions=self.lay_out(view.picture))

    def lay_out(self, picture: Thumbnail) -> Regions:
        return self._lay_out(picture, *self.background.compare(picture, self.view.time))

    def loose_things_moved(self, picture: Thumbnail) -> bool:
        """Whether anything loose in this picture has moved since the last."""
        regions, (moved,) = self.lay_out(picture), picture.change(self.view.picture.lit_as(picture), 0.2)
        return self.some(regions.loose & regions.solid & moved & ~grown(self.dice, 1), 0.3)

    def holds(self, spot: Spot) -> bool:
        """Whether a hand is at the place that moves, or is all round it."""
        view = self.view
        if not view.touches(spot):
            return False
        around = view.around(spot, 2)
        moves = (self.moved_at[around] > view.time - STILL_FOR) & view.regions.reaching[around]
        return bool(moves.mean() > 0.05) or view.share(view.regions.flesh, spot, 1.5) > 0.55

    def unread(self, dice: Sequence[Spot]) -> Mask:
        """What has changed since it was read and may be a die, apart from these."""
        unread = self._unread & self.view.regions.foreign
        if unread.any():
            unread &= self.view.outlined & ~self.view.discs(dice, 0.95) & ~self.constant_motion.places
        return unread

    def unread_box(self, dice: Sequence[Spot]) -> tuple[float, float, float, float] | None:
        """Round all of that which is no moving hand."""
        view, unread = self.view, self.unread(dice)
        if view.regions.hand and unread.any():
            unread &= view.regions.loose | (self.moved_at < view.time - STILL_FOR)
        return self.box_round(unread)

    def box_round(self, mask: Mask) -> tuple[float, float, float, float] | None:
        """In pixels of the frame. None if the mask is too small to matter."""
        if not self.some(mask, 0.15):
            return None
        view, (x, y, width, height) = self.view, cv2.boundingRect(mask.view(np.uint8))
        left, top, right, bottom = (
            side / view.scale for side in (x - 2, y - 2, x + width + 2, y + height + 2)
        )
        return left, top, right, bottom

    def mark_read(self) -> None:
        view, self.read_at = self.view, self.view.time
        self._unread &= view.moving | (~view.regions.loose & (self.moved_at >= view.time - STILL_FOR))

    def mark_unread(self, spots: Sequence[Spot]) -> None:
        if spots:
            self._unread |= self.view.discs(spots, 1)

    def is_blocked(self, picture: Thumbnail) -> bool:
        """Whether the picture shows nothing at all, and is not the tray in another light."""
        if picture.is_like(self.view.picture) or picture.edges.any():
            return False
        return bool(picture.change(self.background.picture.lit_as(picture), 0)[0].mean() > 0.8)
