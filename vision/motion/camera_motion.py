"""How the camera moved between two frames."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.motion.masks import Mask
from vision.reading import Image

MOST_MARKS = 40
FEWEST_MARKS = 4
TOLERANCE = 0.6  # pixels of a thumbnail by which a mark may differ from the move of all


@dataclass(frozen=True)
class CameraMotion:
    """A turn, zoom and shift of the whole picture. Places are complex numbers, x + yj."""

    turn: complex = 1
    shift: complex = 0

    def __call__(self, place: complex) -> complex:
        return self.turn * place + self.shift

    def then(self, other: "CameraMotion") -> "CameraMotion":
        return CameraMotion(other.turn * self.turn, other(self.shift))

    def to(self, other: "CameraMotion") -> "CameraMotion":
        """The move from where this one ends to where the other does."""
        return CameraMotion(1 / self.turn, -self.shift / self.turn).then(other)

    def scaled(self, by: float) -> "CameraMotion":
        return CameraMotion(self.turn, self.shift * by)

    def warp(self, image: Image, flags: int = cv2.INTER_LINEAR) -> Image:
        """The picture after the move. What comes into view repeats its edge."""
        turn, shift = self.turn, self.shift
        matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        size = image.shape[1], image.shape[0]
        return cv2.warpAffine(image, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)

    def kept(self, shape: tuple[int, ...]) -> Mask:
        """Where the picture after the move shows what was in view before it."""
        inner = np.zeros(shape[:2], np.uint8)
        inner[1:-1, 1:-1] = 255
        return self.warp(inner, cv2.INTER_NEAREST) > 0


STILL = CameraMotion()


def find_move(before: Image, after: Image, fixed: Mask) -> CameraMotion:
    """The move that most marks in the `fixed` part of a grey picture made together, if there is one."""
    marks = cv2.goodFeaturesToTrack(before, MOST_MARKS, 0.004, 4, mask=fixed.view(np.uint8))
    if marks is None or len(marks) < FEWEST_MARKS:
        return STILL
    moved = cv2.calcOpticalFlowPyrLK(before, after, marks, marks.copy(), winSize=(11, 11), maxLevel=2)[0]
    matrix, agree = cv2.estimateAffinePartial2D(marks, moved, ransacReprojThreshold=TOLERANCE, maxIters=60)
    if matrix is None or agree.sum() < max(FEWEST_MARKS, 0.4 * len(marks)):
        return STILL
    agreeing = agree.ravel() > 0
    if np.ptp(marks[agreeing], axis=0).max() < max(before.shape) / 4:  # too close together to show a turn
        return CameraMotion(shift=complex(*(moved - marks)[agreeing].mean(axis=0).ravel()))
    move = CameraMotion(complex(*matrix[:, 0]), complex(*matrix[:, 2]))
    return move if abs(move.turn - 1) < 0.1 else STILL
