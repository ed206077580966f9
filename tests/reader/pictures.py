"""Small rendered pictures whose dice are known."""

from functools import cache

import cv2
import numpy as np

from vision.reader import Reader
from vision.simulation.render.die import LAMP, draw_die, plain_style, resting
from vision.simulation.render.sprite import cast_shadow, paste
from vision.simulation.render.textures import filled

WHITE = plain_style((0.92, 0.93, 0.94), (0.08, 0.08, 0.08))
GREEN = (0.22, 0.42, 0.12)
SIX = [1, 2, 3, 4, 5, 6]
PLACES = [(70, 60), (160, 70), (250, 62), (66, 170), (158, 178), (252, 168)]

reader = cache(Reader)


def table(colour=GREEN, width=320, height=240):
    return filled(width, height, colour)


def lay(canvas, sprite, x, y):
    cast_shadow(canvas, sprite, x, y, (4, 5), 2, 0.4)
    paste(canvas, sprite, x, y)
    return canvas


def die(face, style=WHITE, size=40, light=LAMP, view=(0.0, 0.0), spin=None):
    return draw_die(style, resting(face, 0.7 * face if spin is None else spin), size, light, view)


def six_dice(canvas=None, **how):
    canvas = table() if canvas is None else canvas
    for face, place in zip(SIX, PLACES, strict=True):
        lay(canvas, die(face, **how), *place)
    return canvas


def shot(canvas, blur=0.6, grain=2.0):
    speckle = np.random.default_rng(0).normal(0, grain, canvas.shape)
    return (cv2.GaussianBlur(canvas, (0, 0), blur) * 255 + speckle).clip(0, 255).astype(np.uint8)


def read(canvas, **how):
    return reader().read(shot(canvas, **how))
