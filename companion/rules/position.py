"""What every game holds, and the steps that rules are written in: keep, score, end a turn, finish."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.rules.moves import Faces
from companion.rules.records import DieState, Event, EventKind, Purpose, Turn, TurnDie
from companion.rules.rule_sheet import RuleSheet
from companion.rules.words import Refused, alike, listed, spaced

MAX_REASON = 100  # characters


def changed(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    return (*values[:index], value, *values[index + 1 :])


def best_of(results: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """The seats that share the highest of these (seat, points) results."""
    pairs = list(results)
    best = max((points for _, points in pairs), default=0)
    return tuple(seat for seat, points in pairs if points == best)


class Position(RuleSheet):
    """Every attribute holds an immutable value, so a shallow copy is a whole new position.

    The methods that assign are for the rules alone, which only ever run on such a copy.
    """

    players: tuple[str, ...]
    options: Mapping[str, Any]
    scores: tuple[int, ...]
    order: tuple[int, ...]  # the seats in turn order, from the starter
    seat = 0
    round = 1
    playoff = False
    out: frozenset[int] = frozenset()
    left: frozenset[int] = frozenset()
    over = False
    winning_seats: tuple[int, ...] = ()
    outcome = ""
    purpose: Purpose = "turn"

    # This turn
    dice: tuple[TurnDie, ...] = ()
    rolls = 0
    has_kept = False  # since the latest roll
    turn_points = 0
    reason = ""
    last_turn: Turn | None = None

    # What the latest move brought about
    events: tuple[Event, ...] = ()
    ended: Turn | None = None
    chore = ""  # what the players' hands must do about it

    @property
    def player(self) -> str:
        return self.players[self.seat]

    @property
    def faces(self) -> Faces:
        return tuple(sorted(die.face for die in self.dice))

    @property
    def loose(self) -> Faces:
        return tuple(sorted(die.face for die in self.dice if die.state == "loose"))

    @property
    def held(self) -> Faces:
        """The faces that are kept or aside, oldest first."""
        return tuple(die.face for die in self.dice if die.state != "loose")

    @property
    def present(self) -> tuple[int, ...]:
        """The seats of those who have not left, in turn order."""
        return tuple(seat for seat in self.order if seat not in self.left) if self.left else self.order

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.present if seat not in self.out)

    @property
    def leaders(self) -> tuple[int, ...]:
        """Those who would win if the game ended now."""
        sign = -1 if self.lowest_wins else 1
        return best_of((seat, sign * self.scores[seat]) for seat in self.still_in)

    @property
    def top_score(self) -> int:
        return max((self.scores[seat] for seat in self.present), default=0)

    def order_from(self, seat: int) -> tuple[int, ...]:
        at = self.order.index(seat)
        return self.order[at:] + self.order[:at]

    def names(self, seats: Iterable[int]) -> str:
        return listed(self.players[seat] for seat in seats)

    def say(self, kind: EventKind, text: str, points: int = 0) -> None:
        """Announce something about the player who is due."""
        self.tell(kind, self.seat, text, points)

    def tell(self, kind: EventKind, seat: int | None, text: str, points: int = 0) -> None:
        self.events += (Event(kind, seat, text, points),)

    def remark(self, text: str, hot: bool = False) -> None:
        """Add a sentence to the latest announcement."""
        *earlier, latest = self.events
        self.events = (*earlier, latest._replace(text=f"{latest.text} {text}", hot=hot or latest.hot))

    def reason_with(self, more: str, joint: str = ", ") -> str:
        """The turn's reason and this. An endless run of luck drops its oldest parts, so moves stay cheap."""
        reason = f"{self.reason}{joint}{more}" if self.reason else more
        return reason if len(reason) <= MAX_REASON else f"…{joint}{reason[-MAX_REASON:].partition(joint)[2]}"

    def hold(self, faces: Faces, state: DieState = "kept") -> None:
        """Take these faces out of the loose dice."""
        wanted, held, taken, loose = list(faces), [], [], []
        for die in self.dice:
            if die.state != "loose":
                held.append(die)
            elif die.face in wanted:
                wanted.remove(die.face)
                taken.append(TurnDie(die.face, state, die.fresh))
            else:
                loose.append(die)
        if wanted:
            if not self.loose:
                raise Refused("There are no dice left to keep.")
            have = self.loose.count(wanted[0])
            there = f"There {'is' if have == 1 else 'are'} {'only ' if have else ''}{alike(have, wanted[0])}"
            raise Refused(f"{there} to keep. The dice show {spaced(self.loose)}.")
        self.dice = (*held, *taken, *loose)

    def add_score(self, seat: int, points: int, text: str, has: str = "") -> None:
        """Change a total. `text` is the announcement, to which the new total, or else `has`, is added."""
        total = self.scores[seat] + points
        self.scores = changed(self.scores, seat, total)
        self.tell("score", seat, f"{text}, and has {has or total}.", points)

    def put_out(self, seat: int, text: str) -> None:
        self.out |= {seat}
        self.tell("out", seat, text)

    def end_turn(self, points: int, reason: str, bust: bool = False) -> None:
        """Record the turn and clear it away. Scoring it and passing the dice are steps of their own."""
        if bust:
            lost = f" and loses {self.turn_points}" if self.turn_points > 0 else ""
            self.say("bust", f"{self.player} is {self.bust_word}{lost}: {reason}.", max(self.turn_points, 0))
        self.ended = self.last_turn = Turn(
            self.seat, self.round, self.dice, points, reason, bust, self.playoff
        )
        self.clear_turn()

    def clear_turn(self) -> None:
        self.dice, self.rolls, self.has_kept, self.turn_points, self.reason = (), 0, False, 0, ""

    def give_turn(self, seat: int) -> None:
        self.seat = seat
        self.say("turn", f"{self.player}'s turn.")

    def takes_turns(self, seat: int) -> bool:
        return seat not in self.out and seat not in self.left

    def next_after(self, seat: int) -> int:
        """The next player in turn order who takes turns, who may be the same one."""
        return next(filter(self.takes_turns, self.order_from(seat)[1:]), seat)

    @property
    def is_last_of_round(self) -> bool:
        return self.order.index(self.next_after(self.seat)) <= self.order.index(self.seat)

    def pass_turn(self) -> None:
        self.round += self.is_last_of_round
        self.give_turn(self.next_after(self.seat))

    def go_on(self) -> None:
        """After a turn, also one that was skipped or lost: give the next, or end the game."""
        self.end_if_decided()
        if not self.over:
            self.pass_turn()

    def end_if_decided(self) -> None:
        """End a game that has nobody left to play against. It runs in mid-turn too, if somebody leaves."""
        if self.last_one_in_wins and len(self.still_in) == 1:
            self.finish(self.still_in, "as the last one in")

    def finish(self, seats: Iterable[int], how: str) -> None:
        """End the game. `how` completes the sentence "Red wins ..."."""
        won = self.winning_seats = tuple(sorted(seats))
        self.over = True
        self.outcome = f"{self.names(won) if won else 'Nobody'} {'win' if len(won) > 1 else 'wins'} {how}."
        self.tell("win", won[0] if won else None, self.outcome)

    def finish_on_points(self) -> None:
        best = self.scores[self.leaders[0]]
        self.finish(self.leaders, f"with {best} {'point' if best == 1 else 'points'}")

    def finish_as_it_stands(self) -> None:
        if not self.leaders:
            self.finish((), "because everybody has left")
        elif self.score_unit == "points":
            self.finish_on_points()
        else:
            self.finish(self.leaders, "as the game stands")
