"""The marks on a die's faces, and the grain of its body."""

from functools import lru_cache

import cv2
import numpy as np

from vision.reading import Image
from vision.simulation.render.style import DieStyle

LAYOUTS = ("....o....", "o.......o", "o...o...o", "o.o...o.o", "o.o.o.o.o", "ooo...ooo")
UPRIGHT_TWO = ".o.....o."
SIGN_PIXELS = 48


@lru_cache(maxsize=64)
def _grids(style: DieStyle) -> tuple[Image, Image, Image]:
    """By face: which of nine places hold a pip, the steps between places, and the pips' radius."""
    layouts = ["." * 9, *LAYOUTS]
    if style.upright_two:
        layouts[2] = UPRIGHT_TWO
    held = np.array([[mark == "o" for mark in layout] for layout in layouts]).reshape(7, 3, 3)
    if style.seed % 2:
        held = held[:, ::-1]
    steps = np.array([(9, 9), (9, 9), *[(style.spacing, style.spacing)] * 4, style.six_spacing], np.float32)
    return held, steps, np.array([1, style.one_size, *[style.pip_size] * 5], np.float32)


def pip_places(style: DieStyle, face: int) -> Image:
    held, steps, _ = _grids(style)
    places: Image = (np.argwhere(held[face]) - 1) * steps[face]
    return places


def paint_on(style: DieStyle, face: Image, place: Image, pixel: float) -> tuple[Image, Image, Image]:
    """At places on faces: how much paint there is, how much hollow, and the hollow's slope."""
    if style.signs:
        paint = _look_up(_signs(style.seed), face, place)
        return paint, paint, np.zeros_like(place)
    held, steps, radii = _grids(style)
    step, radius = steps[face].T, radii[face]
    # A pip can be wider than its cell, so try the nearest place of all and the nearest corner.
    cells = np.rint(place / step).clip(-1, 1), np.where(place < 0, np.float32(-1), np.float32(1))
    away = np.full_like(place, 9)
    for cell in (cells[0] * 0, cells[1], np.stack([cells[1][0], cells[0][1]]), cells[0]):
        index = cell.astype(int) + 1
        offset = place - cell * step
        nearer = held[face, index[0], index[1]] & (np.hypot(*offset) < np.hypot(*away))
        away = np.where(nearer, offset, away)
    distance = np.hypot(*away)
    hollow = (0.5 + (radius - distance) / np.float32(pixel)).clip(0, 1)
    paint = hollow
    if style.ring:
        paint = paint * (0.5 + (distance - radius * style.ring) / np.float32(pixel)).clip(0, 1)
    if style.wear:
        paint = paint * (1 - style.wear * waves(style.seed, place, 7).clip(0, 1))
    if style.serial:
        paint = np.maximum(paint, _look_up(_serials(style.seed), face, place) * (distance > radius * 1.2))
    return paint, hollow, away / radius * hollow * np.float32(style.dish)


def body_colours(style: DieStyle, point: Image) -> Image:
    body, vein = (np.array(colour, np.float32)[:, None] for colour in (style.body, style.vein))
    if style.grain == "plain":
        return np.repeat(body, point.shape[1], 1)
    if style.grain == "marble":
        swirl = waves(style.seed, point, 2.2 / style.grain_size) + 0.5 * waves(style.seed + 1, point, 7)
        share = 0.4 + np.float32(0.35 + style.seed % 5 / 5) * np.sin(1.6 * swirl)
    elif style.grain == "speckle":
        share = waves(style.seed, point, 26 / style.grain_size) * 0.7 - 0.1
    else:
        share = 0.5 + 0.5 * np.sin(point.sum(0) * 9 / style.grain_size + 2 * waves(style.seed, point, 1.5))
    colours: Image = body + (vein - body) * share.clip(0, 1)
    return colours


def waves(seed: int, point: Image, pitch: float) -> Image:
    """Smooth noise of about unit spread that stays put on the die."""
    ripples = np.random.default_rng(seed).standard_normal((6, len(point) + 1), np.float32)
    heights: Image = (
        np.sin(ripples[:, 1:] @ point * np.float32(pitch * 0.7) + 3 * ripples[:, :1]).sum(0) * 0.58
    )
    return heights


def _look_up(sheets: Image, face: Image, place: Image) -> Image:
    row, column = ((place + 1) * SIGN_PIXELS / 2).clip(0, SIGN_PIXELS - 1).astype(int)
    paint: Image = sheets[face, row, column].astype(np.float32) / 255
    return paint


def _write(sheet: Image, text: str, font: int, scale: float, thickness: int, row: int) -> None:
    (width, height), _ = cv2.getTextSize(text, font, scale, thickness)
    corner = (SIGN_PIXELS - width + thickness) // 2, row + (height - thickness) // 2
    cv2.putText(sheet, text, corner, font, scale, (255,), thickness, cv2.LINE_AA)


@lru_cache(maxsize=8)
def _serials(seed: int) -> Image:
    rng = np.random.default_rng(seed)
    sheets = np.zeros((7, SIGN_PIXELS, SIGN_PIXELS), np.uint8)
    for sheet in sheets:
        text = "".join(rng.choice(list("0123456789ABCEHKRS"), rng.integers(3, 6)))
        _write(sheet, text, cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.3, 0.45), 1, SIGN_PIXELS // 2)
    return sheets


@lru_cache(maxsize=8)
def _signs(seed: int) -> Image:
    rng = np.random.default_rng(seed)
    sheets = np.zeros((7, SIGN_PIXELS, SIGN_PIXELS), np.uint8)
    middle = SIGN_PIXELS // 2
    for sheet in sheets:
        kind = rng.random()
        if kind < 0.6:
            text = str(rng.choice([*"123456123456789AKQJLRC?X$", "10", "12", "20"]))
            scale = rng.uniform(0.9, 1.5) / len(text) ** 0.6
            _write(sheet, text, int(rng.choice([0, 2, 3, 4])), scale, int(rng.integers(2, 5)), middle)
        elif kind < 0.85:
            corners = 2 * int(rng.integers(3, 8))
            angles = np.arange(corners) * 2 * np.pi / corners + rng.normal(0, 0.15, corners)
            radii = np.tile((18, rng.uniform(5, 10)), corners // 2) * rng.uniform(0.75, 1.1, corners)
            outline = middle + radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
            cv2.fillPoly(sheet, [outline.astype(np.int32)], (255,), cv2.LINE_AA)
        else:
            strokes = rng.integers(8, SIGN_PIXELS - 8, (rng.integers(4, 9), 2)).astype(np.int32)
            cv2.polylines(sheet, [strokes], True, (255,), int(rng.integers(2, 5)), cv2.LINE_AA)
    return sheets
