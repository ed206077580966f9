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
    blurb = "Each round has its own number. Try to roll it."
    needs = "Two dice"
    own_options = (
        number(
            "first-number",
            "First number",
            "Start at 2 to play up to 12, or at 1 to play up to 11. Nobody can make 1.",
            2,
            1,
            2,
        ),
        choice(
            "points",
            "A match scores",
            "What you get for rolling the round's number.",
            "number",
            {"number": "That number", "one": "One point"},
        ),
    )
    pool = 2

    @property
    def rules(self) -> tuple[str, ...]:
        worth = "that number" if self.options["points"] == "number" else "one point"
        return (
            f"Each round has a number, counting up from {self.numbers[0]} to {self.numbers[-1]}. Roll two "
            f"dice once. If they add up to the round's number, you score {worth}. If not, you score nothing.",
            self.ending,
        )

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
            self.close_turn(self.wanted if self.options["points"] == "number" else 1, f"rolled {self.wanted}")
        else:
            self.close_turn(0, f"rolled {sum(faces)}, not {self.wanted}")

    def instruction(self) -> str:
        return f"{super().instruction()} and try for {self.wanted}"

    def board(self) -> list[board.Widget]:
        return [
            board.figure("This round's number", self.wanted),
            board.track("Rounds", self.numbers, self.round - 1),
        ]
