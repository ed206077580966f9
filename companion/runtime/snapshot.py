"""The table's state as the Play screen shows it, ready for JSON."""

from typing import Any

from companion.play.choices import highlighted
from companion.play.events import Announcement
from companion.play.game_record import Entry
from companion.play.messages import Message
from companion.play.pending_roll import Dice, named
from companion.play.state import Asking, TableState
from companion.play.throws import demo_roll_option
from companion.recording.misreads import was_put_right
from companion.runtime import button_labels
from companion.runtime.pictures import crop_name
from vision.tray import State

STATE_TEXTS = {
    State.READY: "Ready for a throw.",
    State.HAND: "A hand is over the tray.",
    State.ROLLING: "The dice are rolling.",
    State.READ: "The dice are read.",
}


def may_differ(one: TableState, other: TableState) -> bool:
    """Most frames change nothing that is shown."""

    def shown(it: TableState) -> tuple[object, ...]:
        camera = it.camera.tray.state, it.camera.tray.trouble, it.camera.picture
        return it.record, it.phase, it.pending, it.selected, it.suggested, it.notice, camera

    return shown(one) != shown(other)


def message(said: Message) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        if isinstance(value, tuple | list):
            return list(map(plain, value))
        return message(value) if isinstance(value, Message) else value

    params = {name: plain(value) for name, value in said.params.items()}
    return {"kind": said.kind.name.lower(), "params": params, "text": str(said)}


def announcement(event: Announcement) -> dict[str, Any]:
    plain = {"kind": event.kind, "seat": event.seat, "points": event.points, "hot": event.hot}
    return plain | {"message": message(event.message), "text": str(event.message)}


def view_of(state: TableState) -> str:
    """Differs whenever a tap could score something else: also after another screen has only chosen."""
    answer = state.phase.highlighted if isinstance(state.phase, Asking) else 0
    return f"{state.version} {state.selected} {answer}"


def highlight_of(state: TableState) -> str | None:
    """What a press would choose or confirm, which a hint may also change."""
    playing = state.record and not state.computers_turn
    lit = highlighted(state.game, state.selected, state.suggested) if playing else None
    return str(lit.move) if lit else None


def table(state: TableState, boot: str) -> dict[str, Any]:
    phase, pending = state.phase, state.pending
    question = throw = None
    if isinstance(phase, Asking):
        asked = phase.question
        question = {
            "kind": asked.kind,
            "message": message(asked.message),
            "text": str(asked.message),
            "answers": [message(answer.label) for answer in asked.answers],
            "highlight": phase.highlighted,
        }
    if state.question:
        marks = [{"x": mark.x, "y": mark.y, "size": mark.size} for mark in state.question.marks]
        throw = {
            "id": pending.picture,
            "dice": _dice(pending.dice, boot),
            "marks": marks,
            "photo": pending.photo,
        }
    return {
        "notice": state.notice and str(state.notice),
        "view": view_of(state),
        "secret": state.secret,
        "misread": was_put_right(state),
        "highlight": highlight_of(state),
        "selected": state.selected is not None,
        "suggested": state.suggested,
        **(button_labels.of(state) if state.record else {}),
        "question": question,
        "throw": throw,
        "roll": _roll(state, boot),
    }


def reader(state: TableState) -> dict[str, Any]:
    tray, question, lamp = state.camera.tray, state.question, state.camera.tray.state
    if lamp in (State.READ, State.CHECK):
        # The tracker does not know of answers, nor of throws that the table passed over.
        pictures = (entry.seen.picture for entry in state.entries[-3:] if entry.seen)
        lamp = State.READ if not state.record or state.camera.picture in pictures else State.READY
    if tray.trouble:
        lamp, text = State.CHECK, tray.trouble.text
    elif state.asked:
        lamp, text = State.CHECK, str(state.asked.message)
    elif question:
        lamp, text = lamp if lamp in (State.HAND, State.ROLLING) else State.CHECK, str(question.count)
    elif state.secret:
        lamp, text = State.READY, "The dice are hidden, and the camera is not looking."
    else:
        text = STATE_TEXTS[lamp]
    return {"state": lamp.value, "text": text}


def camera(state: TableState, status: dict[str, Any]) -> dict[str, Any]:
    can_throw = state.camera.source == "demo" and demo_roll_option(state) is not None
    picture = bool(status.get("picture")) and not state.secret
    return {"area": state.camera.area, "can_throw": can_throw, "picture": picture}


def dice_of(entry: Entry, boot: str) -> list[dict[str, Any]]:
    """The dice of a logged move, with what the camera made of them if that is still known."""
    faces = entry.move.faces if entry.move.kind == "roll" else ()
    return _dice(entry.seen.dice if entry.seen else tuple(map(named, faces)), boot)


def _roll(state: TableState, boot: str) -> dict[str, Any] | None:
    if not state.record or (at := state.record.latest_roll) is None:
        return None
    entry = state.entries[at]
    roll = {"id": entry.seen.picture if entry.seen else 0, "index": at, "seat": state.record.game_at(at).seat}
    return roll | {"source": entry.source, "corrected": entry.corrected, "dice": dice_of(entry, boot)}


def _dice(dice: Dice, boot: str) -> list[dict[str, Any]]:
    return [
        {
            "face": die.face,
            **{name: round(getattr(die, name), 1) if die.size else None for name in ("x", "y", "size")},
            "likely": list(dict.fromkeys((die.face, *die.likely))),
            "doubt": die.doubt and die.doubt.text,
            "crop": f"/api/camera/crops/{crop_name(die)}?{boot}" if die.id >= 0 else None,
        }
        for die in dice
    ]
