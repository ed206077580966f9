"""Aces."""

from typing import ClassVar

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import choice, number
from companion.rules.passing import AWAY, LEFT, RIGHT, PassingGame
from companion.rules.words import many_dice


class Aces(PassingGame):
    name = "aces"
    title = "Aces"
    emblem = (1, 2, 5)
    blurb = "Pass your dice around the table. The last 1 decides the game."
    own_options = (
        number("dice", "Dice each", "Fewer dice make a quicker game.", 5, 1, 30),
        choice(
            "last-ace",
            "The last 1",
            "What happens to the player who rolls it.",
            "wins",
            {"wins": "Wins", "loses": "Loses"},
        ),
    )
    roll_in_parts = True
    piece = "die"
    score_unit = "dice"
    turn_unit = "dice passed"
    sends: ClassVar[dict[int, int]] = {1: AWAY, 2: LEFT, 5: RIGHT}
    away = "to the middle"

    @property
    def needs(self) -> str:
        return f"{many_dice(self.starting_score()).capitalize()} each"

    @property
    def rules(self) -> tuple[str, ...]:
        last = "wins" if self.options["last-ace"] == "wins" else "loses, and everyone else wins"
        return (
            f"Everyone starts with {many_dice(self.starting_score())}. Roll all the dice you hold. Each 1 "
            "goes to the middle and stays there. Each 2 goes to the player on your left, and each 5 to the "
            "player on your right.",
            "If you passed any dice, roll the rest again. If you passed none, or have none left, it is the "
            "turn of the next player who has dice.",
            f"Whoever rolls a 1 with the very last die {last}.",
        )

    def set_up(self) -> None:
        self.lowest_wins = self.options["last-ace"] == "loses"

    def end_if_decided(self) -> None:
        if not self.holders:
            self.finish(self.present, "because no dice are left")

    def due(self) -> int:
        return self.scores[self.seat]

    def on_roll(self, faces: Faces) -> None:
        self.dice = self.dice[-len(faces) :]  # those passed earlier in the turn are somebody else's now
        passed = self.pass_pieces(faces)
        self.turn_points += passed
        if passed and self.scores[self.seat]:
            return
        self.end_turn(self.turn_points, self.reason or "nothing to pass")
        if self.holders:
            self.pass_turn()
        elif self.options["last-ace"] == "wins":
            self.finish([self.seat], "with the last 1")
        else:
            self.finish(set(self.present) - {self.seat}, f"because {self.player} rolled the last 1")

    def board(self) -> list[board.Widget]:
        return [board.tokens("Dice held", "die", self.players, self.scores, Middle=self.gone), self.key()]
