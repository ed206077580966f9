"""`python -m vision.train.check`: how the reader's bounds do on renders that were not trained on."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from tqdm import trange

from vision.reader import Reader
from vision.reader.evidence import Evidence
from vision.reader.network import WEIGHTS
from vision.reader.verdict import verdict
from vision.reading import Reading
from vision.simulation.render.scene import Drawn, Scene, random_scene
from vision.simulation.render.textures import between

WIDTH, HEIGHT = 480, 360


def unseen_scenes(count: int, odd: bool) -> Iterator[Scene]:
    """Training seeds are two numbers, so these, which are three, are never among them."""
    for number in trange(count, leave=False, disable=None):
        rng = np.random.default_rng((0, 1 + odd, 1 + number))
        yield random_scene(rng, WIDTH, HEIGHT, between(rng, 26, 70), int(rng.integers(0, 9)), odd)


def die_at(scene: Scene, place: Evidence) -> Drawn | None:
    x, y, size = place.place
    near = (die for die in scene.dice if math.hypot(die.x - x, die.y - y) < 0.4 * die.size)
    return next((die for die in near if 0.5 < size / die.size < 2), None)


def fault_of(die: Drawn) -> str | None:
    faults = {
        "cocked or stacked": die.cocked,
        "cut by the edge": min(die.x, die.y, WIDTH - die.x, HEIGHT - die.y) < 0.35 * die.size,
        "partly covered": 0.15 < die.covered < 0.6,
        "blurred by motion": die.blur > 0.3,
        "numerals or icons": die.signs,
    }
    return next((name for name, holds in faults.items() if holds), None) if die.covered < 0.6 else None


def is_doubted(reading: Reading, die: Drawn) -> bool:
    places = [(it.x, it.y) for it in reading.dice if it.doubt] + [(it.x, it.y) for it in reading.doubts]
    return any(math.dist(place, (die.x, die.y)) < die.size for place in places)


def check_sound_dice(reader: Reader, count: int) -> None:
    tally: Counter[str] = Counter()
    dice: list[float] = []
    others: list[float] = []
    right: list[float] = []
    wrong: list[float] = []
    for scene in unseen_scenes(count, odd=False):
        found = reader.evidence(scene.image)
        reading = verdict(scene.image, found)
        correct = reading.faces == sorted(die.face for die in scene.dice)
        tally.update(
            {"right": correct, "wrong but sure": reading.sure and not correct, "ask": not reading.sure}
        )
        seen: set[int] = set()
        for place in sorted(found, key=lambda place: -place.belief):
            if die := die_at(scene, place):
                if id(die) in seen:
                    continue
                seen.add(id(die))
                dice.append(place.belief)
                (right if place.chances.argmax() + 1 == die.face else wrong).append(place.chances.max())
            else:
                others.append(place.belief)
    print(f"{count} scenes of sound dice:", ", ".join(f"{number} {name}" for name, number in tally.items()))
    for bound in (0.02, 0.05, 0.12, 0.5, 0.85, 0.97):
        lost, imagined = np.sum(np.less(dice, bound)), np.sum(np.greater(others, bound))
        print(f"  belief {bound:5}: {lost} of {len(dice)} dice below, {imagined} other places above")
    for bound in (0.5, 0.8, 0.9, 0.97, 0.99):
        asked, missed = np.sum(np.less(right, bound)), np.sum(np.greater(wrong, bound))
        print(f"  face   {bound:5}: {asked} right faces below, {missed} wrong faces above")


def check_faults(reader: Reader, count: int) -> None:
    doubted = defaultdict(list)
    for scene in unseen_scenes(count, odd=True):
        reading = reader.read(scene.image)
        for die in scene.dice:
            if fault := fault_of(die):
                doubted[fault].append(is_doubted(reading, die))
    print(f"{count} scenes with faulty dice:")
    for fault, outcomes in sorted(doubted.items()):
        print(f"  {fault}: {sum(outcomes)} of {len(outcomes)} doubted")


@click.command()
@click.option("--scenes", default=1000, type=click.IntRange(1), show_default=True)
@click.option("--weights", default=WEIGHTS, type=click.Path(exists=True, file_okay=False, path_type=Path))
def check(scenes: int, weights: Path) -> None:
    """Read fresh renders, and print what each possible bound would lose and let through."""
    reader = Reader(weights)
    check_sound_dice(reader, scenes)
    check_faults(reader, scenes)


if __name__ == "__main__":
    check()
