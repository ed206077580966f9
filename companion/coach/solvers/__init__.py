"""Which solver serves which game."""

from companion.coach.solvers.base import Solver
from companion.coach.solvers.cards.solver import CardSolver
from companion.coach.solvers.farkle import FarkleSolver
from companion.coach.solvers.keeping import KeepingSolver
from companion.coach.solvers.mexico import MexicoSolver
from companion.coach.solvers.pig import PigSolver
from companion.coach.solvers.shut_the_box import ShutTheBoxSolver
from companion.rules import Game
from companion.rules.cards.game import CardGame

ANY_CARD = "card"
SOLVERS: dict[str, type[Solver]] = {
    "farkle": FarkleSolver,
    "greed": FarkleSolver,
    "pig": PigSolver,
    "big-pig": PigSolver,
    "1-4-24": KeepingSolver,
    "threes": KeepingSolver,
    "par": KeepingSolver,
    "ship-captain-crew": KeepingSolver,
    "treasure-hunter": KeepingSolver,
    "going-to-boston": KeepingSolver,
    "shut-the-box": ShutTheBoxSolver,
    "mexico": MexicoSolver,
    ANY_CARD: CardSolver,
}


def solved_as(game: Game) -> str:
    """The game's name in `SOLVERS`, or nothing if it has no solver."""
    return ANY_CARD if isinstance(game, CardGame) else game.name if game.name in SOLVERS else ""
