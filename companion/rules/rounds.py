"""Games in which everyone gets the same number of turns: rounds, replays and playoffs."""

from typing import ClassVar

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Move
from companion.rules.options import Option, number
from companion.rules.players import MAX_PLAYERS
from companion.rules.position import best_of, changed
from companion.rules.words import Refused, many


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
    """The best total wins after `rounds`, or after the round in which the `target` is reached."""

    has_playoff: ClassVar[bool] = False
    scores_turns: ClassVar[bool] = True  # if not, turns only compete, and `settle_round` gives the points
    makes_up_turns: ClassVar[bool] = False  # whoever joined late or skipped takes the missed turns at the end

    turns = (0,) * MAX_PLAYERS  # that each seat has played
    tied: tuple[int, ...] = ()  # if any, only they play this round
    results: tuple[tuple[int, int], ...] = ()  # (seat, points) of this round's turns so far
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
        return f"{when} The {'lowest' if self.lowest_wins else 'highest'} total wins. {tie}."

    @property
    def field(self) -> tuple[int, ...]:
        """Who plays this round, in turn order."""
        return tuple(filter(self.takes_turns, self.tied or self.order))

    @property
    def waiting(self) -> tuple[int, ...]:
        """Those who follow the player due in this round."""
        later = self.order[self.order.index(self.seat) + 1 :]
        return tuple(seat for seat in self.field if seat in later)

    @property
    def is_played_out(self) -> bool:
        """Whether the round that has just ended was the last."""
        if self.makes_up_turns:
            return not self.field
        return self.top_score >= self.target if self.target else self.round == self.rounds

    def takes_turns(self, seat: int) -> bool:
        return super().takes_turns(seat) and not (self.makes_up_turns and self.turns[seat] == self.rounds)

    def close_turn(self, points: int, reason: str, bust: bool = False) -> None:
        """End the turn, score it, and go on to the next turn, round or result."""
        self.end_turn(points, reason, bust)
        self.results += ((self.seat, points),)
        self.turns = changed(self.turns, self.seat, self.turns[self.seat] + 1)
        if self.scores_turns and not self.playoff:
            self.score_turn(points, reason, bust)
        elif not bust:
            self.say("score", f"{self.player} makes {points}.")
        self.go_on()

    def go_on(self) -> None:
        if waiting := self.waiting:
            self.give_turn(waiting[0])
            return
        self.tied = ()
        if self.playoff:
            self._play_off(best_of(self.results))
        elif self.results and not self.settle_round():
            self._play_round()
        elif not self.is_played_out:
            self.round += 1
            self._play_round()
        elif self.has_playoff and len(self.leaders) > 1:
            self._play_off(self.leaders)
        else:
            self.finish_on_points()

    def _play_round(self) -> None:
        self.results, self.last_results = (), self.results
        self.give_turn(self.field[0])

    def _play_off(self, best: tuple[int, ...]) -> None:
        if len(best) == 1:
            self.finish(best, "the playoff")
            return
        self.playoff, self.tied = True, best
        self.remark(f"{self.names(best)} are tied, so they play one more turn each.")
        self._play_round()

    def check_change(self, move: Move) -> None:
        if self.playoff and move.kind in ("join", "skip", "adjust"):
            raise Refused(
                f'This is a playoff between {self.names(self.field)}, so it is too late for "{move.kind}".'
            )

    def on_leave(self, seat: int) -> None:
        self.results = tuple(result for result in self.results if result[0] != seat)
        super().on_leave(seat)

    def end_if_decided(self) -> None:
        if self.playoff and len(self.field) == 1:
            self._play_off(self.field)
        else:
            super().end_if_decided()

    @property
    def leaders(self) -> tuple[int, ...]:
        if self.playoff and self.tied:
            return self.field
        # Where the lowest total wins, it is no lead to have had no turn.
        played = [seat for seat in self.still_in if self.turns[seat]] if self.lowest_wins else ()
        return best_of((seat, -self.scores[seat]) for seat in played) or super().leaders

    def score_turn(self, points: int, reason: str, bust: bool) -> None:
        """Add a turn to its player's total."""
        if not bust:
            self.add_score(self.seat, points, self.announce(points, reason))

    def announce(self, points: int, reason: str) -> str:
        return f"{self.player} {'loses' if points < 0 else 'scores'} {abs(points) or 'nothing'}"

    def settle_round(self) -> bool:
        """Score a finished round. If it is not settled it is played again, by the `tied` if any are set."""
        return True

    def rank(self, points: int) -> int:
        """Higher for a better turn."""
        return -points if self.lowest_wins else points

    def stage(self) -> str:
        if self.makes_up_turns and self.round > self.rounds:
            return "Missed turns"
        return "Playoff" if self.playoff else super().stage()

    def round_so_far(self) -> board.Widget:
        """This round's turns with the best marked, or the last round's until this one has any."""
        earlier = bool(self.last_results) and not self.results
        results = dict(self.last_results if earlier else self.results)
        best = best_of((seat, self.rank(points)) for seat, points in results.items())
        return board.listing(
            "Last round" if earlier else "Playoff" if self.playoff else "This round",
            (
                board.item(self.players[seat], results.get(seat, ""), seat in best, seat)
                for seat in self.order
                if seat in results or (seat in self.field and not earlier)
            ),
        )
