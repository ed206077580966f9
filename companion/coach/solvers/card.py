"""Combination Station: the best mean card, and in the last round the best chance of winning."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from companion.coach.solvers import card_table
from companion.coach.solvers.base import ROLL, Analysis, Array, Play, Progress, Solver, Table
from companion.coach.solvers.card_table import (
    BOXES,
    ENTRIES,
    FIVE_ALIKE,
    KEEPS,
    UPPER,
    UPPER_BONUS,
    UPPER_GOAL,
    Cards,
    best_keeps,
    keep_means,
)
from companion.coach.solvers.last_round import is_deciding, outlook
from companion.rules import Game, Move
from companion.rules.cards.card import JOKER_BONUS
from companion.rules.cards.game import CardGame
from companion.rules.keeping import MAX_ROLLS

_MOST = {box: max(points for name, points in ENTRIES if name == box) for box in BOXES}


class Card(NamedTuple):
    """What the rest of a player's game depends on, as an index into the table."""

    filled: int
    earning: int
    upper: int

    @classmethod
    def of(cls, game: CardGame, seat: int) -> "Card":
        boxes = game.filled(seat)
        earning = game.options["jokers"] and boxes.get(FIVE_ALIKE, 0) > 0
        filled = sum(1 << BOXES.index(box) for box in boxes)
        return cls(filled, int(earning), min(game.upper_total(seat), UPPER_GOAL))


def _by_rolls_left(last_roll: Array) -> list[Array]:
    """The mean worth of each keep with one roll to come, then with two, then with three."""
    stages = [keep_means(last_roll)]
    while len(stages) < MAX_ROLLS:
        stages.append(keep_means(best_keeps(stages[-1])))
    return stages


def _ceiling(game: CardGame, seat: int) -> int:
    """No less than the most that this player can still finish on."""
    empty = [box for box in BOXES if box not in game.filled(seat)]
    upper = game.upper_total(seat)
    bonus = upper < UPPER_GOAL <= upper + sum(_MOST[box] for box in empty if box in UPPER)
    jokers = len(empty) if game.options["jokers"] and game.filled(seat).get(FIVE_ALIKE, 1) else 0
    return game.scores[seat] + sum(map(_MOST.__getitem__, empty)) + UPPER_BONUS * bonus + JOKER_BONUS * jokers


class CardSolver(Solver):
    spread = 10.0

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.cards = Cards(table["means"])
        self._keeps = lru_cache(maxsize=16)(lambda card: _by_rolls_left(self._roll_worths(card)))
        self._last_box = lru_cache(maxsize=16)(self._reach_in_last_box)

    @staticmethod
    def table_options(game: CardGame) -> dict[str, Any]:
        return {"jokers": game.options["jokers"]}

    @staticmethod
    def build(game: CardGame, progress: Progress) -> Table:
        return {"means": card_table.solve_cards(game.options["jokers"], progress)}

    def _roll_worths(self, card: Card) -> Array:
        return self.cards.roll_worths(card.filled, np.array(card.earning), np.array([card.upper]))

    def _reach_in_last_box(self, card: Card) -> list[tuple[float, float]]:
        """Each score that the last turn can make, rising, with the best chance of making that or more."""
        worths = self._roll_worths(card)
        marks = np.array(sorted(set(worths.flat)))
        return list(zip(marks.tolist(), card_table.turn_mean(worths >= marks).tolist(), strict=True))

    def analyse(self, game: CardGame, heed: bool = True) -> Analysis:
        card, me = Card.of(game, game.seat), game.seat
        means, wins, outlooks = self._keeps(card), None, {}

        def reach(seat: int, points: int) -> float:
            marks = self._last_box(Card.of(game, seat))
            sure = points <= marks[0][0]
            return 1.0 if sure else next((chance for mark, chance in marks if mark >= points), 0.0)

        if heed and len(game.players) > 1 and is_deciding(game, 0):
            scored = self._roll_worths(card)[:, 0].astype(int).tolist()
            outlooks = {points: outlook(game, points, reach, self.spread) for points in set(scored)}
            wins = _by_rolls_left(np.array([[outlooks[points].chance] for points in scored]))

        def rolling(move: Move, kept: tuple[int, ...]) -> Play:
            left, at = MAX_ROLLS - 1 - game.rolls, KEEPS[tuple(sorted(kept))]
            win = float(wins[left][at, 0]) if wins else None
            return Play(move, game.scores[me] + float(means[left][at, 0]), win)

        def scoring(move: Move) -> Play:
            after = game.play(move)
            win = outlooks[after.scores[me] - game.scores[me]].chance if wins else None
            lost = not wins and _ceiling(after, me) < max(after.scores)
            won = len(game.players) > 1 and me in after.winning_seats
            return Play(move, self.outcome(game, after), win, certain=won - lost)

        plays = [rolling(ROLL, game.held)] if game.dice_due else []
        for move, *_ in game.choices():
            plays.append(rolling(move, move.faces) if move.kind == "keep" else scoring(move))
        if _ceiling(game, me) < max(game.scores):  # the game is lost already, so play for the card
            plays = [play._replace(certain=0) for play in plays]
        exact = all(known for _, known in outlooks.values())
        return Analysis.of(plays, "win" if wins else "card", exact)

    def outcome(self, before: Game, after: Game) -> float:
        assert isinstance(after, CardGame)
        return after.scores[before.seat] + float(self.cards.means[Card.of(after, before.seat)])
