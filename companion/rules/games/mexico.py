"""Mexico."""

from companion.rules import board
from companion.rules.games.beat_that import as_number
from companion.rules.keeping import MAX_ROLLS, rolls_track
from companion.rules.moves import Faces, Move
from companion.rules.options import number
from companion.rules.position import best_of
from companion.rules.rounds import RoundGame
from companion.rules.words import many

MEXICO = 21


class Mexico(RoundGame):
    name = "mexico"
    title = "Mexico"
    other_names = ("Mexicali", "Mexen")
    family = "Passing and leaving"
    emblem = (2, 1)
    blurb = "The round's lowest roll costs a life, and a 2 and a 1 beat everything."
    needs = "Two dice"
    own_options = (number("lives", "Lives", "Fewer lives make a quicker game.", 3, 1, 20),)
    accepts = ("bank",)
    pool = 2
    scores_turns = False
    score_unit = "lives"
    turn_unit = ""
    last_one_in_wins = True

    leaders_rolls = MAX_ROLLS  # how often this round's leader rolled

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            f"Everyone starts with {self._lives(self.starting_score())}. The round's leader rolls both dice "
            "once, twice or a third time, and banks to stop. The others may roll as often as the leader did. "
            "Only your last roll counts.",
            "A 2 and a 1 are Mexico, which is best and ends your turn. Next come the doubles, from 6s down. "
            "Read any other roll as a number, high die first, from 65 down to 31.",
            "Everyone with the lowest roll loses a life, unless that would put all of you out. The first of "
            "them leads the next round. A round in which only one player rolls costs no life. "
            "The last player in wins.",
        )

    @staticmethod
    def _lives(count: int) -> str:
        return many(count, "life", "lives")

    def starting_score(self) -> int:
        return int(self.options["lives"])

    @property
    def most_rolls(self) -> int:
        return self.leaders_rolls if self.results else MAX_ROLLS

    def rank(self, points: int) -> int:
        return 200 if points == MEXICO else points + 100 * (points % 11 == 0)

    @property
    def lowest(self) -> tuple[int, ...]:
        """Those with this round's lowest roll so far."""
        return best_of((seat, -self.rank(points)) for seat, points in self.results)

    def on_roll(self, faces: Faces) -> None:
        self.turn_points = as_number(faces)
        double = f"double {faces[0]}" if faces[0] == faces[1] else f"made {self.turn_points}"
        self.reason = "Mexico" if self.turn_points == MEXICO else double
        if self.turn_points == MEXICO:
            self.remark("Mexico!", hot=True)
        if self.turn_points == MEXICO or self.rolls == self.most_rolls:
            self._stop()

    def on_move(self, move: Move) -> None:
        self._stop()

    def _stop(self) -> None:
        if not self.results:
            self.leaders_rolls = self.rolls
        self.close_turn(self.turn_points, self.reason)

    def settle_round(self) -> bool:
        losers = self.lowest
        if len(self.results) == 1:
            self.remark("Nobody else rolled, so nobody loses a life.")
        elif losers == self.still_in and all(self.scores[seat] == 1 for seat in losers):
            self.remark("That would put everyone out, so nobody loses a life.")
        else:
            for seat in losers:
                name = self.players[seat]
                self.add_score(seat, -1, f"{name} loses a life", self._lives(self.scores[seat] - 1))
                if not self.scores[seat]:
                    self.put_out(seat, f"{name} is out.")
        self.order = self.order_from(losers[0])
        return True

    @property
    def is_played_out(self) -> bool:
        return len(self.still_in) == 1

    def finish_on_points(self) -> None:
        self.end_if_decided()

    def instruction(self) -> str:
        if self.rolls:
            return f"bank {self.turn_points}, or make roll {self.rolls + 1} of {self.most_rolls}"
        aim = (
            f" and try to beat {dict(self.results)[self.lowest[0]]}" if self.results else " to lead the round"
        )
        return super().instruction() + aim

    def board(self) -> list[board.Widget]:
        lowest = dict(self.results)[self.lowest[0]] if self.results else "?"
        who = self.names(self.lowest) if self.results else "No roll to beat yet"
        return [
            board.figure("Lowest roll", lowest, who),
            rolls_track(self.rolls, self.most_rolls),
            self.round_so_far(),
        ]
