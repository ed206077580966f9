"""What every game holds, and the steps that rules are written in: keep, score, end a turn, finish."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from companion.rules.moves import Faces
from companion.rules.records import DieState, Event, EventKind, Purpose, Turn, TurnDie
from companion.rules.words import Refused, alike, listed, spaced

MAX_REASON = 100  # characters


def changed(values: tuple[Any, ...], index: int, value: Any) -> tuple[Any, ...]:
    return (*values[:index], value, *values[index + 1 :])


def best_of(results: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """The seats that share the highest of these (seat, points) results."""
    pairs = list(results)
    best = max(points for _, points in pairs)
    return tuple(seat for seat, points in pairs if points == best)


class Position:
    """Every attribute holds an immutable value, so a shallow copy is a whole new position.

    The methods that assign are for the rules alone, which only ever run on such a copy.
    """

    bust_word: ClassVar[str] = "bust"

    players: tuple[str, ...]
    options: Mapping[str, Any]
    scores: tuple[int, ...]
    order: tuple[int, ...]  # the seats in turn order, from the starter
    seat = 0
    round = 1
    playoff = False
    out: frozenset[int] = frozenset()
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
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.order if seat not in self.out)

    def names(self, seats: Iterable[int]) -> str:
        return listed(self.players[seat] for seat in seats)

    def say(self, kind: EventKind, text: str, points: int = 0) -> None:
        """Announce something about the player who is due."""
        self.events += (Event(kind, self.seat, text, points),)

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
        self.events += (Event("score", seat, f"{text}, and has {has or total}.", points),)

    def put_out(self, seat: int, text: str) -> None:
        self.out |= {seat}
        self.events += (Event("out", seat, text),)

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
        return seat not in self.out

    def next_after(self, seat: int) -> int:
        """The next player in turn order who takes turns, who may be the same one."""
        after = self.order.index(seat) + 1
        return next(other for other in self.order[after:] + self.order[:after] if self.takes_turns(other))

    def pass_turn(self) -> None:
        seat = self.next_after(self.seat)
        if self.order.index(seat) <= self.order.index(self.seat):
            self.round += 1
        self.give_turn(seat)

    def finish(self, seats: Iterable[int], how: str) -> None:
        """End the game. `how` completes the sentence "Red wins ..."."""
        won = self.winning_seats = tuple(sorted(seats))
        self.over = True
        self.outcome = f"{self.names(won) if won else 'Nobody'} {'win' if len(won) > 1 else 'wins'} {how}."
        self.events += (Event("win", won[0] if won else None, self.outcome),)

    def finish_on_points(self) -> None:
        best = max(self.scores)
        self.finish(best_of(enumerate(self.scores)), f"with {best} {'point' if best == 1 else 'points'}")

    def pass_or_crown_the_last(self) -> None:
        if len(self.still_in) == 1:
            self.finish(self.still_in, "as the last one in")
        else:
            self.pass_turn()
