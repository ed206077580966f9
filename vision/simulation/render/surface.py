"""What dice are thrown on."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.busy_surfaces import crumpled, embossed, pile, rugged, weave
from vision.simulation.render.textures import Colour, any_colour, between, filled, hsv, mixed, noise, tinted

LETTERS = list("abcdefghijklmnopqrstuvwxyzABCDEGHKMOQRS0123456789 .,:;oo")


def felt(rng: Generator, width: int, height: int, colour: Colour | None = None) -> Image:
    colour = colour or hsv(rng.choice((0.36, 0.42, 0.6, 0.98)), rng.uniform(0.5, 0.9), rng.uniform(0.3, 0.65))
    nap = noise(rng, width, height, rng.uniform(1, 2)) * rng.uniform(0.02, 0.07)
    return tinted(1 + nap + 0.03 * noise(rng, width, height, 40), colour)


def wood(rng: Generator, width: int, height: int) -> Image:
    def grain(side: int) -> Image:
        rows = np.arange(side, dtype=np.float32)[:, None] / between(rng, 1.2, 9)
        rings = np.sin(rows + rng.uniform(1, 5) * noise(rng, side, side, 45, 4))
        fibres = noise(rng, side, side, rng.uniform(1, 4), between(rng, 4, 40))
        pores = np.maximum(noise(rng, side, side, 1.5, rng.uniform(2, 8)) - 1.2, 0)
        shade: Image = rings * rng.uniform(0, 0.13) + fibres * rng.uniform(0.02, 0.12)
        shade += 1 - pores * rng.uniform(0, 0.5)
        return shade

    colour = hsv(rng.uniform(0.02, 0.12), rng.uniform(0.15, 0.85), rng.uniform(0.25, 0.92))
    return tinted(_turned(rng, grain(math.ceil(math.hypot(width, height))), width, height), colour)


def plain(rng: Generator, width: int, height: int) -> Image:
    paper = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.6, 1))
    colour = paper if rng.random() < 0.5 else any_colour(rng)
    return tinted(1 + between(rng, 0.003, 0.05) * noise(rng, width, height, between(rng, 1, 60)), colour)


def stone(rng: Generator, width: int, height: int) -> Image:
    """Carpet, granite, cork or marble: blotches at several scales."""
    picture = filled(width, height, any_colour(rng))
    for _ in range(rng.integers(1, 4)):
        blotches = noise(rng, width, height, between(rng, 1.3, 25), between(rng, 0.7, 2))
        blotches += rng.uniform(0, 0.6) * noise(rng, width, height, 2)
        share = ((blotches - rng.uniform(0, 1.5)) * between(rng, 0.3, 4)).clip(0, rng.uniform(0.3, 1))
        picture = mixed(picture, filled(width, height, any_colour(rng)), share)
    return picture


def cloth(rng: Generator, width: int, height: int) -> Image:
    """Weave, checks, stripes, grilles and spots."""
    down, across = np.indices((height, width), np.float32)
    angle, pitch, crumple = rng.uniform(0, math.pi), between(rng, 3, 45), between(rng, 0.01, 0.2)
    u = (across * math.cos(angle) + down * math.sin(angle)) / pitch
    v = (down * math.cos(angle) - across * math.sin(angle)) / (pitch * rng.choice((1, 1, 1.4)).item())
    u, v = (side + crumple * noise(rng, width, height, 3 * pitch) for side in (u, v))
    kind = rng.integers(5)
    if kind == 0:
        u = u + 0.5 * np.floor(v)
    u, v = np.abs(u - np.floor(u) - 0.5), np.abs(v - np.floor(v) - 0.5)
    breadth = rng.uniform(0.1, 0.38)
    if kind < 2:
        share = ((breadth - np.hypot(u, v)) * pitch + 0.5).clip(0, 1)
    else:
        warp, weft = (((breadth - side) * pitch + 0.5).clip(0, 1) for side in (u, v))
        share = ((warp + weft) / 2, np.abs(warp - weft), np.maximum(warp, weft))[kind - 2]
    under = felt(rng, width, height, any_colour(rng))
    return mixed(under, filled(width, height, any_colour(rng)), share * rng.uniform(0.3, 1))


def printed(rng: Generator, width: int, height: int) -> Image:
    """A newspaper, a game board or a box lid: shapes and words."""
    side = math.ceil(math.hypot(width, height))
    sheet = cv2.convertScaleAbs(plain(rng, side, side), alpha=255)
    inks = [[255 * part for part in any_colour(rng)] for _ in range(rng.integers(2, 9))]
    for _ in range(int(between(rng, 1, 160))):
        ink, reach = inks[rng.integers(len(inks))], between(rng, 2, 60)
        x, y = (int(value) for value in rng.integers(0, side, 2))
        kind, thickness = rng.random(), -1 if rng.random() < 0.7 else int(rng.integers(1, 5))
        if kind < 0.4:
            axes = int(reach), int(reach * min(rng.uniform(0.3, 1.6), 1))
            cv2.ellipse(sheet, (x, y), axes, rng.uniform(0, 180), 0, 360, ink, thickness, cv2.LINE_AA)
        elif kind < 0.65:
            cv2.rectangle(sheet, (x, y), (x + int(reach), y + int(between(rng, 4, 90))), ink, thickness)
        else:
            corners = rng.normal((x, y), reach, (rng.integers(3, 7), 2)).astype(np.int32)
            cv2.fillPoly(sheet, [corners], ink, cv2.LINE_AA)
    scale, font = between(rng, 0.3, 2), int(rng.integers(8))
    for row in range(0, side if rng.random() < 0.6 else 0, int(scale * rng.uniform(28, 90))):
        words = "".join(rng.choice(LETTERS, int(side / scale / 16)))
        start = int(rng.integers(-side // 2, side // 2))
        cv2.putText(sheet, words, (start, row), font, scale, inks[0], int(1 + scale * 1.5), cv2.LINE_AA)
    return _turned(rng, sheet, width, height).astype(np.float32) / 255


def random_surface(rng: Generator, width: int, height: int) -> Image:
    kinds = (plain, felt, wood, stone, cloth, printed, pile, weave)
    picture = kinds[rng.choice(8, p=(0.2, 0.06, 0.16, 0.08, 0.09, 0.12, 0.19, 0.1))](rng, width, height)
    if rng.random() < 0.12:
        picture = crumpled(rng, picture, between(rng, 1, 8))
        picture = embossed(rng, picture, rugged(rng, width, height, between(rng, 4, 60)))
    return picture


def add_walls(rng: Generator, canvas: Image) -> Image:
    """The rim of a tray, lid or cup, with something else beyond it."""
    height, width = canvas.shape[:2]
    down, across = np.indices((height, width), np.float32)
    across, down = across - width * rng.uniform(0.2, 0.8), down - height * rng.uniform(0.2, 0.8)
    if rng.random() < 0.35:
        out = np.hypot(across, down)
    else:
        sides, turn = int(rng.choice((4, 4, 6))), rng.uniform(0, math.pi)
        angles = [turn + side * 2 * math.pi / sides for side in range(sides)]
        out = np.max([across * math.cos(angle) + down * math.sin(angle) for angle in angles], 0)
    out -= width * rng.uniform(0.18, 0.55)
    breadth = between(rng, 4, 45)
    ridges = 1 + rng.uniform(0, 0.3) * np.sin(out / between(rng, 1, 8))
    wall = canvas * rng.uniform(0.5, 1.2) if rng.random() < 0.5 else filled(width, height, any_colour(rng))
    canvas = mixed(canvas, wall * ridges[..., None], out.clip(0, 1))
    canvas *= (1 - rng.uniform(0, 0.5) * np.exp(-np.abs(out) / between(rng, 1, 10)))[..., None]
    return mixed(canvas, random_surface(rng, width, height), (out - breadth).clip(0, 1))


def _turned(rng: Generator, square: Image, width: int, height: int) -> Image:
    middle = len(square) / 2
    turn = cv2.getRotationMatrix2D((middle, middle), rng.uniform(0, 360), 1)
    turn[:, 2] += np.array((width, height)) / 2 - middle
    return cv2.warpAffine(square, turn, (width, height), borderMode=cv2.BORDER_REFLECT)
