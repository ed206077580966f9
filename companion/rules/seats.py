"""Changes of seat, which every game takes: join, leave, skip, adjust and finish."""

from companion.rules.moves import Move
from companion.rules.opening import Opening
from companion.rules.players import MAX_PLAYERS, clean_name, look_of, name_key
from companion.rules.words import Refused, hint, quoted

MOST_POINTS = 1_000_000  # in one move


class Seats(Opening):
    def seat_of(self, name: str) -> int | None:
        for key in (name_key, look_of):
            if key(name) in (keys := list(map(key, self.players))):
                return keys.index(key(name))
        return None

    def require_seat(self, name: str) -> int:
        if (seat := self.seat_of(name)) is None:
            raise Refused(f"Nobody called {quoted(name)} is in this game. {hint(name, self.players)}")
        return seat

    def change_seats(self, move: Move) -> None:
        self.check_change(move)
        if move.kind == "join":
            self._join(clean_name(move.name))
        elif move.kind == "leave":
            self._leave(self.require_seat(move.name))
        elif move.kind == "adjust":
            self._adjust(self.require_seat(move.name), move.points or 0)
        elif move.kind == "skip":
            self._skip()
        else:
            self.clear_turn()
            self.finish_as_it_stands()

    def _join(self, name: str) -> None:
        if (seat := self.seat_of(name)) is None:
            seat = len(self.players)
            if seat == MAX_PLAYERS:
                raise Refused(f"A game has at most {MAX_PLAYERS} seats, and they are all taken.")
            self.players, self.scores = (*self.players, name), (*self.scores, self.starting_score())
            ranked = self.ranks_everybody and self.options["first"] == "roll"
            at = seat if ranked else self.order.index(seat - 1) + 1
            self.order = (*self.order[:at], seat, *self.order[at:])
            self.tell("join", seat, f"{name} joins the game.")
        elif seat in self.left:
            self.left -= {seat}
            self.tell("join", seat, f"{self.players[seat]} is back.")
        else:
            raise Refused(
                f"{self.players[seat]} is playing already. Give the new player a name of their own."
            )
        if self.purpose == "opening":
            self.join_the_opening(seat)

    def _leave(self, seat: int) -> None:
        if seat in self.left:
            raise Refused(f"{self.players[seat]} has left already.")
        self.left |= {seat}
        self.tell("leave", seat, f"{self.players[seat]} leaves the game.")
        if len(self.present) < self.min_players:
            self.finish_as_it_stands()
        elif self.purpose == "opening":
            self.leave_the_opening(seat)
        else:
            self.on_leave(seat)
        if self.over:
            self.clear_turn()

    def _skip(self) -> None:
        if self.purpose != "turn":
            raise Refused(f"This is no turn, so {self.player} cannot skip it.")
        if self.rolls:
            raise Refused(f"{self.player} has rolled already, so it is too late to skip this turn.")
        self.say("skip", f"{self.player} skips a turn.")
        self.go_on()

    def _adjust(self, seat: int, points: int) -> None:
        if self.score_unit != "points":
            raise Refused(f"The score in {self.title} is {self.score_unit}, and only points can be adjusted.")
        if abs(points) > MOST_POINTS:
            raise Refused(f"A score can be adjusted by at most {MOST_POINTS:,} at a time.")
        change = f"loses {-points}" if points < 0 else f"gets {points}"
        self.add_score(seat, points, f"{self.players[seat]} {change}")
        self.on_adjust(seat)

    # Hooks for each game's rules

    def starting_score(self) -> int:
        return 0

    def check_change(self, move: Move) -> None:
        """Refuse a change of seat that makes no sense now."""

    def on_adjust(self, seat: int) -> None:
        """This player's score was changed by hand. Refuse if it is one that the game cannot have."""

    def on_leave(self, seat: int) -> None:
        self.end_if_decided()
        if seat == self.seat and not self.over:
            self.clear_turn()
            self.go_on()
