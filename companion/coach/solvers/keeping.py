"""The games of rounds whose turn is a few rolls and keeps, such as 1-4-24, Threes and Par."""

from functools import lru_cache
from typing import Any

import numpy as np

from companion.coach.solvers.base import ROLL, Analysis, Array, Play, Progress, Solver, Table, sign
from companion.coach.solvers.last_round import Outlook, is_deciding, outlook, roughly_reaches
from companion.coach.solvers.turn_graph import TurnGraph, explore, name_after_move, throw_name
from companion.rules import Game, Move
from companion.rules.games.par import Par
from companion.rules.rounds import RoundGame


class KeepingSolver(Solver):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.graph = graph = TurnGraph(table)
        self._solve = lru_cache(maxsize=8)(lambda ends: graph.solve(np.array(ends) - 1j * graph.busts))
        turn = graph.solve(graph.points + 1j * graph.points**2)[-1]
        self.mean = float(turn.real)
        self.spread = float(turn.imag - turn.real**2) ** 0.5

    @staticmethod
    def table_options(game: RoundGame) -> dict[str, Any]:
        return {"hits": game.options["hits"]} if isinstance(game, Par) else {}

    @staticmethod
    def build(game: RoundGame, progress: Progress) -> Table:
        table = explore(game, progress)
        graph = TurnGraph(table)
        marks = range(graph.points.min(), graph.points.max() + 2)
        return {**table, "reach": np.array([graph.solve(graph.points >= mark)[-1] for mark in marks])}

    def reach(self, seat: int, points: int, turns: int = 1) -> float:
        if turns > 1:
            return roughly_reaches(points, self.mean * turns, self.spread * turns**0.5)
        reach = self.table["reach"]
        above_least = points - int(self.graph.points.min())
        return 1.0 if above_least <= 0 else float(reach[min(above_least, len(reach) - 1)])

    def outlook(self, game: RoundGame, points: int) -> Outlook:
        return outlook(game, points, self.reach, self.spread)

    def analyse(self, game: RoundGame, heed: bool = True) -> Analysis:
        ends: list[int] = self.graph.points.tolist()
        if isinstance(game, Par):
            ends = [-game.payable(-points) if points < 0 else points for points in ends]
        means: Array = self._solve(tuple(ends))
        wins, exact = None, True
        if heed and is_deciding(game, max(ends)):
            outlooks = [self.outlook(game, points) for points in ends]
            wins = self._solve(tuple(chance for chance, _ in outlooks))
            exact = all(known for _, known in outlooks)

        def play(move: Move, name: str, certain: int = 0) -> Play:
            node = self.graph.numbers[name]
            bust = (
                abs(float((means if wins is None else wins)[node].imag)) if self.graph.busts.any() else None
            )
            win = None if wins is None else float(wins[node].real)
            return Play(move, float(means[node].real), win, bust, certain=certain)

        plays = [play(ROLL, throw_name(game))] if game.dice_due else []
        for choice in game.choices():
            after = game.play(choice.move)
            name = name_after_move(after) if after.ended else throw_name(after)
            certain = (1 if game.seat in after.winning_seats else -1) if after.over else 0
            plays.append(play(choice.move, name, certain if wins is None else max(certain, 0)))
        return Analysis.of(plays, "turn" if wins is None else "win", exact)

    def outcome(self, before: Game, after: Game) -> float:
        assert after.ended
        return sign(before) * after.ended.points
