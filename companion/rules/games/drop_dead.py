"""Drop Dead."""

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.rounds import RoundGame, rounds_option
from companion.rules.words import listed

OUT = (2, 5)


class DropDead(RoundGame):
    name = "drop-dead"
    title = "Drop Dead"
    other_names = ("Stuck in the Mud",)
    family = "Roll on"
    emblem = (2, 5)
    blurb = "Roll on and on, until the 2s and 5s have put every die out."
    needs = "Five dice"
    own_options = (rounds_option(1),)
    pool = 5

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            "Roll five dice. If there is no 2 or 5, add them up. Any other roll scores nothing, and its 2s "
            "and 5s are out. Roll the rest again until no die is left.",
            self.ending,
        )

    def due(self) -> int:
        return self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        if out := tuple(face for face in faces if face in OUT):
            self.hold(out, "aside")
        else:
            self.turn_points += sum(faces)
            self.reason = self.reason_with(str(sum(faces)), " + ")
            self.remark(f"That makes {self.turn_points}.")
        if not self.loose:
            self.close_turn(self.turn_points, self.reason or "no roll scored")
        elif out:
            self.chore = f"Set the {listed(out)} aside."

    def board(self) -> list[board.Widget]:
        return [board.slots("Dice out", board.slots_for("Out", self.held, self.pool)), self.round_so_far()]
