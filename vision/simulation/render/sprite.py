"""A cut-out picture, and laying it and its shadow on a canvas."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Image
from vision.simulation.render.textures import mixed

Window = tuple[slice, slice]


@dataclass(frozen=True)
class Sprite:
    colour: Image
    alpha: Image
    anchor: tuple[float, float]
    """The point of the sprite that lands where it is pasted."""


def overlap(canvas: Image, patch: Image, x: float, y: float) -> tuple[Window, Window] | None:
    """The shared part of the canvas and of a patch whose corner lies at x, y."""
    left, top = round(x), round(y)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + patch.shape[1], canvas.shape[1]), min(top + patch.shape[0], canvas.shape[0])
    if x0 >= x1 or y0 >= y1:
        return None
    return (slice(y0, y1), slice(x0, x1)), (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left))


def paste(canvas: Image, sprite: Sprite, x: float, y: float) -> None:
    if shared := overlap(canvas, sprite.alpha, x - sprite.anchor[0], y - sprite.anchor[1]):
        there, here = shared
        canvas[there] = mixed(canvas[there], sprite.colour[here], sprite.alpha[here])


def cast_shadow(
    canvas: Image,
    sprite: Sprite,
    x: float,
    y: float,
    offset: tuple[float, float],
    softness: float,
    strength: float,
) -> None:
    """Darken the canvas from under the sprite to `offset` away from it."""
    dx, dy = offset
    height, width = sprite.alpha.shape
    rim = math.ceil(2 * softness) + 1
    shade = np.zeros((height + 2 * rim + int(abs(dy)), width + 2 * rim + int(abs(dx))), np.float32)
    left, top = rim + int(max(-dx, 0)), rim + int(max(-dy, 0))
    for along in np.linspace(0, 1, 2 + int(8 * math.hypot(dx, dy) / min(width, height))):
        x0, y0 = left + int(dx * along), top + int(dy * along)
        part = shade[y0 : y0 + height, x0 : x0 + width]
        np.maximum(part, sprite.alpha, out=part)
    box = 2 * round(softness) + 1
    shade = cv2.blur(cv2.blur(shade, (box, box)), (box, box))
    if shared := overlap(canvas, shade, x - sprite.anchor[0] - left, y - sprite.anchor[1] - top):
        there, here = shared
        canvas[there] *= cv2.cvtColor(1 - np.float32(strength) * shade[here], cv2.COLOR_GRAY2BGR)


def squashed(sprite: Sprite, share: float) -> Sprite:
    """A flat thing seen at an angle, which leaves this share of its height."""
    height, width = sprite.alpha.shape
    shape = width, max(round(height * share), 1)
    anchor = sprite.anchor[0], sprite.anchor[1] * share
    return Sprite(cv2.resize(sprite.colour, shape), cv2.resize(sprite.alpha, shape), anchor)


def smear(sprite: Sprite, dx: float, dy: float) -> Sprite:
    """The sprite as a camera sees it when it moves this far during the exposure."""
    rim = math.ceil(max(abs(dx), abs(dy)) / 2)
    if rim == 0:
        return sprite
    path = np.zeros((2 * rim + 1, 2 * rim + 1), np.float32)
    ends = [(round(rim + side * dx / 2), round(rim + side * dy / 2)) for side in (-1, 1)]
    cv2.line(path, ends[0], ends[1], (1,))
    layers = np.dstack([sprite.colour * sprite.alpha[..., None], sprite.alpha])
    layers = cv2.copyMakeBorder(layers, rim, rim, rim, rim, cv2.BORDER_CONSTANT)
    layers = cv2.filter2D(layers, -1, path / path.sum(), borderType=cv2.BORDER_CONSTANT)
    alpha = layers[..., 3].clip(0, 1)
    colour = layers[..., :3] / np.maximum(alpha, 1e-3)[..., None]
    return Sprite(colour, alpha, (sprite.anchor[0] + rim, sprite.anchor[1] + rim))
