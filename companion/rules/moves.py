"""Moves and their notation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.players import read_name, write_name
from companion.rules.words import Refused, hint, quoted, slug, spaced

Faces = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)
ANY_TIME = ("join", "leave", "adjust", "finish")
"""The moves that belong to nobody's turn."""
SEAT_CHANGES = (*ANY_TIME, "skip")
KINDS = ("roll", "keep", "bank", "score", "shut", "bid", "challenge", "points", *SEAT_CHANGES, "undo")

_WHOLE = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9}"
_NAMED = re.compile(rf"(.{{1,70}}?)\s*:\s*((?:{'|'.join(KINDS)})(?![a-z]).*)", re.IGNORECASE | re.DOTALL)


def split_keyword(line: str) -> tuple[str, str]:
    """A line's first word in lower case, and the rest. A colon after the word is dropped."""
    line = line.strip()
    if found := re.match(r"([A-Za-z]+)\s*:?", line):
        return found[1].lower(), line[found.end() :].strip()
    return line, ""


def split_player(line: str) -> tuple[str, str]:
    """What stands before the colon in "Blue: roll 4", if anything, and the move."""
    found = _NAMED.fullmatch(line.strip())
    return (found[1], found[2]) if found else ("", line)


class Move(NamedTuple):
    """One move. `str(move)` is its line in a transcript, and `Move.parse` reads that back."""

    kind: str
    faces: Faces = ()  # or the tiles that are shut
    box: str = ""
    count: int = 0  # type: ignore[assignment]  # the game's word, though tuples have a method of that name
    face: int = 0
    name: str = ""
    points: int | None = None

    @classmethod
    def roll(cls, faces: Iterable[int]) -> "Move":
        return cls("roll", tuple(sorted(map(int, faces))))

    @classmethod
    def keep(cls, faces: Iterable[int]) -> "Move":
        return cls("keep", tuple(sorted(map(int, faces))))

    @classmethod
    def parse(cls, text: str) -> "Move":
        kind, rest = split_keyword(text)
        match kind:
            case "roll" | "keep":
                digits = _found(
                    r"[0-9,\s]+", _unhyphenated(rest), "Write the faces as digits", f"{kind} 1 5 5"
                )
                return cls(kind, tuple(sorted(int(digit) for digit in digits[0] if digit.isdigit())))
            case "shut":
                pattern = r"[0-9]{1,2}([,+\s]+[0-9]{1,2})*"
                tiles = _found(
                    pattern, _unhyphenated(rest), "Write the tiles, with spaces between,", "shut 1 7"
                )
                return cls(kind, tuple(sorted(map(int, re.findall("[0-9]+", tiles[0])))))
            case "score":
                box = _found(rf"(.+?)(?: (-?(?:{_WHOLE})))?", rest, "Name the box", "score full-house")
                return cls(kind, box=slug(box[1]), points=_number(box[2]) if box[2] else None)
            case "bid":
                pattern = "([0-9]{1,4})[, x\u00d7]+([0-9])(?:['\u2019]?s)?"
                bid = _found(pattern, rest, "Write a count and then a face", "bid 3 4")
                return cls(kind, count=int(bid[1]), face=int(bid[2]))
            case "points":
                return cls(kind, points=_number(_found(_WHOLE, rest, "Write the points", "points 350")[0]))
            case "join" | "leave":
                return cls(kind, name=read_name(_found(".+", rest, "Name the player", f"{kind} Green")[0]))
            case "adjust":
                pattern = f"(.+?)[,:]? ([-+\u2212\u2013]? ?(?:{_WHOLE}))"
                change = _found(pattern, rest, "Write a name and then the points", "adjust Red -50")
                return cls(kind, name=read_name(change[1]), points=_number(change[2]))
        if kind not in KINDS:
            raise Refused(f"{quoted(text.strip())} is not a move. {hint(kind, KINDS)}")
        if rest:
            instead = f', or write "points {rest}" in place of a turn' * (kind == "bank" and rest.isdigit())
            raise Refused(f'"{kind}" stands alone on its line. Take {quoted(rest)} away{instead}.')
        return cls(kind)

    def __str__(self) -> str:
        if self.kind == "bid":
            return f"bid {self.count} {self.face}"
        what = self.box or (write_name(self.name) if self.name else spaced(self.faces))
        return spaced(part for part in (self.kind, what, self.points) if part not in ("", None))


def _found(pattern: str, rest: str, what: str, example: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, " ".join(rest.split()), re.IGNORECASE):
        return found
    raise Refused(f'{what} after the word, such as "{example}".')


def _unhyphenated(numbers: str) -> str:
    return re.sub("(?<=[0-9])( ?)[-\u2013]\\1(?=[0-9])", " ", numbers)


def _number(typed: str) -> int:
    return int(re.sub(r"\D", "", typed)) * (-1 if typed[0] in "-\u2212\u2013" else 1)


BANK = Move("bank")
