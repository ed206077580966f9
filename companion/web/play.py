"""The Play screen: moves, buttons, answers and corrections."""

import time
from typing import Any

from flask import Blueprint, Response, abort

from companion import table
from companion.live.corrections import ACTIONS, Outcome, correct
from companion.rules import Move
from companion.store.games import StoredGame
from companion.web.shapes import act, live, one_of, tap
from hardware.press import Press

CORRECTION = {"action": str, "index": int, "move": str | None, "shift": bool | None}

routes = Blueprint("play", __name__)


def _do(sent: dict[str, Any], what: table.Input) -> Response:
    session = live().session
    return act(sent, lambda: session.do(what))


@routes.post("/moves")
def move() -> Response:
    sent = tap(move=str)
    return _do(sent, table.Play(Move.parse(sent["move"])))


@routes.post("/buttons/<button>")
def press(button: str) -> Response:
    if button not in tuple(Press):
        abort(404, f"There is no such button. The buttons are {', '.join(Press)}.")
    return _do(tap(), table.Push(Press(button), time.monotonic()))


@routes.post("/select")
def select() -> Response:
    sent = tap(move=str | None)
    return _do(sent, table.Select(None if sent["move"] is None else Move.parse(sent["move"])))


@routes.post("/answer")
def answer() -> Response:
    sent = tap(answer=int)
    return _do(sent, table.Choose(sent["answer"]))


@routes.post("/faces")
def faces() -> Response:
    sent = tap(faces=list)
    if any(type(face) is not int for face in sent["faces"]):
        abort(400, '"faces" must be a list of whole numbers.')
    return _do(sent, table.Faces(tuple(sent["faces"])))


@routes.post("/throw")
def throw() -> Response:
    eye, keeper = live().eye, live().session.keeper
    return act(tap(), lambda: eye.throw(keeper.table))


@routes.post("/notices/dismiss")
def dismiss() -> Response:
    return act(tap(), live().session.dismiss_notice)


def _corrected(stored: StoredGame, sent: dict[str, Any]) -> Outcome:
    move = None if sent["move"] is None else Move.parse(sent["move"])
    action = one_of("action", sent["action"], ACTIONS)
    return correct(stored.game, stored.entries, action, sent["index"], move, sent["shift"])


@routes.post("/corrections/preview")
def preview() -> dict[str, Any]:
    sent, session = tap(**CORRECTION), live().session

    def look() -> tuple[StoredGame, int]:
        session.check(sent["version"])
        return session.playing(), session.version

    stored, version = live().writer.call(look)
    return _corrected(stored, sent).preview(stored.game) | {"version": version}


@routes.post("/corrections")
def correction() -> Response:
    sent, session = tap(**CORRECTION), live().session
    return act(sent, lambda: session.do(table.Replace(tuple(_corrected(session.playing(), sent).entries))))
