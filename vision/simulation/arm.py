"""A player's arm, with or without a cup. It is drawn once, and turned for each visit to the tray."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.layer import Layer
from vision.simulation.moment import CUP_RADIUS, Point, Shape
from vision.simulation.render.hand import draw_hand
from vision.simulation.render.sprite import Sprite, paste
from vision.simulation.render.textures import Colour, hsv, tinted


@dataclass(frozen=True)
class Arm:
    """It points to the right. Both pictures are in bytes, and the colour is multiplied by the alpha."""

    colour: Image
    alpha: Image
    tips: Point

    def layer(self, heading: Point, fall: Point, softness: float, shade: float, shadow_only: bool) -> Layer:
        height, width = self.alpha.shape
        turn = cv2.getRotationMatrix2D((0, 0), -math.degrees(cmath.phase(heading)), 1)
        corners = np.array([(0, 0), (width, 0), (0, height), (width, height)]) @ turn[:, :2].T
        rim = abs(fall) + 2 * softness
        turn[:, 2] = rim - corners.min(0)
        size = tuple(int(side + 2 * rim) for side in np.ptp(corners, axis=0))
        tips = complex(*(turn @ (self.tips.real, self.tips.imag, 1)))
        shifted = turn + np.array([(0, 0, fall.real), (0, 0, fall.imag)])
        box = (2 * round(softness) + 1,) * 2
        shadow = cv2.blur(cv2.blur(cv2.warpAffine(self.alpha, shifted, size), box), box)
        keep = cv2.bitwise_not(cv2.convertScaleAbs(shadow, alpha=shade))
        if shadow_only:
            add: Image = np.zeros((*keep.shape, 3), np.uint8)
        else:
            keep = cv2.multiply(keep, cv2.bitwise_not(cv2.warpAffine(self.alpha, turn, size)), scale=1 / 255)
            add = cv2.warpAffine(self.colour, turn, size)
        return Layer(cv2.cvtColor(keep, cv2.COLOR_GRAY2BGR), add, tips)


def draw_arm(rng: Generator, finger: float, shape: Shape, length: float) -> Arm:
    """`finger` is a finger's width, and it and the `length` are in pixels."""
    hand = draw_hand(rng, finger, 0, length / finger)
    x, y = hand.anchor
    down, across = np.indices(hand.alpha.shape, np.float32)
    back, aside = (x - across) / finger, (down - y) / finger
    skin = hand.colour[round(y), round(x - 6 * finger)]
    leather = hsv(rng.uniform(0, 1), rng.uniform(0.3, 0.8), rng.uniform(0.15, 0.55))
    parts = [hand]
    if shape != "open":
        fist = ((3.6 - np.hypot(np.minimum(back - 6.4, 0), aside)) * finger).clip(0, 1)
        parts = [Sprite(hand.colour, hand.alpha * fist, hand.anchor)]
    if shape == "pointing":
        inside = 0.5 - np.hypot(back - back.clip(0.5, 4.5), aside)
        parts.insert(0, _rounded(inside, 0.5, tuple(skin), finger, hand))
    elif shape == "pouring":
        inside = np.minimum(2.7 - 0.08 * back - np.abs(aside), 3 * np.minimum(back, 7 - back))
        parts.insert(0, _rounded(inside, 2.5, leather, finger, hand))
    elif shape == "cup":
        parts.insert(0, _rounded(CUP_RADIUS - np.hypot(back - CUP_RADIUS, aside), 0.9, leather, finger, hand))
    colour, clear = np.zeros(hand.colour.shape, np.float32), np.ones(hand.alpha.shape, np.float32)
    for part in parts:
        paste(colour, part, x, y)
        clear *= 1 - part.alpha
    return Arm(
        cv2.convertScaleAbs(colour, alpha=255), cv2.convertScaleAbs(1 - clear, alpha=255), complex(x, y)
    )


def _rounded(inside: Image, rim: float, colour: Colour, finger: float, hand: Sprite) -> Sprite:
    """A shape, given by how many finger widths inside it each pixel is, which darkens over its rim."""
    shade = (0.55 + 0.45 * np.sqrt((inside / rim).clip(0, 1))).astype(np.float32)
    return Sprite(tinted(shade, colour), (inside * finger).clip(0, 1).astype(np.float32), hand.anchor)
