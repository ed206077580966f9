"""The table as the dashboard shows it, ready for JSON."""

from typing import Any

from companion.table.cast import Dice, named
from companion.table.choices import bank_action, highlighted, next_choice
from companion.table.standing import Standing
from companion.table.taps import latest_roll
from hardware.press import Press
from vision.tray import State

STATE_TEXTS = {
    State.READY: "Ready for a throw.",
    State.HAND: "A hand is over the tray.",
    State.ROLLING: "The dice are rolling.",
    State.READ: "The dice are read.",
}


def view(table: Standing) -> dict[str, Any]:
    game, question = table.game, table.question if table.asked else None
    choosing = game is not None and not table.computers_turn
    lit = highlighted(game, table.selected) if game and choosing else None
    return {
        "reader": _reader(table),
        "notice": table.notice,
        "secret": table.secret,
        "highlight": str(lit.move) if lit else None,
        "selected": table.selected is not None,
        "buttons": {**dict.fromkeys(map(str, Press)), **_buttons(table)},
        "question": question
        and {
            "id": table.question_id,
            "kind": question.kind,
            "text": question.text,
            "answers": [answer.label for answer in question.answers],
            "highlight": table.answer,
        },
        "throw": table.question
        and {
            "id": table.cast.picture,
            "dice": _dice(table.cast.dice),
            "marks": [{"x": mark.x, "y": mark.y, "size": mark.size} for mark in table.question.marks],
        },
        "roll": _roll(table),
    }


def _reader(table: Standing) -> dict[str, str]:
    tray, question = table.tray, table.question
    state = tray.state
    if state in (State.READ, State.CHECK):
        # The tracker does not know of answers, nor of throws that the table passed over.
        counted = table.game is None or (table.scored and table.scored.cast.picture == table.throws)
        state = State.READ if counted else State.READY
    if tray.trouble:
        state, text = State.CHECK, tray.trouble.text
    elif question and table.asked:
        state, text = State.CHECK, question.text
    elif question:
        state, text = state if state in (State.HAND, State.ROLLING) else State.CHECK, question.count
    elif table.secret:
        state, text = State.READY, "The dice are hidden, and the camera is not looking."
    else:
        text = STATE_TEXTS[state]
    return {"state": state.value, "text": text}


def _buttons(table: Standing) -> dict[str, str | None]:
    game, question = table.game, table.question
    if game is None:
        return {}
    labels: dict[str, str | None] = {"hold-bank": _undo(table)}
    if game.over:
        return labels | {"hold-keep": "Rematch"}
    if table.computers_turn:
        return labels
    labels["hold-keep"] = None if table.secret else "Read the tray"
    if question and not table.asked:
        return labels | dict.fromkeys(("keep", "bank"), "No more dice are coming")
    if question:
        answers = [answer.label for answer in question.answers]
        following = answers[(table.answer + 1) % len(answers)]
        return labels | {"keep": f"Next: {following}" if answers[1:] else None, "bank": answers[table.answer]}
    choice, action = next_choice(game, table.selected), bank_action(game, table.selected)
    stepping = choice and (table.selected or choice.move.kind != "keep")
    keep = choice and (f"Next: {choice.label}" if stepping else choice.label)
    return labels | {"keep": keep, "bank": action.label if action else None}


def _undo(table: Standing) -> str | None:
    if table.question:
        return "Ignore this throw"
    if table.selected:
        return "Undo the choice"
    latest = next((entry for entry in reversed(table.entries) if entry.source != "computer"), None)
    return f"Undo {latest.move.kind}" if latest else None


def _roll(table: Standing) -> dict[str, Any] | None:
    at = latest_roll(table)
    if at is None:
        return None
    entry, game = table.entries[at], table.playing
    while game.length > at and game.previous:
        game = game.previous
    cast = table.scored.cast if table.scored and table.scored.after.length == at + 1 else None
    return {
        "id": cast.picture if cast else 0,
        "index": at,
        "seat": game.seat,
        "source": entry.source,
        "corrected": entry.corrected,
        "dice": _dice(cast.dice if cast else tuple(map(named, entry.move.faces))),
    }


def _dice(dice: Dice) -> list[dict[str, Any]]:
    return [
        {
            "face": die.face,
            **{name: round(getattr(die, name), 1) if die.size else None for name in ("x", "y", "size")},
            "likely": list(dict.fromkeys((die.face, *die.likely))),
            "doubt": die.doubt and die.doubt.text,
        }
        for die in dice
    ]
