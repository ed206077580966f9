"""What Keep and Bank would do now, in words."""

from typing import NamedTuple

from companion.play.choices import bank_action, highlighted, next_choice
from companion.play.state import Asking, AwaitingDice, TableState

CAPTIONS = {"keep": "OK", "bank": "Bank", "score": "Score", "shut": "Shut", "bid": "Bid", "challenge": "Call"}
"""Of Bank, by the last move that it would make."""


class Label(NamedTuple):
    caption: str
    action: str | None = None


def of(state: TableState) -> dict[str, dict[str, str | None]]:
    """`buttons` has each press's action, or None. `captions` has one word for each button on a screen."""
    keep, bank = _taps(state)
    reading = "Read the tray" if state.watching and state.camera.source != "tap" else None
    holds = {"hold-keep": "Rematch" if state.game.over else reading, "hold-bank": _undo(state)}
    return {
        "buttons": {"keep": keep.action, "bank": bank.action, **holds},
        "captions": {"keep": keep.caption, "bank": bank.caption},
    }


def _taps(state: TableState) -> tuple[Label, Label]:
    game, phase = state.game, state.phase
    keep = Label("Next" if {"bid", "shut"} & set(game.accepts) else "Keep")
    bank = Label(next((CAPTIONS[kind] for kind in ("score", "shut", "bid") if kind in game.accepts), "Bank"))
    if game.over or state.computers_turn:
        return keep, bank
    if isinstance(phase, AwaitingDice):
        return (Label("Done", "No more dice are coming"),) * 2
    if isinstance(phase, Asking):
        answers = [str(answer.label) for answer in phase.question.answers]
        following = f"Or: {answers[(phase.highlighted + 1) % len(answers)]}" if answers[1:] else None
        return Label("Next", following), Label("OK", answers[phase.highlighted])
    if choice := next_choice(game, state.selected, state.suggested):
        if choice.move.kind == "keep" and state.selected in (None, choice.move):
            keep = Label("Keep", choice.label)
        elif choice != highlighted(game, state.selected, state.suggested):
            keep = Label("Next", f"Or: {choice.label}")
    if action := bank_action(game, state.selected, state.suggested):
        bank = Label(CAPTIONS[action.moves[-1].kind], action.label)
    return keep, bank


def _undo(state: TableState) -> str | None:
    if state.question:
        return "Ignore this throw"
    if state.selected:
        return "Undo the choice"
    if state.playing.correction_to_undo:
        return "Undo the correction"
    at = state.playing.latest_by_a_player
    return f"Undo {state.entries[at].move.kind}" if at >= 0 else None
