"""Par."""

from dataclasses import replace

from companion.rules import board
from companion.rules.keeping import KeepEveryRoll
from companion.rules.moves import Faces
from companion.rules.options import choice, number
from companion.rules.rounds import TARGET_INSTEAD, rounds_option
from companion.rules.words import alike

PAR = 24


class Par(KeepEveryRoll):
    name = "par"
    title = "Par"
    emblem = (4, 5, 6)
    blurb = "Make 24 or more with five dice: pay for falling short, and earn a bonus roll for going over."
    needs = "Five dice"
    rules = (
        "Roll five dice. After every roll keep at least one for good, and roll the rest, until all five are "
        "kept. Banking straight after a roll keeps all of it, and a last single die keeps itself.",
        "Par is 24. Below it you lose what you are short by, and on it you score nothing. Above it, what "
        "you are over by is your hit number: roll all five once more, and score every die that shows it.",
        "The highest total after ten rounds wins.",
    )
    own_options = (
        rounds_option(10),
        replace(TARGET_INSTEAD, help=f"{TARGET_INSTEAD.help} Totals also fall in Par, so keep it low."),
        choice(
            "hits",
            "Each hit scores",
            "The worth of a die that shows the hit number.",
            "sum",
            {"sum": "The hit number", "count": "One point"},
        ),
        number(
            "chips",
            "Chips",
            "Above 0, everyone starts with this many and cannot go below 0.",
            0,
            0,
            10_000,
            5,
        ),
    )
    pool = 5

    hit = 0  # the hit number, while its roll is due

    def starting_score(self) -> int:
        return int(self.options["chips"])

    def hits_worth(self, hit: int, faces: Faces) -> int:
        """The score of the roll for this hit number."""
        return faces.count(hit) * (hit if self.options["hits"] == "sum" else 1)

    def payable(self, shortfall: int) -> int:
        """What the player who is due loses for this shortfall."""
        return min(shortfall, self.scores[self.seat]) if self.options["chips"] else shortfall

    def due(self) -> int:
        return self.pool if self.hit else super().due()

    def on_roll(self, faces: Faces) -> None:
        if not self.hit:
            super().on_roll(faces)
            return
        hit, self.hit = self.hit, 0
        self.hold((hit,) * faces.count(hit), "aside")
        self.close_turn(self.hits_worth(hit, faces), f"{alike(faces.count(hit), hit)} on the hit roll")

    def on_some_kept(self) -> None:
        self.reason = f"{sum(self.held)} kept, and par is {PAR}"

    def on_all_kept(self) -> None:
        total = sum(self.faces)
        if total > PAR:
            self.hit = total - PAR
            self.reason = f"{total} is {self.hit} over par"
            self.remark(f"That is {total}, so the hit number is {self.hit}.")
        elif total == PAR:
            self.close_turn(0, f"{PAR} is par")
        else:
            self.close_turn(-self.payable(PAR - total), f"{total} is {PAR - total} under par")

    def instruction(self) -> str:
        return f"roll all five dice, for {self.hit}s" if self.hit else super().instruction()

    def board(self) -> list[board.Widget]:
        if self.hit:
            shown = board.figure("Hit number", self.hit, self.reason, self.hit)
        else:
            shown = board.figure("The dice add up to", sum(self.faces), f"Par is {PAR}")
        return [shown, self.round_so_far()]
