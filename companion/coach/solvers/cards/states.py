"""The states of a score card, as numbers, and the ways from one to the next.

A state is a row and an upper total. A row has a bit for each filled box, and above those a bit for each
box that has scored, where the rest of the game depends on that. An entry is a box with its points.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

import numpy as np

from companion.coach.solvers.base import Array
from companion.coach.solvers.cards.turn import Stops, Turn
from companion.rules.cards.card import Box, Card, worth, worths
from companion.rules.moves import FACES

COLUMNS = 64  # that are solved together


def must_score(card: Card) -> set[str]:
    """The boxes for which it matters later whether they have scored."""
    joker = {card.joker_box.name} if card.jokers and card.joker_box else set()
    return {box.after for box in card.boxes if box.after} | joker


class States:
    def __init__(self, card: Card) -> None:
        self.card, self.turn = card, Turn(card)
        self.goal = card.bonus_at if card.bonus else 0
        self.filled_bit = {box.name: 1 << at for at, box in enumerate(card.boxes)}
        watched = must_score(card)
        self.scored_bit = {
            name: bit << len(card.boxes) if name in watched else 0 for name, bit in self.filled_bit.items()
        }
        self.upper_boxes = [box for box in card.boxes if box.face and card.bonus]
        self.upper_bits = sum(self.filled_bit[box.name] for box in self.upper_boxes)
        self.scores = {box.name: self._scores(box) for box in card.boxes}
        entries = [(name, points) for name, scores in self.scores.items() for points in scores]
        self.entries = {entry: at for at, entry in enumerate(entries)}
        self.bits = np.array([self.row_of({name: points}) for name, points in entries])
        self._points = np.array([[points] for _, points in entries])
        self._upper_points = self._points * (self.bits[:, None] & self.upper_bits > 0)
        self._entered = lru_cache(maxsize=None)(self._entry_of_each_roll)
        self._totals = lru_cache(maxsize=4096)(self._totals_that_differ)
        self._has_served = any(box.served for box in card.boxes)

    def _scores(self, box: Box) -> list[int]:
        as_jokers = {worth(box, (face,) * self.card.dice, self.card.jokers) for face in FACES}
        served = {points + box.served for points in as_jokers if points}
        return sorted({0, *worths(box, self.card.dice), *as_jokers, *served})

    def row_of(self, filled: Mapping[str, int]) -> int:
        return sum(self.filled_bit[name] + self.scored_bit[name] * bool(it) for name, it in filled.items())

    def filled(self, row: int) -> dict[str, int]:
        """The boxes of a row as the rules take them, with 1 for any score that matters."""
        bits = self.filled_bit.items()
        return {name: int(row & self.scored_bit[name] > 0) for name, bit in bits if row & bit}

    def rows_after(self, row: int) -> list[int]:
        empty = self.card.empty_boxes(self.filled(row))
        return [row | self.filled_bit[it.name] | bit for it in empty for bit in {0, self.scored_bit[it.name]}]

    def totals(self, row: int) -> Array:
        """The upper totals of a row, rising. The lowest stands for all that cannot reach the goal."""
        return self._totals(row & self.upper_bits)

    def _totals_that_differ(self, row: int) -> Array:
        totals, most = {0}, 0
        for box in self.upper_boxes:
            scores = self.scores[box.name]
            if row & self.filled_bit[box.name]:
                totals = {min(total + points, self.goal) for total in totals for points in scores}
            else:
                most += scores[-1]
        return np.array(sorted(total for total in totals if not total or total + most >= self.goal))

    def gains(self, totals: Array) -> tuple[Array, Array]:
        """By entry and by upper total: its points with any bonus that it brings, and the new total."""
        then = np.minimum(totals + self._upper_points, self.goal)
        return self._points + self.card.bonus * ((totals < self.goal) & (then == self.goal)), then

    def _entry_of_each_roll(self, name: str, can_score: bool, served: bool) -> Array:
        box = self.card.by_name[name]
        scores = (worth(box, roll) * can_score for roll in self.turn.rolls)
        return np.array([self.entries[name, points and points + box.served * served] for points in scores])

    def stops(self, row: int, entries: Array) -> Stops:
        """The worth of each roll in its best box, given that of each entry by unused rolls and by column."""
        filled = self.filled(row)
        later = self._best_boxes(filled, entries, False)
        return Stops(later, self._best_boxes(filled, entries, True) if self._has_served else later)

    def _best_boxes(self, filled: dict[str, int], entries: Array, served: bool) -> Array:
        card, turn = self.card, self.turn
        offers = [
            self._entered(box.name, card.can_score(box, filled), served) for box in card.empty_boxes(filled)
        ]
        best: Array = entries.take(offers, axis=1).max(axis=1)
        for at in turn.alike if card.is_joker(turn.rolls[0], filled) else ():
            allowed = [self.entries[it] for it in card.open_boxes(turn.rolls[at], filled, served).items()]
            best[:, at] = entries.take(allowed, axis=1).max(axis=1) + card.joker_bonus(turn.rolls[at], filled)
        return best

    def turn_means(self, rows: Iterable[tuple[int, Array]], saved: range) -> Array:
        """By saved rolls, the worth of a turn in every column of these rows, each given with its entries."""
        return np.hstack([self.turn.means(stops, saved) for stops in self._together(rows)])

    def _together(self, rows: Iterable[tuple[int, Array]]) -> Iterator[Stops]:
        waiting: list[Stops] = []
        columns = 0
        for row, entries in rows:
            if columns >= COLUMNS:
                yield self._joined(waiting)
                waiting, columns = [], 0
            waiting.append(self.stops(row, entries))
            columns += entries.shape[2]
        yield self._joined(waiting)

    def _joined(self, parts: list[Stops]) -> Stops:
        later = np.dstack([part.later for part in parts])
        return Stops(later, np.dstack([part.served for part in parts]) if self._has_served else later)
