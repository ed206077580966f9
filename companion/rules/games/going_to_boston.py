"""Going to Boston."""

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import choice, flag
from companion.rules.position import best_of
from companion.rules.rounds import RoundGame, rounds_option


class GoingToBoston(RoundGame):
    name = "going-to-boston"
    title = "Going to Boston"
    other_names = ("Newmarket", "Yankee Grab")
    family = "Keep and roll again"
    emblem = (6, 5, 3)
    blurb = "Roll three dice, then two, then one, and keep the highest each time."
    needs = "Three dice"
    own_options = (
        rounds_option(10),
        flag("progressive", "Rising stakes", "Round 1 is worth 1 point, round 2 is worth 2, and so on."),
        choice(
            "replay",
            "After a tied round",
            "Who plays that round again.",
            "all",
            {"all": "Everyone", "tied": "Only those who tied"},
        ),
    )
    pool = 3
    has_playoff = True
    scores_turns = False
    turn_unit = "pips"

    @property
    def rules(self) -> tuple[str, ...]:
        prize = "1 point in round 1, 2 in round 2, and so on" if self.options["progressive"] else "one point"
        again = "everyone plays" if self.options["replay"] == "all" else "only the tied players play"
        return (
            "Roll three dice and set the highest aside. Roll the other two and set the higher aside. Then "
            "roll the last one, and add up all three.",
            f"The highest sum wins the round and gets {prize}. If there is a tie, {again} that round again.",
            self.ending,
        )

    def due(self) -> int:
        return self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        self.hold((max(faces),), "aside")
        self.turn_points, self.reason = sum(self.held), f"kept {' + '.join(map(str, self.held))}"
        if self.loose:
            self.chore = f"Set the {max(faces)} aside."
        else:
            self.close_turn(self.turn_points, self.reason)

    def settle_round(self) -> bool:
        best = best_of(self.results)
        if len(best) > 1:
            self.remark(f"{self.names(best)} tie, so the round is played again.")
            self.tied = best if self.options["replay"] == "tied" else ()
            return False
        points = self.round if self.options["progressive"] else 1
        self.add_score(best[0], points, f"{self.names(best)} wins the round")
        return True

    def board(self) -> list[board.Widget]:
        return [
            board.slots("Set aside", board.slots_for("Highest", self.held, self.pool)),
            self.round_so_far(),
        ]
