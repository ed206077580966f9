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
    rules = (
        "Roll three dice and set the highest aside. Roll the other two and set the higher aside. Then roll "
        "the last, and add up all three.",
        "The highest sum of the round earns a point. If it is shared, everyone plays the round again.",
        "The most points after ten rounds win. Those who tie for them play off, one turn each.",
    )
    own_options = (
        rounds_option(10),
        flag("progressive", "Rising stakes", "A round earns its own number: 1 point, then 2, then 3."),
        choice(
            "replay",
            "After a tied round",
            "Who plays it again.",
            "all",
            {"all": "Everyone", "tied": "Only those who tied"},
        ),
    )
    pool = 3
    has_playoff = True
    scores_turns = False
    turn_unit = "pips"

    def due(self) -> int:
        return self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        self.hold((max(faces),), "aside")
        self.turn_points, self.reason = sum(self.held), " + ".join(map(str, self.held))
        if self.loose:
            self.chore = f"Set the {max(faces)} aside."
        else:
            self.close_turn(self.turn_points, self.reason)

    def settle_round(self) -> tuple[int, ...]:
        best = best_of(self.results)
        if len(best) > 1:
            self.remark(f"{self.names(best)} tie, so the round is played again.")
            return self.order if self.options["replay"] == "all" else best
        points = self.round if self.options["progressive"] else 1
        self.add_score(best[0], points, f"{self.names(best)} takes the round")
        return ()

    def board(self) -> list[board.Widget]:
        return [
            board.slots("Set aside", board.slots_for("Highest", self.held, self.pool)),
            self.round_so_far(),
        ]
