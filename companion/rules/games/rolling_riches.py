"""Rolling Riches."""

from typing import ClassVar

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import number
from companion.rules.passing import AWAY, LEFT, RIGHT, PassingGame


class RollingRiches(PassingGame):
    name = "rolling-riches"
    title = "Rolling Riches"
    other_names = ("Left, Right, Center", "Left, Right, Centre", "Left, Center, Right", "LCR")
    emblem = (4, 5, 6)
    blurb = "The dice send your tokens left, right and to the pot. Hold the last ones to win it."
    needs = "Six dice, and six tokens each"
    rules = (
        "Everyone starts with six tokens. Roll one die for each token that you hold, but no more than six. "
        "Each 4 sends a token to the pot, each 5 to the player on your right and each 6 to the left.",
        "With no tokens you miss your turns, but you are back in as soon as a neighbour passes you one.",
        "When only one player holds tokens, that player wins the pot.",
    )
    own_options = (number("tokens", "Tokens each", "Fewer make a quicker game.", 6, 1, 100),)
    pool = 6
    piece = "token"
    score_unit = "tokens"
    turn_unit = "tokens saved"
    sends: ClassVar[dict[int, int]] = {4: AWAY, 5: RIGHT, 6: LEFT}
    away = "to the pot"

    def due(self) -> int:
        return min(self.scores[self.seat], self.pool)

    def on_roll(self, faces: Faces) -> None:
        saved = len(faces) - self.pass_pieces(faces)
        self.end_turn(saved, self.reason or "nothing to pass")
        if not self.scores[self.seat]:
            self.say("out", f"Loser! {self.player} has no tokens left.")
        holders = [seat for seat in self.order if self.takes_turns(seat)]
        if len(holders) == 1:
            self.finish(holders, f"the pot of {self.gone}" if self.gone else "with every token")
        else:
            self.pass_turn()

    def board(self) -> list[board.Widget]:
        return [board.tokens("Tokens", "token", self.players, self.scores, Pot=self.gone), self.key()]
