"""One frame in outline, and what it shows at a place. Places are in pixels of the frame."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.motion.camera_motion import CameraMotion
from vision.motion.masks import Mask, Parts
from vision.motion.regions import Regions
from vision.motion.thumbnail import Thumbnail
from vision.reading import Image
from vision.spot import Spot


@dataclass(frozen=True)
class View:
    time: float
    picture: Thumbnail
    scale: float
    """Pixels of the thumbnail to one of the frame."""
    camera: CameraMotion
    """How far the picture has moved since the first frame."""
    regions: Regions
    moving: Mask
    rolling: Mask
    """What moves apart from any hand, and has an outline."""
    fast: bool = False
    """Whether any of that moves too fast to be read."""
    upset: bool = False
    """Whether the camera or the light changed more than could be followed."""
    rushed: float = 0.0
    """How much moved too fast to be read, in faces of a die."""

    def around(self, spot: Spot, reach: float) -> tuple[slice, slice]:
        """The rows and columns within so many die widths."""
        middle, reach = spot.place * self.scale, reach * spot.size * self.scale
        return (
            slice(max(0, int(middle.imag - reach)), max(0, int(middle.imag + reach) + 1)),
            slice(max(0, int(middle.real - reach)), max(0, int(middle.real + reach) + 1)),
        )

    def from_view(self, other: "View", spot: Spot) -> Spot:
        """Where a place of the other view is in this one."""
        return Spot(other.camera.to(self.camera)(spot.place), spot.size)

    def share(self, mask: Mask, spot: Spot, reach: float = 0.4) -> float:
        there = mask[self.around(spot, reach)]
        return np.count_nonzero(there) / max(there.size, 1)

    def discs(self, spots: Iterable[Spot], reach: float) -> Mask:
        return discs(self.moving.shape, (spot.scaled(self.scale) for spot in spots), reach)

    def crop(self, spot: Spot) -> Image:
        middle, side = spot.place * self.scale - (0.5 + 0.5j), max(5, round(1.1 * spot.size * self.scale))
        return cv2.getRectSubPix(self.picture.grey, (side, side), (middle.real, middle.imag))

    def touches(self, spot: Spot) -> bool:
        """Whether a hand may be on the place or right beside it. On wood, a hand can pass for a shadow."""
        regions = self.regions
        return regions.hand and (
            self.share(regions.flesh, spot, 1) > 0.12 or self.share(regions.reaching, spot, 1) > 0.4
        )

    @cached_property
    def solid_hand(self) -> Mask:
        return self.regions.solid & self.regions.reaching

    @cached_property
    def outlined(self) -> Mask:
        return outlined(self.picture, self.regions)

    def bearing(self, edge: Image) -> float | None:
        """Where the hand that moves most is nearest the `edge`, in degrees clockwise from the top."""
        arms = Parts(
            self.regions.flesh if (self.regions.flesh & self.moving).any() else self.regions.reaching
        )
        motion = arms.overlaps(self.moving)
        if not motion.any():
            return None
        rows, columns = np.nonzero(arms.mask(motion == motion.max()))
        inward = edge[rows, columns]
        outermost = inward <= inward.min() + 1
        height, width = edge.shape
        upward = complex(0.5 - rows[outermost].mean() / height, columns[outermost].mean() / width - 0.5)
        return math.degrees(cmath.phase(upward)) % 360


def outlined(picture: Thumbnail, regions: Regions) -> Mask:
    """Edges, but for those of soft shadows."""
    edges: Mask = regions.solid & (picture.slope > picture.step) | (picture.slope > 3 * picture.step)
    return edges


def discs(shape: tuple[int, ...], spots: Iterable[Spot], reach: float) -> Mask:
    mask = np.zeros(shape, np.uint8)
    for spot in spots:
        cv2.circle(mask, (int(spot.x), int(spot.y)), round(reach * spot.size + 1), (1,), cv2.FILLED)
    return mask.view(bool)
