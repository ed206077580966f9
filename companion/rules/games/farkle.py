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
    "double": "Each extra die doubles the score",
    "flat": "Twice the score for three",
    "add": "Each extra die adds the score for three",
    "fixed": "1000, 2000 and 3000",
}
MULTIPLES_RULES = {
    "none": "There is no extra score for four, five or six of a kind.",
    "double": "Each die after three of a kind doubles the score: four 2s are 400, and five 2s are 800.",
    "flat": "Four, five or six of a kind score twice as much as three: four 2s are 400, and so are five.",
    "add": "Each die after three of a kind adds that score again: four 2s are 400, and five 2s are 600.",
    "fixed": "Four of a kind score 1000, five of a kind 2000, and six of a kind 3000.",
}
SIX_DICE_RULES = {
    "straight": "A straight (1 2 3 4 5 6) scores {}.",
    "three-pairs": "Three different pairs score {}.",
    "four-and-pair": "Four of a kind with a pair scores {}.",
    "two-triples": "Two triples, such as 2 2 2 6 6 6, score {}.",
}
FINISHES = {
    "first": "The first to the target wins",
    "final-round": "Everyone else gets a last turn",
    "exact": "Hit it exactly, then everyone else gets a last turn",
    "exact-first": "The first to hit it exactly wins",
}
_EXACTLY = "You must finish on exactly {0}, so you may not keep dice that would take you past it."
FINISH_RULES = {
    "first": "The first player to reach {0} or more wins.",
    "final-round": "When someone reaches {0} or more, everyone else gets a last turn. The top score wins.",
    "exact": f"{_EXACTLY} When someone gets there, everyone else gets one last turn. All who get there win.",
    "exact-first": f"{_EXACTLY} The first player to get there wins.",
}


def _points(name: str, label: str, help: str, default: int = 0, least: int = 0) -> Option:
    return number(name, label, help, default, least, 100_000, 50)


OPTIONS = (
    number("target", "Target", "The score you are playing to.", 10_000, 1, 1_000_000, 500),
    choice("finish", "How it ends", "What happens when someone reaches the target.", "first", FINISHES),
    _points("opening", "Points to start", "Your first bank must be at least this much. 0 turns this off."),
    _points("three-ones", "Three 1s", "Points for three 1s. Many families play 300.", 1000, 1),
    choice("multiples", "Four or more alike", "What four, five or six of a kind score.", "none", MULTIPLES),
    _points("straight", "Straight", "Points for 1 2 3 4 5 6. 0 turns this off."),
    _points("three-pairs", "Three pairs", "Points for three different pairs. 0 turns this off."),
    _points("four-and-pair", "Four and a pair", "Points for four of a kind with a pair. 0 turns this off."),
    _points("two-triples", "Two triples", "Points for two sets of three of a kind. 0 turns this off."),
    _points("three-busts", "Three busts in a row", "Points you lose on the third bust. 0 turns this off."),
    flag("keep-all", "Keep all that score", "You must take the most points you can from every roll."),
)


class Farkle(Game):
    name = "farkle"
    title = "Farkle"
    other_names: ClassVar[tuple[str, ...]] = ("10000", "Ten Thousand", "Zilch", "Farkel")
    family = "Push your luck"
    emblem = (1, 5, 5)
    blurb = "Keep the dice that score, then bank or risk it all on another roll."
    needs = "Six dice"
    own_options: ClassVar[tuple[Option, ...]] = OPTIONS
    min_players = 1
    accepts = ("keep", "bank")
    pool = 6
    scoop_takes_best = True

    scoring: Scoring
    busts: tuple[int, ...]  # in a row, for each seat
    opened: frozenset[int] = frozenset()  # the seats that have banked
    finisher: int | None = None  # who reached the target first, once the others are on their last turns

    @property
    def rules(self) -> tuple[str, ...]:
        options = self.options
        keep = "the dice that give you the most points" if options["keep-all"] else "one or more that score"
        scores = [
            f"A 1 scores 100 and a 5 scores 50. Three 1s score {options['three-ones']}. Three of any other "
            "number score 100 times that number, so three 4s are 400.",
            MULTIPLES_RULES[options["multiples"]],
            *(rule.format(options[name]) for name, rule in SIX_DICE_RULES.items() if options[name]),
        ]
        extras = {
            "opening": "To get started, you need {} or more in one turn. After that, any amount counts.",
            "three-busts": "If you bust three times in a row, {} comes off your total.",
        }
        return (
            f"Roll six dice and keep {keep}. Then bank your points, or risk them and roll the other dice. "
            "If a roll has nothing you can keep, you are bust and lose this turn's points.",
            " ".join(scores),
            "Dice only score together if they come in the same roll, and every die you keep must score. You "
            "always get the most that they can make. "
            "If you bank straight after a roll, its best dice are kept for you.",
            "Keep all six and you have hot dice: you may roll all six again and keep adding to your turn.",
            *(rule.format(options[name]) for name, rule in extras.items() if options[name]),
            FINISH_RULES[options["finish"]].format(self.target),
        )

    @classmethod
    def check_options(cls, options: Mapping[str, Any]) -> None:
        if options["opening"] > options["target"]:
            raise cls.option("opening").refused(f"cannot be more than the target of {options['target']}.")
        for name, value in options.items():
            if (
                options["finish"].startswith("exact")
                and type(value) is int
                and name != "opening"
                and value % 50
            ):
                raise cls.option(name).refused(
                    f"needs a multiple of 50, not {value}, so that you can hit the target exactly."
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
            raise Refused(f"That scores {keep.points} and would pass the target. You need just {self.to_go}.")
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
            raise Refused(
                f"You need {opening} or more to get started, and this is only {points}. Keep rolling."
            )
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
            return "bank to hit the target"
        step = f"roll {many_dice(self.due())}" if self.due() else "keep dice that score and roll the rest"
        if self.rolls and not self.bank:
            return f"{step}. You need {self.options['opening']} to start"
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
    blurb = "Farkle's greedy cousin: chase big scores, and bank before you bust."
    own_options = tuple(
        replace(option, default=_GREED.get(option.name, option.default)) for option in OPTIONS
    )
    first = "roll"
