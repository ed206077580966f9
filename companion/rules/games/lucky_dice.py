"""Lucky Dice."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces
from companion.rules.options import choice
from companion.rules.words import Refused, alike

SAFE = 15
LITTLE_LUCKY = 5


class LuckyDice(Game):
    name = "lucky-dice"
    title = "Lucky Dice"
    family = "Passing and leaving"
    emblem = (4, 4, 4)
    blurb = "Roll the lucky number to reach exactly 15, and do not be the last one left."
    needs = "Three dice"
    own_options = (
        choice(
            "little-lucky",
            "After a little lucky",
            "A little lucky is three of a kind that are not the lucky number.",
            "ends",
            {"ends": "The turn ends", "continues": "Roll again"},
        ),
    )
    pool = 3
    first = "roll"
    ranks_everybody = True
    out_word = "safe"

    lucky = 0

    @property
    def rules(self) -> tuple[str, ...]:
        then = "your turn ends" if self.options["little-lucky"] == "ends" else "you roll again"
        return (
            "The player who starts rolls one die first. That is the lucky number for the whole game.",
            "On your turn, roll three dice. If one or two show the lucky number, score 1 for each and roll "
            "again. If all three do, you go straight to 15. Three of any other number is a “little lucky”: "
            f"you score 5 and {then}. Any other roll ends your turn.",
            "A roll that would take you past 15 does not count, so roll again. On exactly 15 you are safe, "
            "and stop playing. The last player left loses, and everyone else wins.",
        )

    @property
    def target(self) -> int:
        return SAFE

    def begin(self) -> None:
        self.purpose = "lucky"

    def due(self) -> int:
        return self.pool if self.lucky else 1

    def on_roll(self, faces: Faces) -> None:
        if not self.lucky:
            self.lucky, self.purpose = faces[0], "turn"
            self.remark(f"The lucky number is {self.lucky}.")
            self.clear_turn()
            return
        to_go, hits = SAFE - self.scores[self.seat], faces.count(self.lucky)
        little = not hits and len(set(faces)) == 1
        points = to_go if hits == self.pool else LITTLE_LUCKY if little else hits
        if points > to_go:
            self.remark(f"That would pass {SAFE}, so it does not count.")
            return
        if points:
            what = "a little lucky" if little else f"a {self.lucky}" if hits == 1 else alike(hits, self.lucky)
            self.turn_points += points
            self.reason = self.reason_with(f"{what} for {points}")
            self.add_score(self.seat, points, f"{self.player} scores {points}")
        if points == to_go or not points or (little and self.options["little-lucky"] == "ends"):
            self._end()

    def _end(self) -> None:
        self.end_turn(self.turn_points, self.reason or f"no {self.lucky}s")
        if self.scores[self.seat] == SAFE:
            self.put_out(self.seat, f"{self.player} is safe.")
        self.go_on()

    def end_if_decided(self) -> None:
        if len(self.still_in) == 1:
            self.finish(self.out - self.left, f"because {self.names(self.still_in)} is the last one left")

    @property
    def leaders(self) -> tuple[int, ...]:
        return tuple(self.out - self.left) or super().leaders

    def on_adjust(self, seat: int) -> None:
        if seat in self.out:
            raise Refused(f"{self.players[seat]} is safe, so that score stays as it is.")
        if not 0 <= self.scores[seat] < SAFE:
            raise Refused(f"That makes {self.scores[seat]}. A score can be set from 0 to {SAFE - 1}.")

    def instruction(self) -> str:
        aim = f"and try for {self.lucky}s" if self.lucky else "to pick the lucky number"
        return f"{super().instruction()} {aim}"

    def stage(self) -> str:
        return f"Safe on exactly {SAFE}"

    def board(self) -> list[board.Widget]:
        key = {
            "Each lucky number": 1,
            "Three lucky ones": f"Straight to {SAFE}",
            "Any other triple": LITTLE_LUCKY,
        }
        return [
            board.figure("Lucky number", self.lucky or "?", face=self.lucky or None),
            board.listing("What scores", (board.item(*entry) for entry in key.items())),
        ]
