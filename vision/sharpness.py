"""How sharp a die is, or a whole picture in which no die can be read."""

import cv2
import numpy as np

from vision.reading import Die, Doubt, Image

SHORT_SIDE = 240  # pixels at which a whole picture is judged, where a usual die is about 20 wide
FINE, COARSE = 1, 4  # pixels over which it is smoothed
RINGS = 20, 40  # pixels from the middle of a die, and of a heap of them, to the tray around it
SHARP = 2.3
"""Fine smoothing leaves a sharp edge over three times as steep as coarse does, and a blurred one alike."""
FAINTEST_SPOT = 15  # levels of 255
BLANK = 4  # levels of 255


def edge_width(image: Image, die: Die | Doubt) -> float:
    """Over how much of the die's side its sharpest edges go from dark to light."""
    side = max(4, round(die.size))
    face = cv2.cvtColor(cv2.getRectSubPix(image, (side, side), (die.x, die.y)), cv2.COLOR_BGR2GRAY)
    side = min(side, 48)
    grey = cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    dark, light = np.percentile(grey, (1, 99))
    slopes = np.hypot(np.diff(grey, axis=0)[:, 1:], np.diff(grey, axis=1)[1:])
    return float((light - dark) / max(np.percentile(slopes, 99), 1.0) / side)


def is_blurred(image: Image) -> bool:
    """Whether it shows small things, and not one sharp edge. Of a bare surface, nothing can be told."""
    small = _small(image)
    no_edge = _steepest(_smooth(small, FINE)) < SHARP * _steepest(_smooth(small, COARSE))
    return no_edge and _plainest_spot(small) > FAINTEST_SPOT


def is_blank(image: Image) -> bool:
    """Whether it shows nothing at all, as a plain tray and a covered lens both do."""
    small = _small(image)
    return bool(np.abs(_smooth(small, COARSE) - _smooth(small, 2 * COARSE)).max() < BLANK)


def _small(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = min(SHORT_SIDE / min(height, width), 2 * SHORT_SIDE / max(height, width))
    size = max(2, round(width * scale)), max(2, round(height * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA).astype(np.float32)


def _smooth(image: Image, pixels: int) -> Image:
    return cv2.GaussianBlur(image, (0, 0), pixels)


def _steepest(image: Image) -> float:
    return float(np.hypot(*np.gradient(image, axis=(0, 1))).max())


def _plainest_spot(image: Image) -> float:
    """How far a spot stands out from a whole ring around it, as a rim or the shadow of an arm cannot."""
    smooth, plainest = _smooth(image, COARSE), 0.0
    for radius in RINGS:
        ring = np.zeros((2 * radius + 1,) * 2, np.uint8)
        for angle in np.linspace(0, 2 * np.pi, 24, endpoint=False):
            ring[round(radius * (1 + np.sin(angle))), round(radius * (1 + np.cos(angle)))] = 1
        lighter = smooth - cv2.dilate(smooth, ring, borderType=cv2.BORDER_REPLICATE)
        darker = cv2.erode(smooth, ring, borderType=cv2.BORDER_REPLICATE) - smooth
        plainest = max(plainest, float(lighter.max()), float(darker.max()))
    return plainest
