"""Lucky Dice."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces
from companion.rules.options import choice
from companion.rules.words import alike

SAFE = 15
LITTLE_LUCKY = 5


class LuckyDice(Game):
    name = "lucky-dice"
    title = "Lucky Dice"
    family = "Passing and leaving"
    emblem = (4, 4, 4)
    blurb = "Roll the lucky number to reach exactly 15, and do not be the last one left."
    needs = "Three dice"
    rules = (
        "Everyone rolls a die for the order of play, and the starter rolls one more: the lucky number.",
        "Roll three dice. One or two lucky numbers score 1 each, and you roll again. Three of them take you "
        "straight to 15. Three alike of another face, a little lucky, score 5 and end your turn. Anything "
        "else just ends it. A roll that would take you past 15 does not count: roll again.",
        "On exactly 15 you are safe and leave the game. The last player left loses, and all the others win.",
    )
    own_options = (
        choice(
            "little-lucky",
            "After a little lucky",
            "What follows three alike that are not the lucky number.",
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
            what = "a little lucky" if little else alike(hits, self.lucky)
            self.turn_points += points
            self.reason = self.reason_with(f"{what} for {points}")
            self.add_score(self.seat, points, f"{self.player} scores {points}")
        if points == to_go or not points or (little and self.options["little-lucky"] == "ends"):
            self._end()

    def _end(self) -> None:
        self.end_turn(self.turn_points, self.reason or f"no {self.lucky}")
        if self.scores[self.seat] == SAFE:
            self.put_out(self.seat, f"{self.player} is safe.")
        if len(self.still_in) == 1:
            self.finish(self.out, f"as {self.names(self.still_in)} is the last one left")
        else:
            self.pass_turn()

    def instruction(self) -> str:
        return f"{super().instruction()}, for {f'{self.lucky}s' if self.lucky else 'the lucky number'}"

    def stage(self) -> str:
        return f"Safe on exactly {SAFE}"

    def board(self) -> list[board.Widget]:
        key = {
            "Each lucky number": 1,
            "Three lucky": f"Straight to {SAFE}",
            "Three others alike": LITTLE_LUCKY,
        }
        return [
            board.figure("Lucky number", self.lucky or "?", face=self.lucky or None),
            board.listing("What scores", (board.item(*entry) for entry in key.items())),
        ]
