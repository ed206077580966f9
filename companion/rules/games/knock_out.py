"""Knock Out."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces
from companion.rules.options import number
from companion.rules.words import many


class KnockOut(Game):
    name = "knock-out"
    title = "Knock Out"
    family = "One roll a turn"
    emblem = (2, 5)
    blurb = "Roll anything but the knock-out number to stay in."
    needs = "Two dice"
    own_options = (number("number", "Knock-out number", "Roll this total and you are out.", 7, 2, 12),)
    pool = 2
    score_unit = "rolls"
    turn_unit = "safe rolls"
    last_one_in_wins = True
    bust_word = "unlucky"

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            f"Roll two dice once. If they add up to {self.options['number']}, you are out.",
            "The last player in wins. Your score is how many safe rolls you have made.",
        )

    def on_roll(self, faces: Faces) -> None:
        if sum(faces) == self.options["number"]:
            self.end_turn(0, f"{sum(faces)} is the knock-out number", bust=True)
            self.put_out(self.seat, f"{self.player} is out.")
        else:
            self.end_turn(1, f"{sum(faces)} is safe")
            self.add_score(
                self.seat, 1, f"{self.player} stays in", many(self.scores[self.seat] + 1, "safe roll")
            )
        self.go_on()

    def instruction(self) -> str:
        return f"{super().instruction()}, and try not to get {self.options['number']}"

    def board(self) -> list[board.Widget]:
        still_in = f"{len(self.still_in)} of {len(self.present)} still in"
        return [board.figure("Knock-out number", self.options["number"], still_in)]
