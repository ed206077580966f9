"""What the networks are shown, and what their answers mean. Training and reading share it."""

import math

import cv2
import numpy as np

from vision.reading import Image

# The locator sees the whole picture, and answers for each cell of CELL pixels.
CELL = 4
SMALLEST, USUAL, LARGEST = 8.0, 20.0, 46.0
"""The sides, in its own pixels, of the dice that the locator finds."""
TONES = ((np.log(np.arange(256) + 20.0) - 4.7) * 1.6).astype(np.float32)
"""Logarithmic, so that a die in shadow has the same contrast as one in light."""

# The face network sees a crop of CROP pixels in which a die's side is SIDE pixels.
CROP, SIDE = 48, 24
FACE, DIE, FAULTS, SHIFT, GROWTH, LEAN = slice(0, 6), 6, slice(7, 11), slice(11, 13), 13, slice(14, 16)
"""Its answers: six faces; is it a die; cocked, covered, blurred, no pips; where the top face's centre is, in
sides; the log of its true size over the size assumed; and the top face's normal in the picture."""
ANSWERS = 16
ZOOM = 1.4
"""The close-up network has the same form, but sees a die this much larger, with little around it."""


def crop(image: Image, x: float, y: float, size: float, turn: Image | None = None) -> Image:
    """The crop around a die. `turn` is a 2 by 2 matrix from offsets in the crop to offsets in the image."""
    shrink = int(size / (2 * SIDE) + 0.5)
    if shrink > 1:  # average first, or fine grain would alias
        left, top = (max(int(middle - 1.5 * size), 0) for middle in (x, y))
        part = image[top : int(y + 1.5 * size), left : int(x + 1.5 * size)]
        if min(part.shape[:2]) >= shrink:
            image = cv2.resize(part, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
            x, y, size = (x - left + 0.5) / shrink - 0.5, (y - top + 0.5) / shrink - 0.5, size / shrink
    (a, b), (c, d) = ((np.eye(2) if turn is None else turn) * size / (2 * SIDE)).tolist()
    warp = np.array([[a, b, x - (a + b) * (CROP - 0.5)], [c, d, y - (c + d) * (CROP - 0.5)]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    double = cv2.warpAffine(image, warp, (2 * CROP, 2 * CROP), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(double, (CROP, CROP), interpolation=cv2.INTER_AREA)


def levelled(patch: Image) -> Image:
    """A crop as floats, stretched so that the die itself has the same contrast in any light."""
    return cv2.LUT(patch, levels(patch))


def levels(patch: Image) -> Image:
    """What `levelled` makes of each of the 256 values."""
    middle = patch[CROP // 4 : -CROP // 4, CROP // 4 : -CROP // 4]
    means, spreads = (column.ravel().tolist() for column in cv2.meanStdDev(middle))
    level = sum(means) / 3
    variance = sum(spread**2 for spread in spreads) + 0.25 * sum((mean - level) ** 2 for mean in means)
    contrast = math.sqrt(variance / 3) + 4 + 0.05 * level
    tones: Image = 2.5 * np.tanh((np.arange(256) - level) / contrast / 2.5)
    return tones.astype(np.float32)


def turning(angle: float, mirrored: bool) -> Image:
    flip = -1 if mirrored else 1
    return np.array([[flip * math.cos(angle), -math.sin(angle)], [flip * math.sin(angle), math.cos(angle)]])
