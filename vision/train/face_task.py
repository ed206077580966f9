"""The face network's training task: is this crop a die, which face is up, and is anything wrong with it."""

import math
from collections.abc import Callable

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from vision.reader import inputs
from vision.reader.inputs import ANSWERS, CROP, DIE, FACE, FAULTS, GROWTH, LEAN, SHIFT, SIDE
from vision.reader.locator import Locator
from vision.reading import Image
from vision.simulation.render.scene import Drawn, Scene
from vision.train.fit import focal_loss, recoloured

Place = tuple[float, float, float]
DICE_A_BATCH, DECOYS_A_BATCH = 88, 40
PIXELS = np.arange(CROP, dtype=np.float32) - (CROP - 1) / 2


def is_decoy(scene: Scene, x: float, y: float, size: float) -> bool:
    return not any(
        math.hypot(die.x - x, die.y - y) < 0.55 * die.size and 0.45 < size / die.size < 2.2
        for die in scene.dice
    )


def decoys_in(rng: Generator, scene: Scene) -> list[Place]:
    """Places with no top face: clutter, the side of a die or the gap between two, one pip, bare table."""
    places = [(x, y, size * rng.uniform(0.6, 1.5)) for x, y, size in scene.things[:2]]
    for die in scene.dice[:1]:
        x, y = (die.x, die.y) - die.normal[:2] / math.hypot(*die.normal[:2], 0.01) * die.size * 0.75
        places.append((x, y, die.size))
        if die.size > 40:
            places += [(x, y, die.size * rng.uniform(0.2, 0.42)) for x, y in die.pips[:2]]
    x, y = rng.uniform(0, len(scene.image), 2)
    places.append((x, y, rng.uniform(14, 50)))
    return [place for place in places if is_decoy(scene, *place)]


def mistaken_in(locator: Locator, scene: Scene) -> list[Place]:
    """The places that the locator would offer although they hold no top face."""
    places = [(spot.x, spot.y, spot.size) for spot in locator.search(scene.image)]
    return [place for place in places if is_decoy(scene, *place)][:8]


class FaceTask:
    """Draws what the network still gets wrong more often than what it has learnt."""

    def __init__(self, scenes: list[Scene], decoys: list[tuple[Scene, Place]], zoom: float = 1) -> None:
        self.dice = [(scene, die) for scene in scenes for die in scene.dice if die.covered < 0.6]
        self.decoys, self.zoom = decoys, zoom
        self.dice_need, self.decoy_need = np.full(len(self.dice), 0.5), np.full(len(decoys), 0.7)

    def __call__(self, run: Callable[[Image], list[Tensor]], rng: Generator) -> Tensor:
        dice, decoys = (
            _needed(rng, self.dice_need, DICE_A_BATCH),
            _needed(rng, self.decoy_need, DECOYS_A_BATCH),
        )
        examples = [_die_example(rng, self.zoom, *self.dice[index]) for index in dice]
        examples += [_decoy_example(rng, self.zoom, *self.decoys[index]) for index in decoys]
        pictures, *truths = (np.stack(part) for part in zip(*examples, strict=True))
        truth, counts, pips = (torch.from_numpy(part) for part in truths)
        answers, pip_map = run(pictures)
        legible = counts[:, 0]
        yes_no = binary_cross_entropy_with_logits(answers, truth, reduction="none") * counts
        wrong = cross_entropy(answers[:, FACE], truth[:, FACE], reduction="none") * legible + yes_no[:, DIE]
        need = (0.12 + 3 * (wrong + 0.3 * yes_no[:, FAULTS].sum(1))).detach().numpy().clip(0, 1)
        self.dice_need[dice], self.decoy_need[decoys] = need[:DICE_A_BATCH], need[DICE_A_BATCH:]
        misplaced = ((answers - truth).abs() * counts)[:, SHIFT.start :].sum(1)
        pips_wrong = focal_loss(torch.pixel_shuffle(pip_map, 4)[:, 0], pips, legible[:, None, None])
        return (wrong + 0.5 * yes_no[:, FAULTS].sum(1) + misplaced + 0.12 * pips_wrong).mean()


def _needed(rng: Generator, need: Image, count: int) -> Image:
    offered = rng.integers(len(need), size=12 * count)
    return rng.choice(offered, count, replace=False, p=need[offered] / need[offered].sum())


def _picture(rng: Generator, scene: Scene, x: float, y: float, size: float, turn: Image) -> Image:
    patch = recoloured(rng, inputs.crop(scene.image, x, y, size, turn))
    if rng.random() < 0.1 and size > 26:  # as if from much farther away
        small = cv2.resize(patch, (side := int(rng.integers(24, 38)), side), interpolation=cv2.INTER_AREA)
        packed = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(70, 96))))[1]
        patch = cv2.resize(cv2.imdecode(packed, cv2.IMREAD_COLOR), (CROP, CROP))
    return inputs.levelled(patch)


def _blank() -> tuple[Image, Image, Image]:
    """The right answers, which of them count, and the pip map, for no die."""
    truth, counts = np.zeros((2, ANSWERS), np.float32)
    counts[DIE] = 1
    return truth, counts, np.zeros((CROP, CROP), np.float32)


def _decoy_example(rng: Generator, zoom: float, scene: Scene, place: Place) -> tuple[Image, ...]:
    x, y, size = place
    x, y, size = *rng.normal((x, y), 0.05 * size), size * math.exp(rng.normal(0, 0.1))
    level = all(die.normal[2] > 0.85 for die in scene.dice)
    turn = inputs.turning(rng.uniform(0, 7) if level else 0, rng.random() < 0.5)
    return _picture(rng, scene, x, y, size / zoom, turn), *_blank()


def _die_example(rng: Generator, zoom: float, scene: Scene, die: Drawn) -> tuple[Image, ...]:
    sloppy = 2.2 if rng.random() < 0.25 else 1
    shift = rng.normal(0, 0.05 * sloppy, 2).clip(-0.32, 0.32)
    growth = rng.normal(0, 0.085 * sloppy**1.3)
    angle = rng.uniform(0, 7) if die.normal[2] > 0.85 else rng.normal(0, 0.13)
    stretch = np.exp(rng.normal(0, 0.05) * np.array((1, -1)))
    turn, size = inputs.turning(angle, rng.random() < 0.5) * stretch, die.size / zoom / math.exp(growth)
    centre, back = (die.x, die.y) - turn @ shift * size, np.linalg.inv(turn)

    truth, counts, pips = _blank()
    inside = min(die.x, die.y, len(scene.image) - die.x, len(scene.image) - die.y) > 0.4 * die.size
    legible = inside and die.covered < 0.08 and die.blur < 0.28 and not die.signs
    truth[die.face - 1], counts[FACE] = 1, legible
    truth[DIE], counts[DIE] = 1, die.blur < 0.6
    truth[FAULTS] = die.cocked, die.covered > 0.05, die.blur > 0.15, die.signs
    whole = inside and die.covered < 0.25
    counts[FAULTS] = whole, not 0.01 < die.covered < 0.08, not 0.1 < die.blur < 0.25, whole
    truth[SHIFT], truth[GROWTH], truth[LEAN] = shift, growth, back @ die.normal[:2]
    counts[SHIFT.start :] = 1 if legible else 0.3
    spots = ((die.pips - centre) @ back.T * SIDE / size).astype(np.float32)
    across, down = (np.exp(-((PIXELS - spots[:, [axis]]) ** 2) / 2.6) for axis in (0, 1))
    pips = np.minimum(down.T @ across * np.float32(1.15), 1)
    return _picture(rng, scene, centre[0], centre[1], size, turn), truth, counts, pips
