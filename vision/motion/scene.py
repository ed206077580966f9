"""Turns each frame into a `View`, and keeps the backdrop up to date."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from vision.motion.backdrop import Backdrop
from vision.motion.camera import STILL, Move, find_move
from vision.motion.fidgets import Fidgets
from vision.motion.layout import Layout, lay_out
from vision.motion.light import Relighting
from vision.motion.masks import Mask, grown, shrunk
from vision.motion.thumbnail import Thumbnail
from vision.motion.view import View, discs, outlined
from vision.spot import Spot
from vision.tray import Area

REFRESH = 0.3  # seconds between updates of the backdrop
PAUSE = 0.09  # and while something like a hand lies still, which may only be where one was
RESTING = 2.0  # seconds for which a hand, or anything like one, lies still before it joins the backdrop
HIDING = 15.0  # and if it may be hiding dice
SWAYING = 1.0  # seconds after a move of the camera in which even the least move is looked for
FASTEST_SWING = 4.0  # die widths a second at which the picture may move
SHAKY = 0.8  # seconds of moving faster, or more than can be followed, that make a view useless
STILL_FOR = 0.15  # seconds without motion after which a place beside a hand is worth reading
RIM = 3  # pixels, since a camera that sways brings the outermost into the backdrop unseen
WIDEST_ARMS = 0.45  # the share of the rim that arms may cross; past this, the camera has moved
USUAL_SIDE = 8.0  # of a die, in pixels of a thumbnail


class Scene:
    def __init__(self, picture: Thumbnail, width: int, area: Area | None, time: float) -> None:
        nothing = np.zeros(picture.colours.shape[:2], bool)
        self.view = View(
            time, picture, picture.colours.shape[1] / width, STILL, Layout.empty(nothing), nothing, nothing
        )
        self.backdrop, self.fidgets = Backdrop(picture), Fidgets(nothing)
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

    def see(self, picture: Thumbnail, time: float, size: float | None, dice: Sequence[Spot]) -> View:
        """Takes the next frame. The `dice` lay still in the last one, and are about `size` wide."""
        last, nothing = self.view, self._nothing
        self.side = max(3.0, size * last.scale) if size else USUAL_SIDE
        same_dice, self._count = len(dice) == self._count, len(dice)
        if picture.is_like(last.picture) and (same_dice or not last.layout.hand):
            self.view = View(time, last.picture, last.scale, last.camera, last.layout, nothing, nothing)
            self._note_shake(time - last.time, False)
            return self.view
        self._grains.append(picture.grain_against(last.picture))
        busy = grown(shrunk(last.layout.foreign & ~self.dice, 1), 4)
        before = self._relit(picture, busy)
        move, moving, rushing = self._motion(before, picture, busy, time)
        if move is not STILL:
            self.backdrop.follow(move, picture, busy, time)
        were_dice = self.dice
        small = (spot.scaled(last.scale) for spot in dice)
        self.dice = discs(nothing.shape, (Spot(move(spot.place), spot.size) for spot in small), 0.95)

        foreign, solid = self.backdrop.compare(picture, time)
        all_round = np.count_nonzero(solid & self.rim) > WIDEST_ARMS * np.count_nonzero(self.rim)
        upset = bool(all_round) or self._jumped(moving, busy)
        upset = upset or self.backdrop.has_moved(picture, foreign & ~self.dice)
        if upset:
            hand = nothing if all_round else grown(last.layout.flesh, 3)
            self.backdrop.learn(picture, ~(hand | self.dice), nothing, time)
            foreign, solid = self.backdrop.compare(picture, time)
        layout = self._lay_out(picture, foreign, solid)

        moving &= self.inside
        near = grown(moving, 2)
        self.moved_at[near] = time
        self._unread |= near
        middle = complex(*nothing.shape[::-1]) / 2
        swung = abs(move(middle) - middle) + abs(middle * (move.turn - 1)) / 2 > FASTEST_SWING * self.side * (
            time - last.time
        )
        self._note_shake(time - last.time, upset or swung)
        rolling = moving & layout.loose & outlined(picture, layout) & ~self.dice
        if last.layout.hand:  # what comes to light from under a hand has not rolled
            rolling &= ~grown(last.layout.flesh | were_dice, 1)
        rolling = nothing if upset else self._without_fidgets(rolling, time)
        camera = last.camera.then(move.scaled(1 / last.scale))
        fast = self.some(rolling & rushing)
        self.view = View(time, picture, last.scale, camera, layout, moving, rolling, fast, upset)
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
    ) -> tuple[Move, Mask, Mask]:
        """The camera's move, what else has moved, and what of that has moved fast."""
        changed, moving, rushing = picture.change(before, 0, 0.2, 0.6)
        broad = grown(shrunk(moving, 2), 8)
        if (self.view.layout.hand or (broad & self.rim).any()) and broad.mean() < 0.5:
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
        """The last picture in the light of this one. If a lamp was switched, the backdrop is relit too."""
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
        self.backdrop.relight(relight, last)
        return relit

    def _lay_out(self, picture: Thumbnail, foreign: Mask, solid: Mask) -> Layout:
        if not foreign.any():
            return Layout.empty(self._nothing)
        foreign, solid = foreign & self.inside, solid & self.inside
        return lay_out(foreign, solid, picture, self.backdrop.picture, self.rim, self.dice, self.side)

    def _without_fidgets(self, rolling: Mask, time: float) -> Mask:
        if self.some(rolling) or self.fidgets.places.any():
            self.fidgets.clear(grown(self.dice, self.side))
            self.fidgets.note(rolling, time, self.side)
            rolling &= ~self.fidgets.places
        return rolling if self.some(rolling) else self._nothing

    def refresh(self, dice: Sequence[Spot], unread: Mask | None, hiding: bool) -> None:
        """Lets the backdrop take in slow changes of light, and whatever lies still and is no die.

        That is known where the tray is not `unread`; None means that a throw is under way. A hand that is
        `hiding` dice is left out for longer.
        """
        view, time, layout = self.view, self.view.time, self.view.layout
        lies_still = layout.hand and not self.some(view.moving & layout.reaching)
        if time - self._refreshed < (PAUSE if lies_still else REFRESH):
            return
        self._refreshed, idle = time, time - self.moved_at
        apart = layout.foreign & ~layout.reaching
        if unread is not None:
            apart &= (idle < REFRESH) | grown(unread, self.side)
        if layout.reaching.any():
            ghosts = self.backdrop.ghosts(view.picture, layout.reaching, idle < PAUSE)
            if unread is not None:  # specks and streaks are a grain that has shifted
                ghosts |= ~grown(shrunk(layout.foreign, 2), self.side) & (idle > REFRESH)
            if not layout.hand and unread is not None:
                ghosts |= (idle > REFRESH) & ~grown(unread, self.side)
            apart |= layout.reaching & ~ghosts & grown(idle < (HIDING if hiding else RESTING), 2 * self.side)
        where = ~(grown(apart, 2) | view.discs(dice, 0.95))
        hand = taken_in = layout.foreign & where
        if taken_in.any():  # once the rest of a hand is in the backdrop, its fingers seem to lie loose
            fingers = grown(self.backdrop.lately_hidden(time), 3 * self.side)
            hand = layout.reaching | (taken_in & (fingers | ~layout.solid))
        self.backdrop.learn(view.picture, where, hand, time)
        if taken_in.any():
            self.view = replace(view, layout=self.lay_out(view.picture))

    def lay_out(self, picture: Thumbnail) -> Layout:
        return self._lay_out(picture, *self.backdrop.compare(picture, self.view.time))

    def loose_things_moved(self, picture: Thumbnail) -> bool:
        """Whether anything loose in this picture has moved since the last."""
        layout, (moved,) = self.lay_out(picture), picture.change(self.view.picture.lit_as(picture), 0.2)
        return self.some(layout.loose & layout.solid & moved & ~grown(self.dice, 1), 0.3)

    def holds(self, spot: Spot) -> bool:
        """Whether a hand is at the place that moves, or is all round it."""
        view = self.view
        if not view.touches(spot):
            return False
        around = view.around(spot, 2)
        moves = (self.moved_at[around] > view.time - STILL_FOR) & view.layout.reaching[around]
        return bool(moves.mean() > 0.05) or view.share(view.layout.flesh, spot, 1.5) > 0.55

    def unread(self, dice: Sequence[Spot]) -> Mask:
        """What has changed since it was read and may be a die, apart from these."""
        unread = self._unread & self.view.layout.foreign
        if unread.any():
            unread &= self.view.outlined & ~self.view.discs(dice, 0.95) & ~self.fidgets.places
        return unread

    def unread_box(self, dice: Sequence[Spot]) -> tuple[float, float, float, float] | None:
        """Round all of that which is no moving hand."""
        view, unread = self.view, self.unread(dice)
        if view.layout.hand and unread.any():
            unread &= view.layout.loose | (self.moved_at < view.time - STILL_FOR)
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
        self._unread &= view.moving | (~view.layout.loose & (self.moved_at >= view.time - STILL_FOR))

    def mark_unread(self, spots: Sequence[Spot]) -> None:
        if spots:
            self._unread |= self.view.discs(spots, 1)

    def is_blocked(self, picture: Thumbnail) -> bool:
        """Whether the picture shows nothing at all, and is not the tray in another light."""
        if picture.is_like(self.view.picture) or picture.edges.any():
            return False
        return bool(picture.change(self.backdrop.picture.lit_as(picture), 0)[0].mean() > 0.8)
