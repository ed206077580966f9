"""Places that never keep still, such as a screen, a clock or the shadow of a fan."""

import numpy as np

from vision.motion.masks import Mask, grown

NEVER = -np.inf
LULL = 0.35  # seconds of stillness after which a place has stopped moving
LONGEST_SPIN = 3.0  # seconds for which a die may be taken to move on one spot


class ConstantMotion:
    def __init__(self, nothing: Mask) -> None:
        self.places = nothing
        self._since, self._last = np.zeros(nothing.shape), np.full(nothing.shape, NEVER)

    def note(self, rolling: Mask, time: float, side: float) -> None:
        near, lulled = grown(rolling, side), self._last < time - LULL
        self._since[near & lulled] = time
        self._last[near] = time
        self.places = (near | ~lulled) & (self._since < time - LONGEST_SPIN)

    def clear(self, where: Mask) -> None:
        self._last[where] = NEVER
