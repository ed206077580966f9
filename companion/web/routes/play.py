"""The Play screen: moves, buttons, answers and corrections."""

import time
from typing import Annotated, Any

from flask import Blueprint, Response, abort
from msgspec import Meta

from companion.play import commands as c
from companion.play.corrections import correct, new_totals
from companion.play.game_record import GameRecord
from companion.play.messages import Say
from companion.runtime.game_loop import Seen
from companion.runtime.persistence import CorrectGame
from companion.runtime.snapshot import message
from companion.web.bodies import Tap, Whole, body, number_in_query
from companion.web.current import send, stored_game, table
from companion.web.roles import require
from hardware.press import Press

routes = Blueprint("play", __name__)


class MoveBody(Tap):
    move: str


class SelectBody(Tap):
    move: str | None = None


class AnswerBody(Tap):
    answer: Whole


class FacesBody(Tap):
    faces: Annotated[tuple[Whole, ...], Meta(description="a list of whole numbers")]


class CorrectionBody(Tap):
    action: c.Edit
    index: Whole
    move: str | None = None
    shift: bool | None = None
    game: Whole | None = None
    """Of any stored game. Without it, that on the table."""


def _check_role_for(game_id: int | None) -> None:
    record = table().state.record
    if game_id not in (None, record and record.id):
        require("owner", "correct a game that is not on the table")


def _to_correct(game_id: int | None) -> GameRecord:
    _check_role_for(game_id)
    return table().state.playing if game_id is None else stored_game(game_id)


@routes.post("/moves")
def move() -> Response:
    sent = body(MoveBody)
    return send(c.MakeMove(sent.move), sent)


@routes.post("/buttons/<button>")
def press(button: str) -> Response:
    if button not in tuple(Press):
        abort(404, f"There is no such button. The buttons are {', '.join(Press)}.")
    return send(c.PressButton(Press(button), time.monotonic()))


@routes.post("/select")
def select() -> Response:
    sent = body(SelectBody)
    return send(c.SelectChoice(sent.move), sent)


@routes.post("/answer")
def answer() -> Response:
    sent = body(AnswerBody)
    return send(c.GiveAnswer(sent.answer), sent)


@routes.post("/faces")
def faces() -> Response:
    sent = body(FacesBody)
    return send(c.SetFaces(sent.faces), sent)


@routes.post("/throw")
def throw() -> Response:
    return send(c.ThrowDemoDice())


@routes.post("/notices/dismiss")
def dismiss() -> Response:
    return send(c.DeviceCommand("dismiss-notice"))


@routes.get("/corrections/choices/<id:index>")
def choices(index: int) -> dict[str, Any]:
    """What else could have been chosen in place of this move."""
    game = _to_correct(number_in_query("game")).game_at(index)
    offered = [{"move": str(choice.move), "label": choice.label} for choice in game.choices()]
    return {"choices": offered, "without_dice": None if game.rolls else game.without_dice()}


@routes.post("/corrections/preview")
def preview() -> dict[str, Any]:
    sent, state = body(CorrectionBody), table().state
    Seen(sent.version, sent.view).require(state)
    record = _to_correct(sent.game)
    outcome = correct(record, c.Correct(sent.action, sent.index, sent.move, sent.shift))
    other = correct(record, c.Correct(sent.action, sent.index, sent.move, not outcome.shift))
    after, rerun = outcome.record, outcome.rerun
    totals = Say.SEVERAL(messages=tuple(new_totals(record.game, after)))
    return after.game.summary() | {
        "version": state.version,
        "before": record.game.scores,
        "after": after.game.scores,
        "text": str(totals) or "No total changes.",
        "needs": after.game.prompt if after.unfinished else None,
        "changed": list(map(message, rerun.changed)),
        "dropped": [
            {"move": str(move), "player": player, "why": message(why)} for move, player, why in rerun.dropped
        ],
        "shift": outcome.shift,
        "either": other.record.entries != after.entries,
    }


@routes.post("/corrections")
def correction() -> Response:
    sent = body(CorrectionBody)
    _check_role_for(sent.game)
    command = c.Correct(sent.action, sent.index, sent.move, sent.shift)
    return send(command if sent.game is None else CorrectGame(sent.game, command), sent)


@routes.post("/games/<id:game_id>/undo-correction")
def undo_correction(game_id: int) -> Response:
    _check_role_for(game_id)
    return send(CorrectGame(game_id, None))
