"""`python -m vision.train`: renders scenes and trains the networks, in rounds."""

from copy import deepcopy
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from tqdm import tqdm, trange

from vision.reader.inputs import ZOOM
from vision.reader.locator import Locator
from vision.reader.network import WEIGHTS
from vision.simulation.render.scene import Scene
from vision.train.face_task import FaceTask, Place, decoys_in, mistaken_in
from vision.train.fit import fit
from vision.train.locator_task import LocatorTask
from vision.train.networks import FaceNet, LocatorNet, export
from vision.train.scenes import close_up_scene, load_scenes, render_batch, training_scene

ROUNDS = (
    (44, 4500, 2500, 0.004),
    (44, 5000, 5500, 0.003),
    (34, 4500, 7500, 0.0025),
    (43, 7500, 10600, 0.0018),
)
"""For each round: batches of new scenes, the steps of the locator and of the face network, and the rate."""
CLOSE_UPS = 32, 26000, 0.0025
"""The batches, steps and rate by which a copy of the face network becomes the close-up network."""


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
    locator, faces, batches = LocatorNet(), FaceNet(), 0
    for number, (*amounts, rate) in enumerate(ROUNDS):
        more, locator_steps, face_steps = (max(round(amount * effort), 1) for amount in amounts)
        batches += more
        for batch in trange(batches, desc="scenes"):
            render_batch(work, seed, batch, training_scene)
        scenes = load_scenes(work, batches)
        stream = 2 * (seed * len(ROUNDS) + number)
        fit(locator, LocatorTask(scenes), locator_steps, rate, stream, work / f"locator-{number}.pt")
        export(locator, work / "locator.onnx")
        task = FaceTask(scenes, _decoys(scenes, work, stream))
        fit(faces, task, face_steps, rate, stream + 1, work / f"faces-{number}.pt")
    close_ups = deepcopy(faces)
    _train_close_ups(close_ups, seed, effort, work)
    out.mkdir(parents=True, exist_ok=True)
    export(locator, out / "locator.onnx")
    export(faces, out / "faces.onnx")
    export(close_ups, out / "close.onnx")


def _train_close_ups(network: FaceNet, seed: int, effort: float, work: Path) -> None:
    *amounts, rate = CLOSE_UPS
    batches, steps = (max(round(amount * effort), 1) for amount in amounts)
    folder = work / "close-ups"
    folder.mkdir(exist_ok=True)
    for batch in trange(batches, desc="scenes"):
        render_batch(folder, seed, batch, close_up_scene)
    scenes = load_scenes(folder, batches)
    fit(
        network, FaceTask(scenes, _decoys(scenes, work, seed), ZOOM), steps, rate, seed, work / "close-ups.pt"
    )


def _decoys(scenes: list[Scene], work: Path, seed: int) -> list[tuple[Scene, Place]]:
    rng, trained = np.random.default_rng(seed), Locator(work)
    return [
        (scene, place)
        for scene in tqdm(scenes, desc="decoys")
        for place in decoys_in(rng, scene)[::2] + mistaken_in(trained, scene)
    ]


if __name__ == "__main__":
    train()
