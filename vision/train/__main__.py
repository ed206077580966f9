"""`python -m vision.train`: renders scenes and trains both networks, in rounds."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm, trange

from vision.reader.locator import Locator as TrainedLocator
from vision.reader.network import WEIGHTS
from vision.train.facing import Facing, decoys_in, mistaken_in
from vision.train.fit import fit
from vision.train.locating import Locating
from vision.train.networks import FaceReader, Locator, export
from vision.train.scenes import load_scenes, render_batch

ROUNDS = (
    (44, 4500, 2500, 0.004),
    (44, 5000, 5500, 0.003),
    (34, 4500, 7500, 0.0025),
    (43, 7500, 10600, 0.0018),
)
"""For each round: batches of new scenes, the steps of the locator and of the face network, and the rate."""


@click.command(epilog="Example: uv run --extra train python -m vision.train --seed 1")
@click.option("--seed", default=1, type=click.IntRange(0), show_default=True)
@click.option("--effort", default=1.0, type=click.FloatRange(0, 20), help="Scales the scenes and steps.")
@click.option(
    "--work", default="training", type=click.Path(file_okay=False, path_type=Path), show_default=True
)
@click.option("--out", default=WEIGHTS, type=click.Path(file_okay=False, path_type=Path))
def train(seed: int, effort: float, work: Path, out: Path) -> None:
    """Train the reader and replace its weights. Run it again to go on after an interruption."""
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    work /= f"seed-{seed}-effort-{effort:g}"
    work.mkdir(parents=True, exist_ok=True)
    locator, faces, batches = Locator(), FaceReader(), 0
    for number, (*amounts, rate) in enumerate(ROUNDS):
        more, locator_steps, face_steps = (max(round(amount * effort), 1) for amount in amounts)
        batches += more
        for batch in trange(batches, desc="scenes"):
            render_batch(work, seed, batch)
        scenes = load_scenes(work, batches)
        stream = 2 * (seed * len(ROUNDS) + number)
        fit(locator, Locating(scenes), locator_steps, rate, stream, work / f"locator-{number}.pt")
        export(locator, work / "locator.onnx")
        rng, trained = np.random.default_rng(stream), TrainedLocator(work)
        decoys = [
            (scene, place)
            for scene in tqdm(scenes, desc="decoys")
            for place in decoys_in(rng, scene)[::2] + mistaken_in(trained, scene)
        ]
        fit(faces, Facing(scenes, decoys), face_steps, rate, stream + 1, work / f"faces-{number}.pt")
    out.mkdir(parents=True, exist_ok=True)
    export(locator, out / "locator.onnx")
    export(faces, out / "faces.onnx")


if __name__ == "__main__":
    train()
