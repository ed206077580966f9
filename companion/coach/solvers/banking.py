"""Advice for the push-your-luck games: the best mean turn, and near the end the best chance of winning."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import lru_cache
from math import inf
from typing import ClassVar, NamedTuple

import numpy as np

from companion.coach.solvers.base import ROLL, Analysis, Array, Play, Solver, Table, TooLarge
from companion.coach.solvers.push_your_luck_turn import Push
from companion.rules import Game
from companion.rules.moves import BANK

NEAR_THE_END = 4  # mean turns from the target
PACE_TURNS = 8
MOST_STEPS = 3000  # of one solved turn
MOST_ROWS = 50_000
HOT_ROLLS = 4  # of the greatest worth, that are followed past the point of banking if hot dice must roll
WINDOW = 1000  # rows: a turn is solved from the multiple of this that is below its points


class Stakes(NamedTuple):
    """All that a turn depends on, besides its own dice and points."""

    score: int
    target: int
    rivals: tuple[int, ...] = ()  # their scores
    waiting: tuple[int, ...] = ()  # the scores of those who still get a turn after the target is reached
    last_turns: bool = False  # it has been reached
    exact: bool = False  # it must be hit exactly
    least_bank: int = 0
    bust_costs: int = 0

    @property
    def to_lead(self) -> int:
        """The least total that can win. In the last turns, whoever reached the target may have left."""
        return max(self.rivals, default=self.score) if self.last_turns else max((self.target, *self.rivals))


class BankingSolver(Solver):
    race_unit: ClassVar[int]  # the points to a row of the race table

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.push = Push(table, int(np.gcd.reduce(table["points"], axis=None)))
        self.bank_always_from = int(self.push.bank_always_from()) + 1
        self._solve = lru_cache(maxsize=16)(self._solve_turn)
        # The pace that a player has an even chance of keeping up is about a mean turn, and so is its spread.
        self.spread = int(np.sum(table["race"][PACE_TURNS] >= 0.5)) * self.race_unit / PACE_TURNS

    def stakes(self, game: Game) -> Stakes:
        raise NotImplementedError

    def analyse(self, game: Game, heed: bool = True) -> Analysis:
        stakes, now = self.stakes(game), game.turn_points
        choices = game.choices()
        keeps = [choice for choice in choices if choice.move.kind == "keep"]
        most = now + (keeps[0].worth if keeps else 0)
        # The mean turn depends on the scores only through an exact target.
        to_go = stakes.target - stakes.score if stakes.exact else 0
        alone = Stakes(0, to_go, (), (), False, stakes.exact, stakes.least_bank, stakes.bust_costs)
        mean = self._worths(False, alone, now, max(most, self.bank_always_from))
        win = None
        if heed and stakes.rivals and game.purpose == "turn" and self.heeds(stakes, stakes.score + most):
            goal = stakes.to_lead - stakes.score
            lead = int(8 * self.spread) if stakes.waiting and not stakes.exact else 0
            # A player who is hopelessly far behind can still play for points, until the last turn.
            with nullcontext() if stakes.last_turns else suppress(TooLarge):
                win = self._worths(True, stakes, now, max(most, goal + lead))

        def rolling(points: int, dice: int) -> Play:
            risk = self.push.bust_chance(dice, to_go - points if stakes.exact else inf)
            return Play(ROLL, mean(points, dice), win(points, dice) if win else None, risk)

        def banking(points: int) -> Play:
            chance = win(points, 0) if win else None
            return Play(BANK, points, chance, certain=self.certain(stakes, stakes.score + points))

        bank = [banking(most)] if any(choice.move == BANK for choice in choices) else []
        plays = list(bank)
        for keep in keeps:
            points = now + keep.worth
            play = rolling(points, keep.then_roll)
            # It can pay to bank less than the dice offer: to land on an exact target, or to avoid hot dice.
            if points >= stakes.least_bank and not (self.push.rolls_hot and keep.then_roll == game.pool):
                less = banking(points)._replace(then_bank=True)
                play = less if all(less.rank() > other.rank() for other in (play, *bank)) else play
            plays.append(play._replace(move=keep.move))
        if not keeps:
            plays.append(rolling(now, game.dice_due if game.rolls else game.pool))
        return Analysis.of(plays, "win", self.knows_exactly(stakes)) if win else Analysis.of(plays, "turn")

    def heeds(self, stakes: Stakes, total: int) -> bool:
        return stakes.last_turns or stakes.target - max(total, *stakes.rivals) <= NEAR_THE_END * self.spread

    def knows_exactly(self, stakes: Stakes) -> bool:
        return stakes.last_turns and (
            not stakes.waiting or (stakes.exact and stakes.to_lead == stakes.target)
        )

    @staticmethod
    def certain(stakes: Stakes, total: int) -> int:
        """Whether banking this total is sure to win (1), sure to lose (-1) or neither."""
        if total < stakes.to_lead:
            return -stakes.last_turns
        return int(not stakes.waiting or (stakes.exact and total == stakes.target))

    def chances(self, stakes: Stakes, totals: Array) -> Array:
        """The chance of winning after a turn that ends on each of these totals."""
        race = self.table["race"]

        def within(points: Array | int) -> Array:
            """By the number of turns, the chance of banking so many points."""
            rows = np.maximum(0, -(-points // self.race_unit))
            return np.asarray(race[:, np.minimum(rows, race.shape[1] - 1)] * (rows < race.shape[1]))

        home = (totals >= stakes.to_lead).astype(float)
        can_be_passed = totals < stakes.target if stakes.exact else True
        for score in stakes.waiting:
            home *= 1 - within(totals + 1 - score)[1] * can_be_passed
        if stakes.last_turns:
            return home
        unfinished = np.prod([1 - within(stakes.target - score) for score in stakes.rivals], axis=0)
        # After an exact finish the others may still join the winner, which gives them one more turn.
        in_time = unfinished[:-1] if stakes.exact and stakes.waiting else unfinished[1:]
        racing = in_time @ np.diff(within(stakes.target - totals), axis=0)
        return np.where(totals >= stakes.target, home, racing)

    def _worths(self, to_win: bool, stakes: Stakes, now: int, most: int) -> Callable[[int, int], float]:
        """The worth of so many turn points with so many dice to roll, or banked if the dice are 0."""
        unit = self.push.unit
        most = max(most, stakes.least_bank) + HOT_ROLLS * self.push.most_gain * unit * self.push.rolls_hot
        most = min(most, stakes.target - stakes.score) if stakes.exact else most
        first = now // unit // WINDOW * WINDOW
        banked, rolled = self._solve(to_win, stakes, first, max(most, stakes.least_bank) // unit + 1)

        def worth(points: int, dice: int) -> float:
            row = points // unit - first
            return float(rolled[row, self.push.hands.index(dice)] if dice else banked[row])

        return worth

    def _solve_turn(self, to_win: bool, stakes: Stakes, first: int, end: int) -> tuple[Array, Array]:
        push = self.push
        if end - first > min(MOST_STEPS * push.least_gain, MOST_ROWS - push.most_gain):
            raise TooLarge
        points = np.append(-stakes.bust_costs, np.arange(first, end + push.most_gain) * push.unit)
        worths = self.chances(stakes, stakes.score + points) if to_win else points.astype(float)
        bust, banked, points = worths[:1], worths[1:], points[1:]
        banked[points < stakes.least_bank] = -inf
        if stakes.exact:
            banked[points > stakes.target - stakes.score] = np.nan
        return banked, push.solve(banked[:, None], bust)[:, :, 0]
