"""Pig, with one die, and Big Pig, with two."""

from typing import ClassVar

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces, Move
from companion.rules.options import flag, number
from companion.rules.records import WITHOUT_DICE
from companion.rules.words import Refused


class Pig(Game):
    name = "pig"
    title = "Pig"
    family = "Push your luck"
    emblem: ClassVar[Faces] = (6,)
    blurb = "Roll as often as you dare, but a 1 takes the turn's points."
    needs = "One die"
    turn_rules: ClassVar[tuple[str, ...]] = (
        "Roll the die as often as you dare, and add up what you roll. Bank to add those points to your score "
        "and pass the die on. If you roll a 1, you are bust and lose this turn's points.",
    )
    own_options = (
        number("target", "Target", "The score you are playing to.", 100, 1, 1_000_000, 10),
        flag(
            "finish-round",
            "Finish the round",
            "Everyone gets the same number of turns, and the highest total wins.",
        ),
    )
    min_players = 1
    accepts = ("bank", "points")
    least_turn: ClassVar[int] = 2
    key: ClassVar[dict[str, str]] = {"A 2, 3, 4, 5 or 6": "Its number", "A 1": "Bust"}

    @property
    def rules(self) -> tuple[str, ...]:
        if self.options["finish-round"]:
            ending = f"When someone reaches {self.target} or more, finish the round. The highest total wins."
        else:
            ending = f"The first player to reach {self.target} or more wins."
        return (*self.turn_rules, ending)

    @staticmethod
    def worth(faces: Faces) -> int:
        """What a roll adds to the turn, or 0 if it is a bust."""
        return 0 if faces == (1,) else faces[0]

    def on_roll(self, faces: Faces) -> None:
        if points := self.worth(faces):
            self.turn_points += points
            self.reason = self.reason_with(self.explain(faces), " + ")
            if self.turn_points != sum(faces):
                self.remark(f"That makes {self.turn_points}.")
        else:
            self.end_turn(0, "rolled a 1", bust=True)
            self.go_on()

    def explain(self, faces: Faces) -> str:
        double = f"double {faces[0]} for " if faces.count(faces[0]) == 2 else ""
        return f"{'' if self.reason else 'rolled '}{double}{self.worth(faces)}"

    def on_move(self, move: Move) -> None:
        points = self.turn_points if move.points is None else move.points
        if 0 < points < self.least_turn:
            raise Refused(f"No dice make {points}. A turn scores 0, or {self.least_turn} or more.")
        self.end_turn(points, self.reason or WITHOUT_DICE, bust=not points)
        if points:
            self.add_score(self.seat, points, f"{self.player} banks {points}")
        self.go_on()

    def without_dice(self) -> board.Widget:
        return board.points_entry(1)

    def on_adjust(self, seat: int) -> None:
        if self.top_score >= self.target and not self.options["finish-round"]:
            self.remark("The game ends after this turn.")

    def go_on(self) -> None:
        if self.top_score >= self.target and (not self.options["finish-round"] or self.is_last_of_round):
            self.finish_on_points()
        else:
            self.pass_turn()

    def instruction(self) -> str:
        return f"roll again, or bank {self.turn_points}" if self.rolls else super().instruction()

    def stage(self) -> str:
        return "Last turns" if self.top_score >= self.target else super().stage()

    def board(self) -> list[board.Widget]:
        total = self.scores[self.seat] + self.turn_points
        note = f"{self.target - total} to go" if total < self.target else "Target reached"
        return [
            board.figure(f"If {self.player} banks now" if self.rolls else f"{self.player} has", total, note),
            board.listing("What scores", (board.item(*entry) for entry in self.key.items())),
        ]


class BigPig(Pig):
    name = "big-pig"
    title = "Big Pig"
    emblem = (4, 4)
    blurb = "Pig with two dice, where doubles pay double."
    needs = "Two dice"
    turn_rules = (
        "Roll both dice as often as you dare, and add up what you roll. Bank to add those points to your "
        "score and pass the dice on. If just one die shows a 1, you are bust and lose this turn's points.",
        "Two 1s score 25. Any other double counts twice, so two 4s score 16.",
    )
    pool = 2
    least_turn = 5
    key: ClassVar[dict[str, str]] = {
        "Two 1s": "25",
        "Another double": "Counts twice",
        "A single 1": "Bust",
        "Anything else": "Add them up",
    }

    @staticmethod
    def worth(faces: Faces) -> int:
        if 1 in faces:
            return 25 if faces == (1, 1) else 0
        return sum(faces) * (2 if faces[0] == faces[1] else 1)
