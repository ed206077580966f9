"""Horse."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces
from companion.rules.options import word
from companion.rules.words import many


class Horse(Game):
    name = "horse"
    title = "Horse"
    family = "One roll a turn"
    emblem = (1,)
    blurb = "Every 1 earns a letter, and nobody wants the whole word."
    needs = "One die"
    own_options = (word("word", "Word", "A longer word makes a longer game.", "HORSE", 20),)
    score_unit = "letters"
    turn_unit = "safe rolls"
    lowest_wins = True
    last_one_in_wins = True
    bust_word = "unlucky"

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            f"Roll the die once. If it is a 1, you get the next letter of {self.options['word']}. When you "
            "have the whole word, you are out.",
            "The last player in wins. Your score is how many letters you have.",
        )

    def on_roll(self, faces: Faces) -> None:
        spelt = self.options["word"]
        if faces == (1,):
            self.end_turn(0, "a 1 earns a letter", bust=True)
            letters = spelt[: self.scores[self.seat] + 1]
            gets = f"{self.player} gets the letter {letters[-1]}"
            self.add_score(self.seat, 1, gets, many(len(letters), "letter"))
            if self.scores[self.seat] == len(spelt):
                self.put_out(self.seat, f"{self.player} has spelt {spelt}, and is out.")
        else:
            self.end_turn(1, f"{faces[0]} is safe")
        self.go_on()

    def note(self, seat: int) -> str:
        return str(self.options["word"][: self.scores[seat]])

    def board(self) -> list[board.Widget]:
        return [board.letters("Letters", self.options["word"], self.players, self.scores)]
