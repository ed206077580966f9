"""What every solver takes and gives."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, Literal, NamedTuple

from numpy.typing import NDArray

from companion.rules import Game, Move
from companion.rules.moves import FACES, Faces

Array = NDArray[Any]
Table = dict[str, Array]
Progress = Callable[[float], None]  # called with the share that is done
Aim = Literal["turn", "card", "win", "life"]

ROLL = Move("roll")  # to roll on, whatever the dice will show


class TooLarge(Exception):
    """This position would take too long to solve."""


def sign(game: Game) -> int:
    """-1 where the lowest score wins. Points times this are what a solver makes the most of."""
    return -1 if game.lowest_wins else 1


@cache
def throws(dice: int) -> tuple[tuple[Faces, float], ...]:
    """Every different throw of this many dice, with its chance."""
    return tuple(
        (faces, factorial(dice) / prod(map(factorial, Counter(faces).values())) / len(FACES) ** dice)
        for faces in combinations_with_replacement(FACES, dice)
    )


class Play(NamedTuple):
    """A legal move, and what it is worth if the best play follows."""

    move: Move
    mean: float  # of the turn or of the card. It is below 0 where the lowest score wins, so more is better.
    win: float | None = None  # the chance of winning, where the advice heeds the score
    bust: float | None = None
    then_bank: bool = False  # a keep that is to be banked, not rolled on from
    certain: int = 0  # 1 if the move makes a win certain, -1 if it makes a loss certain

    def rank(self) -> tuple[int, float, float, bool, int]:
        """Higher is better. Rounding lets the next key settle what only rounding errors set apart."""
        ends_turn = self.move.kind in ("bank", "score")
        win = float(f"{self.win or 0:.10e}")
        return self.certain, win, round(self.mean, 9), ends_turn, len(self.move.faces)


class Analysis(NamedTuple):
    """The plays of one position, best first."""

    plays: list[Play]
    aim: Aim
    exact: bool
    mean: float  # the best that can be had, whether or not the best play goes for it

    @classmethod
    def of(cls, plays: Iterable[Play], aim: Aim, exact: bool = True) -> "Analysis":
        ranked = sorted(plays, key=Play.rank, reverse=True)
        return cls(ranked, aim, exact, max(play.mean for play in ranked))


class Solver:
    """Values the moves of a game, from a table that is built once for each set of options."""

    spread: float  # about how far one turn's score strays from the mean
    exact = True  # whether its means are

    def __init__(self, table: Table) -> None:
        self.table = table

    @staticmethod
    def table_options(game: Any) -> dict[str, Any]:
        """The options to build the table under. Games that give the same ones share a table."""
        raise NotImplementedError

    @staticmethod
    def build(game: Any, progress: Progress) -> Table:
        """The table for this new game."""
        raise NotImplementedError

    def analyse(self, game: Any, heed: bool = True) -> Analysis:
        """Value every legal move. Without `heed`, the scores count only where a result is certain."""
        raise NotImplementedError

    def outcome(self, before: Game, after: Game) -> float:
        """What `Play.mean` comes to, once the move between these positions has ended the turn."""
        return after.scores[before.seat] - before.scores[before.seat]
