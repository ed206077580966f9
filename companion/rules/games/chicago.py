"""Chicago."""

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import choice, number
from companion.rules.rounds import RoundGame


class Chicago(RoundGame):
    name = "chicago"
    title = "Chicago"
    other_names = ("Rotation",)
    family = "One roll a turn"
    emblem = (3, 4)
    blurb = "Try to roll each sum from 2 to 12 in its own round."
    needs = "Two dice"
    rules = (
        "The eleven rounds have the numbers 2 to 12. In each, roll two dice once. If they add up to the "
        "round's number you score it, and otherwise nothing.",
        "The highest total after the last round wins.",
    )
    own_options = (
        number(
            "first-number",
            "First number",
            "2 plays 2 to 12. 1 plays 1 to 11, though nobody can roll 1.",
            2,
            1,
            2,
        ),
        choice(
            "points",
            "A hit scores",
            "The worth of rolling the round's number.",
            "number",
            {"number": "That number", "one": "One point"},
        ),
    )
    pool = 2

    @property
    def rounds(self) -> int:
        return 11

    @property
    def numbers(self) -> range:
        return range(self.options["first-number"], self.options["first-number"] + self.rounds)

    @property
    def wanted(self) -> int:
        return self.numbers[self.round - 1]

    def on_roll(self, faces: Faces) -> None:
        if sum(faces) == self.wanted:
            self.close_turn(
                self.wanted if self.options["points"] == "number" else 1, f"made the {self.wanted}"
            )
        else:
            self.close_turn(0, f"{sum(faces)} is not {self.wanted}")

    def instruction(self) -> str:
        return f"{super().instruction()}, for {self.wanted}"

    def board(self) -> list[board.Widget]:
        return [
            board.figure("This round's number", self.wanted),
            board.track("Rounds", self.numbers, self.round - 1),
        ]
