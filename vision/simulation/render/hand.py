"""A hand and forearm from above."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.sprite import Sprite
from vision.simulation.render.textures import any_colour, hsv, noise, tinted

FINGER = 12
"""A finger's width in the drawing, which is then scaled to the width asked for."""


def draw_hand(rng: Generator, finger_width: float, angle: float, arm: float = 22) -> Sprite:
    """A hand whose fingers point along `angle`, `arm` finger widths long from the anchor at their tips."""
    length, breadth = int((arm + 2) * FINGER), 11 * FINGER
    tip, middle = length - FINGER, breadth // 2
    mask, nails = np.zeros((2, breadth, length), np.uint8)

    def limb(sheet: Image, start: tuple[float, float], end: tuple[float, float], thickness: float) -> None:
        ends = [(int(tip - back * FINGER), int(middle + side * FINGER)) for back, side in (start, end)]
        cv2.line(sheet, ends[0], ends[1], (255,), int(thickness * FINGER), cv2.LINE_AA)

    limb(mask, (arm + 2, rng.uniform(-1, 1)), (9, 0), 3.4)
    limb(mask, (7.5, 0), (6, 0), 4.4)
    spread, thumb = rng.uniform(1.05, 1.7), float(rng.choice((-1, 1)))
    for side in (-1.5, -0.5, 0.5, 1.5):
        back = 0.5 + 0.5 * (abs(side) - 0.5) + (rng.uniform(0, 2.5) if rng.random() < 0.3 else 0)
        limb(mask, (5, side * 1.08), (back, side * spread), 0.95)
        limb(nails, (back + 0.3, side * spread), (back, side * spread), 0.55)
    limb(mask, (7.5, thumb * 1.5), (rng.uniform(3, 5), thumb * rng.uniform(3, 4.3)), 1.15)
    depth = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / (0.55 * FINGER), 1)
    shade = 0.55 + 0.45 * np.sqrt(depth) + 0.035 * noise(rng, length, breadth, 5)
    colour = tinted(shade, hsv(rng.uniform(0.02, 0.08), rng.uniform(0.22, 0.6), rng.uniform(0.35, 0.98)))
    colour[nails > 128] = any_colour(rng) if rng.random() < 0.2 else colour[middle, tip - 6 * FINGER] * 1.12

    turn = cv2.getRotationMatrix2D((tip, middle), -math.degrees(angle), finger_width / FINGER)
    corners = np.array([(0, 0, 1), (length, 0, 1), (0, breadth, 1), (length, breadth, 1)]) @ turn.T
    turn[:, 2] -= corners.min(0)
    width, height = (int(side) for side in np.ptp(corners, axis=0))
    x, y = turn @ (tip, middle, 1)
    alpha = cv2.warpAffine(mask.astype(np.float32) / 255, turn, (width, height))
    return Sprite(cv2.warpAffine(colour, turn, (width, height)), alpha, (x, y))
