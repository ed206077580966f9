"""1-4-24."""

from companion.rules import board
from companion.rules.keeping import KeepEveryRoll
from companion.rules.moves import Faces
from companion.rules.rounds import rounds_option
from companion.rules.words import listed

QUALIFIERS = (1, 4)


def besides_qualifiers(faces: Faces) -> list[int]:
    rest = list(faces)
    for face in QUALIFIERS:
        if face in rest:
            rest.remove(face)
    return rest


class OneFour24(KeepEveryRoll):
    name = "1-4-24"
    title = "1-4-24"
    other_names = ("Midnight",)
    emblem = (1, 4, 6)
    blurb = "Find a 1 and a 4, and make the other four dice as high as you can."
    needs = "Six dice"
    own_options = (rounds_option(1),)
    pool = 6

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            self.keeping,
            "You need a 1 and a 4. If you have both, add up your other four dice: the best score is 24. If "
            "you do not, you score nothing.",
            f"{self.ending} If nobody has scored, nobody wins.",
        )

    @staticmethod
    def worth(faces: Faces) -> int:
        """The score of six kept dice."""
        return sum(besides_qualifiers(faces)) if set(QUALIFIERS) <= set(faces) else 0

    @property
    def missing(self) -> list[str]:
        return [f"a {face}" for face in QUALIFIERS if face not in self.held]

    def on_some_kept(self) -> None:
        self.turn_points = self.worth(self.held)
        self.reason = f"still needs {listed(self.missing)}" if self.missing else "has the 1 and the 4"

    def on_all_kept(self) -> None:
        if self.missing:
            lacking = (f"no {face}" for face in QUALIFIERS if face not in self.held)
            self.close_turn(0, listed(lacking), bust=True)
        else:
            others = " + ".join(map(str, besides_qualifiers(self.faces)))
            self.close_turn(self.worth(self.faces), f"a 1 and a 4, then {others}")

    def finish_on_points(self) -> None:
        if any(self.scores[seat] for seat in self.present):
            super().finish_on_points()
        else:
            self.finish((), "because nobody scored")

    def merit(self, keep: Faces) -> float:
        found = [face for face in QUALIFIERS if face in keep and face not in self.held]
        lacking = len(self.missing) - len(found)
        left = len(self.loose) - len(keep)
        # Each die that is used up makes a missing 1 or 4 less likely to come.
        risk = 100 if lacking > left else 12 * lacking / max(left, 1)
        return super().merit(keep) + sum(8 - face for face in found) - risk

    def board(self) -> list[board.Widget]:
        needed = [board.slot(f"The {face}", face, face in self.held) for face in QUALIFIERS]
        points = board.slots_for("Points", besides_qualifiers(self.held), 4)
        return [board.slots("Kept", needed + points), self.round_so_far()]
