"""What a press of Keep or Bank does."""

from dataclasses import replace

from companion.play import moves, scoring
from companion.play.choices import bank_action, next_choice
from companion.play.commands import PressButton
from companion.play.events import ReadingWanted, RematchWanted
from companion.play.messages import Say, TableRefusal, message_of
from companion.play.state import Asking, AwaitingDice, TableState
from companion.rules import Refused
from companion.rules.moves import BANK
from hardware.press import Press
from vision.tray import State

DOUBLE_TAP = 0.8
"""Seconds within which a second tap on Bank is taken for a slip of the finger."""
LONGEST_ROLL = 5.0
"""After so many seconds of rolling, something else is moving, and the buttons no longer wait for it."""
READABLE_EARLY = 0.25
"""A player can read a die this long before it lies quite still."""


def press(state: TableState, command: PressButton) -> TableState:
    if state.game.over and command.press == Press.HOLD_KEEP:
        return state.emit(RematchWanted())
    if command.press == Press.HOLD_BANK:
        return _take_back(state)
    if command.press == Press.HOLD_KEEP:
        return _ask_for_a_reading(state)
    if state.watching and _still_rolling(state):
        early = (*state.presses.early, (command, state.camera.tray.time))
        return replace(state, presses=replace(state.presses, early=early))
    return _tap(state, command)


def act_on_early_presses(state: TableState, before: TableState) -> TableState:
    """Once the dice have stopped, each press made meanwhile acts if it can only mean what it would do now."""
    early = state.presses.early
    if not early or (_still_rolling(state) and not state.camera.tray.throw):
        return state
    state = replace(state, presses=replace(state.presses, early=()))
    for command, time in early:
        try:
            if not _still_applies(state, before, time):
                raise TableRefusal(Say.PRESSED_TOO_SOON(button=command.press.capitalize()))
            state = _tap(state, command)
        except Refused as refused:
            state = state.say("refused", message_of(refused))
    return state


def _still_rolling(state: TableState) -> bool:
    tray = state.camera.tray
    return tray.state is State.ROLLING and tray.time - state.camera.rolling_since < LONGEST_ROLL


def _still_applies(state: TableState, before: TableState, time: float) -> bool:
    if not (throw := state.camera.tray.throw):
        return state.camera.tray.state is not State.ROLLING
    if state.question:
        return state.question.kind == "turn" and state.question != before.question
    stopped = max((die.arrived for die in throw.new), default=time)
    return time >= stopped - READABLE_EARLY and bool(state.game.rolls)


def _tap(state: TableState, command: PressButton) -> TableState:
    moves.require_a_player(state)
    bank, banked_at = command.press == Press.BANK, state.presses.banked_at
    if bank and banked_at is not None and abs(command.time - banked_at) < DOUBLE_TAP:
        raise TableRefusal(Say.DOUBLE_TAP())
    if isinstance(state.phase, AwaitingDice):
        state = scoring.ask(state)
    else:
        state = _confirm(state) if bank else _step(state)
    return replace(state, presses=replace(state.presses, banked_at=command.time if bank else None))


def _step(state: TableState) -> TableState:
    if isinstance(phase := state.phase, Asking):
        following = (phase.highlighted + 1) % len(phase.question.answers)
        return replace(state, phase=replace(phase, highlighted=following))
    if choice := next_choice(state.game, state.selected, state.suggested):
        return replace(state, selected=choice.move)
    raise TableRefusal(Say.NOTHING_TO_CHOOSE(prompt=state.game.prompt))


def _confirm(state: TableState) -> TableState:
    if isinstance(state.phase, Asking):
        return moves.answer(state, state.phase.highlighted, "button")
    if action := bank_action(state.game, state.selected, state.suggested):
        return scoring.make_moves(state, action.moves, "button")
    if "bank" in state.game.accepts:
        state.game.play(BANK)  # for the rules to say why not
    raise TableRefusal(Say.NOTHING_TO_CONFIRM(prompt=state.game.prompt))


def _take_back(state: TableState) -> TableState:
    if state.question:
        return scoring.settle(state, state.pending.emptied()).say("undo", Say.THROW_DROPPED())
    if state.selected:
        return replace(state, selected=None).say("undo", Say.CHOICE_DROPPED())
    return moves.undo(state)


def _ask_for_a_reading(state: TableState) -> TableState:
    moves.require_a_player(state)
    if state.camera.source == "tap":
        raise TableRefusal(Say.NO_PICTURE())
    if state.secret:
        raise TableRefusal(Say.DICE_HIDDEN(prompt=state.game.prompt))
    camera, presses = replace(state.camera, reading_for=state.record), replace(state.presses, early=())
    return replace(state, camera=camera, presses=presses).emit(ReadingWanted())
