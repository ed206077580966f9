"""The locator's training task: where the top faces of a scene are, and how large."""

import math
from collections.abc import Callable

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from vision.reader.inputs import CELL, LARGEST, SMALLEST, TONES, USUAL
from vision.reading import Image
from vision.simulation.render.scene import Scene
from vision.train.fit import focal_loss, recoloured
from vision.train.scenes import SIDE

PIXELS_A_BATCH = 420_000


class LocatorTask:
    def __init__(self, scenes: list[Scene]) -> None:
        self.scenes = scenes

    def __call__(self, run: Callable[[Image], list[Tensor]], rng: Generator) -> Tensor:
        side = int(rng.choice((96, 112, 128, 160, 208), p=(0.2, 0.25, 0.25, 0.2, 0.1)))
        chosen = rng.integers(len(self.scenes), size=PIXELS_A_BATCH // side**2)
        pictures, truths = zip(*(_example(rng, self.scenes[index], side) for index in chosen), strict=True)
        cells = torch.pixel_shuffle(run(np.stack(pictures))[0], 2)
        truth = torch.from_numpy(np.stack(truths))
        heat, counts = truth[:, 0], truth[:, 4]
        misplaced = ((cells[:, 1:] - truth[:, 1:4]).abs().sum(1) * heat * counts).sum() / (heat.sum() + 1)
        return focal_loss(cells[:, 0], heat, counts).sum() / (len(chosen) * 4) + 0.7 * misplaced


def _example(rng: Generator, scene: Scene, side: int) -> tuple[Image, Image]:
    """A picture, and for each cell: heat, offset in x and y, log size, and whether the cell counts."""
    picture = cv2.resize(scene.image, (side, side), interpolation=cv2.INTER_AREA)
    scale = side / SIDE
    down, across = np.indices((side // CELL, side // CELL), np.float32) * CELL + (CELL - 1) / 2
    truth = np.zeros((5, *down.shape), np.float32)
    truth[4] = 1
    mirrored = rng.random() < 0.5
    level = all(die.normal[2] > 0.85 for die in scene.dice)
    swapped = level and rng.random() < 0.5
    for die in scene.dice:
        x, y, size = (die.x + 0.5) * scale - 0.5, (die.y + 0.5) * scale - 0.5, die.size * scale
        x, y = (y, x) if swapped else (x, y)
        x = side - 1 - x if mirrored else x
        if size > 1.5 * LARGEST:
            continue
        away = (across - x) ** 2 + (down - y) ** 2
        if not SMALLEST <= size <= LARGEST or die.covered > 0.5 or die.blur > 0.6:
            truth[4][away < max(0.6 * size, CELL) ** 2] = die.covered > 0.95
            continue
        heat = np.exp((away.min() - away) / (2 * max(0.14 * size, 2.2) ** 2))
        mine = heat > np.maximum(truth[0], 0.02)
        truth[0][mine], truth[3][mine] = heat[mine], math.log(size / USUAL)
        truth[1][mine], truth[2][mine] = (x - across[mine]) / size, (y - down[mine]) / size
    picture = cv2.transpose(picture) if swapped else picture
    picture = cv2.flip(picture, 1) if mirrored else picture
    return cv2.LUT(recoloured(rng, picture), TONES), truth
