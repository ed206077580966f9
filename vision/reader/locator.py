"""Finds the places that may be top faces."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.reader.inputs import CELL, LARGEST, SMALLEST, TONES, USUAL
from vision.reader.network import Network, chance, peaks, unfolded
from vision.reading import Image

Box = tuple[float, float, float, float]
LEAST_HEAT, LEAST_LIVE_HEAT = 0.15, 0.25
"""A live table can skip faint places, since it knows how many dice are due and sees what rolls in."""
STRIDE = 16


@dataclass(frozen=True)
class Candidate:
    x: float
    y: float
    size: float
    heat: float
    """How much the locator believes in a die here, from 0 to 1."""

    def is_at(self, other: "Candidate") -> bool:
        """Whether both are the same thing, seen at about the same size."""
        small, large = sorted((self.size, other.size))
        return math.hypot(self.x - other.x, self.y - other.y) < 0.45 * small and large < 1.6 * small


Enough = Callable[[list[Candidate], float], bool]
"""Given the places found so far, whether it is enough to search for dice down to this size."""


class Locator:
    def __init__(self, weights: Path) -> None:
        self._network = Network(weights / "locator.onnx", "cells")
        # OpenCV chooses each layer's method at its first input, and the faster Winograd needs 12 by 12 cells.
        self._network(np.zeros((12 * STRIDE, 12 * STRIDE, 3), np.uint8), TONES)

    def search(self, image: Image, box: Box | None = None, enough: Enough | None = None) -> list[Candidate]:
        """Dice of any size: from 20 pixels wide, or 1/128 of a picture that is over 2,560 long.

        Those that the box cuts may be missed. The finest scale takes nine tenths of the time, so it comes
        last, and is left out or halved if that is `enough`.
        """
        longest = max(image.shape[:2])
        scale = min(1, max(0.5, 640 / longest), 1280 / longest)
        part, left, top = _part(image, box, LARGEST / scale) if box else (image, 0, 0)
        if not part.size:
            return []
        finest = _scaled(part, scale)
        level, coarser = finest, scale
        candidates: list[Candidate] = []
        while min(level.shape[:2]) > LARGEST:
            level, coarser = _scaled(level, 1 / 3), coarser / 3
            candidates += self._spots(level, coarser, left, top)
        coarse = _distinct(candidates)
        if enough and enough(coarse, 3 * SMALLEST / scale):
            return coarse
        if enough and enough(coarse, 2 * SMALLEST / scale):
            halved = self._spots(_scaled(finest, 1 / 2), scale / 2, left, top)
            return _distinct(
                [candidate for candidate in halved if candidate.size < LARGEST / scale] + candidates
            )
        return _distinct(self._spots(finest, scale, left, top) + candidates)

    def search_for(self, image: Image, size: float, box: Box) -> list[Candidate]:
        """Dice of about this size with their centre in the box."""
        x0, y0, x1, y1 = box
        part, left, top = _part(image, box, size)
        scale = 1 / max(round(size / USUAL), 1)  # OpenCV shrinks by a whole number several times faster
        if min(part.shape[:2]) * scale < CELL:
            return []
        candidates = self._spots(_scaled(part, scale), scale, left, top)
        inside = (
            candidate for candidate in candidates if x0 <= candidate.x <= x1 and y0 <= candidate.y <= y1
        )
        return _distinct([candidate for candidate in inside if candidate.heat > LEAST_LIVE_HEAT])

    def _spots(self, level: Image, scale: float, left: int, top: int) -> list[Candidate]:
        height, width = level.shape[:2]
        padded = cv2.copyMakeBorder(level, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_REPLICATE)
        logits, across, down, growth = unfolded(self._network(padded, TONES)[0], 2)
        heat = chance(logits[: -(-height // CELL), : -(-width // CELL)])
        candidates = []
        for row, column in peaks(heat, LEAST_HEAT).tolist():
            size = USUAL * math.exp(growth[row, column])
            x = (column + 0.5) * CELL + float(across[row, column]) * size
            y = (row + 0.5) * CELL + float(down[row, column]) * size
            candidates.append(
                Candidate(
                    left + x / scale - 0.5, top + y / scale - 0.5, size / scale, float(heat[row, column])
                )
            )
        return candidates


def _part(image: Image, box: Box, margin: float) -> tuple[Image, int, int]:
    """The box with a margin round it, and its left and top."""
    left, top, right, bottom = (
        max(int(side), 0) for side in (box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin)
    )
    return image[top:bottom, left:right], left, top


def _scaled(image: Image, scale: float) -> Image:
    if min(image.shape[:2]) * scale < 1:
        return image[:1, :1]
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _distinct(candidates: list[Candidate]) -> list[Candidate]:
    """The hottest of each group that are the same thing, hottest first."""
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.heat)[:400]:
        if not any(candidate.is_at(other) for other in kept):
            kept.append(candidate)
    return kept
