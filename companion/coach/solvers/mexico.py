"""Mexico: the chance of keeping one's life this round, if those who follow play to keep theirs."""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import Any

from companion.coach.solvers.base import ROLL, Analysis, Play, Progress, Solver, Table, throws
from companion.rules import Game, new_game
from companion.rules.games.beat_that import as_number
from companion.rules.games.mexico import MEXICO, Mexico
from companion.rules.moves import BANK

ROLLS = [(as_number(faces), chance) for faces, chance in throws(Mexico.pool)]
_RULES: Any = new_game(Mexico.name, ["One", "Two"])
RANK: dict[int, int] = {roll: _RULES.rank(roll) for roll, _ in ROLLS}

Stop = Callable[[int, int], float]  # (roll, rolls made): the chance of being safe after stopping there


def _rolling(stop: Stop, made: int, most: int) -> float:
    """The best chance of being safe for one who rolls again after so many rolls."""
    again = _rolling(stop, made + 1, most) if made + 1 < most else 0.0
    return sum(chance * max(stop(roll, made + 1), again * (roll != MEXICO)) for roll, chance in ROLLS)


@cache
def _goes_lower(lowest: int, players: int, most: int) -> float:
    """The chance that any of so many players, with so many rolls each, ends below this roll."""
    if not players:
        return 0.0

    def stop(roll: int, _: int) -> float:
        return 1.0 if RANK[roll] > RANK[lowest] else _goes_lower(roll, players - 1, most)

    lower = 0.0  # the chance that the first of them does, from their last roll back to their first
    for made in range(most, 0, -1):
        again = _rolling(stop, made, most) if made < most else -1.0
        lower = sum(
            chance * (RANK[roll] < RANK[lowest] if roll == MEXICO or stop(roll, made) >= again else lower)
            for roll, chance in ROLLS
        )
    return lower + (1 - lower) * _goes_lower(lowest, players - 1, most)


def _stop(game: Mexico) -> Stop:
    @cache
    def safe(roll: int, made: int) -> float:
        if not game.waiting:
            after = copy(game)
            after.close_turn(roll, "")
            return float(after.scores[game.seat] == game.scores[game.seat])
        if any(RANK[other] < RANK[roll] for _, other in game.results):
            return 1.0
        return _goes_lower(roll, len(game.waiting), game.most_rolls if game.results else made)

    return safe


class MexicoSolver(Solver):
    """A play's mean is its chance of keeping the life. It is quick enough to need no table."""

    spread = 0.4
    exact = False

    @staticmethod
    def table_options(game: Mexico) -> dict[str, Any]:
        return {}

    @staticmethod
    def build(game: Mexico, progress: Progress) -> Table:
        return {}

    def analyse(self, game: Mexico, heed: bool = True) -> Analysis:
        stop = _stop(game)
        plays = [Play(ROLL, min(1.0, _rolling(stop, game.rolls, game.most_rolls)))]
        if game.rolls:
            plays.append(Play(BANK, stop(game.turn_points, game.rolls)))
        return Analysis.of(plays, "life", not game.waiting or max(play.mean for play in plays) == 1)

    def outcome(self, before: Game, after: Game) -> float:
        assert isinstance(before, Mexico) and after.ended
        return _stop(before)(after.ended.points, before.rolls + (after.move != BANK))
