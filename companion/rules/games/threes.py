"""Threes."""

from companion.rules import board
from companion.rules.keeping import KeepEveryRoll
from companion.rules.moves import Faces
from companion.rules.rounds import rounds_option

FREE = 3
WORTH_KEEPING = 1.6  # about what a die comes to when it is rolled on


class Threes(KeepEveryRoll):
    name = "threes"
    title = "Threes"
    other_names = ("Tripps", "Threes Away")
    emblem = (3, 3, 1)
    blurb = "A 3 counts nothing, and the lowest score wins."
    needs = "Five dice"
    own_options = (rounds_option(1),)
    pool = 5
    lowest_wins = True
    makes_up_turns = True

    @property
    def rules(self) -> tuple[str, ...]:
        return self.keeping, "Add up your five dice, but count each 3 as 0.", self.ending

    @staticmethod
    def worth(faces: Faces) -> int:
        return sum(face for face in faces if face != FREE)

    def on_some_kept(self) -> None:
        self.turn_points = self.worth(self.held)
        self.reason = " + ".join(str(self.worth((face,))) for face in self.held)

    def on_all_kept(self) -> None:
        self.on_some_kept()
        self.close_turn(self.turn_points, self.reason)

    def merit(self, keep: Faces) -> float:
        return WORTH_KEEPING * len(keep) - self.worth(keep)

    def board(self) -> list[board.Widget]:
        return [board.slots("Kept", board.slots_for("Kept", self.held, self.pool)), self.round_so_far()]
