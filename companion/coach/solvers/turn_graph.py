"""Every way that one turn can go, found by playing it through the rules themselves."""

from itertools import groupby

import numpy as np

from companion.coach.solvers.base import Array, Progress, Table, sign, throws
from companion.rules import Game, Move
from companion.rules.games.shut_the_box import ShutTheBox
from companion.rules.keeping import KeepEveryRoll
from companion.rules.words import spaced


def _digits(faces: tuple[int, ...]) -> str:
    return "".join(map(str, sorted(faces)))


def throw_name(game: Game) -> str:
    """Names the roll that is due by all that the rest of the turn depends on."""
    if isinstance(game, ShutTheBox):
        return f"open {spaced(game.open_tiles)}"
    if not isinstance(game, KeepEveryRoll):
        return f"roll {game.rolls} {_digits(game.held)}"
    hit = getattr(game, "hit", 0)
    return f"hit {hit}" if hit else f"roll {_digits(game.held)}"


def name_after_move(game: Game) -> str:
    """Names the position that a move of the turn has led to."""
    if game.ended:
        return f"end {sign(game) * game.ended.points} {game.ended.bust:d}"
    if isinstance(game, KeepEveryRoll | ShutTheBox) and game.dice_due:
        return throw_name(game)
    if isinstance(game, ShutTheBox):
        return f"{throw_name(game)} shut {game.to_shut}"
    return f"{throw_name(game)} {_digits(game.loose)} {game.has_kept:d}"


class _Explorer:
    def __init__(self) -> None:
        self.edges: dict[str, list[tuple[str, float]]] = {}  # where each node leads, and how likely that is
        self.levels: dict[str, int] = {}  # above all that a node leads to: odd for a throw, even for a choice

    def throw(self, game: Game, progress: Progress | None = None) -> str:
        name = throw_name(game)
        if name not in self.edges:
            edges, rolls = [], throws(game.dice_due)
            for faces, chance in rolls:
                edges.append((self.position(game.play(Move("roll", faces))), chance))
                if progress:
                    progress(len(edges) / len(rolls))
            self._add(name, edges, 1)
        return name

    def position(self, game: Game) -> str:
        name = name_after_move(game)
        if name in self.edges:
            return name
        if game.ended:
            self.edges[name], self.levels[name] = [], 0
        elif name == throw_name(game):
            self.throw(game)
        else:
            reached = [self.position(game.play(choice.move)) for choice in game.choices()]
            reached += [self.throw(game)] if game.dice_due else []
            self._add(name, [(node, 1.0) for node in reached], 0)
        return name

    def _add(self, name: str, edges: list[tuple[str, float]], parity: int) -> None:
        level = 1 + max(self.levels[node] for node, _ in edges)
        self.edges[name], self.levels[name] = edges, level + (level + parity) % 2


def explore(game: Game, progress: Progress) -> Table:
    """The graph of this new game's first turn. The ends of the turn come first, and its start comes last."""
    found = _Explorer()
    found.throw(game, progress)
    names = sorted(found.levels, key=found.levels.__getitem__)
    numbers = {name: number for number, name in enumerate(names)}
    return {
        "names": np.array(names, dtype=bytes),
        "levels": np.array([found.levels[name] for name in names], dtype=np.int8),
        "starts": np.cumsum([0, *(len(found.edges[name]) for name in names)]),
        "targets": np.array([numbers[node] for name in names for node, _ in found.edges[name]]),
        "chances": np.array([chance for name in names for _, chance in found.edges[name]]),
    }


class TurnGraph:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.numbers = {name.decode(): number for number, name in enumerate(table["names"].tolist())}
        self.levels = [(level, len(list(nodes))) for level, nodes in groupby(table["levels"].tolist())]
        ends = [name.split()[1:] for name in table["names"][: self.levels[0][1]].tolist()]
        self.points, self.busts = np.array([[int(part) for part in end] for end in ends]).T

    def solve(self, ends: Array) -> Array:
        """The worth of every node, given that of each end.

        Complex numbers compare by their real parts first, so an imaginary part rides along: it comes out as
        its own mean under the play that is best for the real part.
        """
        starts, targets = self.table["starts"], self.table["targets"]
        worths = np.zeros(len(self.numbers), np.result_type(ends, float))
        done = len(ends)
        worths[:done] = ends
        for level, count in self.levels[1:]:
            edges = slice(starts[done], starts[done + count])
            reached, offsets = worths[targets[edges]], starts[done : done + count] - starts[done]
            worths[done : done + count] = (
                np.add.reduceat(reached * self.table["chances"][edges], offsets)
                if level % 2
                else np.maximum.reduceat(reached, offsets)
            )
            done += count
        return worths
