"""The best mean of the rest of a card, for every state of it."""

from functools import lru_cache
from itertools import accumulate
from math import comb

import numpy as np

from companion.coach.solvers.base import Array, Progress, Table
from companion.coach.solvers.cards.states import States, must_score
from companion.rules.cards.card import Card
from companion.rules.moves import FACES

# Both are those of 17 boxes with jokers, five dice, three rolls and a bonus at 63.
MOST_ROWS = 3 * 2**16
MOST_WORK = MOST_ROWS * 64 * 462 * 3
ROWS_AT_ONCE = 256


def is_small_enough(card: Card) -> bool:
    watched = len(must_score(card))
    rows = 2**watched * len(card.boxes) if card.forced else 3**watched * 2 ** (len(card.boxes) - watched)
    totals, keeps = 1 + card.bonus_at * bool(card.bonus), comb(card.dice + len(FACES), card.dice)
    return not card.saved_rolls and rows <= MOST_ROWS and rows * totals * keeps * card.rolls <= MOST_WORK


class Exact:
    """`means` holds one row after another, each with a mean for every one of its upper totals."""

    def __init__(self, states: States, table: Table) -> None:
        self.states, self.means = states, table["means"]
        self.starts: dict[int, int] = dict(zip(table["rows"].tolist(), table["starts"].tolist(), strict=True))
        bits, self._bits_of_entry = np.unique(states.bits, return_inverse=True)
        self._bits: list[int] = bits.tolist()
        self._steps = lru_cache(maxsize=64)(self._gains_and_columns)

    def _gains_and_columns(self, upper_row: int) -> tuple[Array, Array]:
        states = self.states
        gains, then = states.gains(states.totals(upper_row))
        reached = zip(states.bits.tolist(), then, strict=True)
        return gains, np.array([self.column(upper_row | bits, totals) for bits, totals in reached])

    def column(self, row: int, totals: Array) -> Array:
        return np.asarray(self.states.totals(row).searchsorted(totals, "right") - 1)

    def entries_of_row(self, row: int) -> Array:
        """For all the upper totals of the row. The entries of boxes that are not open mean nothing."""
        gains, columns = self._steps(row & self.states.upper_bits)
        starts = np.array([self.starts.get(row | bits, 0) for bits in self._bits])[self._bits_of_entry]
        return np.asarray(gains + self.means.take(starts[:, None] + columns, mode="clip"))[None]

    def entries(self, row: int, totals: Array) -> Array:
        """By unused rolls, entry and upper total: its points, and the mean of the rest of the card."""
        return self.entries_of_row(row)[:, :, self.column(row, totals)]


def _empty_table(states: States) -> tuple[list[list[int]], Table]:
    """The rows by their number of filled boxes, and a table with room for them."""
    levels = [[0]]
    for _ in states.card.boxes:
        rows = {after for row in levels[-1] for after in states.rows_after(row)}
        levels.append(sorted(rows, key=lambda row: (row & states.upper_bits, row)))
    every = [row for level in levels for row in level]
    *starts, size = accumulate((len(states.totals(row)) for row in every), initial=0)
    return levels, {"rows": np.array(every), "starts": np.array(starts), "means": np.zeros(size)}


def solve(states: States, progress: Progress) -> Table:
    levels, table = _empty_table(states)
    exact, done = Exact(states, table), len(levels[-1])
    for level in levels[-2::-1]:
        for at in range(0, len(level), ROWS_AT_ONCE):
            rows = level[at : at + ROWS_AT_ONCE]
            (means,) = states.turn_means(((row, exact.entries_of_row(row)) for row in rows), range(1))
            exact.means[exact.starts[rows[0]] :][: len(means)] = means
            done += len(rows)
            progress(done / len(exact.starts))
    return table


def from_version_1(states: States, means: Array) -> Table:
    """From Combination Station's means by filled boxes, by whether jokers earn their bonus, and by total."""
    _, table = _empty_table(states)
    places = ((divmod(row, len(means)), states.totals(row)) for row in table["rows"].tolist())
    rows = [means[filled, min(scored, 1), totals] for (scored, filled), totals in places]
    return {**table, "means": np.concatenate(rows)}
