"""Surfaces with relief, and a jumble of things: the busy backgrounds in which dice are easily imagined."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.sprite import Sprite, cast_shadow, paste
from vision.simulation.render.textures import any_colour, between, filled, hsv, mixed, noise, tinted

Surface = Callable[[Generator, int, int], Image]


def rugged(rng: Generator, width: int, height: int, grain: float) -> Image:
    """Noise at every scale from `grain` down, of about unit spread, perhaps folded into creases."""
    total, fading, folded = np.zeros((height, width), np.float32), rng.uniform(0.4, 0.95), rng.random() < 0.5
    weight, stretch = 1.0, between(rng, 0.6, 1.7)
    while grain > 1.2:
        octave = noise(rng, width, height, grain, stretch)
        total += weight * (1.6 * np.abs(octave) - 1 if folded else octave)
        grain, weight = grain / 2.2, weight * fading
    spread: Image = total / (total.std() + np.float32(1e-3))
    return spread


def crumpled(rng: Generator, picture: Image, reach: float) -> Image:
    height, width = picture.shape[:2]
    across, down = (
        side + reach * noise(rng, width, height, reach * between(rng, 3, 9))
        for side in np.indices((height, width), np.float32)[::-1]
    )
    return cv2.remap(picture, across, down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def embossed(rng: Generator, picture: Image, heights: Image) -> Image:
    """The picture with these bumps lit from one side, dark in the hollows and perhaps glinting."""
    angle = rng.uniform(0, 2 * math.pi)
    slope = cv2.Sobel(heights, -1, 1, 0) * math.cos(angle) + cv2.Sobel(heights, -1, 0, 1) * math.sin(angle)
    slope /= slope.std() + 1e-3
    shade = np.exp(slope * between(rng, 0.04, 0.4) + np.minimum(heights, 0.7) * between(rng, 0.03, 0.6))
    picture = picture * cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR)
    if rng.random() < 0.25:
        picture += cv2.cvtColor(
            (slope - rng.uniform(1, 2.3)).clip(0, 1) * between(rng, 0.1, 0.8), cv2.COLOR_GRAY2BGR
        )
    return picture


def _drab(rng: Generator) -> tuple[float, float, float]:
    earthy = hsv(rng.uniform(0.02, 0.15), rng.uniform(0, 0.6), between(rng, 0.1, 0.9))
    return earthy if rng.random() < 0.6 else any_colour(rng)


def pile(rng: Generator, width: int, height: int) -> Image:
    """Carpet, towel, leather, bark or gravel."""
    picture = filled(width, height, _drab(rng))
    if rng.random() < 0.5:
        flecks = (rugged(rng, width, height, between(rng, 3, 20)) * between(rng, 0.4, 3)).clip(0, 1)
        picture = mixed(picture, filled(width, height, _drab(rng)), flecks)
    if rng.random() < 0.2:
        picture *= np.exp(
            rng.uniform(0.1, 0.4) * cv2.merge([rugged(rng, width, height, 6) for _ in range(3)])
        )
    return embossed(rng, picture, rugged(rng, width, height, between(rng, 3, 40)))


def weave(rng: Generator, width: int, height: int) -> Image:
    """Upholstery, knitting or wicker: uneven threads that pass over and under each other."""
    down, across = np.indices((height, width), np.float32)
    angle, pitch = rng.uniform(0, math.pi), between(rng, 0.6, 5)
    waves = [
        np.sin((across * math.cos(way) + down * math.sin(way)) / (pitch * between(rng, 0.7, 1.5)))
        for way in (angle, angle + rng.uniform(1, 1.7))
    ]
    threads = waves[0] * waves[1] * 2 if rng.random() < 0.5 else waves[0] + waves[1]
    threads = crumpled(rng, threads, pitch * rng.uniform(0.3, 1.3))
    threads += rng.uniform(0.1, 0.9) * rugged(rng, width, height, pitch * 4)
    over = ((threads - rng.uniform(-0.5, 1)) * between(rng, 0.5, 4)).clip(0, 1)
    return embossed(
        rng, mixed(filled(width, height, _drab(rng)), filled(width, height, _drab(rng)), over), threads
    )


def add_jumble(rng: Generator, canvas: Image, surface: Surface) -> None:
    """Boxes, gadgets, keys, cards and shoes: solid shapes with edges, gleams, labels and shadows."""
    height, width = canvas.shape[:2]
    side = 128
    skins = [surface(rng, side, side) for _ in range(2)]
    offset = rng.normal(0, 6), rng.normal(0, 6)
    for _ in range(int(between(rng, 2, 22))):
        mask = _outline(rng, side)
        bevel = between(rng, 2, 25)
        heights = np.sqrt(np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 3) / bevel, 1))
        colour = skins[rng.integers(2)] if rng.random() < 0.35 else filled(side, side, _drab(rng))
        if rng.random() < 0.6:
            colour = mixed(colour, filled(side, side, any_colour(rng)), _label(rng, side))
        lit = 1 + cv2.Sobel(heights, -1, 1, 0) * rng.normal(0, 0.08 * bevel)
        lit += rng.uniform(0, 0.25) * noise(rng, side, side, 50)
        gleam = (noise(rng, side, side, 14, between(rng, 0.2, 5)) - 1.2).clip(0, 1) * between(rng, 0.02, 1.5)
        colour = colour * tinted(lit.clip(0.2, 2), (1, 1, 1)) + tinted(gleam, (1, 1, 1))
        scale = between(rng, 0.25, 1.5)
        across = int(side * scale * 1.2)
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), scale)
        turn[:, 2] = turn[:, 2] + (across - side) / 2
        layers = (colour, mask.astype(np.float32) / 255)
        colour, alpha = (cv2.warpAffine(layer, turn, (across, across)) for layer in layers)
        sprite, x, y = (
            Sprite(colour, alpha, (across / 2, across / 2)),
            rng.uniform(0, width),
            rng.uniform(0, height),
        )
        cast_shadow(canvas, sprite, x, y, offset, 3, rng.uniform(0, 0.7))
        paste(canvas, sprite, x, y)


def _outline(rng: Generator, side: int) -> Image:
    mask = np.zeros((side, side), np.uint8)
    if rng.random() < 0.5:
        corners = rng.integers(16, side - 16, (rng.integers(3, 8), 2))
    else:
        breadth = int(rng.integers(2, 28))
        corners = side // 2 + np.array([(-46, -breadth), (46, -breadth), (46, breadth), (-46, breadth)])
    cv2.fillPoly(mask, [corners.astype(np.int32)], (255,), cv2.LINE_AA)
    cv2.polylines(mask, [corners.astype(np.int32)], True, (255,), int(rng.integers(1, 22)), cv2.LINE_AA)
    return mask


def _label(rng: Generator, side: int) -> Image:
    """Words, an emblem, a bar code, seams, or rows of keys or holes."""
    ink = np.zeros((side, side), np.uint8)
    kind, step = rng.integers(6), int(between(rng, 7, 30))
    if kind == 5:
        centre, radius = (int(rng.integers(40, 88)), int(rng.integers(54, 74))), int(rng.integers(7, 20))
        cv2.circle(ink, centre, radius, (255,), int(rng.integers(1, 6)), cv2.LINE_AA)
        corner = centre[0] - radius, centre[1] + radius // 3
        cv2.putText(ink, "KGO", corner, 0, radius / 30, (255,), 1, cv2.LINE_AA)
    for row in range(int(rng.integers(20, 60)), int(rng.integers(65, side)), step):
        if kind in (0, 5):
            words = "".join(rng.choice(list("ABCDEGMOQRSaeio0689 .:"), 12))
            cv2.putText(
                ink, words, (14, row), int(rng.integers(5)), step / 30, (255,), 1 + step // 14, cv2.LINE_AA
            )
        elif kind == 1:
            ink[row : row + step] = np.repeat(rng.integers(2, size=side // 2), 2) * 255
        elif kind == 2:
            cv2.line(
                ink,
                (0, row),
                (side, row + int(rng.normal(0, 25))),
                (255,),
                int(rng.integers(1, 5)),
                cv2.LINE_AA,
            )
        elif kind == 3:
            for column in range(8, side, step):
                cv2.circle(ink, (column, row), step // 3, (255,), -1, cv2.LINE_AA)
        else:
            for column in range(8, side, step):
                cv2.rectangle(ink, (column, row), (column + step * 2 // 3, row + step * 2 // 3), (255,), -1)
    return ink.astype(np.float32) / 255
