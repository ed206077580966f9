"""Farkle, and Greed, which is Farkle under other defaults."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import gcd
from typing import Any, ClassVar

from companion.rules import board
from companion.rules.game import Game
from companion.rules.games import farkle_options
from companion.rules.games.farkle_options import MULTIPLES, OPTIONS
from companion.rules.games.farkle_scoring import SINGLES, Keep, Scoring, best_split, scoring_keeps
from companion.rules.moves import Faces, Move
from companion.rules.options import Option
from companion.rules.players import MAX_PLAYERS
from companion.rules.position import changed
from companion.rules.records import WITHOUT_DICE, Choice
from companion.rules.words import Refused, listed, many, many_dice, spaced

STEP = min(SINGLES.values())


class Farkle(Game):
    name = "farkle"
    title = "Farkle"
    other_names: ClassVar[tuple[str, ...]] = ("10000", "Ten Thousand", "Zilch", "Farkel")
    family = "Push your luck"
    emblem = (1, 5, 5)
    blurb = "Keep the dice that score, then bank or risk it all on another roll."
    own_options: ClassVar[tuple[Option, ...]] = OPTIONS
    min_players = 1
    accepts = ("keep", "bank", "points")
    scoop_takes_best = True

    scoring: Scoring
    busts = (0,) * MAX_PLAYERS  # in a row, for each seat
    opened: frozenset[int] = frozenset()  # the seats that have banked
    finisher: int | None = None  # who reached the target first, once the others are on their last turns

    @property
    def needs(self) -> str:
        return many_dice(self.pool).capitalize()

    @property
    def rules(self) -> tuple[str, ...]:
        return farkle_options.rules_under(self.options)

    @classmethod
    def check_options(cls, options: Mapping[str, Any]) -> None:
        if options["opening"] > options["target"]:
            raise cls.option("opening").refused(f"cannot be more than the target of {options['target']}.")
        if not options["finish"].startswith("exact"):
            return
        if options["least-bank"]:
            raise cls.option("least-bank").refused("must be 0, so that you can hit the target exactly.")
        for name, value in options.items():
            if type(value) is int and name not in ("opening", "dice") and value % STEP:
                raise cls.option(name).refused(
                    f"needs a multiple of {STEP}, not {value}, so that you can hit the target exactly."
                )

    def set_up(self) -> None:
        self.scoring = Scoring.of(self.options)
        self.pool = self.options["dice"]

    @property
    def exact(self) -> bool:
        return self.options["finish"] in ("exact", "exact-first")

    @property
    def wins_at_once(self) -> bool:
        return self.options["finish"] in ("first", "exact-first")

    @property
    def to_go(self) -> int:
        return self.target - self.scores[self.seat] - self.turn_points

    @property
    def least_bank(self) -> int:
        """What the player who is due must have to bank."""
        return int(
            max(self.options["least-bank"], 0 if self.seat in self.opened else self.options["opening"])
        )

    @property
    def _least_words(self) -> str:
        return f"{self.least_bank} or more to {'bank' if self.seat in self.opened else 'start'}"

    @property
    def waiting(self) -> tuple[int, ...]:
        """Those who follow the player due, until play is back at the finisher or at that player."""
        later = self.order_from(self.seat)[1:]
        until = later.index(self.finisher) if self.finisher in later else None
        return tuple(filter(self.takes_turns, later[:until]))

    @property
    def combinations(self) -> list[tuple[str, int]]:
        """Those of several faces that are in play, with their worth."""
        of_six = self.scoring.of_six_dice().values() if self.pool == 6 else ()
        return [*self.scoring.of_five_dice().values(), *of_six]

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
        self._bust("that would pass the target" if overshot else "nothing scores")

    def _bust(self, reason: str) -> None:
        self.end_turn(0, reason, bust=True)
        busts = self.busts[self.seat] + 1
        self.busts = changed(self.busts, self.seat, busts % 3)
        if busts == 3 and (penalty := self.options["three-busts"]):
            self.add_score(self.seat, -penalty, f"{self.player} loses {penalty} for three busts in a row")
        self.go_on()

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
            raise Refused(f"That scores {keep.points} and would pass the target. You need just {self.to_go}.")
        self._gather(keep)
        self.remark(f"That makes {self.turn_points}.")
        if not self.loose:
            self.remark("Hot dice!", hot=True)

    def on_move(self, move: Move) -> None:
        if move.points == 0:
            self._bust(WITHOUT_DICE)
            return
        if move.points:
            self._check_points(move.points)
            self._gather(Keep((), move.points, WITHOUT_DICE))
        elif not self.has_kept:
            best = self.legal_keeps(self.loose)[0]
            self.hold(best.faces)
            self._gather(best)
        if self.options["roll-hot"] and self.rolls and not self.loose:
            raise Refused("Those are hot dice, and the house rule is to roll them again.")
        if (points := self.turn_points) < self.least_bank:
            then = "Keep rolling." if self.rolls else "A turn that falls short scores 0."
            raise Refused(f"You need {self._least_words}, and this is only {points}. {then}")
        self.opened |= {self.seat}
        self.busts = changed(self.busts, self.seat, 0)
        self.end_turn(points, self.reason)
        self.add_score(self.seat, points, f"{self.player} banks {points}")
        self.go_on()

    def _check_points(self, points: int) -> None:
        step = gcd(STEP, self.scoring.three_ones, *(worth for _, worth in self.combinations))
        if points % step or points < min(STEP, self.scoring.three_ones):
            raise Refused(f"No dice make {points}. A turn scores 0, {STEP}, {2 * STEP} and so on.")
        if self.exact and points > self.to_go:
            raise Refused(f"That would pass the target. You need just {self.to_go}.")

    def without_dice(self) -> board.Widget:
        return board.points_entry(STEP)

    def on_adjust(self, seat: int) -> None:
        total = self.scores[seat] + (self.turn_points if seat == self.seat else 0)
        if self.exact and (total > self.target or total % STEP):
            raise Refused(f"With {total}, {self.players[seat]} could never hit {self.target} exactly.")
        if self.exact and seat == self.seat and self.rolls and not self.choices():
            raise Refused(f"That would leave {self.player} nothing to keep. Adjust it after this turn.")
        if self.wins_at_once and self.top_score >= self.target:
            self.remark("The game ends after this turn.")
        self._find_the_finisher()

    def on_leave(self, seat: int) -> None:
        self._find_the_finisher()
        super().on_leave(seat)

    def _find_the_finisher(self) -> None:
        """After a change of seat. The player who is due can become it only by ending the turn."""
        in_order = self.order_from(self.seat if self.finisher is None else self.finisher)
        there = (seat for seat in in_order if seat not in self.left and self.scores[seat] >= self.target)
        self.finisher = next((seat for seat in there if seat != self.seat), None)

    def _gather(self, keep: Keep) -> None:
        self.turn_points += keep.points
        self.reason = self.reason_with(keep.reason)

    def go_on(self) -> None:
        if self.finisher is None and self.scores[self.seat] >= self.target and self.seat not in self.left:
            self.finisher = self.seat
        if (
            self.top_score >= self.target
            if self.wins_at_once
            else self.finisher is not None and not self.waiting
        ):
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
                len(loose) - len(faces) or self.pool,
            )
            for faces, points, _ in self.legal_keeps(loose)
        ]

    def instruction(self) -> str:
        if self.exact and self.has_kept and not self.to_go and self.bank:
            return "bank to hit the target"
        step = f"roll {many_dice(self.due())}" if self.due() else "keep dice that score and roll the rest"
        if self.rolls and not self.bank:
            best = () if self.has_kept else self.legal_keeps(self.loose)[0].faces
            hot = self.options["roll-hot"] and best == self.loose
            return f"{step}. {'Hot dice must roll' if hot else f'You need {self._least_words}'}"
        return f"{step}, or bank" if self.rolls else step

    def stage(self) -> str:
        if self.finisher is not None:
            return "Last turns"
        return f"Playing to exactly {self.target}" if self.exact else super().stage()

    def note(self, seat: int) -> str:
        if self.options["three-busts"] and self.busts[seat]:
            return many(self.busts[seat], "bust") + " in a row" * (self.busts[seat] > 1)
        if self.options["opening"] and seat not in self.opened:
            return f"{self.options['opening']} to start"
        return super().note(seat)

    def board(self) -> list[board.Widget]:
        key: list[tuple[str, object]] = [(f"Each {face}", points) for face, points in SINGLES.items()]
        key += [("Three 1s", self.scoring.three_ones), ("Three 2s to 6s", "200 to 600")]
        if self.scoring.multiples != "none":
            key.append(("Four or more alike", MULTIPLES[self.scoring.multiples]))
        key += [(name.capitalize(), points) for name, points in self.combinations]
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
    blurb = "Farkle's greedy cousin: chase big scores, and bank before you bust."
    own_options = tuple(
        replace(option, default=_GREED.get(option.name, option.default)) for option in OPTIONS
    )
    first = "roll"
