"""Shut the Box, in which a turn of 0 wins at once."""

from typing import Any

from companion.coach.solvers.base import Table
from companion.coach.solvers.keeping import KeepingSolver
from companion.coach.solvers.last_round import Outlook
from companion.coach.solvers.turn_graph import name_after_move, throw_name
from companion.rules import Game
from companion.rules.rounds import RoundGame


class ShutTheBoxSolver(KeepingSolver):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._shuts = self.graph.solve(self.graph.points == 0)

    @staticmethod
    def table_options(game: RoundGame) -> dict[str, Any]:
        return {name: game.options[name] for name in ("tiles", "one-die")}

    def shut_chance(self, game: Game) -> float:
        """For a player who plays for nothing else."""
        return float(
            self._shuts[self.graph.numbers[name_after_move(game) if game.rolls else throw_name(game)]]
        )

    def reach(self, seat: int, points: int, turns: int = 1) -> float:
        return max(super().reach(seat, points, turns), 1 - (1 - float(self._shuts[-1])) ** turns)

    def outlook(self, game: RoundGame, points: int) -> Outlook:
        return super().outlook(game, points) if points else Outlook(1.0, True)
