"""Random colours and textures that the rest of the renderer builds on."""

import colorsys
import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image

Colour = tuple[float, float, float]


def between(rng: Generator, low: float, high: float) -> float:
    """A size from low to high, with every doubling equally likely."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return blue, green, red


def any_colour(rng: Generator) -> Colour:
    saturation = rng.uniform(0, 0.2) if rng.random() < 0.4 else rng.uniform(0.2, 1)
    return hsv(rng.random(), saturation, rng.uniform(0.05, 1))


def lightness(colour: Colour) -> float:
    return 0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]


def noise(rng: Generator, width: int, height: int, grain: float, stretch: float = 1) -> Image:
    """Smooth noise of about unit spread, in blobs `grain` pixels high and `stretch` times as wide."""
    shape = int(height / grain) + 2, int(width / grain / stretch) + 2
    return cv2.resize(rng.standard_normal(shape, np.float32), (width, height), interpolation=cv2.INTER_CUBIC)


def tinted(shade: Image, colour: Colour) -> Image:
    """One channel times a colour."""
    return cv2.merge([shade * np.float32(part) for part in colour])


def mixed(under: Image, over: Image, share: Image) -> Image:
    share = share.astype(np.float32, copy=False)
    return cv2.blendLinear(under, over, 1 - share, share)


def filled(width: int, height: int, colour: Colour) -> Image:
    return tinted(np.ones((height, width), np.float32), colour)
