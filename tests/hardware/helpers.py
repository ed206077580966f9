import time

import cv2
import numpy as np


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


def write_clip(path, frames=30, fps=25):
    """Frame n is grey level 4n, with noise so that each takes about the same room."""
    noise = np.random.default_rng(0)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, (96, 64))
    for n in range(frames):
        image = np.full((64, 96, 3), 4 * n, np.uint8)
        image[32:] = noise.integers(0, 255, (32, 96, 3))
        writer.write(image)
    writer.release()
    return path
