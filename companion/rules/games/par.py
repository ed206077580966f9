"""Par."""

from dataclasses import replace

from companion.rules import board
from companion.rules.keeping import KeepEveryRoll
from companion.rules.moves import Faces
from companion.rules.options import choice, number
from companion.rules.rounds import TARGET_INSTEAD, rounds_option
from companion.rules.words import Refused, alike, many

PAR = 24


class Par(KeepEveryRoll):
    name = "par"
    title = "Par"
    emblem = (4, 5, 6)
    blurb = "Aim for 24 with five dice. Go under and you lose points. Go over for a bonus roll."
    own_options = (
        rounds_option(10),
        replace(TARGET_INSTEAD, help=f"{TARGET_INSTEAD.help} Scores go down too, so keep it low."),
        choice(
            "hits",
            "Each hit scores",
            "What you get for each die that shows your hit number.",
            "sum",
            {"sum": "The hit number", "count": "One point"},
        ),
        number(
            "chips",
            "Chips",
            "Everyone starts with this many, and cannot lose more than they have. 0 turns this off.",
            0,
            0,
            10_000,
            5,
        ),
    )
    pool = 5

    hit = 0  # the hit number, while its roll is due

    @property
    def needs(self) -> str:
        return (
            f"Five dice, and {many(chips, 'chip')} each" if (chips := self.options["chips"]) else "Five dice"
        )

    @property
    def rules(self) -> tuple[str, ...]:
        chips = self.options["chips"]
        each = "that many points" if self.options["hits"] == "sum" else "one point"
        start = f"Everyone starts with {many(chips, 'chip')}, worth a point each. You cannot go below 0."
        return (
            self.keeping,
            "Add up your five dice. Par is 24, and scores nothing. If you are under par, you lose the "
            "difference.",
            "If you are over par, the difference is your hit number: 27 makes it 3. Roll all five dice once "
            f"more. Each die that shows your hit number scores {each}.",
            start if chips else "Everyone starts at 0, and your total can go below 0.",
            self.ending,
        )

    def starting_score(self) -> int:
        return int(self.options["chips"])

    def on_adjust(self, seat: int) -> None:
        if self.options["chips"] and self.scores[seat] < 0:
            raise Refused(f"{self.players[seat]} does not have that many chips.")

    def clear_turn(self) -> None:
        super().clear_turn()
        self.hit = 0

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
        hit = self.hit
        self.hold((hit,) * faces.count(hit), "aside")
        self.close_turn(self.hits_worth(hit, faces), f"{alike(faces.count(hit), hit)} in the bonus roll")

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
        return f"roll five dice and try for {self.hit}s" if self.hit else super().instruction()

    def board(self) -> list[board.Widget]:
        if self.hit:
            shown = board.figure("Hit number", self.hit, self.reason, self.hit)
        else:
            shown = board.figure("The dice add up to", sum(self.faces), f"Par is {PAR}")
        return [shown, self.round_so_far()]
