"""Runs a trained network with OpenCV."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from vision.reading import Image

WEIGHTS = Path(__file__).with_name("weights")


class Network:
    def __init__(self, path: Path, *outputs: str) -> None:
        # More threads only spin on pictures this small, and the camera and the page need the other cores.
        cv2.setNumThreads(1)
        _reuse_freed_memory()
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))
        self._outputs = outputs

    def __call__(self, picture: Image, tones: Image) -> Sequence[Image]:
        """The outputs for a picture, each of whose bytes stands for that entry of `tones`."""
        planes = cv2.LUT(np.concatenate(cv2.split(picture)), tones)
        self._net.setInput(planes.reshape(1, 3, *picture.shape[:2]))
        return [output[0] for output in self._net.forward(self._outputs)]


def _reuse_freed_memory() -> None:
    """Have glibc keep freed buffers for the next picture, and not take new pages from the system each time.

    It keeps blocks up to the size of the largest that has been freed, if that is under 32 MiB: see
    M_MMAP_THRESHOLD in mallopt(3). This block is never written to, so it takes no memory.
    """
    np.empty(31 * 2**20, np.uint8)


def unfolded(maps: Image, by: int) -> Image:
    """Maps `by` times as high and wide, each from `by` squared channels."""
    _, height, width = maps.shape
    return (
        maps.reshape(-1, by, by, height, width).transpose(0, 3, 1, 4, 2).reshape(-1, by * height, by * width)
    )


def chance(logit: Image) -> Image:
    chances: Image = 1 / (1 + np.exp(-np.maximum(logit, -30)))
    return chances


def peaks(heat: Image, least: float) -> Image:
    """The rows and columns of the local maxima."""
    return np.argwhere((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > least))
