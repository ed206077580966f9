"""Moves and their notation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from companion.rules.words import Refused, hint, quoted, slug, spaced

Faces = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)
KINDS = ("roll", "keep", "bank", "score", "bid", "challenge", "undo")


def split_keyword(line: str) -> tuple[str, str]:
    """A line's first word in lower case, and the rest. A colon after the word is dropped."""
    line = line.strip()
    if found := re.match(r"([A-Za-z]+)\s*:?", line):
        return found[1].lower(), line[found.end() :].strip()
    return line, ""


class Move(NamedTuple):
    """One move. `str(move)` is its line in a transcript, and `Move.parse` reads that back."""

    kind: str
    faces: Faces = ()
    box: str = ""
    count: int = 0  # type: ignore[assignment]  # the game's word, though tuples have a method of that name
    face: int = 0

    @classmethod
    def roll(cls, faces: Iterable[int]) -> "Move":
        return cls("roll", tuple(sorted(map(int, faces))))

    @classmethod
    def keep(cls, faces: Iterable[int]) -> "Move":
        return cls("keep", tuple(sorted(map(int, faces))))

    @classmethod
    def parse(cls, text: str) -> "Move":
        kind, rest = split_keyword(text)
        if kind not in KINDS:
            raise Refused(f"{quoted(text.strip())} is not a move. {hint(kind, KINDS)}")
        if kind in ("roll", "keep"):
            if not re.fullmatch(r"[0-9,\s]+", rest):
                raise Refused(f'Write the faces as digits after the word, such as "{kind} 1 5 5".')
            return cls(kind, tuple(sorted(int(digit) for digit in rest if digit.isdigit())))
        if kind == "score":
            if not rest:
                raise Refused('Name the box after the word, such as "score full-house".')
            return cls(kind, box=slug(rest))
        if kind == "bid":
            if not (bid := re.fullmatch(r"([0-9]{1,4})[,\s]+([0-9])", rest)):
                raise Refused('A bid is a count and then a face, such as "bid 3 4" for three 4s.')
            return cls(kind, count=int(bid[1]), face=int(bid[2]))
        if rest:
            raise Refused(f'"{kind}" stands alone on its line. Take {quoted(rest)} away.')
        return cls(kind)

    def __str__(self) -> str:
        if self.kind == "bid":
            return f"bid {self.count} {self.face}"
        return f"{self.kind} {self.box or spaced(self.faces)}".rstrip()


BANK = Move("bank")
