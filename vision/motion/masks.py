"""Masks, each with one boolean for every pixel of a thumbnail, and their connected parts."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.reading import Image

Mask = Image


def grown(mask: Mask, by: float) -> Mask:
    side = 2 * round(by) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)).view(bool)


def shrunk(mask: Mask, by: float) -> Mask:
    return ~grown(~mask, by)


def thickest(weights: Image, side: float, least: float) -> Iterator[tuple[int, int, float]]:
    """The squares of this side in which the mean weight is above `least`, as x, y and mean, highest first."""
    width = 2 * int(side / 2) + 1
    means = cv2.blur(weights, (width, width), borderType=cv2.BORDER_CONSTANT)
    means = cv2.GaussianBlur(means, (3, 3), 0)
    while (peak := cv2.minMaxLoc(means))[1] > least:
        x, y = peak[3]
        yield x, y, peak[1]
        cv2.circle(means, (x, y), round(side), (0,), cv2.FILLED)


class Parts:
    """The connected parts of a mask, with hairline gaps closed. Arrays have one entry for each, after one
    for the rest of the picture.
    """

    def __init__(self, mask: Mask) -> None:
        whole = shrunk(grown(mask, 1), 1).view(np.uint8)
        self._count, labels, stats, middles = cv2.connectedComponentsWithStats(whole, ltype=cv2.CV_16U)
        self._labels: Image = labels
        self.middles: Image = middles
        self.areas: Image = stats[:, cv2.CC_STAT_AREA]
        self.lengths: Image = np.maximum(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT])
        self.areas[0] = 0

    def overlaps(self, mask: Mask) -> Image:
        """How many pixels of each part are in the mask."""
        counts = np.bincount(self._labels[mask], minlength=self._count)
        counts[0] = 0
        return counts

    def mask(self, chosen: Image) -> Mask:
        mask: Mask = (chosen & (self.areas > 0)).take(self._labels)
        return mask
