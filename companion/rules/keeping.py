"""Games in which any dice may be kept and the rest rolled again."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations

from companion.rules import board
from companion.rules.moves import Faces, Move
from companion.rules.records import Choice
from companion.rules.rounds import RoundGame
from companion.rules.words import Refused, many, many_dice, spaced

MAX_ROLLS = 3
WORTH_KEEPING = 4.5  # about what a die comes to when it is rolled on


@cache
def subsets(faces: Faces) -> tuple[Faces, ...]:
    """Every different way to pick one or more of these sorted faces, the largest picks first."""
    picks = (pick for size in range(len(faces), 0, -1) for pick in combinations(faces, size))
    return tuple(dict.fromkeys(picks))


def keep_offers(loose: Faces, keeps: Iterable[Faces], merit: Callable[[Faces], float]) -> list[Choice]:
    """These keeps as choices, in falling order of a rule of thumb."""
    return [
        Choice(Move("keep", keep), f"Keep {spaced(keep)}", sum(keep), len(loose) - len(keep))
        for keep in sorted(keeps, key=merit, reverse=True)
    ]


def rolls_track(rolls: int, most: int = MAX_ROLLS) -> board.Widget:
    return board.track(f"{many(most - rolls, 'roll').capitalize()} left", range(1, most + 1), rolls)


class KeepEveryRoll(RoundGame):
    """At least one die of every roll is kept for good, until all are."""

    family = "Keep and roll again"
    accepts = ("keep", "bank")

    @property
    def keeping(self) -> str:
        """The paragraph of the rules that says how a turn goes."""
        return (
            f"Roll {many_dice(self.pool)}. Keep at least one and roll the rest, until you have kept them "
            "all. A die that you keep stays kept. Bank straight after a roll to keep the whole roll."
        )

    def due(self) -> int:
        return self.pool if not self.rolls else len(self.loose) if self.has_kept else 0

    def on_roll(self, faces: Faces) -> None:
        if len(faces) == 1:
            self.hold(faces, "aside")
            self.on_all_kept()

    def on_keep(self, faces: Faces) -> None:
        if self.loose:
            self.on_some_kept()
        else:
            self.on_all_kept()

    def on_move(self, move: Move) -> None:
        if self.has_kept or not self.loose:
            raise Refused(f"{self.player} has already kept, and must now roll {many_dice(self.due())}.")
        self.say("keep", f"{self.player} keeps them all.")
        self.hold(self.loose)
        self.on_all_kept()

    def on_some_kept(self) -> None:
        """Bring the turn's points and their reason up to date."""
        raise NotImplementedError

    def on_all_kept(self) -> None:
        raise NotImplementedError

    def merit(self, keep: Faces) -> float:
        """A rule of thumb that puts the keeps in order."""
        return sum(keep) - WORTH_KEEPING * len(keep)

    def offers(self) -> Iterable[Choice]:
        if not (bank := self.bank):
            return ()
        # Keeping all of a roll is a bank, which may earn another roll.
        keeps = keep_offers(self.loose, subsets(self.loose), self.merit)
        return [keep._replace(then_roll=keep.then_roll or bank.then_roll) for keep in keeps]

    def instruction(self) -> str:
        return super().instruction() if self.due() else "keep at least one die, or bank them all"
