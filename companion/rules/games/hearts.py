"""Hearts."""

from companion.rules import board
from companion.rules.moves import FACES, Faces
from companion.rules.options import choice, number
from companion.rules.rounds import RoundGame
from companion.rules.words import alike, spaced

PER_DIE = 5


def runs(faces: Faces) -> list[Faces]:
    """The runs from 1 upward that these dice make, the longest first."""
    return [
        FACES[: next((face - 1 for face in FACES if faces.count(face) <= used), len(FACES))]
        for used in range(faces.count(1))
    ]


class Hearts(RoundGame):
    name = "hearts"
    title = "Hearts"
    other_names = ("Hearts Due",)
    family = "One roll a turn"
    emblem = (1, 2, 3)
    blurb = "Score for runs that start at 1, and watch out for three 1s."
    needs = "Six dice"
    own_options = (
        number("target", "Target", "The score you are playing to.", 100, 1, 1000, 10),
        choice(
            "three-ones",
            "Three 1s",
            "What you lose if you roll three or more 1s.",
            "reset",
            {"reset": "Your whole total", "round": "Only this turn"},
        ),
    )
    pool = 6

    @property
    def rules(self) -> tuple[str, ...]:
        wiped = self.options["three-ones"] == "reset"
        return (
            "Roll six dice once. Look for a run that starts at 1, such as 1, or 1 2, or 1 2 3. Each die in "
            "the run scores 5. A second 1 starts a second run, so 1 1 2 3 3 4 scores 25.",
            "If you roll three or more 1s, you score nothing, "
            + ("and your total goes back to 0." if wiped else "but you keep your total."),
            self.ending,
        )

    def on_roll(self, faces: Faces) -> None:
        if faces.count(1) >= 3:
            self.close_turn(0, alike(faces.count(1), 1), bust=True)
            return
        made = runs(faces)
        self.hold(sum(made, ()), "aside")
        reason = ", ".join(f"{spaced(run) if run[1:] else 'a 1'} for {PER_DIE * len(run)}" for run in made)
        self.close_turn(PER_DIE * len(self.held), reason or "no 1 to start a run")

    def score_turn(self, points: int, reason: str, bust: bool) -> None:
        super().score_turn(points, reason, bust)
        if bust and self.options["three-ones"] == "reset" and (total := self.scores[self.seat]):
            self.add_score(self.seat, -total, f"{self.player} loses {total}")

    def board(self) -> list[board.Widget]:
        last = self.last_turn
        scored = [die.face for die in last.dice if die.state == "aside"] if last else []
        places = (
            board.slot(letter, face, face in scored) for letter, face in zip("HEARTS", FACES, strict=True)
        )
        title = f"{self.players[last.seat]}'s run" if last else "The run"
        return [board.slots(title, places), self.round_so_far()]
