"""Plain advice on light, focus, die size, aim and the area of play, from a picture and its reading."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from vision.reading import Die, Doubt, Image, Reading, Why
from vision.sharpness import edge_width, is_blank, is_blurred
from vision.tray import Area, Trouble

DIM = 60  # grey level of the brightest parts of a picture that is too dim
WASHED_OUT = 0.25  # share of a picture that may be pure white
SMALLEST_DIE = 28  # pixels; smaller dice are read, but with more questions
LARGEST_DIE = 0.3  # share of the picture's short side past which six dice hardly fit
SOFTEST_EDGE = 0.13  # in sides of a die; a pip is about 0.2 wide
FAULTS = {
    "light": "the light",
    "focus": "the focus",
    "size": "the camera's height",
    "aim": "the camera's aim",
    "area": "the area of play",
}


@dataclass(frozen=True)
class Advice:
    topic: str
    """`light`, `focus`, `size`, `aim` or `area`."""
    ok: bool | None
    """None if it could not be checked."""
    text: str


@dataclass(frozen=True)
class Summary:
    ok: bool | None
    text: str


@dataclass(frozen=True)
class Report:
    advice: tuple[Advice, ...]
    summary: Summary


def advise(
    image: Image, reading: Reading, area: Area | None = None, trouble: Trouble | None = None
) -> Report:
    """`reading` is of the whole of this very picture. `trouble` is what the tracker has noticed over time."""
    found = [die for die in reading.dice if die.doubt is not Why.MAYBE]
    inside = [die for die in found if _is_inside(die, area, image)]
    dice = inside or found
    advice = (
        _light(image, reading, trouble),
        _focus(image, dice, trouble),
        _size(image, dice, trouble),
        _aim(image, dice, trouble),
        *([_area(len(found), len(inside))] if area else []),
    )
    in_play = Reading(
        tuple(die for die in reading.dice if _is_inside(die, area, image)),
        tuple(doubt for doubt in reading.doubts if _is_inside(doubt, area, image)),
    )
    return Report(advice, _summary(advice, in_play))


def _summary(advice: Sequence[Advice], reading: Reading) -> Summary:
    if faults := [FAULTS[piece.topic] for piece in advice if piece.ok is False]:
        listed = " and ".join(filter(None, (", ".join(faults[:-1]), faults[-1])))
        return Summary(False, f"Not ready yet. Check {listed}.")
    if not reading.dice and not reading.doubts:
        return Summary(None, "No dice can be seen. Put a few in the tray to check the camera.")
    if any(piece.ok is None for piece in advice):
        return Summary(None, "Something is in the tray, but the camera cannot read it as dice.")
    if whys := [*(die.doubt for die in reading.dice if die.doubt), *(doubt.why for doubt in reading.doubts)]:
        return Summary(None, f"The camera is not sure of one die: {whys[0].text}.")
    return Summary(True, f"Ready. The camera reads {' '.join(map(str, reading.faces))}.")


def _light(image: Image, reading: Reading, trouble: Trouble | None) -> Advice:
    step = max(1, max(image.shape[:2]) // 160)
    sample = image[::step, ::step]
    whys = {doubt.why for doubt in reading.doubts}
    if Why.DARK in whys or np.percentile(sample.max(axis=2), 99.5) < DIM:
        return Advice("light", False, "The picture is dark. Uncover the lens, or put a lamp near the tray.")
    if Why.BRIGHT in whys or np.mean(sample.min(axis=2) >= 250) > WASHED_OUT:
        return Advice("light", False, "The picture is washed out. Move the lamp aside, or use a darker tray.")
    if trouble is Trouble.BLOCKED:
        return Advice("light", False, "Something is in front of the camera. Uncover the lens.")
    if not reading.dice and is_blank(image):
        return Advice("light", None, "The camera sees one plain colour. Make sure the lens is not covered.")
    return Advice("light", True, "The light is good.")


def _focus(image: Image, dice: Sequence[Die], trouble: Trouble | None) -> Advice:
    remedy = "Wipe the lens, refocus it or raise the camera."
    softness = median(edge_width(image, die) for die in dice) if dice else 0
    if softness > SOFTEST_EDGE or (not dice and trouble is Trouble.BLURRED):
        return Advice("focus", False, f"The dice are blurred. {remedy}")
    if all(die.doubt for die in dice) and is_blurred(image):
        return Advice("focus", False, f"The picture is blurred. {remedy}")
    if not dice:
        return Advice("focus", None, "The focus can be checked once the camera sees some dice.")
    return Advice("focus", True, "The dice are sharp.")


def _size(image: Image, dice: Sequence[Die], trouble: Trouble | None) -> Advice:
    if not dice and trouble is not Trouble.SMALL:
        return Advice("size", None, "If there are dice in the tray and they look tiny, lower the camera.")
    size = median(die.size for die in dice) if dice else 0
    if size < SMALLEST_DIE:
        return Advice("size", False, "The dice look too small. Bring the camera closer to the tray.")
    if size > LARGEST_DIE * min(image.shape[:2]):
        return Advice("size", False, "The dice fill much of the picture. Raise the camera to make room.")
    return Advice("size", True, "The dice are a good size.")


def _aim(image: Image, dice: Sequence[Die], trouble: Trouble | None) -> Advice:
    if trouble is Trouble.SHAKY:
        return Advice("aim", False, "The picture will not hold still. Stand the camera on something firm.")
    if not dice:
        return Advice("aim", None, "Aim the camera straight down at the whole tray.")
    height, width = image.shape[:2]
    for die in dice:
        gaps = {"left": die.x, "right": width - die.x, "top": die.y, "bottom": height - die.y}
        edge = min(gaps, key=gaps.__getitem__)
        if die.doubt is Why.CUT or gaps[edge] < 0.6 * die.size:
            text = f"A die is at the {edge} edge. Move or raise the camera until the whole tray is in view."
            return Advice("aim", False, text)
    return Advice("aim", True, "The dice are well inside the picture.")


def _area(found: int, inside: int) -> Advice:
    if not found:
        return Advice("area", None, "The area of play can be checked once the camera sees some dice.")
    if found == inside:
        return Advice("area", True, "Every die is inside the area of play.")
    outside = "One die is" if found - inside == 1 else f"{found - inside} dice are"
    text = f"{outside} outside the area of play, where dice do not count. Make it cover the whole tray."
    return Advice("area", False, text)


def _is_inside(thing: Die | Doubt, area: Area | None, image: Image) -> bool:
    """By its centre, as the tracker has it."""
    if not area:
        return True
    corners = (np.array(area) * image.shape[1::-1]).astype(np.float32)
    return cv2.pointPolygonTest(corners, (float(thing.x), float(thing.y)), False) >= 0
