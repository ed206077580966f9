"""A die or a hand with its shadow, ready to be laid on a frame."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Image
from vision.simulation.moment import Point
from vision.simulation.render.sprite import Sprite, cast_shadow, overlap, paste


@dataclass(frozen=True)
class Layer:
    """A thing and its shadow: what is under it is multiplied by `keep`, and then `add` is added."""

    keep: Image
    add: Image
    anchor: Point

    def lay(self, canvas: Image, place: Point, blur: Point = 0) -> None:
        corner = place - self.anchor
        if shared := overlap(canvas, self.keep, corner.real, corner.imag):
            there, here = shared
            keep, add = self.keep[here], self.add[here]
            if abs(blur) > 2:
                box = 1 + int(abs(blur.real)), 1 + int(abs(blur.imag))
                keep, add = cv2.blur(keep, box), cv2.blur(add, box)
            canvas[there] = cv2.add(cv2.multiply(canvas[there], keep, scale=1 / 255), add)

    def doubled(self) -> "Layer":
        keep, add = (cv2.resize(sheet, None, fx=2, fy=2) for sheet in (self.keep, self.add))
        return Layer(keep, add, 2 * self.anchor + 0.5 + 0.5j)


def layer_of(sprite: Sprite, fall: Point, softness: float, shade: float, shadow_only: bool = False) -> Layer:
    rim = math.ceil(abs(fall) + 2 * softness) + 2
    height, width = sprite.alpha.shape
    x, y = round(sprite.anchor[0]) + rim, round(sprite.anchor[1]) + rim
    keep = np.ones((height + 2 * rim, width + 2 * rim, 3), np.float32)
    add = np.zeros_like(keep)
    cast_shadow(keep, sprite, x, y, (fall.real, fall.imag), softness, shade)
    if not shadow_only:
        paste(keep, Sprite(np.zeros_like(sprite.colour), sprite.alpha, sprite.anchor), x, y)
        paste(add, sprite, x, y)
    return Layer(cv2.convertScaleAbs(keep, alpha=255), cv2.convertScaleAbs(add, alpha=255), complex(x, y))
