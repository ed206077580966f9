"""Plain advice on light, focus, die size and aim, from a picture and its reading."""

from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from vision.reading import Die, Doubt, Image, Reading, Why

DIM = 60  # grey level of the brightest parts of a picture that is too dim
WASHED_OUT = 0.25  # share of a picture that may be pure white
SMALLEST_DIE = 28  # pixels; smaller dice are read, but with more questions
LARGEST_DIE = 0.3  # share of the picture's short side past which six dice hardly fit
SOFTEST_EDGE = 0.13  # in sides of a die; a pip is about 0.2 wide


@dataclass(frozen=True)
class Advice:
    topic: str
    """`light`, `focus`, `size` or `aim`."""
    ok: bool
    text: str


def advise(image: Image, reading: Reading) -> list[Advice]:
    """One piece of advice on each topic. What cannot be judged without dice is not held to be a fault."""
    if not reading.dice:
        return [
            _light(image, reading),
            Advice("focus", True, "Put a few dice in the tray to check the focus."),
            Advice("size", True, "Put a few dice in the tray to check their size."),
            Advice("aim", True, "No dice are in view. Aim the camera straight down at the whole tray."),
        ]
    return [_light(image, reading), _focus(image, reading), _size(image, reading), _aim(image, reading)]


def _light(image: Image, reading: Reading) -> Advice:
    step = max(1, max(image.shape[:2]) // 160)
    sample = image[::step, ::step]
    whys = {doubt.why for doubt in reading.doubts}
    if Why.DARK in whys or np.percentile(sample.max(axis=2), 99.5) < DIM:
        return Advice("light", False, "The picture is dark. Uncover the lens, or put a lamp near the tray.")
    if Why.BRIGHT in whys or np.mean(sample.min(axis=2) >= 250) > WASHED_OUT:
        return Advice("light", False, "The picture is washed out. Move the lamp aside, or use a darker tray.")
    return Advice("light", True, "The light is good.")


def _focus(image: Image, reading: Reading) -> Advice:
    if median(edge_width(image, die) for die in reading.dice) > SOFTEST_EDGE:
        return Advice("focus", False, "The dice are blurred. Wipe the lens, refocus it or raise the camera.")
    return Advice("focus", True, "The dice are sharp.")


def edge_width(image: Image, die: Die | Doubt) -> float:
    """Over how much of the die's side its sharpest edges go from dark to light."""
    side = max(4, round(die.size))
    face = cv2.cvtColor(cv2.getRectSubPix(image, (side, side), (die.x, die.y)), cv2.COLOR_BGR2GRAY)
    side = min(side, 48)
    grey = cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32)
    dark, light = np.percentile(grey, (1, 99))
    slopes = np.hypot(np.diff(grey, axis=0)[:, 1:], np.diff(grey, axis=1)[1:])
    return float((light - dark) / max(np.percentile(slopes, 99), 1.0) / side)


def _size(image: Image, reading: Reading) -> Advice:
    size = median(die.size for die in reading.dice)
    if size < SMALLEST_DIE:
        text = f"The dice are only {size:.0f} pixels wide. Lower the camera to make it {SMALLEST_DIE}."
        return Advice("size", False, text)
    if size > LARGEST_DIE * min(image.shape[:2]):
        return Advice("size", False, "The dice fill much of the picture. Raise the camera to make room.")
    return Advice("size", True, f"The dice are a good size, {size:.0f} pixels wide.")


def _aim(image: Image, reading: Reading) -> Advice:
    height, width = image.shape[:2]
    for die in reading.dice:
        gaps = {"left": die.x, "right": width - die.x, "top": die.y, "bottom": height - die.y}
        edge = min(gaps, key=gaps.__getitem__)
        if die.doubt is Why.CUT or gaps[edge] < 0.6 * die.size:
            text = f"A die is at the {edge} edge. Move or raise the camera until the whole tray is in view."
            return Advice("aim", False, text)
    return Advice("aim", True, "The dice are well inside the picture.")
