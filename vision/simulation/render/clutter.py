"""Things that lie among dice and are not dice."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.simulation.render.lookalikes import keys, letter, plug
from vision.simulation.render.sprite import Sprite
from vision.simulation.render.textures import Colour, any_colour, between, filled, hsv, mixed, noise, tinted


def _disc(distance: Image, radius: float) -> Image:
    return (radius - distance + 0.5).clip(0, 1)


def _grid(reach: float) -> tuple[Image, Image, int]:
    half = math.ceil(reach) + 1
    down, across = np.indices((2 * half + 1, 2 * half + 1), np.float32) - half
    return across, down, half


def specks(rng: Generator, size: float) -> Sprite:
    """Crumbs, holes, drops or knots: one dot or a few, with no die around them."""
    across, down, half = _grid(size * 0.8)
    radius, soft = size * between(rng, 0.04, 0.3), between(rng, 1, 4)
    alpha = np.zeros_like(across)
    squash = 1 if rng.random() < 0.6 else rng.uniform(1, 1.8)
    for x, y in [(0, 0), *rng.uniform(-0.45, 0.45, (rng.choice((0, 0, 0, 1, 2, 4)), 2)) * size]:
        distance = np.hypot(across - float(x), (down - float(y)) * squash)
        alpha = np.maximum(alpha, ((radius - distance) / soft + 0.5).clip(0, 1))
    if rng.random() < 0.2:
        distance = np.hypot(across, down * squash)
        alpha = np.maximum(alpha, 0.4 * np.sin(distance * 1.5) ** 2 * (1 - distance / half).clip(0, 1))
    colour = any_colour(rng) if rng.random() < 0.5 else hsv(0.07, rng.random(), rng.uniform(0, 0.3))
    return Sprite(filled(len(alpha), len(alpha), colour), alpha, (half, half))


def round_thing(rng: Generator, size: float) -> Sprite:
    """A coin, counter, washer, screw, sweet or button."""
    radius = size * between(rng, 0.2, 1)
    across, down, half = _grid(radius)
    side, distance = len(across), np.hypot(across, down)
    metal = hsv(rng.uniform(0.05, 0.15), rng.uniform(0, 0.6), rng.uniform(0.4, 0.9))
    kind = rng.integers(7)
    shade = 1 + (across * rng.normal(0, 0.15) + down * rng.normal(0, 0.15)) / radius
    shade *= 1 + rng.uniform(-0.45, 0.3) * (1 - _disc(distance, radius * rng.uniform(0.7, 0.92)))
    alpha, mark = _disc(distance, radius), np.zeros_like(distance)
    if kind == 0:
        shade += rng.uniform(0.05, 0.2) * noise(rng, side, side, max(radius / 5, 1))
    elif kind == 1:
        slot = np.abs(across) if rng.random() < 0.5 else np.minimum(np.abs(across), np.abs(down))
        mark = _disc(slot, radius * 0.13) * _disc(distance, radius * rng.uniform(0.5, 1))
    elif kind == 2:
        alpha *= 1 - _disc(distance, radius * rng.uniform(0.25, 0.7))
    elif kind == 3:
        shade *= 0.5 + 0.5 * np.sqrt((1 - (distance / radius) ** 2).clip(0, 1))
        x, y = (float(value) for value in rng.uniform(-0.4, 0.4, 2) * radius)
        shade += 2 * np.exp(-((np.hypot(across - x, down - y) / (radius * rng.uniform(0.1, 0.25))) ** 2))
    elif kind == 4:
        apart = radius * rng.uniform(0.17, 0.26)
        holes = np.hypot(np.abs(across) - apart, np.abs(down) - apart * int(rng.integers(2)))
        mark = _disc(holes, radius * rng.uniform(0.07, 0.12))
    elif kind == 5:
        words, text = np.zeros((side, side), np.uint8), str(rng.integers(1, 13))
        corner = int(half - radius * 0.25 * len(text)), int(half + radius * 0.25)
        cv2.putText(
            words, text, corner, int(rng.integers(5)), radius / 40, (255,), 1 + int(radius / 18), cv2.LINE_AA
        )
        mark = words / np.float32(255)
    colour = tinted(shade * (1 - 0.8 * mark), metal if kind < 3 and rng.random() < 0.7 else any_colour(rng))
    turn = cv2.getRotationMatrix2D((half, half), rng.uniform(0, 180), 1)
    return Sprite(cv2.warpAffine(colour, turn, (side, side)), alpha, (half, half))


def token(rng: Generator, size: float) -> Sprite:
    """A game piece, wrapper or scrap: a ragged shape, perhaps with blotches or words on it."""
    radius = size * between(rng, 0.4, 1.3)
    half = math.ceil(radius) + 1
    side, corners = 2 * half + 1, int(rng.choice((3, 5, 6, 6, 8, 12)))
    angles = np.arange(corners) * 2 * np.pi / corners + rng.uniform(0, 6)
    radii = radius * rng.uniform(rng.uniform(0.3, 1), 1, corners)
    outline = half + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    mask, words = np.zeros((2, side, side), np.uint8)
    cv2.fillPoly(mask, [outline.astype(np.int32)], (255,), cv2.LINE_AA)
    colour = tinted(1 + rng.uniform(0, 0.25) * noise(rng, side, side, radius / 2), any_colour(rng))
    if rng.random() < 0.5:
        corner = int(half * 0.5), int(half * 1.3)
        cv2.putText(words, str(rng.integers(2, 13)), corner, 2, radius / 28, (255,), 1, cv2.LINE_AA)
        colour = mixed(colour, filled(side, side, any_colour(rng)), words / np.float32(255))
    return Sprite(colour, mask.astype(np.float32) / 255, (half, half))


def rod(rng: Generator, size: float) -> Sprite:
    """A pen, cable or remote control."""
    length, radius = size * rng.uniform(1, 3), size * between(rng, 0.06, 0.6)
    across, down, half = _grid(length + radius)
    angle = rng.uniform(0, math.pi)
    along = across * math.cos(angle) + down * math.sin(angle)
    aside = down * math.cos(angle) - across * math.sin(angle) + along**2 * rng.normal(0, 0.1) / length
    distance = np.hypot(np.maximum(np.abs(along) - length, 0), aside)
    shade = 1 - 0.5 * (distance / radius).clip(0, 1) ** 2
    colour = mixed(
        tinted(shade, any_colour(rng)),
        tinted(shade, any_colour(rng)),
        (np.sin(along / size * between(rng, 0.5, 8)) * 5).clip(0, 1),
    )
    if rng.random() < 0.35:  # a dimpled grip
        pitch = max(radius * rng.uniform(0.5, 1), 2)
        holes = np.hypot(along % pitch - pitch / 2, aside % pitch - pitch / 2)
        colour = mixed(colour, tinted(shade, any_colour(rng)), _disc(holes, pitch * rng.uniform(0.2, 0.38)))
    gleam = rng.uniform(0, 0.6) * _disc(np.abs(aside - radius * 0.3), radius * 0.15)
    return Sprite(colour + gleam[..., None], _disc(distance, radius), (half, half))


def cup(rng: Generator, size: float, colour: Colour) -> Sprite:
    """The ridged inside of a cup or shaker that is little wider than a die."""
    floor, wall = size * rng.uniform(0.7, 1.1), size * rng.uniform(0.15, 0.7)
    across, down, half = _grid(floor + wall)
    out = np.hypot(across, down) - floor
    ridges = np.sin(out / size * between(rng, 8, 50)) * rng.uniform(0.05, 0.5) + rng.uniform(0, 0.6)
    shade = 1 + ridges * out.clip(0, 1) - rng.uniform(0, 0.6) * (1 - (out / wall).clip(0, 1))
    shade *= 1 + rng.uniform(0, 0.5) * noise(rng, len(out), len(out), size).clip(-1, 2)
    return Sprite(
        tinted(shade, colour) + 0.1 * (out / wall).clip(0, 3)[..., None], _disc(out, wall), (half, half)
    )


def random_thing(rng: Generator, size: float) -> tuple[Sprite, bool]:
    """Something of about a die's size, and whether it stands high enough to cast a shadow."""
    kinds = (specks, round_thing, token, rod, plug, keys, letter)
    kind = kinds[rng.choice(7, p=(0.27, 0.29, 0.12, 0.1, 0.11, 0.04, 0.07))]
    return kind(rng, size), kind not in (specks, letter) and rng.random() < 0.7
