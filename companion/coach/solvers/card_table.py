"""The best mean of what is left of a Combination Station card, for every state of the card."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from companion.coach.solvers.base import Array, Progress, throws
from companion.rules import GAMES
from companion.rules.cards.card import JOKER_BONUS, worth
from companion.rules.moves import FACES, Faces

CARD = GAMES["combination-station"].card.under({"jokers": True})  # type: ignore[attr-defined]
BOXES = tuple(CARD.by_name)
UPPER, UPPER_BONUS, UPPER_GOAL = BOXES[:6], CARD.bonus, CARD.bonus_at


def box_worth(box: str, faces: Faces, joker: bool = False) -> int:
    return worth(CARD.by_name[box], faces, joker)


DICE = 5
FULL = (1 << len(BOXES)) - 1  # the filled boxes are the bits of a number
FIVE_ALIKE = "five-of-a-kind"

ROLLS = [faces for faces, _ in throws(DICE)]
KEEPS = {faces: at for at, faces in enumerate(faces for size in range(DICE + 1) for faces, _ in throws(size))}
FIRST_ROLL = np.array([chance for _, chance in throws(DICE)])


class _Size(NamedTuple):
    """The keeps of one number of dice, and those that are one die away."""

    keeps: slice
    larger: Array
    smaller: Array


def _size(dice: int) -> _Size:
    keeps = [faces for faces, _ in throws(dice)]
    larger = [[KEEPS.get(tuple(sorted((*keep, face))), 0) for keep in keeps] for face in FACES]
    smaller = [[KEEPS[keep[:at] + keep[at + 1 :]] for keep in keeps] for at in range(dice)]
    return _Size(slice(KEEPS[keeps[0]], KEEPS[keeps[-1]] + 1), np.array(larger), np.array(smaller))


_SIZES = [_size(dice) for dice in range(DICE + 1)]

# Each way to fill a box, as (box, points).
ENTRIES = {
    entry: at
    for at, entry in enumerate(
        dict.fromkeys((box, box_worth(box, *roll)) for box in BOXES for roll in product(ROLLS, (False, True)))
    )
}
_BITS, _POINTS, _UPPER_POINTS, _EARNS_JOKERS = np.array(
    [
        (1 << BOXES.index(box), points, points * (box in UPPER), box == FIVE_ALIKE and points > 0)
        for box, points in ENTRIES
    ]
).T[:, :, None]
_ENTRY_OF_ROLL = np.array([[ENTRIES[box, box_worth(box, roll)] for roll in ROLLS] for box in BOXES])
_ALIKE = [at for at, roll in enumerate(ROLLS) if len(set(roll)) == 1]


def keep_means(rolled: Array) -> Array:
    """From the worth of each roll, the mean worth of each keep. Each column is a problem of its own."""
    means = np.empty((len(KEEPS), rolled.shape[1]))
    means[_SIZES[DICE].keeps] = rolled
    for size in _SIZES[-2::-1]:
        means[size.keeps] = means.take(size.larger, axis=0).sum(axis=0) / len(FACES)
    return means


def best_keeps(means: Array) -> Array:
    """From the worth of each keep, that of each roll. To keep all five stands for filling a box."""
    best = means.copy()
    for size in _SIZES[1:]:
        np.maximum(best[size.keeps], best.take(size.smaller, axis=0).max(axis=0), out=best[size.keeps])
    return best[_SIZES[DICE].keeps]


def turn_mean(last_roll: Array) -> Array:
    """The worth of a whole turn, from that of each last roll."""
    return np.asarray(FIRST_ROLL @ best_keeps(keep_means(best_keeps(keep_means(last_roll)))))


class Cards:
    """`means[filled boxes, whether jokers earn their bonus, upper total up to the goal]`."""

    def __init__(self, means: Array) -> None:
        self.means, self.jokers = means, means.shape[1] > 1

    def entry_worths(self, filled: int, earning: Array, upper: Array) -> Array:
        """By entry and by card: its points, any upper bonus that it brings, and the mean of the rest."""
        then = np.minimum(upper + _UPPER_POINTS, UPPER_GOAL)
        rest = self.means[filled | _BITS, earning | (_EARNS_JOKERS & self.jokers), then]
        return np.asarray(rest + _POINTS + UPPER_BONUS * ((upper < UPPER_GOAL) & (then == UPPER_GOAL)))

    def roll_worths(self, filled: int, earning: Array, upper: Array) -> Array:
        """By roll and by card, the worth of putting it in its best box."""
        entries = self.entry_worths(filled, earning, upper)
        empty = [at for at in range(len(BOXES)) if not filled >> at & 1]
        worths: Array = entries.take(_ENTRY_OF_ROLL[empty], axis=0).max(axis=0)
        names = {box: 0 for at, box in enumerate(BOXES) if filled >> at & 1}
        for at in _ALIKE:
            if self.jokers and CARD.is_joker(ROLLS[at], names):
                allowed = [ENTRIES[entry] for entry in CARD.open_boxes(ROLLS[at], names).items()]
                worths[at] = entries.take(allowed, axis=0).max(axis=0) + JOKER_BONUS * earning
        return worths


@cache
def _upper_totals(filled: int) -> Faces:
    """The upper totals that these filled boxes can hold."""
    totals = {0}
    for at, upper in enumerate(UPPER):
        if filled >> at & 1:
            worths = [points for box, points in ENTRIES if box == upper]
            totals = {min(total + points, UPPER_GOAL) for total in totals for points in worths}
    return tuple(sorted(totals))


def solve_cards(jokers: bool, progress: Progress) -> Array:
    cards = Cards(np.zeros((FULL + 1, 1 + jokers, UPPER_GOAL + 1)))
    all_upper = (1 << len(UPPER)) - 1
    for filled in range(FULL - 1, -1, -1):
        totals = np.array(_upper_totals(filled & all_upper))
        # Totals that can no longer reach the goal are all worth the same, so one stands for the rest.
        most = _upper_totals(~filled & all_upper)[-1]
        hopeless, upper = totals[totals + most < UPPER_GOAL], totals[totals + most >= UPPER_GOAL]
        upper = np.append(hopeless[:1], upper)
        for earning in range(1 + (jokers and filled >> BOXES.index(FIVE_ALIKE) & 1)):
            means = turn_mean(cards.roll_worths(filled, np.array(earning), upper))
            cards.means[filled, earning, upper] = means
            cards.means[filled, earning, hopeless] = means[0]
        progress(1 - filled / FULL)
    return cards.means
