"""The tray in outline: where a hand is, what rolls free of it, and what has changed since it was read.

All of it is worked out on thumbnails.
"""

import math
from collections.abc import Iterable
from typing import Protocol

import cv2
import numpy as np

from vision.reading import Doubt, Why
from vision.tracker.backdrop import Backdrop
from vision.tracker.masks import Mask, Parts, grown, shrunk
from vision.tracker.thumbnail import Thumbnail, shifted
from vision.tray import Area

REFRESH = 0.3  # seconds between updates of the backdrop
FURNITURE = 2.5  # seconds for which a hand, or anything like one, lies still before it joins the backdrop
PAUSE = 0.06  # seconds without motion that make a place worth reading; more than one repeated frame
TRAIL = 3.0  # seconds for which a place is known to have been rolled over
USUAL_SIDE = 8  # of a die, in pixels of a thumbnail

Box = tuple[int, int, int, int]


class Spot(Protocol):
    """The place and side of a die, in pixels of the frame."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


class Scene:
    def __init__(self, picture: Thumbnail, width: int, time: float) -> None:
        self.picture, self._backdrop = picture, Backdrop(picture)
        self._scale = picture.colours.shape[1] / width
        self._side = float(USUAL_SIDE)
        self._time = self._refreshed = time
        self._nothing = nothing = np.zeros(picture.colours.shape[:2], bool)
        self._inside = self._rim = self._moving = self._foreign = self._solid = self._dice = nothing
        self._hand = self._flesh = nothing  # a hand with its shadow, and without
        self._unread = nothing.copy()
        self._moved_at = np.full(nothing.shape, time)
        self._rolled_at = np.full(nothing.shape, -math.inf)
        self.shake = 0j
        """How far the picture moved with this frame."""
        self.changed = self.hand = self.rolling = self.rushing = self.clear = self._settled = False
        self.upset = False
        """Whether it moved further than can be followed, so that all must be read afresh."""
        self.hand_size = 0
        self.fence(None)

    def fence(self, area: Area | None) -> None:
        inside = np.full(self._nothing.shape, area is None, np.uint8)
        if area:
            cv2.fillPoly(inside, [(np.array(area) * inside.shape[::-1]).astype(np.int32)], (1,))
        self._inside = inside.view(bool)
        self._rim = self._inside & ~shrunk(np.pad(self._inside, 1), 1)[1:-1, 1:-1]

    def see(self, picture: Thumbnail, time: float, size: float | None, steady: Iterable[Spot]) -> None:
        """Takes the next frame. `steady` are the dice that lay still in the last, which are `size` wide."""
        self._time, self.shake = time, 0j
        self.rolling = self.rushing = self.upset = False
        self._side = max(3.0, size * self._scale) if size else USUAL_SIDE
        self.changed = not picture.is_like(self.picture)
        if not self.changed:
            self._moving = self._nothing
            return
        moving, rushing = self._motion(picture)
        self.picture, self._moving, uncovered = picture, moving & self._inside, self._flesh
        if self.hand:
            uncovered = grown(uncovered | self._dice | self._hand & (time - self._rolled_at > REFRESH), 1)
        self._dice = self._discs(steady, 0.95)
        loose = self._sort(self._dice)
        rolling = self._moving & loose & self._outlined() & ~uncovered & ~self._dice
        near = grown(self._moving, 2)
        self._moved_at[near] = time
        self._unread |= near
        self._rolled_at[self._flesh & self._moving] = -math.inf
        least = max(3, 0.08 * self._side**2)
        if np.count_nonzero(rolling) >= least:
            self.rolling, self.rushing = True, bool(np.count_nonzero(rolling & rushing) >= least)
            self._rolled_at[grown(rolling, self._side)] = time
            self.clear = bool(np.count_nonzero(rolling & ~grown(self._hand, 1.5 * self._side)) >= least)

    def _outlined(self) -> Mask:
        """Edges, but for those of soft shadows."""
        slope, step = self.picture.slope, self.picture.step
        outlined: Mask = self._solid & (slope > step) | (slope > 3 * step)
        return outlined

    def _motion(self, picture: Thumbnail) -> list[Mask]:
        """What has moved since the last frame, and what has moved fast. Follows the camera's shake."""
        before = self.picture.lit_as(picture)
        masks = picture.change(before, 0.2, 0.6)
        fixed = self._backdrop.picture.edges & ~grown(self._foreign, 5)
        astir = np.count_nonzero(fixed & masks[0])
        enough = max(40, 0.2 * np.count_nonzero(self._backdrop.picture.edges))
        if astir > enough and (step := before.shake_to(picture, fixed)):
            steadied = picture.change(Thumbnail(shifted(before.colours, step)), 0.3, 0.6)
            if np.count_nonzero(fixed & steadied[0]) < 0.5 * astir:
                self.shake = step / self._scale
                rim = math.ceil(abs(step))
                known = np.pad(~self._nothing[rim:-rim, rim:-rim], rim)
                self._backdrop.shift(step, picture, ~known & ~self._hand)
                return [still & mask & known for still, mask in zip(steadied, masks, strict=True)]
        return masks

    def _sort(self, dice: Mask) -> Mask:
        """Finds the hands, which reach in over the rim, and returns what else is not backdrop."""
        foreign, solid = self._backdrop.compare(self.picture, self._time)
        if self._backdrop.has_moved(self.picture, foreign):
            self._backdrop, self.upset = Backdrop(self.picture), True
            foreign = solid = self._nothing
        self._foreign, self._solid = foreign & self._inside, solid & self._inside
        self._hand = self._flesh = self._nothing
        self.hand, self.hand_size = False, 0
        if not self._foreign.any():
            return self._nothing
        self._hand, self.hand = self._reaching(self._foreign & ~dice)
        loose = self._foreign & ~self._hand
        if self.hand:
            self._flesh, _ = self._reaching(self._solid & self._hand)
            self.hand_size = int(np.count_nonzero(self._flesh))
            loose |= self._die_like(self._solid & self._hand & ~grown(self._flesh, self._side / 2))
        return loose

    def _reaching(self, mask: Mask) -> tuple[Mask, bool]:
        """The parts that touch the rim or are huge, and whether one is large enough to be a hand."""
        parts = Parts(mask)
        reaching = (parts.areas > 30 * self._side**2) | (parts.overlaps(self._rim) > 0)
        if not reaching.any():
            return self._nothing, False
        return parts.mask(reaching), bool(parts.areas[reaching].sum() > 2.5 * self._side**2)

    def _die_like(self, mask: Mask) -> Mask:
        if not mask.any():
            return mask
        parts = Parts(mask)
        compact = (parts.lengths < 3 * self._side) & (parts.areas > 0.45 * parts.lengths**2)
        return parts.mask(compact & (parts.areas > 0.5 * self._side**2))

    def refresh(self, settled: bool) -> None:
        """Lets the backdrop take in slow changes of light and, once all is `settled`, the dice."""
        if self._time - self._refreshed < REFRESH and settled <= self._settled:
            self._settled = settled
            return
        self._refreshed, self._settled = self._time, settled
        if not self._foreign.any():
            self._backdrop.picture = self.picture
            return
        idle = self._time - self._moved_at
        apart = self._foreign & ~self._hand & (idle < PAUSE if settled else True)
        if self._hand.any():
            ghosts = self._backdrop.ghosts(self.picture, self._hand, idle < REFRESH)
            apart |= self._hand & ~ghosts & grown(idle < FURNITURE, 2 * self._side)
        self._backdrop.learn(self.picture, ~grown(apart, 2), self._hand, self._time)
        self._sort(self._dice)

    def is_blocked(self, picture: Thumbnail) -> bool:
        """Whether the picture shows nothing at all, and is not the tray in another light."""
        if picture.is_like(self.picture) or picture.edges.any():
            return False
        return bool(picture.change(self._backdrop.picture.lit_as(picture), 0)[0].mean() > 0.8)

    def unread(self) -> tuple[Box | None, bool]:
        """The box round all that has changed and may be dice, and whether some of it is ready to be read."""
        if not self._foreign.any():
            return None, False
        unread = self._unread & self._foreign & self._outlined()
        least = max(3, 0.15 * self._side**2)
        if np.count_nonzero(unread) < least:
            return None, False
        x, y, width, height = cv2.boundingRect(unread.view(np.uint8))
        left, top, right, bottom = (
            round(side / self._scale) for side in (x - 2, y - 2, x + width + 2, y + height + 2)
        )
        if (astir := self._hand & (self._time - self._moved_at < PAUSE)).any():
            likely = self._solid & ~self._flesh | (self._time - self._rolled_at < TRAIL)
            unread &= ~self._hand | likely & ~astir
        return (max(0, left), max(0, top), right, bottom), bool(np.count_nonzero(unread) >= least)

    def mark_read(self) -> None:
        self._unread = self._moving & self._hand

    def mark_unread(self, spot: Spot) -> None:
        self._unread[self._round(spot, 1)] = True

    def strays(self, dice: Iterable[Spot]) -> list[Doubt]:
        """Things that have rolled in and lie apart from all these dice."""
        parts = Parts(self._foreign & ~self._hand)
        marks = parts.overlaps((self._time - self._rolled_at < TRAIL) & self.picture.edges & self._solid)
        apart = parts.overlaps(self._discs(dice, 1)) < 0.2 * parts.areas
        stray = apart & (marks > max(6, 0.25 * self._side**2))
        return [
            Doubt(Why.MAYBE, x / self._scale, y / self._scale, math.sqrt(area) / self._scale)
            for (x, y), area in zip(parts.middles[stray].tolist(), parts.areas[stray].tolist(), strict=True)
        ]

    def rough_size(self) -> float | None:
        """The side that dice would have, to judge by the things that have rolled in."""
        parts = Parts(self._solid & ~self._hand)
        areas = np.sort(parts.areas[parts.overlaps(self._time - self._rolled_at < TRAIL) > 8])
        if not len(areas):
            return None
        areas = areas[areas > areas[-1] / 6]
        return math.sqrt(areas[(len(areas) - 1) // 2]) / self._scale / 1.3

    def forget_rolling(self) -> None:
        self._rolled_at.fill(-math.inf)

    def contains(self, spot: Spot) -> bool:
        return bool(self._inside[self._round(spot, 0)].any())

    def is_foreign(self, spot: Spot) -> bool:
        """Whether more has changed there than the fall of a shadow."""
        there = self._round(spot, 0.4)
        return bool(self._solid[there].mean() > 0.15 or self._foreign[there].mean() > 0.6)

    def stirred(self, spot: Spot) -> bool:
        return self.changed and (bool(self.shake) or bool(self._moving[self._round(spot, 0.8)].any()))

    def stopped(self, spot: Spot) -> float:
        """When anything last moved there."""
        return float(self._moved_at[self._round(spot, 0.3)].max(initial=-math.inf))

    def rolled(self, spot: Spot) -> bool:
        """Whether something lately rolled there that no hand has passed over since."""
        trail = self._time - self._rolled_at[self._round(spot, 0.5)] < TRAIL
        return bool(2 * np.count_nonzero(trail) > trail.size)

    def covers(self, spot: Spot, reach: float = 0.6) -> bool:
        """Whether a hand or its shadow is within so many sides."""
        return bool(self._hand[self._round(spot, reach)].any())

    def touches(self, spot: Spot, reach: float = 1.2) -> bool:
        """Whether a hand itself is within so many sides."""
        return bool(np.count_nonzero(self._flesh[self._round(spot, reach)]) > 0.2 * self._side**2)

    def _round(self, spot: Spot, reach: float) -> tuple[slice, slice]:
        x, y, reach = spot.x * self._scale, spot.y * self._scale, reach * spot.size * self._scale
        rows, columns = (slice(max(0, int(at - reach)), max(0, int(at + reach) + 1)) for at in (y, x))
        return rows, columns

    def _discs(self, spots: Iterable[Spot], reach: float) -> Mask:
        discs = np.zeros(self._nothing.shape, np.uint8)
        for spot in spots:
            place = (complex(spot.x, spot.y) + self.shake) * self._scale
            radius = round(reach * spot.size * self._scale + 1)
            cv2.circle(discs, (int(place.real), int(place.imag)), radius, (1,), cv2.FILLED)
        return discs.view(bool)
