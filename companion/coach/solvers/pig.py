"""Pig and Big Pig, with the exact chance of winning between two players."""

from typing import Any

import numpy as np

from companion.coach.solvers.banking import BankingSolver, Stakes
from companion.coach.solvers.base import Array, Progress, Table
from companion.coach.solvers.push_your_luck_turn import gather_throws, solve_race
from companion.rules import Game
from companion.rules.games.pig import Pig

SMALLEST_DUEL = 100  # the table is by points to go, so it serves every lower target too
LARGEST_DUEL = 300
RACE_HORIZON = 400
MOST_LEAD = 100  # past the target, when the other player has a turn to come. Best play stops well short.


class PigSolver(BankingSolver):
    race_unit = 1

    @staticmethod
    def table_options(game: Pig) -> dict[str, Any]:
        target = game.target if SMALLEST_DUEL < game.target <= LARGEST_DUEL else SMALLEST_DUEL
        return {"target": target, "finish-round": game.options["finish-round"]}

    @staticmethod
    def build(game: Pig, progress: Progress) -> Table:
        table = gather_throws(
            [game.pool], lambda roll: [(game.worth(roll), game.pool)] if game.worth(roll) else [], True
        )
        race = solve_race(table, 1, RACE_HORIZON, False, lambda _: None)
        gains = np.bincount(table["points"][0], table["chances"][0])
        duel = Duel(gains, game.target, game.options["finish-round"])
        return {**table, "race": race, "waits": duel.solve(progress), "leads": duel.leads}

    def stakes(self, game: Game) -> Stakes:
        later = game.present[game.present.index(game.seat) + 1 :] if game.options["finish-round"] else ()
        return Stakes(
            game.scores[game.seat],
            game.target,
            tuple(game.scores[seat] for seat in game.present if seat != game.seat),
            tuple(game.scores[seat] for seat in later),
            last_turns=game.top_score >= game.target,
        )

    def _in_duel(self, stakes: Stakes) -> bool:
        to_go = stakes.target - min(stakes.score, *stakes.rivals)
        return len(stakes.rivals) == 1 and not stakes.last_turns and to_go < self.table["waits"].shape[1]

    def heeds(self, stakes: Stakes, total: int) -> bool:
        return self._in_duel(stakes) or super().heeds(stakes, total)

    def knows_exactly(self, stakes: Stakes) -> bool:
        return self._in_duel(stakes) or super().knows_exactly(stakes)

    def chances(self, stakes: Stakes, totals: Array) -> Array:
        if not self._in_duel(stakes):
            return super().chances(stakes, totals)
        waits, leads, (rival,) = self.table["waits"], self.table["leads"], stakes.rivals
        due_next = -1 if stakes.waiting else 0
        short = waits[due_next, stakes.target - rival, np.maximum(stakes.target - totals, 0)]
        home = leads[np.clip(totals - rival, 0, len(leads) - 1)] if stakes.waiting else 1.0
        return np.where(totals < stakes.target, short, home)


class Duel:
    """Two-player Pig by policy iteration, from the end of the game back to its start.

    A bust hands over the dice and leaves the scores alone, so positions with the same sum of points to go
    are solved together. Each player has a chance of their own, since a finished round may be won by both.
    """

    def __init__(self, gains: Array, size: int, finish_round: bool) -> None:
        self.gains, self.bust = gains[1:], 1 - gains.sum()  # the chance of 1 point, of 2 points and so on
        self.size, self.finish_round = size, finish_round
        # By [role of the player due, their points to go, the other's]. The roles are first and second.
        self.moves = np.zeros((1 + finish_round, size + 1, size + 1))  # the chance of the player due
        self.waits = np.zeros_like(self.moves)  # that of the other
        # By the first player's lead at the target: the second's chance of reaching it, and the first's of
        # not being passed. One who draws level shares the win, and so stops.
        self.catches = self._one_turn_to(level=1, past=1)
        self.leads = 1 - self._one_turn_to(level=0, past=1)

    def _one_turn_to(self, level: float, past: float) -> Array:
        most = len(self.gains)
        chances = np.full(most + self.size + 2 * MOST_LEAD, past, dtype=float)
        chances[most] = level
        for at in range(most + 1, len(chances)):
            chances[at] = self.gains[::-1] @ chances[at - most : at]
        return chances[most:]

    def solve(self, progress: Progress) -> Array:
        for total in range(2, 2 * self.size + 1):
            mine = np.arange(max(1, total - self.size), min(self.size, total - 1) + 1)
            self._solve_together(mine, total - mine)
            progress(total / (2 * self.size))
        return self.waits

    def _solve_together(self, mine: Array, theirs: Array) -> None:
        banked = self._banked(mine, theirs)
        after_bust = self.waits[::-1, theirs - 1, mine]  # a first guess: the neighbouring score
        for _ in range(50):
            wins, loses, busts = self._best_turn(banked, after_bust)
            # The chance after a bust is the other's `waits`, which after their bust is this chance again.
            their_loses, their_busts = loses[::-1, ::-1], busts[::-1, ::-1]
            moves = (wins + busts * their_loses) / (1 - busts * their_busts)
            guess, after_bust = after_bust, their_loses + their_busts * moves
            if np.allclose(guess, after_bust, rtol=0, atol=1e-13):
                break
        self.moves[:, mine, theirs], self.waits[:, mine, theirs] = moves, after_bust[::-1, ::-1]

    def _banked(self, mine: Array, theirs: Array) -> Array:
        """By turn points, what banking gives: [my chance, theirs, no bust], each by role and position."""
        rows = mine.max() + MOST_LEAD * self.finish_round + len(self.gains)
        left = mine - np.arange(rows)[:, None]
        banked = np.zeros((rows, 3, len(self.moves), len(mine)))
        for role in range(len(self.moves)):
            home: tuple[Array | float, Array | float] = (1.0, 0.0)
            if self.finish_round and role == 0:
                lead = np.clip(theirs - left, 0, len(self.leads) - 1)
                home = (self.leads[lead], self.catches[lead])
            for part, chances in enumerate((self.waits, self.moves)):
                short = chances[-1 - role, theirs, np.maximum(left, 0)]
                banked[:, part, role] = np.where(left > 0, short, home[part])
        return banked

    def _best_turn(self, banked: Array, after_bust: Array) -> Array:
        """From a turn's start: the chances that a bank leads to my win and to theirs, and that of a bust."""
        best, most = banked.copy(), len(self.gains)
        flat = best.reshape(len(best), -1)
        for points in range(len(best) - most - 1, -1, -1):
            rolled = (self.gains @ flat[points + 1 : points + 1 + most]).reshape(best.shape[1:])
            rolled[2] += self.bust
            better = rolled[0] + rolled[2] * after_bust > best[points, 0]
            np.copyto(best[points], rolled, where=better if points else True)
        return np.asarray(best[0])
