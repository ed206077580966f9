"""Ratings that allow for who was played: the Bradley-Terry model, fitted to all the results at once."""

import numpy as np
from numpy.typing import NDArray

AVERAGE = 1000
TEN_TO_ONE = 400
"""A lead of so many points means ten wins for each loss."""
PULL = 0.5
"""Towards the average, about as much as one win and one loss against it. So a few games give no extreme."""


def ratings(wins: NDArray[np.int64]) -> list[int]:
    """`wins` says how often the row's player beat the column's."""
    met, strength = wins + wins.T, np.zeros(len(wins))
    for _ in range(50):  # Newton's method
        chance = 1 / (1 + np.exp(strength - strength[:, None]))
        surplus = (wins - met * chance).sum(axis=1) - PULL * strength
        weight = met * chance * chance.T
        step = np.linalg.solve(np.diag(weight.sum(axis=1) + PULL) - weight, surplus)
        longest = np.abs(step).max(initial=0)
        strength += step / max(longest, 1)
        if longest < 1e-4:
            break
    return [round(AVERAGE + TEN_TO_ONE / np.log(10) * it) for it in strength]
