"""One look at one place, by the face network or the close-up network."""

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.reader import inputs
from vision.reader.network import Network, chance, peaks, unfolded
from vision.reading import Image

PIP_HEAT = 0.33
LOPSIDED = 0.26
"""How far, in sides, a pip may be from the mirror image of another."""


@dataclass(frozen=True)
class Look:
    die: float
    """The chance that this is a top face."""
    faces: Image
    """The chance of each face."""
    counted: int | None
    """The face by counting its pips, or None if they lie in no face's pattern."""
    faults: Image
    """The chances that it is cocked, covered, blurred, and without pips."""
    x: float
    y: float
    size: float
    lean: Image
    """The top face's normal in the picture: zero when it faces the camera."""


class FaceReader:
    def __init__(self, path: Path, zoom: float = 1.0) -> None:
        self._network, self._zoom = Network(path, "answers", "pips"), zoom

    def look(self, image: Image, x: float, y: float, size: float, turn: Image) -> Look:
        side = size / self._zoom
        patch = inputs.crop(image, x, y, side, turn)
        answers, pip_map = self._network(patch, inputs.levels(patch))
        odds = np.exp(answers[inputs.FACE] - answers[inputs.FACE].max())
        chances = chance(answers)
        dx, dy = (turn @ answers[inputs.SHIFT] * side).tolist()
        return Look(
            die=float(chances[inputs.DIE]),
            faces=odds / odds.sum(),
            counted=counted_face((_pips(pip_map) - answers[inputs.SHIFT]) / self._zoom),
            faults=chances[inputs.FAULTS],
            x=x + dx,
            y=y + dy,
            size=size * math.exp(min(max(answers[inputs.GROWTH], -0.5), 0.5)),
            lean=turn @ answers[inputs.LEAN],
        )


def _pips(pip_map: Image) -> Image:
    """The pips' places, in sides from the middle of the crop."""
    heat = chance(unfolded(pip_map, 4)[0])
    pixels = peaks(cv2.GaussianBlur(heat, (3, 3), 0), PIP_HEAT)[:, ::-1]
    return (pixels + 0.5 - inputs.CROP / 2) / inputs.SIDE


def counted_face(pips: Image) -> int | None:
    """The number of pips, if they are balanced about the centre as on every face, seen from any angle."""
    if not 1 <= len(pips) <= 6:
        return None
    places = pips.tolist()
    apart = [[math.hypot(x + other_x, y + other_y) for other_x, other_y in places] for x, y in places]
    mirrors = [row.index(min(row)) for row in apart]
    balanced = all(
        apart[pip][other] < LOPSIDED and mirrors[other] == pip for pip, other in enumerate(mirrors)
    )
    return len(pips) if balanced else None
