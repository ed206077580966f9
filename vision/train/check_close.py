"""`python -m vision.train.check_close`: how `Reader.reread` does on renders that were not trained on."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from vision.reader import Reader
from vision.reader.network import WEIGHTS
from vision.reading import Doubt, Image, Why
from vision.simulation import Room, SimulatedTray
from vision.simulation.render.scene import Drawn, tray_scene

FIRST_SEED = 100_000
"""The whole-games benchmark plays lower seeds, and training does not use the simulator."""
Case = tuple[str, Image, Doubt, int]
"""What kind of die it is, the picture, about where it lies, and its face or 0 if there is no die."""


def cases(number: int) -> Iterator[Case]:
    rng = np.random.default_rng((0, 3, 1 + number))
    yield from _simulated(rng, FIRST_SEED + number)
    if number % 4 == 0:
        scene = tray_scene(rng, 224, rng.uniform(30, 42), 14)
        for die in scene.dice:
            if kind := _kind(die):
                yield kind, scene.image, _near(rng, die.x, die.y, die.size), die.face


def _simulated(rng: Generator, seed: int) -> Iterator[Case]:
    """Two dice in a touching row and a low throw of six, sometimes with a cocked die, a shadow or grain."""
    grain = rng.uniform(6, 12) if rng.random() < 0.08 else 0
    tray = SimulatedTray(seed, look="random", room=Room(grain=grain))
    tray.lay(rng.integers(1, 7, 2).tolist())
    list(tray.set_aside(tray.dice))
    cocked, shadow = rng.random() < 0.25, rng.random() < 0.15
    shots = list(tray.throw(rng.integers(1, 7, 6).tolist(), style="low", cocked=cocked, shadow=shadow))
    shot = next(shot for shot in shots if shot.time > tray.stopped + 0.3)
    if shot.moment.hand and not shot.moment.hand.shadow_only:
        return
    size = tray.dice[0].pose.dice.size
    image = cv2.GaussianBlur(shot.image, (0, 0), size / 40) if grain else shot.image
    for die in tray.dice:
        kind = "cocked" if cocked and die is tray.thrown[-1] else "flat"
        yield f"simulator, {kind}", image, _near(rng, die.x, die.y, size), die.face
    x, y = rng.uniform(size, (640 - size, 480 - size))
    if all(abs(complex(x, y) - die.pose.place) > size for die in tray.dice):
        yield "simulator, no die", image, _near(rng, x, y, size), 0


def _kind(die: Drawn) -> str | None:
    kinds = {
        "stacked": die.cocked and die.normal[2] > 0.86,
        "cocked": die.cocked,
        "partly covered": die.covered > 0.15,
        "blurred by motion": die.blur > 0.3,
        "numerals or icons": die.signs,
        "flat": die.covered < 0.01 and not die.blur and die.normal[2] > 0.86,
    }
    return next((f"harsh, {name}" for name, holds in kinds.items() if holds and die.covered < 0.6), None)


def _near(rng: Generator, x: float, y: float, size: float) -> Doubt:
    x, y = rng.normal((x, y), 0.03 * size)
    return Doubt(Why.MAYBE, x, y, size * rng.uniform(0.94, 1.06))


def _outcomes(weights: Path, numbers: range) -> Counter[tuple[str, str]]:
    reader = Reader(weights)
    tally: Counter[tuple[str, str]] = Counter()
    for number in numbers:
        for kind, image, place, face in cases(number):
            (die,) = reader.reread(image, [place])
            if die is None:
                tally[kind, "not found"] += 1
            elif die.doubt:
                tally[kind, f"doubted as {die.doubt.name.lower()}"] += 1
            else:
                tally[kind, "right and sure" if die.face == face else "WRONG BUT SURE"] += 1
    return tally


@click.command()
@click.option("--trays", default=1000, type=click.IntRange(1), show_default=True)
@click.option("--first", default=0, type=click.IntRange(0), help="The number of the first tray.")
@click.option("--jobs", default=1, type=click.IntRange(1), show_default=True)
@click.option("--weights", default=WEIGHTS, type=click.Path(exists=True, file_okay=False, path_type=Path))
def check(trays: int, first: int, jobs: int, weights: Path) -> None:
    """Read each die of fresh renders once, close up, and count the outcomes for each kind of die."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    shares = [range(first + job, first + trays, jobs) for job in range(jobs)]
    with Pool(jobs) as pool:
        for tally in pool.map(partial(_outcomes, weights), shares):
            for (kind, outcome), count in tally.items():
                kinds[kind][outcome] += count
    for kind, outcomes in sorted(kinds.items()):
        counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
        print(f"{kind}, {outcomes.total()}: {counts}")


if __name__ == "__main__":
    check()
