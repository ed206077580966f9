"""Aces."""

from typing import ClassVar

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import choice, number
from companion.rules.passing import AWAY, LEFT, RIGHT, PassingGame


class Aces(PassingGame):
    name = "aces"
    title = "Aces"
    emblem = (1, 2, 5)
    blurb = "Pass your dice around the table, and be the one to roll the last 1."
    needs = "Five dice each"
    rules = (
        "Everyone starts with five dice. Roll all that you hold. Each 1 leaves the game, each 2 goes to the "
        "player on your left and each 5 to the one on your right.",
        "If any die left your hand, roll the rest again. Otherwise, or when you have none, the next player "
        "who holds dice goes on.",
        "Whoever rolls the last die out of the game wins.",
    )
    own_options = (
        number("dice", "Dice each", "Fewer make a quicker game.", 5, 1, 30),
        choice(
            "last-ace",
            "The last 1",
            "What rolling the last die out of the game does.",
            "wins",
            {"wins": "Wins", "loses": "Loses, and all the others win"},
        ),
    )
    roll_in_parts = True
    piece = "die"
    score_unit = "dice"
    turn_unit = "dice passed"
    sends: ClassVar[dict[int, int]] = {1: AWAY, 2: LEFT, 5: RIGHT}
    away = "to the middle"

    def due(self) -> int:
        return self.scores[self.seat]

    def on_roll(self, faces: Faces) -> None:
        self.dice = self.dice[-len(faces) :]  # those passed earlier in the turn are somebody else's now
        passed = self.pass_pieces(faces)
        self.turn_points += passed
        if passed and self.scores[self.seat]:
            return
        self.end_turn(self.turn_points, self.reason or "nothing to pass")
        if any(self.scores):
            self.pass_turn()
        elif self.options["last-ace"] == "wins":
            self.finish([self.seat], "with the last ace")
        else:
            self.finish(set(self.order) - {self.seat}, f"as {self.player} rolled the last ace")

    def board(self) -> list[board.Widget]:
        return [board.tokens("Dice held", "die", self.players, self.scores, Middle=self.gone), self.key()]
