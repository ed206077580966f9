"""Which solver serves which game."""

from companion.coach.solvers.base import Solver
from companion.coach.solvers.card import CardSolver
from companion.coach.solvers.farkle import FarkleSolver
from companion.coach.solvers.keeping import KeepingSolver
from companion.coach.solvers.pig import PigSolver

SOLVERS: dict[str, type[Solver]] = {
    "farkle": FarkleSolver,
    "greed": FarkleSolver,
    "pig": PigSolver,
    "big-pig": PigSolver,
    "1-4-24": KeepingSolver,
    "par": KeepingSolver,
    "ship-captain-crew": KeepingSolver,
    "treasure-hunter": KeepingSolver,
    "going-to-boston": KeepingSolver,
    "combination-station": CardSolver,
}
