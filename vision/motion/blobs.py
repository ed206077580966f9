"""Loose things of about a die's size, found without the reader. Places are in pixels of the frame."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice

import cv2
import numpy as np

from vision.motion.detector import MotionDetector
from vision.motion.masks import Mask, Parts, thickest
from vision.spot import Spot

SHADE = 0.4  # what a change that may be a shadow counts for, against a solid one
THIN, THICK = 0.25, 0.55  # the shares of a die's place that may be a die, and that must be something
MOST_BLOBS = 12


def loose_blobs(detector: MotionDetector, dice: Iterable[Spot], size: float) -> Iterator[tuple[Spot, bool]]:
    """Where a further die of this size may lie, and whether something solid fills that place.

    This needs no outline, which a die does not have on a busy surface.
    """
    view = detector.view
    free = view.regions.loose & ~view.discs(dice, 0.7) & ~detector.constant_motion.places
    maybe_a_trace = detector.background.lately_hidden(view.time)
    weights = (view.regions.solid & free) * np.float32(1 - SHADE) + free * np.float32(SHADE)
    sharper = cv2.subtract(view.picture.slope, detector.background.picture.slope) > view.picture.step / 2
    for x, y, share in islice(thickest(weights, max(3.0, size * view.scale), THIN), MOST_BLOBS):
        spot = Spot(complex(x + 0.5, y + 0.5) / view.scale, size)
        # A dark die passes for a shadow, but no shadow is so small and so alone.
        alone = view.share(free, spot) > 0.8 and view.share(view.regions.foreign, spot, 1.5) < 0.25
        filled = share > THICK and view.share(sharper, spot, 0.5) > 0.4
        has_edges = view.share(view.picture.edges, spot, 0.7) > 0.15
        yield spot, (alone or filled) and has_edges and view.share(maybe_a_trace, spot) < 0.5


def rolling_things(detector: MotionDetector, rolling: Mask) -> Iterator[tuple[Spot, float]]:
    """Each with its distance from the edge of the area of play, in die widths."""
    view, side = detector.view, detector.side
    parts = Parts(view.regions.solid & view.regions.loose & ~detector.dice)
    like_dice = (parts.overlaps(rolling) > 2) & (parts.areas > 0.4 * side**2) & (parts.areas < 5 * side**2)
    like_dice &= parts.areas > 0.25 * parts.lengths**2
    for x, y in parts.middles[like_dice].tolist():
        yield Spot(complex(x, y), side).scaled(1 / view.scale), float(detector.edge[int(y), int(x)]) / side


def rough_size(detector: MotionDetector) -> float | None:
    """The side that dice would have, to judge by the things that lie loose."""
    view = detector.view
    areas = sorted(Parts(view.regions.solid & view.regions.loose).areas.tolist())
    areas = [area for area in areas if area > max(8, areas[-1] / 6)]
    return math.sqrt(areas[(len(areas) - 1) // 2]) / view.scale / 1.3 if areas else None
