"""All of a recording but its frames, as JSON."""

import json
import math
from dataclasses import dataclass
from typing import Any, TypeVar, get_args

from companion.rules import Game, Move, read_transcript, write_transcript
from companion.rules.moves import FACES
from companion.store.as_json import from_json, to_json
from companion.table import (
    Choose,
    Entry,
    Faces,
    Fence,
    Input,
    Load,
    Play,
    Push,
    Replace,
    Rest,
    Select,
    Source,
)
from hardware.press import Press
from vision.album import KnownFace
from vision.tray import Throw, Tray

T = TypeVar("T")


@dataclass(frozen=True)
class Start:
    """The first note of a live table's recording, which says that the tracker's reports are in it."""

    source: Source
    game_id: int
    time: float
    """Of the frame before the first."""


@dataclass(frozen=True)
class Remembered:
    """What the album holds from here on."""

    known: tuple[KnownFace, ...]


@dataclass(frozen=True)
class Report:
    """What the tracker made of the next frame. It holds for later frames too, each at its own time."""

    tray: Tray


@dataclass(frozen=True)
class Look:
    """What the tracker found when the next press made it read the tray afresh."""

    throw: Throw | None


@dataclass(frozen=True)
class Truth:
    """The game as the players corrected it. It stands in a misread's recording in place of their presses."""

    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class End:
    """The last note of a whole recording, with the moves that a replay should come to."""

    moves: tuple[Move, ...]


Note = Input | Start | Remembered | Report | Look | Truth | End


def write_note(note: Note) -> bytes:
    return json.dumps({"note": type(note).__name__.lower(), **_fields(note)}).encode()


def _fields(note: Note) -> dict[str, Any]:
    match note:
        case Load(game, entries, computers):
            heading = write_transcript(game.history()[0]) if game else None
            return {"heading": heading, "entries": _rows(entries), "computers": sorted(computers)}
        case Push(press, time):
            return {"press": str(press), "time": time}
        case Play(move, source):
            return {"move": str(move), "source": source}
        case Select(move):
            return {"move": move and str(move)}
        case Replace(entries) | Truth(entries):
            return {"entries": _rows(entries)}
        case End(moves):
            return {"moves": list(map(str, moves))}
    return dict(to_json(note))


def read_note(payload: bytes) -> Note:
    """Raises `ValueError` for anything that `write_note` could not have made."""
    try:
        return _note(json.loads(payload))
    except (KeyError, TypeError, RecursionError, OverflowError) as error:
        raise ValueError("a press or tap cannot be understood") from error


def _note(fields: dict[str, Any]) -> Note:
    match fields["note"]:
        case "load":
            entries = _entries(fields["entries"])
            seats = frozenset(_typed(seat, int) for seat in fields["computers"])
            return Load(_game(_typed(fields["heading"], str), entries), entries, seats)
        case "push":
            return Push(Press(fields["press"]), _number(fields["time"]))
        case "play":
            return Play(_move(fields["move"]), _source(fields["source"]))
        case "select":
            return Select(None if fields["move"] is None else _move(fields["move"]))
        case "choose":
            return Choose(_typed(fields["index"], int))
        case "faces":
            return Faces(tuple(_typed(face, int) for face in fields["faces"]))
        case "replace":
            return Replace(_entries(fields["entries"]))
        case "rest":
            return Rest()
        case "fence":
            return Fence(None if fields["area"] is None else _area(fields["area"]))
        case "start":
            return from_json(Start, fields)
        case "remembered":
            return from_json(Remembered, fields)
        case "report":
            report = from_json(Report, fields)
            _check_faces(report.tray.throw)
            return report
        case "look":
            look = from_json(Look, fields)
            _check_faces(look.throw)
            return look
        case "truth":
            return Truth(_entries(fields["entries"]))
        case "end":
            return End(tuple(map(_move, fields["moves"])))
    raise KeyError(fields["note"])


def _check_faces(throw: Throw | None) -> None:
    if throw and any(face not in FACES for die in throw.dice for face in (die.face, *die.likely)):
        raise ValueError("a die has no such face")


def _rows(entries: tuple[Entry, ...]) -> list[tuple[str, str, bool]]:
    return [(str(move), source, corrected) for move, source, corrected in entries]


def _entries(rows: Any) -> tuple[Entry, ...]:
    return tuple(Entry(_move(move), _source(source), bool(corrected)) for move, source, corrected in rows)


def _game(heading: str, entries: tuple[Entry, ...]) -> Game:
    game, refused = read_transcript(heading)
    if game is None or refused:
        raise ValueError(f"its game cannot be set up: {refused.why if refused else ''}")
    for entry in entries:
        game = game.play(entry.move)
    if game.length != len(entries):
        raise ValueError("its game's moves do not add up")
    return game


def _area(corners: Any) -> tuple[tuple[float, float], ...]:
    area = tuple((_number(x), _number(y)) for x, y in corners)
    if len(area) < 3 or not all(0 <= share <= 1 for corner in area for share in corner):
        raise ValueError("its area of play is not within the picture")
    return area


def _move(text: Any) -> Move:
    return Move.parse(_typed(text, str))


def _source(word: Any) -> Source:
    sources: dict[str, Source] = {source: source for source in get_args(Source)}
    return sources[word]


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise TypeError(value)
    return float(value)


def _typed(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value
