"""How the light changed between two frames, when a lamp was switched."""

from dataclasses import dataclass

import numpy as np

from vision.motion.masks import Mask
from vision.reading import Image


@dataclass(frozen=True)
class Relighting:
    """A mix of the colours, and a gain that varies smoothly across the picture."""

    weights: Image

    @classmethod
    def between(cls, before: Image, after: Image, fixed: Mask) -> "Relighting":
        """Fitted to the `fixed` part, less whatever fits worst, which has probably moved."""
        terms, colours = _terms(before)[::3, ::3][fixed[::3, ::3]], after[::3, ::3][fixed[::3, ::3]]
        fits = np.ones(len(terms), bool)
        for _ in range(3):
            known = terms[fits]
            weights = np.linalg.solve(known.T @ known + 50 * np.eye(known.shape[1]), known.T @ colours[fits])
            misfit = np.abs(terms @ weights - colours).max(axis=1)
            fits = misfit <= np.percentile(misfit, 85)
        return cls(weights)

    def __call__(self, colours: Image) -> Image:
        relit: Image = (_terms(colours) @ self.weights + 0.5).clip(0, 255).astype(np.uint8)
        return relit


def _terms(colours: Image) -> Image:
    height, width = colours.shape[:2]
    x, y = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height))
    level = colours.mean(axis=2)
    return np.dstack([colours, np.full_like(x, 20), *(level * term for term in (x, y, x * x, x * y, y * y))])
