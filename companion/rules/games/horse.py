"""Horse."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces
from companion.rules.options import word


class Horse(Game):
    name = "horse"
    title = "Horse"
    family = "One roll a turn"
    emblem = (1,)
    blurb = "Every 1 earns a letter, and nobody wants the whole word."
    needs = "One die"
    rules = (
        "Roll the die once. A 1 gives you the next letter of HORSE, and the whole word puts you out.",
        "The last player in wins. The score counts the letters that you hold.",
    )
    own_options = (word("word", "Word", "A longer word makes a longer game.", "HORSE", 20),)
    score_unit = "letters"
    turn_unit = "safe rolls"

    def on_roll(self, faces: Faces) -> None:
        spelt = self.options["word"]
        if faces == (1,):
            self.end_turn(0, "a 1 earns a letter", bust=True)
            self.add_score(self.seat, 1, f"{self.player} gets the letter {spelt[self.scores[self.seat]]}")
            if self.scores[self.seat] == len(spelt):
                self.put_out(self.seat, f"{self.player} has spelt {spelt}, and is out.")
        else:
            self.end_turn(1, f"{faces[0]} is safe")
        self.pass_or_crown_the_last()

    def note(self, seat: int) -> str:
        return str(self.options["word"][: self.scores[seat]])

    def board(self) -> list[board.Widget]:
        return [board.letters("Letters", self.options["word"], self.players, self.scores)]
