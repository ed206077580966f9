"""Draws a reading, or what the tracker makes of the tray, on its picture."""

import textwrap

import cv2
import numpy as np

from vision.reading import Image, Reading
from vision.tray import Area, Tray

Colour = tuple[int, int, int]

SURE: Colour = (120, 230, 90)
DOUBTFUL: Colour = (0, 180, 255)
AREA: Colour = (255, 210, 110)
LANDING: Colour = (255, 255, 255)
HIDDEN: Colour = (230, 130, 230)
LEFT: Colour = (160, 160, 160)
INK: Colour = (20, 20, 20)
FONT = cv2.FONT_HERSHEY_DUPLEX
ROWS = 9  # of text below a tray
RING = 0.85  # in sides of a die: just clear of its corners


def draw_reading(image: Image, reading: Reading, area: Area | None = None) -> Image:
    """A copy of the picture with each die ringed and named. A doubt has a question mark and its reason."""
    picture = image.copy()
    height, width = picture.shape[:2]
    scale = _scale(picture)
    if area:
        corners = np.round(np.array(area) * (width, height)).astype(np.int32)
        cv2.polylines(picture, [corners], True, AREA, _stroke(scale), cv2.LINE_AA)

    marks = [(die.x, die.y, die.size, str(die.face), die.doubt) for die in reading.dice]
    marks += [(doubt.x, doubt.y, doubt.size, "", doubt.why) for doubt in reading.doubts if doubt.size]
    for x, y, size, _, why in marks:
        for colour, stroke in ((INK, _stroke(scale) + 2), (DOUBTFUL if why else SURE, _stroke(scale))):
            cv2.circle(picture, (round(x), round(y)), round(size * RING), colour, stroke, cv2.LINE_AA)
    for x, y, size, face, why in marks:
        if why:
            _label(picture, [f"{face}?"], x, y - size * RING, scale, DOUBTFUL)
            _label(
                picture, textwrap.wrap(why.text, 20), x, y + size * RING + 12 * scale, scale * 0.7, DOUBTFUL
            )
        else:
            _label(picture, [face], x, y - size * RING, scale, SURE)

    if general := [doubt.why.text.capitalize() for doubt in reading.doubts if not doubt.size]:
        _label(picture, general, width / 2, 0, scale, DOUBTFUL)
    return picture


def draw_tray(image: Image, tray: Tray, lines: list[str]) -> Image:
    """As `draw_reading`, with the dice that are landing, hidden or have left, and lines of text below."""
    picture = draw_reading(image, Reading(tuple(die for die in tray.dice if not die.covered), tray.doubts))
    scale = 0.7 * _scale(picture)
    others = [(die, "landing", LANDING) for die in tray.landing]
    others += [(die, "hidden", HIDDEN) for die in tray.dice if die.covered]
    others += [(die, "left", LEFT) for visit in tray.left for die in visit.dice]
    for die, state, colour in others:
        cv2.circle(picture, (round(die.x), round(die.y)), round(die.size * RING), colour, 2, cv2.LINE_AA)
        _label(picture, [f"{die.face} {state}"], die.x, die.y - die.size * RING, scale, colour)
    rows = [
        part for line in lines for part in textwrap.wrap(line, max(20, int(picture.shape[1] / scale / 19)))
    ]
    band = np.full((round(32 * scale) * (ROWS + 1), *picture.shape[1:]), LANDING, np.uint8)
    _label(band, [rows[0], *rows[1:][1 - ROWS :]], 0, 0, scale, LANDING)
    return np.vstack([picture, band])


def _scale(picture: Image) -> float:
    return max(0.45, max(picture.shape[:2]) / 1100)


def _stroke(scale: float) -> int:
    return max(2, round(3 * scale))


def _label(picture: Image, lines: list[str], x: float, y: float, scale: float, colour: Colour) -> None:
    """Writes on a coloured plate whose first line is centred on the point, or as near it as fits."""
    weight, margin, pitch = max(1, round(1.5 * scale)), round(6 * scale), round(32 * scale)
    width = max(cv2.getTextSize(line, FONT, scale, weight)[0][0] for line in lines) + 2 * margin
    height = pitch * len(lines) + margin // 2
    left = max(0, min(round(x - width / 2), picture.shape[1] - width))
    top = max(0, min(round(y - pitch * 0.7), picture.shape[0] - height))
    cv2.rectangle(picture, (left, top), (left + width, top + height), colour, cv2.FILLED)
    for row, line in enumerate(lines, 1):
        corner = (left + margin, top + row * pitch - margin)
        cv2.putText(picture, line, corner, FONT, scale, INK, weight, cv2.LINE_AA)
