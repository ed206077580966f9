"""Rolling Riches."""

from typing import ClassVar

from companion.rules import board
from companion.rules.moves import Faces
from companion.rules.options import number
from companion.rules.passing import AWAY, LEFT, RIGHT, PassingGame
from companion.rules.words import many, many_dice


class RollingRiches(PassingGame):
    name = "rolling-riches"
    title = "Rolling Riches"
    other_names = ("Left, Right, Center", "Left, Right, Centre", "Left, Center, Right", "LCR")
    emblem = (4, 5, 6)
    blurb = "The dice send your tokens left, right and to the pot. Hold the last ones to win it."
    own_options = (
        number("tokens", "Tokens each", "Fewer tokens make a quicker game.", 6, 1, 100),
        number("most-dice", "Most dice", "You roll a die for each token, up to this many.", 6, 1, 6),
    )
    piece = "token"
    score_unit = "tokens"
    turn_unit = "tokens saved"
    sends: ClassVar[dict[int, int]] = {4: AWAY, 5: RIGHT, 6: LEFT}
    away = "to the pot"

    @property
    def needs(self) -> str:
        return f"{many_dice(self.pool).capitalize()}, and {many(self.starting_score(), 'token')} each"

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            f"Everyone starts with {many(self.starting_score(), 'token')}. Roll one die for each token you "
            f"have, up to {many_dice(self.pool)}. Each 4 sends a token to the pot. Each 5 sends one to the "
            "player on your right, and each 6 to the player on your left.",
            "With no tokens you miss your turn, but you are back in as soon as someone passes you one.",
            "When only one player has tokens left, that player wins the pot.",
        )

    def set_up(self) -> None:
        self.pool = self.options["most-dice"]

    def due(self) -> int:
        return min(self.scores[self.seat], self.pool)

    def on_roll(self, faces: Faces) -> None:
        saved = len(faces) - self.pass_pieces(faces)
        self.end_turn(saved, self.reason or "nothing to pass")
        if not self.scores[self.seat]:
            self.say("out", f"Loser! {self.player} has no tokens left.")
        self.go_on()

    def end_if_decided(self) -> None:
        if len(self.holders) == 1:
            pot = f"the pot of {many(self.gone, 'token')}"
            self.finish(self.holders, pot if self.gone else "as the last one with tokens")

    def board(self) -> list[board.Widget]:
        return [board.tokens("Tokens", "token", self.players, self.scores, Pot=self.gone), self.key()]
