"""What a simulated tray, its dice and its light look like."""

import math
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.die import DieStyle, Light, plain_style, random_style
from vision.simulation.render.surface import felt, random_surface
from vision.simulation.render.textures import mixed, noise, tinted

LookName = Literal["plain", "demo", "random"]

IVORY = plain_style((0.88, 0.93, 0.95), (0.07, 0.06, 0.06))
RUBY = plain_style((0.13, 0.1, 0.78), (0.95, 0.95, 0.95))
DICE_ACROSS = 12.5
"""How many dice of the usual size fit along the picture's short side."""


@dataclass(frozen=True, eq=False)
class DiceSet:
    style: DieStyle
    size: float


@dataclass(frozen=True)
class TrayStyle:
    surface: Image
    """Larger than the picture by `slack` on each side, so that the camera can move."""
    slack: int
    sets: tuple[DiceSet, DiceSet]
    """The dice, and the other dice that may be brought out."""
    light: Light
    shade: float
    """How dark the shadows are, from 0 to 1."""


def make_look(name: LookName, rng: Generator, width: int, height: int) -> TrayStyle:
    size = min(width, height) / DICE_ACROSS
    slack = round(size * 0.6)
    width, height = width + 2 * slack, height + 2 * slack
    sets, light, shade = (DiceSet(IVORY, size), DiceSet(RUBY, size * 0.75)), Light(), 0.4
    if name == "random":
        surface = random_surface(rng, width, height) * _lamp(width, height, rng.uniform(0, 0.3))
        sets = (
            DiceSet(random_style(rng), size * rng.uniform(0.85, 1.1)),
            DiceSet(random_style(rng), size * rng.uniform(0.7, 0.85)),
        )
        bearing, lean = rng.uniform(0, math.tau), rng.uniform(0.2, 0.7)
        light = Light((lean * math.cos(bearing), lean * math.sin(bearing), math.sqrt(1 - lean**2)))
        shade = rng.uniform(0.15, 0.55)
    elif name == "demo":
        surface = _framed(rng, felt(rng, width, height, (0.3, 0.42, 0.07)), slack + size * 0.5)
        surface *= _lamp(width, height, 0.4) * 1.1
    else:
        surface = tinted(1 + 0.015 * noise(rng, width, height, 6), (0.25, 0.45, 0.13))
    return TrayStyle(cv2.convertScaleAbs(surface, alpha=255), slack, sets, light, shade)


def _from_middle(width: int, height: int) -> tuple[Image, Image]:
    down, across = np.indices((height, width), np.float32)
    return np.abs(across - width / 2), np.abs(down - height / 2)


def _lamp(width: int, height: int, falloff: float) -> Image:
    """Light that is dimmer by `falloff` in the corners."""
    across, down = _from_middle(width, height)
    return tinted(1 - 2 * falloff * ((across / width) ** 2 + (down / height) ** 2), (1, 1, 1))


def _framed(rng: Generator, cloth: Image, rim: float) -> Image:
    """The cloth in a walnut frame with round corners."""
    height, width = cloth.shape[:2]
    across, down = _from_middle(width, height)
    radius = rim * 0.6
    across, down = across - (width / 2 - rim - radius), down - (height / 2 - rim - radius)
    out = np.hypot(np.maximum(across, 0), np.maximum(down, 0)) - radius
    grain = np.where(across > down, noise(rng, height, width, 2, 40).T, noise(rng, width, height, 2, 40))
    bevel = 0.4 * np.exp(-np.square((out - rim * 0.08) / (rim * 0.07)))
    frame = tinted((1 + 0.08 * grain + bevel).astype(np.float32), (0.15, 0.26, 0.43))
    shadow = (1 - 0.55 * np.exp(-np.abs(out) / (rim * 0.22))).astype(np.float32)
    return mixed(cloth * shadow[..., None], frame, out.clip(0, 1))
