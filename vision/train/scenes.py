"""The rendered scenes that training draws on, kept on disk in seeded batches."""

import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.simulation.render.scene import Scene, random_scene, tray_scene
from vision.simulation.render.textures import between

SIDE = 224
BATCH = 500


def training_scene(rng: Generator) -> Scene:
    kind = rng.random()
    if kind < 0.07:  # seen this close, each pip looks like a small die showing one
        return random_scene(rng, SIDE, SIDE, between(rng, 70, 170), 2, odd=False)
    size = between(rng, 17, 46)
    count = 0 if kind < 0.35 else int(rng.integers(2, min(15, int(420 / size))))
    return random_scene(rng, SIDE, SIDE, size, count)


def close_up_scene(rng: Generator) -> Scene:
    return tray_scene(rng, SIDE, between(rng, 27, 44), 26)


def render_batch(folder: Path, seed: int, number: int, draw: Callable[[Generator], Scene]) -> None:
    """Render one batch, unless an earlier run already has."""
    path = folder / f"scenes-{seed}-{number:04}.pickle"
    if path.exists():
        return
    rng = np.random.default_rng((seed, number))
    scenes = [draw(rng) for _ in range(BATCH)]
    np.save(path.with_suffix(".npy"), np.stack([scene.image for scene in scenes]))
    path.with_suffix(".part").write_bytes(pickle.dumps([(scene.dice, scene.things) for scene in scenes]))
    path.with_suffix(".part").rename(path)


def load_scenes(folder: Path, batches: int) -> list[Scene]:
    """The scenes of the first batches. The pictures stay on disk until they are used."""
    scenes = []
    for path in sorted(folder.glob("scenes-*.pickle"))[:batches]:
        images = np.asarray(np.load(path.with_suffix(".npy"), mmap_mode="r"))
        truths = pickle.loads(path.read_bytes())
        scenes += [Scene(image, *truth) for image, truth in zip(images, truths, strict=True)]
    return scenes
