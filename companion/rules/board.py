"""The few kinds of widget that boards are made of, as JSON. The page draws them knowing no game."""

from collections.abc import Iterable, Sequence
from typing import Any

from companion.rules.moves import FACES
from companion.rules.records import Turn

Widget = dict[str, Any]

TRACK_STEPS = 15


def figure(title: str, value: object, note: str = "", face: int | None = None) -> Widget:
    return {"kind": "number", "title": title, "value": str(value), "face": face, "note": note}


def slot(label: str, face: int | None, filled: bool = True) -> Widget:
    """A place for a die. One that is not filled may still show the face that it wants."""
    return {"label": label, "face": face, "filled": filled and face is not None}


def slots_for(label: str, faces: Sequence[int], places: int) -> list[Widget]:
    return [slot(label, faces[place] if place < len(faces) else None) for place in range(places)]


def slots(title: str, places: Iterable[Widget]) -> Widget:
    return {"kind": "slots", "title": title, "slots": list(places)}


def _counts(players: Sequence[str], counts: Sequence[int]) -> list[Widget]:
    return [{"seat": seat, "label": name, "count": counts[seat]} for seat, name in enumerate(players)]


def tokens(title: str, shape: str, players: Sequence[str], counts: Sequence[int], **others: int) -> Widget:
    """What each player holds, and then the `others`, such as `Pot=3`."""
    rest = [{"seat": None, "label": label, "count": count} for label, count in others.items()]
    return {"kind": "tokens", "title": title, "shape": shape, "rows": _counts(players, counts) + rest}


def letters(title: str, word: str, players: Sequence[str], counts: Sequence[int]) -> Widget:
    return {"kind": "letters", "title": title, "word": word, "rows": _counts(players, counts)}


def track(title: str, labels: Sequence[object], now: int) -> Widget:
    """Steps in a row, with the one at index `now` lit. A long row is cut to the part around that."""
    start = max(0, min(now - TRACK_STEPS // 2, len(labels) - TRACK_STEPS))
    steps = [
        {"label": str(label), "state": "done" if at < now else "now" if at == now else "todo"}
        for at, label in enumerate(labels[start : start + TRACK_STEPS], start)
    ]
    return {"kind": "track", "title": title, "steps": steps}


def item(label: str, value: object, active: bool = False, seat: int | None = None) -> Widget:
    return {"seat": seat, "label": label, "value": str(value), "active": active}


def listing(title: str, items: Iterable[Widget]) -> Widget:
    return {"kind": "list", "title": title, "items": list(items)}


def cell(text: object = "", move: object = None) -> Widget:
    """A cell of a card. One with a move is an offer that can be tapped."""
    return {"text": str(text), "move": None if move is None else str(move)}


def row(label: str, cells: Iterable[Widget], total: bool = False) -> Widget:
    return {"label": label, "total": total, "cells": list(cells)}


def card(title: str, players: Sequence[str], rows: Iterable[Widget]) -> Widget:
    columns = [{"seat": seat, "label": name} for seat, name in enumerate(players)]
    return {"kind": "card", "title": title, "columns": columns, "rows": list(rows)}


def bid(title: str, seat: int | None, count: int, face: int, in_play: int) -> Widget:
    standing = {"seat": seat, "count": count, "face": face}
    note = f"{in_play} {'die' if in_play == 1 else 'dice'} in play"
    return {"kind": "bid", "title": title, **standing, "in_play": in_play, "note": note}


def cups(title: str, text: str, players: Sequence[str], showings: Iterable[Turn]) -> Widget:
    """The dice that each player has shown. Those that were set aside count."""
    rows = [
        {
            "seat": shown.seat,
            "label": players[shown.seat],
            "dice": [{"face": die.face, "counts": die.state == "aside"} for die in shown.dice],
        }
        for shown in showings
    ]
    return {"kind": "cups", "title": title, "text": text, "rows": rows}


def tiles(title: str, count: int, still_open: Sequence[int], total: int) -> Widget:
    """Tiles 1 to `count`, of which some that add up to `total` are to be shut, unless that is 0."""
    row = [{"number": number, "open": number in still_open} for number in range(1, count + 1)]
    return {"kind": "tiles", "title": title, "tiles": row, "total": total}


def series(label: str, seat: int | None, counts: Sequence[int], expected: Iterable[float]) -> Widget:
    return {
        "label": label,
        "seat": seat,
        "counts": list(counts),
        "expected": [round(it, 2) for it in expected],
    }


def chart(title: str, labels: Iterable[str], all_series: Iterable[Widget]) -> Widget:
    """Bars of how often each label came up, against how often it should have."""
    return {"kind": "chart", "title": title, "labels": list(labels), "series": list(all_series)}


def face_counts(title: str, faces: Sequence[int]) -> Widget:
    rows = [
        {"face": face, "count": faces.count(face), "or_more": sum(other >= face for other in faces)}
        for face in FACES
    ]
    return {"kind": "faces", "title": title, "rows": rows}


def points_entry(step: int) -> Widget:
    """A turn without dice is `points N`, where N is usually a multiple of the step."""
    return {"kind": "points", "step": step}


def box_entry(boxes: Iterable[tuple[str, str, Sequence[int]]]) -> Widget:
    """A turn without dice is `score BOX N`. Each box comes with its label and the scores it can hold."""
    offered = [{"box": box, "label": label, "scores": list(scores)} for box, label, scores in boxes]
    return {"kind": "boxes", "boxes": offered}
