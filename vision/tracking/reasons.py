"""The tracker's decisions in words, for `--explain`. Nothing acts on them."""

import math
from collections.abc import Iterable, Iterator

from vision.tracking.matching import Match
from vision.tracking.tracks import Track
from vision.tray import Kind, Throw, TrackedDie

KINDS = {
    Kind.FRESH: "thrown",
    Kind.LATE: "thrown late",
    Kind.ADDED: "thrown beside the last throw",
    Kind.REVISED: "rolled on",
}


def reasons(new: list[Track], found: Match) -> Iterator[str]:
    best = found.best
    for die in new:
        old = best.moved.get(die)
        what = f"is {old}" if old else "was thrown" if die in best.thrown else "has no part in play"
        yield f"{die} {die.arrival} and {what}" + (f", but {die.doubt.text}" if die.doubt else "")
    if found.margin < math.inf:
        too_close = ", which is too close to be sure" if found.close else ""
        yield f"another explanation costs {found.margin:+.1f}{too_close}"


def describe(throw: Throw) -> str:
    parts = [f"{KINDS[throw.kind]}: {_faces(throw.new) or 'no die that was read'}"]
    if throw.stayed:
        parts.append(f"stayed: {_faces(throw.stayed)}")
    parts += [f"knocked: the {knock.was}, now a {knock.die.face}" for knock in throw.knocked]
    if throw.left:
        parts.append(f"left: {', then '.join(_faces(visit.dice) for visit in throw.left)}")
    if throw.side is not None:
        parts.append(f"the arm came from {round(throw.side / 30 - 1) % 12 + 1} o'clock")
    if throw.missing:
        parts.append(f"there may be another, as {throw.missing.text}")
    return "; ".join(parts)


def _faces(dice: Iterable[TrackedDie]) -> str:
    return " ".join(map(str, sorted(die.face for die in dice)))
