"""Farkle and Greed."""

from typing import Any

import numpy as np

from companion.coach.solvers.banking import BankingSolver, Stakes
from companion.coach.solvers.base import Progress, Table
from companion.coach.solvers.push_your_luck_turn import gather_throws, solve_race
from companion.rules import Game
from companion.rules.games.farkle import Farkle
from companion.rules.games.farkle_scoring import scoring_keeps
from companion.rules.moves import Faces

# These are named only when they are set, so that the tables of a release without them still serve.
LATER = ("dice", "low-straight", "high-straight", "roll-hot")


class FarkleSolver(BankingSolver):
    race_unit = 50

    @staticmethod
    def table_options(game: Farkle) -> dict[str, Any]:
        scoring = {name.replace("_", "-"): value for name, value in game.scoring._asdict().items()}
        target = 10_000 if game.target <= 10_000 else 20_000  # how far the race table reaches
        later = {name: game.options[name] for name in LATER if name in game.house_rules}
        first = {name: value for name, value in scoring.items() if name not in LATER}
        return {**first, **later, "finish": "exact" if game.exact else "first", "target": target}

    @staticmethod
    def build(game: Farkle, progress: Progress) -> Table:
        def keeps(roll: Faces) -> list[tuple[int, int]]:
            found = scoring_keeps(roll, game.scoring)
            return [(keep.points, len(roll) - len(keep.faces) or game.pool) for keep in found]

        table = gather_throws(range(1, game.pool + 1), keeps, any_bigger_is_better=not game.exact)
        if game.options["roll-hot"]:
            table["roll_hot"] = np.array(True)
        unit = FarkleSolver.race_unit
        return {**table, "race": solve_race(table, unit, game.target // unit, game.exact, progress)}

    def stakes(self, game: Game) -> Stakes:
        assert isinstance(game, Farkle)
        at_once = game.options["finish"] in ("first", "exact-first")
        return Stakes(
            game.scores[game.seat],
            game.target,
            tuple(game.scores[seat] for seat in game.present if seat != game.seat),
            () if at_once else tuple(game.scores[seat] for seat in game.waiting),
            last_turns=game.top_score >= game.target if at_once else game.finisher is not None,
            exact=game.exact,
            least_bank=game.least_bank,
            bust_costs=game.options["three-busts"] if game.busts[game.seat] == 2 else 0,
        )
