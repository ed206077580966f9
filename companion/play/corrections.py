"""Changing, adding or deleting a move of any turn, and taking moves and corrections back."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.play.commands import Correct
from companion.play.game_record import Correction, Entry, GameRecord, LaterMove, starts_a_turn
from companion.play.later_moves import Rerun, nearest_keep
from companion.play.messages import Message, Say, TableRefusal
from companion.play.pending_roll import PendingRoll
from companion.rules import Game, Move
from companion.rules.moves import ANY_TIME, SEAT_CHANGES, split_keyword

MOST_SPOKEN = 3  # later moves that are named one by one


class Outcome(NamedTuple):
    record: GameRecord
    edit: Message | None
    rerun: Rerun
    shift: bool = False

    def report(self) -> Iterator[Message]:
        changed, dropped = self.rerun.changed, [str(each.move) for each in self.rerun.dropped]
        if self.edit:
            yield self.edit
        elif not self.record.unfinished:
            yield Say.LATER_TURNS_BACK()
        if len(changed) + len(dropped) > MOST_SPOKEN:
            yield Say.OTHERS_AFFECTED(count=len(changed) + len(dropped))
        else:
            yield from changed
            yield from [Say.MOVES_DROPPED(moves=dropped)] if dropped else ()
        if self.record.unfinished:
            yield Say.TURN_UNFINISHED(prompt=self.record.game.prompt)


def correct(record: GameRecord, command: Correct) -> Outcome:
    """Raises `Refused` if the new move itself is not allowed there."""
    if any(seat.computer for seat in record.seats):  # whose moves can be nobody else's
        return _correct(record, command, False)
    if command.shift is not None or command.action == "replace" or _changes_who_plays(record, command):
        return _correct(record, command, bool(command.shift))
    # A missed or phantom move may have put the table a player out. That shows as later moves which fit
    # only when they change hands.
    stay, go = (_correct(record, command, shift) for shift in (False, True))
    undone = [entry.move for entry in stay.record.entries] == [entry.move for entry in record.entries]
    misfits = len(stay.rerun.dropped) + bool(stay.record.unfinished)
    return go if undone or len(go.rerun.dropped) < misfits else stay


def _changes_who_plays(record: GameRecord, command: Correct) -> bool:
    """The later turns were then still played by those under whose names they stand."""
    deleted = record.entries[command.index :][:1] if command.action == "delete" else ()
    kind = deleted[0].move.kind if deleted else split_keyword(command.move or "")[0]
    return kind in ("join", "leave")


def resume(record: GameRecord) -> Outcome:
    """Plays on the moves that an unfinished correction holds, as far as they now fit."""
    correction = record.corrections[-1]
    rerun = Rerun(record.game)
    rerun.keep_turns(correction.waiting[bool(correction.short_roll) :], may_bank=False)
    _keep_bidding_closed(rerun.game, correction.waiting)
    return Outcome(
        _with_rerun(record, record.entries, rerun, record.corrections[:-1], correction), None, rerun
    )


def undo(record: GameRecord) -> tuple[GameRecord, Move | None]:
    """The game without its latest correction or player's move, and that move. A computer's since go too."""
    if latest := record.correction_to_undo:
        start, move = latest.unchanged, None
        before = replace(record.cut(start).adding(latest.removed), corrections=record.corrections[:-1])
    elif (start := record.latest_by_a_player) >= 0:
        before, move = record.cut(start), record.entries[start].move
    else:
        record.game.play("undo")  # for the rules to say so, if there is no move at all
        raise TableRefusal(Say.NOTHING_TO_UNDO())
    # The log is all that remembers a cup, so one that a computer has shown stays in it.
    standing = _moves_from(before, start) + list(before.unfinished.waiting if before.unfinished else ())
    for _, seat in _shown_cups(_moves_from(record, start)) - _shown_cups(standing):
        raise TableRefusal(Say.CUP_SEEN(player=record.game.players[seat]))
    return before, move


def cut(record: GameRecord, length: int) -> GameRecord:
    """Takes back all moves but the first `length`, and any correction that was made of those alone."""
    standing = list(record.corrections)
    while standing and standing[-1].unchanged > length:
        standing.pop()
    if standing and (standing[-1].length or 0) > length:
        standing[-1] = standing[-1]._replace(length=length)
    return replace(record.cut(length), corrections=tuple(standing))


def new_totals(was: Game, record: GameRecord) -> Iterator[Message]:
    if record.unfinished:
        return
    game = record.game
    for player, old, new in zip(game.players, was.scores, game.scores, strict=False):
        yield from [Say.NEW_TOTAL(player=player, points=new)] if old != new else ()
    if game.seat != was.seat and not game.over:
        yield Say.NEW_TURN(player=game.player)
    elif game.turn_points and game.turn_points != was.turn_points:
        yield Say.TURN_POINTS(points=game.turn_points)


def _correct(record: GameRecord, command: Correct, shift: bool) -> Outcome:
    action, start = command.action, command.index
    if not 0 <= start < len(record.entries) + (action == "insert"):
        raise TableRefusal(Say.NO_SUCH_MOVE(index=start))
    later, game = _moves_from(record, start), record.game_at(start)
    old = None if action == "insert" else later.pop(0).entry
    new, edit = _edited(old, command, game)
    if record.seats[game.seat].computer and any(it.move.kind not in SEAT_CHANGES for it in (old, new) if it):
        raise TableRefusal(Say.COMPUTERS_MOVE())
    if new and not old and later and new.move.kind not in ANY_TIME:
        later[0] = later[0]._replace(opens_turn=False)
    rerun = Rerun(game)
    if old and new and old.move.kind == new.move.kind == "roll":
        rerun.new_faces = Counter(new.move.faces) - Counter(old.move.faces)
        extra, before = len(new.move.faces) - len(old.move.faces), record.entries[start - 1]
        if extra and start and before.move.kind == "keep":  # another number of dice means another keep
            start, kept = start - 1, before.move.faces
            rerun.game = record.game_at(start)
            keep = nearest_keep(rerun.game, Counter(kept), len(kept) - extra) or before.move
            rerun.changed.append(
                Say.MOVE_CHANGED(player=rerun.game.player, old=str(before.move), new=str(keep))
            )
            rerun.play(replace(before, move=keep))
    if new:
        rerun.play(new)
    later += record.unfinished.waiting if record.unfinished else ()
    if old and new and old.move.kind == new.move.kind == "join" and old.move.name not in game.players:
        later = [each._replace(entry=each.entry.renamed({old.move.name: new.move.name})) for each in later]
    if shift:
        rerun.pass_along(later)
    else:
        rerun.keep_turns(later, may_bank=True)
    _keep_bidding_closed(rerun.game, later)
    for seat, name in enumerate(record.game.players):  # later turns are known by their seat's number
        if rerun.game.seat_of(name) not in (seat, None):
            raise TableRefusal(Say.SEAT_WOULD_MOVE(player=name))
    correction = Correction(start, record.entries[start:], None)
    after = _with_rerun(record, record.entries[:start], rerun, record.corrections, correction)
    return Outcome(after, edit, rerun, shift)


def _edited(old: Entry | None, command: Correct, game: Game) -> tuple[Entry | None, Message]:
    """What takes the place of `old`, and the words for that."""
    if old and command.action == "delete":
        return None, Say.MOVE_DELETED(player=game.player, move=str(old.move))
    if command.move is None or (move := game.read(command.move)).kind == "undo":
        raise TableRefusal(Say.MOVE_NEEDED())
    if old is None:
        return Entry(move, "tap"), Say.MOVE_ADDED(player=game.player, move=str(move))
    if move.kind != "roll":
        edit = Say.MOVE_CHANGED(player=game.player, old=str(old.move), new=str(move))
        return Entry(move, old.source, True), edit
    # The order of the faces tells which of two dice that were read alike is meant.
    faces = [int(digit) for digit in command.move if digit.isdigit()]
    seen = old.seen and old.seen._replace(dice=PendingRoll(dice=old.seen.dice).showing(faces).dice)
    return Entry(move, old.source, True, seen), Say.ROLL_CORRECTED(faces=move.faces)


def _with_rerun(
    record: GameRecord,
    start: tuple[Entry, ...],
    rerun: Rerun,
    earlier: tuple[Correction, ...],
    latest: Correction,
) -> GameRecord:
    length = rerun.game.length if rerun.waiting is None else None
    latest = latest._replace(length=length, waiting=rerun.waiting or (), short_roll=rerun.short_roll)
    return replace(record.at(rerun.game, (*start, *rerun.entries)), corrections=(*earlier, latest))


def _moves_from(record: GameRecord, start: int) -> list[LaterMove]:
    game, moves = record.game, []
    while game.length > start and game.previous:
        game = game.previous
        moves.append(
            LaterMove(record.entries[game.length], game.round, game.seat, game.purpose, starts_a_turn(game))
        )
    return moves[::-1]


def _shown_cups(moves: Iterable[LaterMove]) -> set[tuple[int, int]]:
    """The round and seat of each showing by a computer, whose hidden dice depend on those alone."""
    return {(it.round, it.seat) for it in moves if it.purpose == "showing" and it.entry.source == "computer"}


def _keep_bidding_closed(game: Game, later: Iterable[LaterMove]) -> None:
    for shown_in, seat in _shown_cups(later) if game.secret else ():
        if shown_in >= game.round:
            raise TableRefusal(Say.CUP_SEEN(player=game.players[seat]))
