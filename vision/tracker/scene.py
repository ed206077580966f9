"""The tray in outline: where a hand is, what rolls free of it, and what has changed since it was read.

All of it is worked out on thumbnails, but places are given and returned in pixels of the frame.
"""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.reader.locator import Box
from vision.reading import Doubt, Why
from vision.tracker.activity import NEVER, Activity
from vision.tracker.backdrop import Backdrop
from vision.tracker.fidgets import Fidgets
from vision.tracker.layout import Layout, lay_out
from vision.tracker.masks import Mask, Parts, grown, shrunk, thickest
from vision.tracker.patch import Spot
from vision.tracker.thumbnail import Thumbnail
from vision.tray import Area

REFRESH = 0.3  # seconds between updates of the backdrop
FURNITURE = 2.5  # seconds for which a hand, or anything like one, lies still before it joins the backdrop
PAUSE = 0.06  # seconds without motion that make a place worth reading; more than one repeated frame
TRAIL = 3.0  # seconds for which a place is known to have been rolled over
USUAL_SIDE = 8.0  # of a die, in pixels of a thumbnail
SHADE = 0.4  # what a change that may be a shadow counts for, against a solid one
THIN, THICK = 0.25, 0.55  # the shares of a die's place that may be a die, and that must be something


class Scene:
    def __init__(self, picture: Thumbnail, width: int, area: Area | None, time: float) -> None:
        self.activity = Activity(time)
        self.changed = False
        """Whether this frame differs at all from the last."""
        self.shake = 0j
        """How far the whole picture moved with it."""
        self.upset = False
        """Whether it moved further than can be followed, so that all must be read afresh."""
        self._picture, self._backdrop = picture, Backdrop(picture)
        self._scale, self._side = picture.colours.shape[1] / width, USUAL_SIDE
        self._refreshed, self._settled = time, False
        self._nothing = self._moving = self._dice = np.zeros(picture.colours.shape[:2], bool)
        self._layout = Layout.empty(self._nothing)
        self._unread, self._fidgets = self._nothing.copy(), Fidgets(self._nothing)
        self._moved_at, self._rolled_at = (
            np.full(self._unread.shape, time),
            np.full(self._unread.shape, NEVER),
        )
        inside = np.full(self._unread.shape, not area, np.uint8)
        if area:
            cv2.fillPoly(inside, [(np.array(area) * inside.shape[::-1]).astype(np.int32)], (1,))
        self._inside = inside.view(bool)
        self._rim = self._inside & ~shrunk(np.pad(self._inside, 1), 1)[1:-1, 1:-1]

    def see(self, picture: Thumbnail, time: float, size: float | None, steady: Iterable[Spot]) -> None:
        """Takes the next frame. `steady` are the dice that lay still in the last, which are `size` wide."""
        self.activity.tick(time, repeat=np.array_equal(picture.colours, self._picture.colours))
        self._side = max(3.0, size * self._scale) if size else USUAL_SIDE
        self.shake, self.upset, self._moving = 0j, False, self._nothing
        self.changed = not picture.is_like(self._picture)
        rushing = self._nothing
        if self.changed:
            uncovered = self._under_hand()
            moving, rushing, step = self._backdrop.motion(self._picture, picture, self._layout.foreign, time)
            self._picture, self._moving, self.shake = picture, moving & self._inside, step / self._scale
            self._dice = self._discs(steady, 0.95)
            self._lay_out()
            self._trace(self._moving & self._layout.loose & ~uncovered & ~self._dice, rushing)
        layout = self._layout
        hand_moved = layout.hand and np.count_nonzero(rushing & layout.reaching) > self._side**2 / 2
        self.activity.note_hand(layout.hand, int(np.count_nonzero(layout.flesh)), bool(hand_moved))

    def _under_hand(self) -> Mask:
        """Where a die that comes to light has not rolled."""
        if not self._layout.hand:
            return self._nothing
        shaded = self._layout.reaching & (self._rolled_at < self.activity.time - REFRESH)
        return grown(self._layout.flesh | self._dice | shaded, 1)

    def _lay_out(self) -> None:
        foreign, solid = self._backdrop.compare(self._picture, self.activity.time)
        self._layout = Layout.empty(self._nothing)
        if self._backdrop.has_moved(self._picture, foreign):
            self._backdrop.learn(self._picture, ~self._nothing, foreign, self.activity.time)
            self.upset = True
        elif foreign.any():
            masks = foreign & self._inside, solid & self._inside
            pictures = self._picture, self._backdrop.picture
            self._layout = lay_out(*masks, *pictures, self._rim, self._dice, self._side)

    def _trace(self, astir: Mask, rushing: Mask) -> None:
        near = grown(self._moving, 2)
        self._moved_at[near] = self.activity.time
        self._unread |= near
        self._rolled_at[self._layout.flesh & self._moving] = NEVER
        rolling = astir & self._outlined()
        if self._some(rolling) or self._fidgets.places.any():
            self._fidgets.clear(grown(self._dice, self._side))
            self._fidgets.note(rolling, self.activity.time, self._side)
            rolling &= ~self._fidgets.places
            self._unread &= ~self._fidgets.places
        if self._some(rolling):
            self._rolled_at[grown(rolling, self._side)] = self.activity.time
            clear = not self._layout.hand or self._some(
                rolling & ~grown(self._layout.reaching, 1.5 * self._side)
            )
            self.activity.note_rolling(self._some(rolling & rushing), clear)

    def _some(self, mask: Mask, faces: float = 0.08) -> bool:
        return bool(np.count_nonzero(mask) >= max(3, faces * self._side**2))

    def _outlined(self) -> Mask:
        """Edges, but for those of soft shadows."""
        slope, step = self._picture.slope, self._picture.step
        outlined: Mask = self._layout.solid & (slope > step) | (slope > 3 * step)
        return outlined

    def _trail(self) -> Mask:
        return (self._rolled_at > self.activity.time - TRAIL) & ~self._fidgets.places

    def refresh(self, settled: bool) -> None:
        """Lets the backdrop take in slow changes of light and, once all is `settled`, the dice."""
        time, layout, just_settled = self.activity.time, self._layout, settled and not self._settled
        self._settled = settled
        if time - self._refreshed < REFRESH and not just_settled:
            return
        self._refreshed = time
        if not layout.foreign.any():
            self._backdrop.picture = self._picture
            return
        idle = time - self._moved_at
        apart = layout.foreign & ~layout.reaching & (idle < PAUSE if settled else True)
        if layout.reaching.any():
            ghosts = self._backdrop.ghosts(self._picture, layout.reaching, idle < REFRESH)
            if settled:  # specks and streaks are a grain that has shifted
                ghosts |= ~grown(shrunk(layout.foreign, 2), self._side) & (idle > REFRESH)
            apart |= layout.reaching & ~ghosts & grown(idle < FURNITURE, 2 * self._side)
        self._backdrop.learn(self._picture, ~grown(apart, 2), layout.reaching, time)
        self._lay_out()

    def is_blocked(self, picture: Thumbnail) -> bool:
        """Whether the picture shows nothing at all, and is not the tray in another light."""
        if picture.is_like(self._picture) or picture.edges.any():
            return False
        return bool(picture.change(self._backdrop.picture.lit_as(picture), 0)[0].mean() > 0.8)

    def unread(self) -> Box | None:
        """The box round all that has changed since the last reading and may be dice."""
        unread = self._unread & self._layout.foreign
        if not unread.any() or not self._some(unread := unread & self._outlined() & ~self._dice, 0.15):
            return None
        x, y, width, height = cv2.boundingRect(unread.view(np.uint8))
        left, top, right, bottom = (
            max(0, round(side / self._scale)) for side in (x - 2, y - 2, x + width + 2, y + height + 2)
        )
        return left, top, right, bottom

    def mark_read(self) -> None:
        self._unread = self._moving & self._layout.reaching

    def mark_unread(self, spot: Spot) -> None:
        there = self._round(spot, 1)
        self._unread[there] = True
        self._dice = self._dice.copy()
        self._dice[there] = False

    def forget_rolling(self) -> None:
        if self.activity.roll:
            self._rolled_at.fill(NEVER)
            self.activity.roll = None

    def strays(self, dice: Iterable[Spot]) -> list[Doubt]:
        """Things that have rolled in and lie apart from all these dice."""
        parts = Parts(self._layout.foreign & ~self._layout.reaching)
        sharper = cv2.subtract(self._picture.slope, self._backdrop.picture.slope) > self._picture.step
        marks = parts.overlaps(self._trail() & sharper & self._layout.solid)
        stray = (marks > max(6, 0.25 * self._side**2)) & (marks > 0.12 * parts.areas)
        stray &= parts.overlaps(self._layout.solid) > 0.25 * parts.lengths**2
        stray &= parts.overlaps(self._discs(dice, 1)) < 0.2 * parts.areas
        return [
            Doubt(Why.MAYBE, x / self._scale, y / self._scale, math.sqrt(area) / self._scale)
            for (x, y), area in zip(parts.middles[stray].tolist(), parts.areas[stray].tolist(), strict=True)
        ]

    def lumps(self, dice: Iterable[Spot], size: float) -> Iterator[tuple[Doubt, bool]]:
        """Where a further die of this size may have rolled to, and whether something solid fills that place.

        This needs no outline, which a die does not have on a busy surface.
        """
        layout = self._layout
        free = layout.loose & ~self._discs(dice, 0.7)
        weights = (layout.solid & free) * np.float32(1 - SHADE) + free * np.float32(SHADE)
        for x, y, share in thickest(weights, max(3.0, size * self._scale), THIN):
            lump = Doubt(Why.MAYBE, (x + 0.5) / self._scale, (y + 0.5) / self._scale, size)
            if self.rolled(lump):
                yield lump, share > THICK and self._picture.edges[self._round(lump, 0.5)].mean() > 0.5

    def rough_size(self) -> float | None:
        """The side that dice would have, to judge by the things that have rolled in."""
        parts = Parts(self._layout.solid & self._layout.loose)
        areas = sorted(parts.areas[parts.overlaps(self._trail()) > 8].tolist())
        areas = [area for area in areas if area > areas[-1] / 6]
        return math.sqrt(areas[(len(areas) - 1) // 2]) / self._scale / 1.3 if areas else None

    def contains(self, spot: Spot) -> bool:
        return bool(self._inside[self._round(spot, 0)].any())

    def is_foreign(self, spot: Spot) -> bool:
        """Whether more has changed there than the fall of a shadow."""
        there = self._round(spot, 0.4)
        return bool(self._layout.solid[there].mean() > 0.15 or self._layout.foreign[there].mean() > 0.6)

    def stirred(self, spot: Spot) -> bool:
        return self.changed and (bool(self.shake) or bool(self._moving[self._round(spot, 0.8)].any()))

    def stopped(self, spot: Spot) -> float:
        """When anything last moved there."""
        return float(self._moved_at[self._round(spot, 0.3)].max(initial=NEVER))

    def rolled(self, spot: Spot) -> bool:
        """Whether something lately rolled there that no hand has passed over since."""
        trail = self._rolled_at[self._round(spot, 0.5)] > self.activity.time - TRAIL
        return bool(2 * np.count_nonzero(trail) > trail.size)

    def covers(self, spot: Spot, reach: float = 1.4) -> bool:
        """Whether a hand or its shadow is within so many sides."""
        return self._layout.hand and bool(self._layout.reaching[self._round(spot, reach)].any())

    def touches(self, spot: Spot, reach: float = 1.2) -> bool:
        """Whether a hand itself is within so many sides."""
        return self._some(self._layout.flesh[self._round(spot, reach)], 0.2)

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
