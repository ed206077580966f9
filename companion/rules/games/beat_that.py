"""Beat That."""

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import number
from companion.rules.position import best_of
from companion.rules.rounds import RoundGame, rounds_option
from companion.rules.words import listed, many_dice

EXAMPLE = (4, 6, 1, 3, 5, 2, 4)


def as_number(faces: Faces) -> int:
    return int("".join(map(str, sorted(faces, reverse=True))))


class BeatThat(RoundGame):
    name = "beat-that"
    title = "Beat That"
    family = "One roll a turn"
    emblem = (6, 4)
    blurb = "Make the biggest number you can from your dice."
    own_options = (number("dice", "Dice", "More dice make longer numbers.", 2, 2, 7), rounds_option(1))
    scores_turns = False
    turn_unit = "as a number"

    @property
    def needs(self) -> str:
        return many_dice(self.due()).capitalize()

    @property
    def rules(self) -> tuple[str, ...]:
        example = EXAMPLE[: self.due()]
        return (
            f"Roll {many_dice(self.due())} once. Line them up, highest first, and read them as one number: "
            f"{listed(example)} make {as_number(example)}.",
            "Whoever makes the round's biggest number gets a point. If you tie, you each get one.",
            self.ending,
        )

    def due(self) -> int:
        return int(self.options["dice"])

    def on_roll(self, faces: Faces) -> None:
        self.close_turn(as_number(faces), f"made {as_number(faces)}")

    def settle_round(self) -> bool:
        for seat in best_of(self.results):
            self.add_score(seat, 1, f"{self.players[seat]} gets a point")
        return True

    def board(self) -> list[board.Widget]:
        if not self.results:
            return [board.figure("Number to beat", "?", "Nobody has rolled yet"), self.round_so_far()]
        best = best_of(self.results)
        title = "Highest number" if self.over else "Number to beat"
        return [board.figure(title, dict(self.results)[best[0]], self.names(best)), self.round_so_far()]
