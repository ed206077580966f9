"""Farkle, and Greed, which is Farkle under other defaults."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar

from companion.rules import board
from companion.rules.game import Game
from companion.rules.games.farkle_scoring import SINGLES, Keep, Scoring, best_split, scoring_keeps
from companion.rules.moves import Faces, Move
from companion.rules.options import Option, choice, flag, number
from companion.rules.position import changed
from companion.rules.records import Choice
from companion.rules.words import Refused, listed, many, many_dice, spaced

MULTIPLES = {
    "none": "Nothing extra",
    "double": "Each die past three doubles the worth",
    "flat": "Twice the worth of three",
    "add": "Each die past three adds the worth of three",
    "fixed": "1000, 2000 and 3000",
}
FINISHES = {
    "first": "The first to the target wins",
    "final-round": "The others get a last turn, and the highest wins",
    "exact": "Land exactly on it; the others get a last turn to join you",
    "exact-first": "The first to land exactly on it wins",
}


def _points(name: str, label: str, help: str, default: int = 0, least: int = 0) -> Option:
    return number(name, label, help, default, least, 100_000, 50)


OPTIONS = (
    number("target", "Target", "The total to reach.", 10_000, 1, 1_000_000, 500),
    choice("finish", "Finish", "What happens at the target.", "first", FINISHES),
    _points("opening", "Least first bank", "What a player's first bank must be worth. 0 for no least."),
    _points("three-ones", "Three 1s", "Their worth. Many tables play 300.", 1000, 1),
    choice("multiples", "Four or more alike", "The worth of four, five or six of a face.", "none", MULTIPLES),
    _points("straight", "Straight", "The worth of 1 2 3 4 5 6. 0 for no such combination."),
    _points("three-pairs", "Three pairs", "Pairs of three different faces. 0 for no such combination."),
    _points(
        "four-and-pair", "Four and a pair", "Four of a face and two of another. 0 for no such combination."
    ),
    _points("two-triples", "Two triples", "Three each of two faces. 0 for no such combination."),
    _points("three-busts", "Three busts in a row", "The points that they cost. 0 for no penalty."),
    flag("keep-all", "Keep all that score", "Only the keep that is worth most may be taken."),
)
PLAY = (
    "Roll six dice and keep one or more that score. Then bank the turn's points, or risk them by rolling "
    "the dice that are left. A roll with nothing to keep is a bust, and the turn scores nothing.",
    "A 1 scores 100 and a 5 scores 50. Three 1s score 1000, and three of another face 100 times that face. "
    "A combination must come from a single roll, and every die that you keep must score.",
    "Keep all six and you have hot dice: roll all six again, with your points so far still at stake. "
    "Banking straight after a roll takes its best keep for you.",
)


class Farkle(Game):
    name = "farkle"
    title = "Farkle"
    other_names: ClassVar[tuple[str, ...]] = ("10000", "Ten Thousand", "Zilch", "Farkel")
    family = "Push your luck"
    emblem = (1, 5, 5)
    blurb = "Keep the dice that score, then bank or risk it all on another roll."
    needs = "Six dice"
    rules: ClassVar[tuple[str, ...]] = (*PLAY, "The first player to bank 10000 or more wins.")
    own_options: ClassVar[tuple[Option, ...]] = OPTIONS
    min_players = 1
    accepts = ("keep", "bank")
    pool = 6
    scoop_takes_best = True

    scoring: Scoring
    busts: tuple[int, ...]  # in a row, for each seat
    opened: frozenset[int] = frozenset()  # the seats that have banked
    finisher: int | None = None  # who reached the target first, once the others are on their last turns

    @classmethod
    def check_options(cls, options: Mapping[str, Any]) -> None:
        if options["opening"] > options["target"]:
            raise Refused(f"The opening cannot be above the target of {options['target']}. Lower it.")
        for name, value in options.items():
            if (
                options["finish"].startswith("exact")
                and type(value) is int
                and name != "opening"
                and value % 50
            ):
                raise Refused(
                    f"With {name}={value} a player might never land exactly on the target. "
                    "Use a multiple of 50, or another finish."
                )

    def set_up(self) -> None:
        self.scoring = Scoring.of(self.options)
        self.busts = (0,) * len(self.players)

    @property
    def exact(self) -> bool:
        return self.options["finish"] in ("exact", "exact-first")

    @property
    def to_go(self) -> int:
        return self.target - self.scores[self.seat] - self.turn_points

    def legal_keeps(self, roll: Faces) -> tuple[Keep, ...]:
        keeps = scoring_keeps(roll, self.scoring)
        return tuple(keep for keep in keeps if keep.points <= self.to_go) if self.exact else keeps

    def due(self) -> int:
        return 0 if self.rolls and not self.has_kept else len(self.loose) or self.pool

    def on_roll(self, faces: Faces) -> None:
        if keeps := self.legal_keeps(faces):
            if len(keeps[0].faces) == len(faces):
                self.remark("Every die scores!")
            return
        overshot = scoring_keeps(faces, self.scoring)
        self.end_turn(0, "that would pass the target" if overshot else "nothing scores", bust=True)
        busts = self.busts[self.seat] + 1
        self.busts = changed(self.busts, self.seat, busts % 3)
        if busts == 3 and (penalty := self.options["three-busts"]):
            self.add_score(self.seat, -penalty, f"{self.player} loses {penalty} for three busts in a row")
        self._go_on()

    def on_keep(self, faces: Faces) -> None:
        keep = best_split(faces, self.scoring)
        if keep is None:
            scored = scoring_keeps(faces, self.scoring._replace(keep_all=False))
            dead = list(faces)
            for face in max((keep.faces for keep in scored), key=len, default=()):
                dead.remove(face)
            raise Refused(f"Every kept die must score, and the {listed(dead)} would not.")
        roll = tuple(sorted(faces + self.loose))
        if keep not in (allowed := scoring_keeps(roll, self.scoring)):
            raise Refused(f"The house rule is to keep all that score: {spaced(allowed[0].faces)}.")
        if keep not in self.legal_keeps(roll):
            raise Refused(f"That is worth {keep.points}, and would pass the target with {self.to_go} to go.")
        self._gather(keep)
        self.remark(f"That makes {self.turn_points}.")
        if not self.loose:
            self.remark("Hot dice!", hot=True)

    def on_move(self, move: Move) -> None:
        if not self.has_kept:
            best = self.legal_keeps(self.loose)[0]
            self.hold(best.faces)
            self._gather(best)
        points, opening = self.turn_points, self.options["opening"]
        if points < opening and self.seat not in self.opened:
            raise Refused(f"A first bank must be {opening} or more, and this is {points}. Roll on.")
        self.opened |= {self.seat}
        self.busts = changed(self.busts, self.seat, 0)
        self.end_turn(points, self.reason)
        self.add_score(self.seat, points, f"{self.player} banks {points}")
        self._go_on()

    def _gather(self, keep: Keep) -> None:
        self.turn_points += keep.points
        self.reason = self.reason_with(keep.reason)

    def _go_on(self) -> None:
        if self.finisher is None and self.scores[self.seat] >= self.target:
            self.finisher = self.seat
        at_once = self.options["finish"] in ("first", "exact-first")
        if self.finisher is not None and (at_once or self.next_after(self.seat) == self.finisher):
            self.finish_on_points()
            return
        if self.finisher == self.seat:
            self.remark("Everyone else has one last turn.")
        self.pass_turn()

    def offers(self) -> Iterable[Choice]:
        loose = () if self.has_kept else self.loose
        return [
            Choice(
                Move("keep", faces),
                f"Keep {spaced(faces)} for {points}",
                points,
                len(loose) - len(faces) or 6,
            )
            for faces, points, _ in self.legal_keeps(loose)
        ]

    def instruction(self) -> str:
        if self.exact and self.has_kept and not self.to_go:
            return "bank, to land on the target"
        step = f"roll {many_dice(self.due())}" if self.due() else "keep dice that score and roll the rest"
        if self.rolls and not self.bank:
            return f"{step}; a first bank needs {self.options['opening']}"
        return f"{step}, or bank" if self.rolls else step

    def stage(self) -> str:
        if self.finisher is not None:
            return "Last turns"
        return f"Playing to exactly {self.target}" if self.exact else super().stage()

    def note(self, seat: int) -> str:
        if self.options["three-busts"] and self.busts[seat]:
            return f"{super().note(seat)}, {many(self.busts[seat], 'bust')}"
        if self.options["opening"] and seat not in self.opened:
            return f"{self.options['opening']} to open"
        return super().note(seat)

    def board(self) -> list[board.Widget]:
        key: list[tuple[str, object]] = [(f"Each {face}", points) for face, points in SINGLES.items()]
        key += [("Three 1s", self.scoring.three_ones), ("Three 2s to 6s", "100 times the face")]
        if self.scoring.multiples != "none":
            key.append(("Four or more alike", MULTIPLES[self.scoring.multiples]))
        key += [(name.capitalize(), points) for name, points in self.scoring.of_six_dice().values()]
        if penalty := self.options["three-busts"]:
            key.append(("Three busts in a row", -penalty))
        return [board.listing("What scores", (board.item(*entry) for entry in key))]


_GREED: dict[str, int | str] = {
    "multiples": "double",
    "straight": 1500,
    "three-pairs": 1500,
    "finish": "exact",
}


class Greed(Farkle):
    name = "greed"
    title = "Greed"
    other_names = ()
    emblem = (1, 1, 1)
    blurb = "Farkle with richer combinations, and a target that you must hit exactly."
    rules = (
        *PLAY,
        "Each die past three of a kind doubles its worth. A straight from 1 to 6 scores 1500, and so do "
        "three pairs.",
        "You must land on exactly 10000, and may not keep dice that would take you past it. Once somebody "
        "has, the others get one more turn, and all who stand on 10000 win.",
    )
    own_options = tuple(
        replace(option, default=_GREED.get(option.name, option.default)) for option in OPTIONS
    )
    first = "roll"
