"""One turn of a score card: which dice to keep, given what each roll is worth once the player stops.

Those worths, the `stops`, are by the rolls left unused, by roll and by column. Each column is a problem of
its own. Past its last number of unused rolls, more of them add nothing.
"""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from companion.coach.solvers.base import Array, throws
from companion.rules.cards.card import Card
from companion.rules.moves import FACES


class Stops(NamedTuple):
    later: Array
    served: Array  # after the turn's first roll


class _Size(NamedTuple):
    """The keeps of one number of dice, and those that are one die away."""

    keeps: slice
    larger: Array
    smaller: Array


def with_unused(worths: Array, rolls: int) -> Array:
    return np.asarray(worths[min(rolls, len(worths) - 1)])


class Turn:
    def __init__(self, card: Card) -> None:
        self.card = card
        self.rolls = [faces for faces, _ in throws(card.dice)]
        self.alike = [at for at, roll in enumerate(self.rolls) if len(set(roll)) == 1]
        keeps = (faces for size in range(card.dice + 1) for faces, _ in throws(size))
        self.keeps = {faces: at for at, faces in enumerate(keeps)}
        self._sizes = [self._size(dice) for dice in range(card.dice + 1)]
        # No choice changes the chance of a first roll that wins at once, so every mean leaves those out.
        first = np.array([chance for _, chance in throws(card.dice)])
        self.wins_at_once = float(first[self.alike].sum()) * card.served_wins
        first[self.alike] *= not card.served_wins
        self._first = first / (1 - self.wins_at_once)

    def _size(self, dice: int) -> _Size:
        keeps, number = [faces for faces, _ in throws(dice)], self.keeps
        larger = [[number.get(tuple(sorted((*keep, face))), 0) for keep in keeps] for face in FACES]
        smaller = [[number[keep[:at] + keep[at + 1 :]] for keep in keeps] for at in range(dice)]
        return _Size(slice(number[keeps[0]], number[keeps[-1]] + 1), np.array(larger), np.array(smaller))

    def means(self, stops: Stops, saved: range) -> Array:
        """By each of these numbers of saved rolls and by column, the worth of a whole turn."""
        left = range(self.card.rolls - 1 + saved.start, self.card.rolls - 1 + saved.stop)
        rolling = islice(self._rolling_on(stops), left.start, left.stop)
        return np.array(
            [
                self._first @ np.maximum(again, with_unused(stops.served, rolls))
                for rolls, again in zip(left, rolling, strict=True)
            ]
        )

    def keep_worths(self, stops: Stops, left: int) -> Array:
        """By keep and by column, its worth with so many rolls to come."""
        again = next(islice(self._rolling_on(stops), left - 1, None))
        return self._keep_means(np.maximum(again, with_unused(stops.later, left - 1)))

    def _rolling_on(self, stops: Stops) -> Iterator[Array]:
        """What the best keep of each roll is worth with no roll to come, with one, and so on."""
        again = np.array(-np.inf)
        for left in count():
            yield again
            again = self._best_keeps(self._keep_means(np.maximum(again, with_unused(stops.later, left))))

    def _keep_means(self, rolled: Array) -> Array:
        means = np.empty((len(self.keeps), rolled.shape[1]))
        means[self._sizes[-1].keeps] = rolled
        for size in self._sizes[-2::-1]:
            means[size.keeps] = means.take(size.larger, axis=0).sum(axis=0) / len(FACES)
        return means

    def _best_keeps(self, means: Array) -> Array:
        for size in self._sizes[1:-1]:
            np.maximum(means[size.keeps], means.take(size.smaller, axis=0).max(axis=0), out=means[size.keeps])
        return np.asarray(means.take(self._sizes[-1].smaller, axis=0).max(axis=0))
