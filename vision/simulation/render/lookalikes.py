"""Square things with marks on them, the nearest to dice that a room has: keys, plugs and letters."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.sprite import Sprite
from vision.simulation.render.textures import Colour, any_colour, between, hsv, noise

KEY = 36
"""The side of a key or a plug in the drawing, which is then scaled to about that of a die."""
GLYPHS = list("ABCDEFGHJKMNOPQRSTUWXYZ0123456789@#%&*[]<>=+:;?")


def _ink(colour: Colour, gain: float = 1) -> tuple[float, ...]:
    return (*(min(255 * part * gain, 255) for part in colour), 255)


def _metal_or_plastic(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.uniform(0, 0.35), between(rng, 0.07, 1))


def _laid(rng: Generator, sheet: Image, size: float) -> Sprite:
    """The sheet, with its alpha, at any angle and unevenly lit."""
    height, width = sheet.shape[:2]
    scale = min(size, 60) / KEY * between(rng, 0.6, 1.4)
    side = int(np.hypot(width, height) * scale)
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(0, 360), scale)
    turn[:, 2] += (side - np.array((width, height))) / 2
    layers = cv2.warpAffine(cv2.blur(sheet, (2, 2)), turn, (side, side)).astype(np.float32) / 255
    light = 1 + rng.uniform(0, 0.25) * noise(rng, side, side, size)
    return Sprite(layers[..., :3] * light[..., None], layers[..., 3].copy(), (side / 2, side / 2))


def keys(rng: Generator, size: float) -> Sprite:
    """Part of a keyboard, calculator or remote control, perhaps lit from behind."""
    rows, columns, gap = int(rng.integers(2, 5)), int(rng.integers(3, 6)), int(rng.integers(2, 9))
    step, cap = KEY + gap, _metal_or_plastic(rng)
    print_ = hsv(rng.random(), rng.uniform(0, 0.8), 1) if max(cap) < 0.55 else (0.1, 0.1, 0.1)
    sheet = np.full((rows * step + gap, columns * step + gap, 4), _ink(any_colour(rng)), np.uint8)
    scale, thickness, bevel = between(rng, 0.3, 0.9), int(rng.integers(1, 3)), int(rng.integers(1, 6))
    for row in range(rows):
        for x in range(gap - int(rng.integers(2)) * row * 10, columns * step, step):
            y = gap + row * step
            cv2.rectangle(sheet, (x, y), (x + KEY, y + KEY), _ink(cap, 0.7), -1)
            cv2.rectangle(sheet, (x + bevel, y + bevel), (x + KEY - bevel, y + KEY - bevel), _ink(cap), -1)
            text = "".join(rng.choice(GLYPHS, 1 + int(scale < 0.5 and rng.random() < 0.4)))
            corner = x + int(rng.integers(5, 13)), y + int(rng.integers(int(8 + 20 * scale), 30))
            cv2.putText(sheet, text, corner, 0, scale, _ink(print_), thickness, cv2.LINE_AA)
    return _laid(rng, sheet, size * between(rng, 1, 1.8))


def plug(rng: Generator, size: float) -> Sprite:
    """A memory stick, buckle or charger: a square end with slots in it, on a longer body."""
    length, spare = int(rng.uniform(1.2, 3) * KEY), int(rng.integers(1, 12))
    sheet = np.zeros((KEY + 2 * spare + 4, KEY + length + 4, 4), np.uint8)
    end = hsv(rng.uniform(0.05, 0.15), rng.uniform(0, 0.5), rng.uniform(0.35, 1))
    cv2.rectangle(sheet, (2, spare + 2), (KEY + 2, spare + KEY + 2), _ink(end), -1)
    cv2.rectangle(sheet, (KEY + 2, 2), (KEY + length, KEY + 2 * spare + 2), _ink(_metal_or_plastic(rng)), -1)
    x, slot, apart = int(rng.integers(10, 20)), int(rng.integers(2, 5)), int(rng.integers(6, 11))
    hollow, thickness = _ink(end, rng.uniform(0.05, 0.6)), int(rng.choice((-1, -1, 1)))
    for y in (spare + 2 + KEY // 2 - apart, spare + 2 + KEY // 2 + apart):
        cv2.rectangle(sheet, (x - slot, y - slot), (x + slot, y + slot), hollow, thickness)
    text = "".join(rng.choice(GLYPHS, length // 16))
    cv2.putText(
        sheet, text, (KEY + 8, spare + 24), 0, rng.uniform(0.3, 0.6), _ink(any_colour(rng)), 1, cv2.LINE_AA
    )
    return _laid(rng, sheet, size)


def letter(rng: Generator, size: float) -> Sprite:
    """One bold sign, printed on the table itself."""
    mask = np.zeros((2 * KEY, 2 * KEY), np.uint8)
    font, thickness = int(rng.integers(5)), int(rng.integers(2, 8))
    cv2.putText(
        mask, str(rng.choice(GLYPHS)), (KEY - 14, KEY + 14), font, 1.4, (255,), thickness, cv2.LINE_AA
    )
    sheet = np.full((*mask.shape, 4), _ink(any_colour(rng), 1.4), np.uint8)
    sheet[..., 3] = mask
    return _laid(rng, sheet, size)
