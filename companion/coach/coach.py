"""The one object that the table and the command line talk to."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from companion.coach import computer
from companion.coach.hints import Hint, bluffing_hint, no_hint, solved_hint
from companion.coach.review import Review, no_review, review
from companion.coach.solvers import solved_as
from companion.coach.solvers.base import Solver, TooLarge
from companion.coach.solvers.pig import LARGEST_DUEL, PigSolver
from companion.coach.table_builder import TableBuilder
from companion.coach.tables import TableKey
from companion.rules import Game, Move
from companion.rules.games.bluffers_dice import BluffersDice

MOST_REVIEWED = 5000  # moves
TOO_LARGE = "With these house rules, the game is too big for the coach to work out."


class Coach:
    """Safe to share between threads. Only `prepare` with `wait` ever waits for a table."""

    def __init__(self, folder: Path, on_change: Callable[[], object] = lambda: None) -> None:
        """Tables are kept in `folder`. `on_change` is called, from another thread, as they get ready."""
        self._builder = TableBuilder(folder, on_change)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._builder.close()

    @property
    def building(self) -> dict[str, Any] | None:
        """The title of the game whose table is being built, and the share that is done."""
        return self._builder.building

    @property
    def trouble(self) -> str | None:
        """Says so if the latest table could not be built."""
        return self._builder.trouble

    def prepare(self, game: Game, wait: bool = False) -> Solver | None:
        """The game's solver, if it has one and its table is ready. A missing table is built."""
        return self._builder.get(TableKey.of(game), wait) if solved_as(game) else None

    def advise(self, game: Game, wait: bool = False) -> Hint:
        """Advice for the player who is due."""
        if game.over:
            return no_hint(f"The game is over. {game.outcome}")
        if not game.accepts:
            return no_hint(f"{game.title} has no choices to make: the dice decide everything.")
        if isinstance(game, BluffersDice):
            return bluffing_hint(game)
        if not (solver := self.prepare(game, wait)):
            return no_hint(self._why_no_solver(game))
        try:
            hint = solved_hint(game, solver)
        except TooLarge:
            return no_hint(TOO_LARGE)
        duel = isinstance(solver, PigSolver) and len(game.present) == 2
        if duel and game.target > LARGEST_DUEL and hint["aim"] == "turn":
            hint["detail"] += f" A target above {LARGEST_DUEL} is too big to work out the chance of winning."
        return hint

    def review(self, game: Game, wait: bool = False) -> Review:
        """Luck and the cost of choices so far."""
        if game.length > MOST_REVIEWED:
            return no_review(f"A game of more than {MOST_REVIEWED} moves is too long to review.")
        solver = self.prepare(game, wait)
        if solved_as(game) and not solver:
            return no_review(self._why_no_solver(game), ready=self._builder.failed(TableKey.of(game)))
        try:
            return review(game, solver)
        except TooLarge:
            return no_review(TOO_LARGE)

    def move(self, game: Game, strength: str, seed: int) -> Move:
        """A computer's move for the player who is due. Until its table is ready, it goes by trial."""
        return computer.next_move(game, strength, seed, self.prepare(game) if game.accepts else None)

    def _why_no_solver(self, game: Game) -> str:
        if not solved_as(game):
            return f"The coach has no advice for {game.title}."
        if self._builder.failed(TableKey.of(game)):
            return "The coach could not work out the odds. It may be short of memory. Ask again in a minute."
        return "The coach is working out the odds. You can keep playing."
