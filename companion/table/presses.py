"""The two buttons."""

from collections.abc import Callable

from companion.rules import Refused
from companion.rules.moves import BANK
from companion.table import taps, throws
from companion.table.choices import bank_action, next_choice
from companion.table.inputs import Push
from companion.table.standing import Standing
from hardware.press import Press
from vision.tray import State, Throw

DOUBLE_TAP = 0.8
"""Seconds within which a second tap on Bank is taken for a slip of the finger."""
LONGEST_ROLL = 5.0
"""After so many seconds of rolling, something else is moving, and the buttons no longer wait for it."""
ALL_BUT_STOPPED = 0.25
"""A player can read a die this long before it lies quite still."""

Look = Callable[[], Throw | None]


def push(table: Standing, push: Push, look: Look) -> None:
    if table.playing.over and push.press == Press.HOLD_KEEP:
        table.rematch = True
    elif push.press == Press.HOLD_BANK:
        _take_back(table)
    elif push.press == Press.HOLD_KEEP:
        _read_the_tray(table, look)
    elif table.watching and still_rolling(table):
        table.early += ((push, table.tray.time),)
    else:
        _tap(table, push)


def still_rolling(table: Standing) -> bool:
    return table.tray.state is State.ROLLING and table.tray.time - table.rolling_since < LONGEST_ROLL


def meant_now(table: Standing, before: Standing, push: Push, time: float) -> None:
    """Act on a press that was made while dice rolled, if it can only mean what it would do now."""
    if throw := table.tray.throw:
        if table.question:
            meant = table.question.kind == "turn" and table.question != before.question
        else:
            stopped = max((die.arrived for die in throw.new), default=time)
            meant = time >= stopped - ALL_BUT_STOPPED and bool(table.playing.rolls)
    else:
        meant = table.tray.state is not State.ROLLING
    if not meant:
        raise Refused(f"{push.press.capitalize()} was pressed while the dice rolled, and did nothing.")
    _tap(table, push)


def _tap(table: Standing, push: Push) -> None:
    taps.require_a_player(table)
    if push.press == Press.KEEP:
        table.banked_at = None
    elif table.banked_at is not None and abs(push.time - table.banked_at) < DOUBLE_TAP:
        raise Refused("Bank was pressed twice, and counts once.")
    if table.question and not table.asked:
        table.ask()
    elif push.press == Press.KEEP:
        _step(table)
    else:
        _confirm(table)
    if push.press == Press.BANK:
        table.banked_at = push.time


def _step(table: Standing) -> None:
    game = table.playing
    if table.question:
        table.answer = (table.answer + 1) % len(table.question.answers)
    elif choice := next_choice(game, table.selected):
        table.selected = choice.move
    else:
        raise Refused(f"There is nothing to choose now. {game.prompt}")


def _confirm(table: Standing) -> None:
    game = table.playing
    if table.question:
        taps.choose(table, table.answer, "button")
    elif action := bank_action(game, table.selected):
        table.make(action.moves, "button")
    elif "bank" in game.accepts:
        table.make([BANK], "button")  # for the rules to say why not
    else:
        raise Refused(f"There is nothing to confirm now. {game.prompt}")


def _take_back(table: Standing) -> None:
    if table.question:
        table.backlog = ()
        table.settle(table.cast.emptied())
        table.say("undo", "That throw is not counted.")
    elif table.selected:
        table.selected = None
        table.say("undo", "Nothing is chosen.")
    else:
        taps.undo(table)


def _read_the_tray(table: Standing, look: Look) -> None:
    taps.require_a_player(table)
    if table.secret:
        raise Refused(f"No die is read while they are hidden. {table.playing.prompt}")
    throw = look()
    if throw is None:
        raise Refused(
            table.tray.trouble.text if table.tray.trouble else "The camera has no picture. Tap the dice in."
        )
    table.throws += 1
    table.early = ()
    throws.read_as_it_lies(table, throw, table.throws)
