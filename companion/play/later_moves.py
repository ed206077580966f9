"""What becomes of the moves that followed a corrected one."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.play.game_record import Entry, LaterMove, starts_a_turn
from companion.play.messages import Message, Say, message_of
from companion.rules import Game, Move, Refused
from companion.rules.moves import ANY_TIME, FACES


class Dropped(NamedTuple):
    move: Move
    player: str
    why: Message


@dataclass
class Rerun:
    """Plays later moves from a corrected position, and notes what it had to do to them."""

    game: Game
    new_faces: Counter[int] = field(default_factory=Counter)
    """The faces that the correction brought into a roll."""
    entries: list[Entry] = field(default_factory=list)
    changed: list[Message] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)
    waiting: tuple[LaterMove, ...] | None = None
    """The moves that are left, if the players must first play something that never was."""
    short_roll: tuple[int, ...] = ()

    def play(self, entry: Entry) -> None:
        self.game = self.game.play(entry.move)
        self.entries.append(entry)

    def pass_along(self, later: Sequence[LaterMove]) -> None:
        """Each move goes to whoever is due."""
        shifted = 0
        for each in later:
            seat = self.game.seat
            shifted += self._fit(each) and seat != each.seat
        if shifted:
            self.changed.append(Say.MOVES_SHIFTED(count=shifted))

    def keep_turns(self, later: Sequence[LaterMove], may_bank: bool) -> None:
        """Whoever is due plays their own turn of that round. `may_bank` is for the turn that is under way."""
        left, turns = dict(enumerate(later)), defaultdict[tuple[int, int, str], deque[int]](deque)
        changes = deque[int]()  # of seat, which stand whatever becomes of the turn that they were made in
        for at, each in left.items():
            any_time = each.entry.move.kind in ANY_TIME
            (changes if any_time else turns[each.round, each.seat, each.purpose]).append(at)
        # Moves that open no turn are left over from an earlier one, unless their opening was deleted.
        left_over = starts_a_turn(self.game) and bool(self.entries or not may_bank)
        while not self.game.over:
            game, starting = self.game, starts_a_turn(self.game)
            turn = turns[game.round, game.seat, game.purpose]
            while left_over and turn and not left[turn[0]].opens_turn:
                turn.popleft()
            goes_on = bool(turn) and (starting or not left[turn[0]].opens_turn)
            if changes and (changes[0] < turn[0] if goes_on else _is_next(changes[0], left, game)):
                self._fit(left.pop(changes.popleft()))
                left_over = left_over or (starts_a_turn(self.game) and self.game.seat != game.seat)
            elif goes_on:
                each = left.pop(turn.popleft())
                if each.entry.move.kind == "roll" and len(each.entry.move.faces) < game.dice_due:
                    self.short_roll, self.waiting = each.entry.move.faces, (each, *left.values())
                    return
                fitted = self._fit(each)
                may_bank, left_over = may_bank or fitted, fitted and starts_a_turn(self.game)
            elif not any(_is_to_come(each, game) for each in reversed(left.values())):
                break
            elif may_bank and game.bank and game.play(game.bank.move).ended:
                self.changed.append(Say.TURN_BANKED(player=game.player, points=game.bank.worth))
                self.play(Entry(game.bank.move, "tap"))
                left_over = True
            else:
                self.waiting = tuple(left.values())
                return
        for each in left.values():
            player = self._player_of(each)
            over = (
                Say.GAME_OVER(outcome=self.game.outcome)
                if self.game.over
                else Say.TURN_IS_OVER(player=player)
            )
            self.dropped.append(Dropped(each.entry.move, player, over))

    def _fit(self, later: LaterMove) -> bool:
        """Plays the move, or else the nearest legal one, or else drops it."""
        game, entry = self.game, later.entry
        try:
            self.play(entry)
        except Refused as refused:
            if not (move := self._nearest(entry.move)):
                self.dropped.append(Dropped(entry.move, self._player_of(later), message_of(refused)))
                return False
            self.changed.append(Say.MOVE_CHANGED(player=game.player, old=str(entry.move), new=str(move)))
            self.play(Entry(move, entry.source, entry.corrected))
        return True

    def _player_of(self, later: LaterMove) -> str:
        players = self.game.players
        return players[later.seat] if later.seat < len(players) else "Somebody who never joined"

    def _nearest(self, move: Move) -> Move | None:
        game, due = self.game, self.game.dice_due
        if move.kind == "keep":
            return nearest_keep(game, Counter(move.faces) + self.new_faces, len(move.faces))
        if move.kind != "roll" or not 0 < due < len(move.faces):
            return None
        # The dice to spare are those that counted for least.
        rolls = (Move.roll(sorted(move.faces, key=lambda face: face == spare)[:due]) for spare in FACES)
        return max(rolls, key=lambda roll: _effect(game, game.play(roll)))


def nearest_keep(game: Game, faces: Counter[int], size: int) -> Move | None:
    """The legal keep that is nearest to this size, and then has most of these faces."""
    keeps = (choice.move for choice in game.choices() if choice.move.kind == "keep")

    def distance(keep: Move) -> tuple[int, int]:
        return abs(len(keep.faces) - size), (Counter(keep.faces) - faces).total()

    return min(keeps, key=distance, default=None)


def _effect(before: Game, after: Game) -> tuple[int, int, int]:
    moved = sum(abs(new - old) for old, new in zip(before.scores, after.scores, strict=True))
    return moved, after.turn_points, sum(die.state != "loose" for die in (after.ended or after).dice)


def _is_next(change: int, left: dict[int, LaterMove], game: Game) -> bool:
    """Whether this change of seat comes before the rest of the turn that is due, and before any other."""
    between_turns = left[change].opens_turn
    earlier = (each for at, each in left.items() if at < change)
    return (starts_a_turn(game) or not between_turns) and not any(_is_to_come(each, game) for each in earlier)


def _is_to_come(later: LaterMove, game: Game) -> bool:
    this_purpose = later.purpose == game.purpose or game.purpose != "showing"
    in_time = later.round > game.round or (later.round == game.round and this_purpose)
    stands = later.entry.move.kind in ANY_TIME
    return later.opens_turn and (stands or (in_time and later.seat not in game.out))
