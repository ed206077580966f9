"""Beat That."""

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import number
from companion.rules.position import best_of
from companion.rules.rounds import RoundGame, rounds_option


class BeatThat(RoundGame):
    name = "beat-that"
    title = "Beat That"
    family = "One roll a turn"
    emblem = (6, 4)
    blurb = "Make the biggest number that your dice can spell."
    needs = "Two dice, or up to seven"
    rules = (
        "Roll the dice once and read them as one number, highest face first: a 4 and a 6 make 64.",
        "Everyone who made the round's highest number earns a point.",
        "The most points after one round win.",
    )
    own_options = (number("dice", "Dice", "More dice make longer numbers.", 2, 2, 7), rounds_option(1))
    scores_turns = False
    turn_unit = "as a number"

    def due(self) -> int:
        return int(self.options["dice"])

    def on_roll(self, faces: Faces) -> None:
        made = int("".join(map(str, reversed(faces))))
        self.close_turn(made, "highest face first")

    def settle_round(self) -> tuple[int, ...]:
        for seat in best_of(self.results):
            self.add_score(seat, 1, f"{self.players[seat]} earns a point")
        return ()

    def board(self) -> list[board.Widget]:
        if not self.results:
            return [board.figure("Number to beat", "?", "Nobody has rolled yet"), self.round_so_far()]
        best = best_of(self.results)
        title = "Highest number" if self.over else "Number to beat"
        return [board.figure(title, dict(self.results)[best[0]], self.names(best)), self.round_so_far()]
