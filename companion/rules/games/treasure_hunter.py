"""Treasure Hunter."""

from collections.abc import Iterable

from companion.rules import board
from companion.rules.keeping import MAX_ROLLS, keep_offers, rolls_track, subsets
from companion.rules.moves import Faces, Move
from companion.rules.records import Choice
from companion.rules.rounds import TARGET_INSTEAD, RoundGame, rounds_option
from companion.rules.words import many_dice

MEAN_OF_A_DIE = {1: 3.5, 2: 4.25}  # by the rolls that it has left


class TreasureHunter(RoundGame):
    name = "treasure-hunter"
    title = "Treasure Hunter"
    family = "Keep and roll again"
    emblem = (5, 6, 6)
    blurb = "Three rolls to make five dice add up to as much as you can."
    needs = "Five dice"
    own_options = (rounds_option(5), TARGET_INSTEAD)
    accepts = ("keep", "bank")
    pool = 5

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            "Roll five dice, up to three times a turn. After a roll, keep any you like and roll the rest. A "
            "die that you keep stays kept.",
            "Your turn ends when you bank, keep all five or make your third roll. Add up all five dice for "
            "your score.",
            self.ending,
        )

    def due(self) -> int:
        return self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        self.turn_points, self.reason = sum(self.faces), " + ".join(map(str, self.faces))
        if self.rolls == MAX_ROLLS:
            self.close_turn(self.turn_points, self.reason)

    def on_keep(self, faces: Faces) -> None:
        if not self.loose:
            self.close_turn(self.turn_points, self.reason)

    def on_move(self, move: Move) -> None:
        self.close_turn(self.turn_points, self.reason)

    def offers(self) -> Iterable[Choice]:
        if self.has_kept or not self.rolls:
            return ()
        mean = MEAN_OF_A_DIE[MAX_ROLLS - self.rolls]
        return keep_offers(self.loose, subsets(self.loose), lambda keep: sum(keep) - mean * len(keep))

    def instruction(self) -> str:
        if not self.rolls:
            return super().instruction()
        step = f"roll {many_dice(self.due())}" if self.has_kept else "keep any dice and roll the rest"
        return f"{step}, or bank {self.turn_points}"

    def board(self) -> list[board.Widget]:
        chest = board.slots("Treasure chest", board.slots_for("Kept", self.held, self.pool))
        return [chest, rolls_track(self.rolls), self.round_so_far()]
