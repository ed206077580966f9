"""Games in which everyone gets the same number of turns: rounds, replays and playoffs."""

from typing import ClassVar

from companion.rules import board
from companion.rules.game import Game
from companion.rules.options import Option, number
from companion.rules.position import best_of
from companion.rules.words import many


def rounds_option(default: int) -> Option:
    return number("rounds", "Rounds", "How many turns each player gets.", default, 1, 1000)


TARGET_INSTEAD = number(
    "target",
    "Play to a target",
    "Play until someone has this many points at the end of a round. With 0, you count rounds instead.",
    default=0,
    least=0,
    most=10_000,
    step=5,
)


class RoundGame(Game):
    """The highest total wins after `rounds`, or after the round in which the `target` is reached."""

    has_playoff: ClassVar[bool] = False
    scores_turns: ClassVar[bool] = True  # if not, turns only compete, and `settle_round` gives the points

    field: tuple[int, ...] = ()  # who plays this round, in turn order
    results: tuple[tuple[int, int], ...] = ()  # (seat, points) of its turns so far
    last_results: tuple[tuple[int, int], ...] = ()  # those of the round before

    @property
    def ending(self) -> str:
        """The paragraph of the rules that says who wins."""
        if self.target:
            when = f"The game ends when someone has {self.target} or more at the end of a round."
        else:
            when = f"The game lasts {many(self.rounds, 'round')}."
        tie = (
            "Players who tie for it take one more turn each to settle it"
            if self.has_playoff
            else "Players who tie share the win"
        )
        return f"{when} The highest total wins. {tie}."

    def begin(self) -> None:
        self.field = self.order

    def close_turn(self, points: int, reason: str, bust: bool = False) -> None:
        """End the turn, score it, and go on to the next turn, round or result."""
        self.end_turn(points, reason, bust)
        self.results += ((self.seat, points),)
        if self.scores_turns and not self.playoff:
            self.score_turn(points, reason, bust)
        elif not bust:
            self.say("score", f"{self.player} makes {points}.")
        if len(self.results) < len(self.field):
            self.give_turn(self.field[len(self.results)])
        elif self.playoff:
            self._play_off(best_of(self.results))
        elif again := self.settle_round():
            self._play_round(again)
        elif not (max(self.scores) >= self.target if self.target else self.round == self.rounds):
            self.round += 1
            self._play_round(self.order)
        elif self.has_playoff and self.scores.count(max(self.scores)) > 1:
            self._play_off(best_of((seat, self.scores[seat]) for seat in self.order))
        else:
            self.finish_on_points()

    def _play_round(self, field: tuple[int, ...]) -> None:
        self.field, self.results, self.last_results = field, (), self.results
        self.give_turn(field[0])

    def _play_off(self, best: tuple[int, ...]) -> None:
        if len(best) == 1:
            self.finish(best, "the playoff")
            return
        self.playoff = True
        self.remark(f"{self.names(best)} are tied, so they play one more turn each.")
        self._play_round(best)

    def score_turn(self, points: int, reason: str, bust: bool) -> None:
        """Add a turn to its player's total."""
        if not bust:
            self.add_score(self.seat, points, self.announce(points, reason))

    def announce(self, points: int, reason: str) -> str:
        return f"{self.player} {'loses' if points < 0 else 'scores'} {abs(points) or 'nothing'}"

    def settle_round(self) -> tuple[int, ...]:
        """Score a finished round, and return the seats that must play it again."""
        return ()

    def stage(self) -> str:
        return "Playoff" if self.playoff else super().stage()

    def round_so_far(self) -> board.Widget:
        """This round's turns with the best marked, or the last round's until this one has any."""
        earlier = bool(self.last_results) and not self.results
        results = dict(self.last_results if earlier else self.results)
        best = best_of(results.items()) if results else ()
        return board.listing(
            "Last round" if earlier else "Playoff" if self.playoff else "This round",
            (
                board.item(self.players[seat], results.get(seat, ""), seat in best, seat)
                for seat in (results if earlier else self.field or self.order)
            ),
        )
