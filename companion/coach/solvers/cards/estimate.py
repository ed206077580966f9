"""An estimate of the mean of the rest of a card, where a table of every state would be too large.

It is a weighted sum of a few facts: which boxes are empty, and how near the bonus is. The weights are fitted
from the last turn back to the first, each time to a sample of states whose next turn is solved in full.
"""

from random import Random

import numpy as np

from companion.coach.solvers.base import Array, Progress, Table
from companion.coach.solvers.cards.states import States

ROWS, TOTALS = 300, 3  # the sample for each turn: so many rows, with so many upper totals each
MOST_SAVED = 15  # more rolls than this are taken to add nothing
SHARES = np.array([0.3, 0.45, 0.6, 0.75, 0.9])  # of the dice, that an upper box may get
RIDGE = 1e-3  # holds at 0 the weight of a fact that the sample says nothing about
PAIRED = 0.05  # facts about a box and the bonus together are many, so they are scaled down to be held harder


class Estimate:
    """`weights` is by the number of filled boxes, by fact and by saved rolls."""

    def __init__(self, states: States, table: Table) -> None:
        self.states, self.weights = states, table["weights"]

    def entries(self, row: int, totals: Array) -> Array:
        """By unused rolls, entry and upper total: its points, and the mean of the rest of the card."""
        gains, then = self.states.gains(totals)
        weights = self.weights[len(self.states.filled(row)) + 1]
        return np.asarray(
            gains + np.moveaxis(_facts(self.states, row | self.states.bits, then) @ weights, 2, 0)
        )


def _facts(states: States, rows: Array, totals: Array) -> Array:
    """By row, by each of its totals and by fact."""
    boxes = states.card.boxes
    empty = {name: rows & bit == 0 for name, bit in states.filled_bit.items()}
    scored = {name: rows & bit > 0 for name, bit in states.scored_bit.items() if bit}
    waiting = [empty[box.name] & it[box.after] for box in boxes if box.after for it in (empty, scored)]
    of_row = np.array([np.ones(len(rows)), *empty.values(), *scored.values(), *waiting]).T
    facts = np.repeat(of_row[:, None], totals.shape[1], axis=1)
    if not states.goal:
        return facts
    faces = np.array([box.face * empty[box.name] for box in states.upper_boxes])[:, :, None, None]
    most = sum(states.scores[box.name][-1] * empty[box.name][:, None, None] for box in states.upper_boxes)
    needed = states.goal - totals[:, :, None]
    ahead = (SHARES * most - needed) / np.sqrt(1 + (faces**2).sum(axis=0))
    in_reach = (needed > 0) & (needed <= most)
    near = in_reach * np.tanh(ahead)
    # Turns that go to the bonus are lost to the other boxes, so each is worth less while it is in doubt.
    each_box = PAIRED * in_reach * facts[:, :, 1 : 1 + len(boxes)]
    return np.dstack([facts, in_reach, near, each_box, each_box * (1 + near[:, :, len(SHARES) // 2, None])])


def _some_row(states: States, filled: int, rng: Random) -> int:
    boxes = states.card.boxes
    chosen = boxes[:filled] if states.card.forced else rng.sample(boxes, filled)
    return states.row_of({box.name: rng.randrange(2) for box in chosen})


def fit(states: States, progress: Progress) -> Table:
    turns, saved, rng = len(states.card.boxes), range(1 + MOST_SAVED * states.card.saved_rolls), Random(0)
    count = _facts(states, np.zeros(1, int), np.zeros((1, 1))).shape[2]
    table = {"weights": np.zeros((turns + 1, count, len(saved)))}
    estimate = Estimate(states, table)
    for filled in reversed(range(turns)):
        rows = [_some_row(states, filled, rng) for _ in range(ROWS)]
        totals = np.array([rng.choices(states.totals(row).tolist(), k=TOTALS) for row in rows])
        means = states.turn_means(zip(rows, map(estimate.entries, rows, totals), strict=True), saved)
        facts = _facts(states, np.array(rows), totals).reshape(-1, count)
        table["weights"][filled] = np.linalg.solve(facts.T @ facts + RIDGE * np.eye(count), facts.T @ means.T)
        progress(1 - filled / turns)
    return table
