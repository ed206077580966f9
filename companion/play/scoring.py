"""The steps by which moves enter and leave the log, and a throw is scored or asked about."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from companion.play import corrections
from companion.play.choices import selectable
from companion.play.events import Announcement
from companion.play.game_record import Entry, GameRecord, SeenRoll, Source
from companion.play.judge import judge, judge_side
from companion.play.messages import Message, Say
from companion.play.pending_roll import UNSEEN, PendingRoll, matching, named
from companion.play.questions import Answer, Question, one_roll_or_two
from companion.play.sides import Sample
from companion.play.state import Asking, AwaitingDice, Habits, LastRoll, Ready, SuspendedTurn, TableState
from companion.rules import Event, Game, Move
from vision.tray import Throw

PATIENCE = 4.0
"""Seconds to wait for the rest of a short throw before speaking up."""


def make_moves(state: TableState, moves: Iterable[Move], source: Source) -> TableState:
    """Makes moves that a player chose, and judges any waiting throw by where they lead."""
    after = _add(state, [Entry(move, source) for move in moves])
    if after.entries[-1].move.kind == "roll":
        return _after_move(after, PendingRoll())
    return _after_move(
        after, state.pending if after.game.rolls else replace(state.pending, stayed=(), lifted=())
    )


def make_move_without_dice(state: TableState, move: Move, source: Source) -> TableState:
    """If the turn goes on, so do its waiting throw and its selected keep. If not, they are dropped."""
    after = _add(state, [Entry(move, source)])
    if after.game.ended or move.kind == "skip" or not same_position(state.game, after.game):
        return _after_move(after, PendingRoll())
    selected = (
        state.selected if state.selected in [choice.move for choice in selectable(after.game)] else None
    )
    return settle_again(replace(after, selected=selected), state.pending, state.phase)


def give_answer(state: TableState, answer: Answer, source: Source) -> TableState:
    read_by = _reader_of(state, state.pending)
    if answer.amends:
        state = cut(state, state.game.length - 1)
    entries = [Entry(move, read_by if move.kind == "roll" else source) for move in answer.moves]
    return _after_move(_add(state, entries), answer.pending) if entries else settle(state, answer.pending)


def settle(state: TableState, pending: PendingRoll) -> TableState:
    """Scores the thrown dice if they are clear, and asks about them if not."""
    if not state.watching:
        return forget_throw(state)
    if not pending.waiting:
        return replace(state, pending=pending, phase=Ready())
    hinted_box = Move.parse(box) if (box := state.suggested) and box.startswith("score") else None
    verdict = judge(state.game, pending, state.selected or hinted_box)
    if isinstance(verdict, Question):
        return _pose(replace(state, pending=pending), verdict)
    if pending.beside and state.last_roll:
        return _pose(replace(state, pending=pending), one_roll_or_two(pending, state.last_roll.pending))
    if question := judge_side(state.game, pending, state.selected, state.habits.sides):
        return _pose(replace(state, pending=pending), question)
    return _score(state, pending, verdict)


def forget_throw(state: TableState) -> TableState:
    """Whatever lies in the tray now is no throw."""
    return replace(state, pending=PendingRoll(), phase=Ready())


def ask(state: TableState) -> TableState:
    """Puts the question that is held back, or puts the open one again."""
    assert state.question
    phase = state.phase if state.asked else Asking(state.question)
    return replace(state, phase=phase).say("question", state.question.message)


def with_held(state: TableState, held: tuple[Throw, ...]) -> TableState:
    """The state with these throws waiting for the answer to its question."""
    return replace(state, phase=replace(state.phase, held=held)) if isinstance(state.phase, Asking) else state


def settle_again(state: TableState, pending: PendingRoll, was: Ready | AwaitingDice | Asking) -> TableState:
    """Judges a waiting throw in a game that has changed. An open question goes on as it `was`."""
    state = settle(state, pending)
    if not isinstance(was, Asking) or not (question := state.question):
        return state
    alike = (question.kind, len(question.answers)) == (was.question.kind, len(was.question.answers))
    return replace(
        state if state.asked else ask(state), phase=Asking(question, was.highlighted * alike, was.held)
    )


def cut(state: TableState, length: int) -> TableState:
    """Takes back all moves but the first `length`."""
    record = corrections.cut(state.playing, length)
    habits = replace(state.habits, sides=state.habits.sides.cut(length))
    return forget_throw(replace(state, record=record, selected=None, last_roll=None, habits=habits))


def change_record(state: TableState, record: GameRecord, said: Iterable[Message]) -> TableState:
    """Puts a corrected game in the place of this one. A waiting throw and a selected keep go on in it."""
    was, game = state.game, record.game
    turn = _turn_to_resume(state, record)
    after = replace(
        state, record=record, suspended=turn, selected=None, last_roll=_last_roll_in(record, state)
    )
    after = after.say("corrected", Say.SEVERAL(messages=(*said, *corrections.new_totals(was, record))))
    if game.over and (game.winning_seats, game.scores) != (was.winning_seats, was.scores):
        after = after.emit(*(_announcement(event) for event in game.events if event.kind == "win"))
    if record.unfinished:
        return ask_for_short_roll(forget_throw(after))
    if turn.game.seat == game.seat and turn.selected in [choice.move for choice in selectable(game)]:
        after = replace(after, selected=turn.selected)
    pending = turn.pending if same_position(turn.game, game) else turn.pending.after_correction(record)
    return settle_again(after, pending, turn.phase)


def _turn_to_resume(state: TableState, record: GameRecord) -> SuspendedTurn:
    suspended = state.suspended
    if state.playing.unfinished:
        return suspended or SuspendedTurn(state.game)
    undone = len(record.corrections) < len(state.playing.corrections)
    no_throw_since = suspended and (not state.watching or state.pending.dice == suspended.pending.dice)
    if undone and suspended and no_throw_since and same_position(suspended.game, record.game):
        return suspended._replace(phase=state.phase) if state.held else suspended
    return SuspendedTurn(state.game, state.pending, state.selected, state.phase)


def _last_roll_in(record: GameRecord, state: TableState) -> LastRoll | None:
    """A late die can still change the latest roll, if that was thrown in the same position."""
    last, seen = state.last_roll, record.entries[-1].seen if record.entries else None
    if not last or not seen or last.pending.picture != seen.picture or record.unfinished:
        return None
    then, now = (each.game_at(each.game.length - 1 - last.with_keep) for each in (state.playing, record))
    return last._replace(pending=replace(last.pending, dice=seen.dice)) if same_position(then, now) else None


def ask_for_short_roll(state: TableState) -> TableState:
    """If a correction left a roll short of dice, the dice that were thrown stand."""
    unfinished = state.record and state.record.unfinished
    state = settle(state, PendingRoll(dice=tuple(map(named, unfinished.short_roll if unfinished else ()))))
    return ask(state) if isinstance(state.phase, AwaitingDice) else state


def same_position(one: Game, other: Game) -> bool:
    names = "round", "seat", "purpose", "rolls", "has_kept", "dice", "dice_due"
    return all(getattr(one, name) == getattr(other, name) for name in names)


def _announcement(event: Event, game: Game | None = None) -> Announcement:
    return Announcement(event.kind, event.seat, Say.AS_GIVEN(text=event.text), event.points, event.hot, game)


def _add(state: TableState, entries: list[Entry]) -> TableState:
    for entry in entries:
        record = state.playing.adding([entry])
        state = replace(state, record=record).emit(
            *(_announcement(it, record.game) for it in record.game.events)
        )
    return replace(state, selected=None, last_roll=None, presses=replace(state.presses, banked_at=None))


def _after_move(state: TableState, pending: PendingRoll) -> TableState:
    """After a move. If it was one that a correction waited for, the later moves go back into the log."""
    if unfinished := state.playing.unfinished:
        pending = pending.emptied() if unfinished.short_roll else pending
        outcome = corrections.resume(state.playing)
        if outcome.rerun.entries or outcome.rerun.short_roll or not outcome.record.unfinished:
            state = change_record(forget_throw(state), outcome.record, outcome.report())
            return settle(state, pending) if pending.waiting else state
        state = replace(state, record=outcome.record)
    return settle(state, pending)


def _reader_of(state: TableState, pending: PendingRoll) -> Source:
    return "camera" if pending.photo else state.camera.source


def _score(state: TableState, pending: PendingRoll, moves: tuple[Move, ...]) -> TableState:
    *keep, roll = moves
    pending = replace(pending, dice=matching(pending.dice, Counter(roll.faces)))  # a photo may show more
    source, seen = _reader_of(state, pending), SeenRoll(pending.picture, pending.dice)
    after = _add(
        state, [*(Entry(move, source) for move in keep), Entry(roll, source, pending.corrected, seen)]
    )
    if pending.photo:  # no camera follows these dice
        return _after_move(after, PendingRoll())
    game, sides = after.game, state.habits.sides
    if pending.side is not None:
        mistaken = pending.claimed and not state.game.on_saved_rolls
        sides = sides.adding(Sample(game.length, state.game.seat, pending.side, mistaken))
    from_a_cup = not pending.stayed and not any(die.rolled for die in pending.dice)
    habits = Habits(state.habits.uses_cup or from_a_cup, sides)
    after = replace(after, habits=habits, last_roll=LastRoll(pending, state.selected, bool(keep)))
    # The dice of this roll are the ones that the next keep is made from.
    lying = (*(pending.stayed if game.rechoose else ()), *(die for die in pending.dice if die.id != UNSEEN))
    return _after_move(after, PendingRoll(stayed=lying if game.rolls else ()))


def _pose(state: TableState, question: Question) -> TableState:
    if question == state.question:
        return state
    waiting = replace(state, phase=AwaitingDice(question, state.camera.tray.time + PATIENCE))
    more_may_come = question.count and (state.game.roll_in_parts or not state.pending.photo)
    return waiting if more_may_come else ask(waiting)
