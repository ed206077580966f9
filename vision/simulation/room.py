"""What a poor room or camera does to the picture."""

import cmath
import math
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.moment import Lighting, Point

WARM = np.array([0.6, 1.0, 1.3], np.float32)  # a lamp's share of blue, green and red


@dataclass(frozen=True)
class Room:
    grain: float = 0.0
    """The standard deviation of heavy sensor noise, in levels of 255."""
    sway: float = 0.0
    """The most that the camera turns either way, in degrees. It also shifts, by 0.15 dice a degree."""
    gap: float = 0.0
    """The camera leaves out unchanged frames, for so many seconds at most."""


@dataclass(frozen=True)
class Sway:
    degrees: float
    periods: tuple[float, ...]
    """Seconds for one swing across, one up and down, and one about the middle."""

    @classmethod
    def of(cls, room: Room, seed: int) -> Self:
        return cls(room.sway, tuple(np.random.default_rng((seed, 202)).uniform(2.5, 7, 3).tolist()))

    def at(self, time: float) -> tuple[Point, float]:
        """The shift in sides, and the turn in degrees."""
        across, down, turn = (self.degrees * math.sin(math.tau * time / period) for period in self.periods)
        return 0.15 * complex(across, down), turn


def lamp_light(rng: Generator, size: tuple[int, int], lighting: Lighting) -> Image:
    """What each pixel is multiplied by, in 128ths, when a warm lamp at one side has gone on or off."""
    lamp = cmath.rect(0.6, rng.uniform(0, math.tau))
    down, across = np.indices((24, 32), np.float32)
    away = np.hypot(across / 31 - 0.5 - lamp.real, down / 23 - 0.5 - lamp.imag)
    light = (1 / (1 + 2.5 * away**2))[..., None] * WARM * rng.uniform(0.7, 1.1)
    gain = 1 + 0.55 * light if lighting == "brighter" else 1 / (1.15 + light)
    smooth: Image = cv2.resize(cv2.convertScaleAbs(gain, alpha=128), size)
    return smooth


def heavy_grain(rng: Generator, pixels: int, deviation: float) -> Image:
    """Noise for so many pixels in a line, more of it in brightness than in colour."""
    noise = 0.8 * rng.standard_normal((pixels, 1)) + 0.6 * rng.standard_normal((pixels, 3))
    grain: Image = np.rint(deviation * noise).astype(np.int16).ravel()
    return grain
