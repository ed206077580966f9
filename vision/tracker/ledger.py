"""The dice that have been reported: which lie in the tray, which have left, and what a throw changed."""

import itertools
import math
from collections import Counter
from dataclasses import asdict

from vision.reading import Die, Doubt
from vision.tracker.pairing import Pairing
from vision.tracker.patch import Patch
from vision.tracker.pieces import Absence, Known, Sighting
from vision.tray import Departure, Knock, Throw, TrackedDie

APART = 0.8  # seconds between dice that a hand takes, past which they did not leave together
MOST_DEPARTURES = 30  # that are remembered while nothing is thrown


class Ledger:
    def __init__(self) -> None:
        self.known: list[Known] = []
        self._left: list[list[Known]] = []
        self._ids = itertools.count(1)
        self._thrown: set[int] = set()

    def clear(self) -> None:
        self.known, self._left, self._thrown = [], [], set()

    @property
    def dice(self) -> tuple[TrackedDie, ...]:
        return tuple(piece.report for piece in self.known)

    @property
    def lying(self) -> list[Known]:
        return [piece for piece in self.known if not piece.absence]

    @property
    def missing(self) -> list[Known]:
        return [piece for piece in self.known if piece.absence]

    @property
    def departed(self) -> list[Known]:
        return [piece for batch in self._left for piece in batch]

    @property
    def left(self) -> tuple[Departure, ...]:
        return tuple(
            Departure(_absence(batch[-1]).since, tuple(_as_it_lay(piece) for piece in batch))
            for batch in self._left
        )

    @property
    def thrown(self) -> list[Known]:
        """The dice of the last throw that are still there."""
        return [piece for piece in self.known if piece.die.id in self._thrown]

    def add(self, patch: Patch, read: Die, arrived: float, rolled: bool) -> Known:
        die = TrackedDie(**asdict(read), id=next(self._ids), arrived=arrived, rolled=rolled)
        self.known.append(Known(die, patch))
        return self.known[-1]

    def bring_back(self, piece: Known, patch: Patch, read: Die) -> None:
        """It lies where it did, and was only hidden."""
        piece.found(patch, read)
        if piece not in self.known:
            self._take_back([piece])

    def recall(self, faces: list[int], since: float) -> None:
        """If dice with all these faces went missing only lately, those that seemed to leave may not have."""
        lately = [piece for piece in self.departed if (_absence(piece).bare_since or -math.inf) > since]
        if Counter(faces) <= Counter(piece.die.face for piece in (*self.missing, *lately)):
            self._take_back([piece for piece in lately if piece.die.face in faces])

    def _take_back(self, pieces: list[Known]) -> None:
        self.known += pieces
        batches = ([each for each in batch if each not in pieces] for batch in self._left)
        self._left = [batch for batch in batches if batch]

    def remove(self, pieces: list[Known]) -> None:
        """These have left, in as many batches as there were visits of a hand or pauses between them."""
        for piece in sorted(pieces, key=lambda piece: (_absence(piece).visit, _absence(piece).since)):
            self.known.remove(piece)
            if self._left and _together(_absence(self._left[-1][-1]), _absence(piece)):
                self._left[-1].append(piece)
            else:
                self._left = [*self._left[-MOST_DEPARTURES:], [piece]]

    def enter(
        self, time: float, found: dict[Sighting, Die], pairing: Pairing, doubts: tuple[Doubt, ...]
    ) -> Throw | None:
        """Takes in dice that have come to rest. If none is new or has turned over, that is no throw."""
        was = {sighting: piece.die.face for sighting, piece in pairing.knocked.items()}
        for sighting, piece in (pairing.slid | pairing.knocked).items():
            piece.found(sighting.patch, found[sighting])
        for sighting, piece in pairing.knocked.items():
            piece.take(found[sighting])
        fresh = [each for each in found if each not in pairing.slid and each not in pairing.knocked]
        if not fresh and not doubts and all(found[each].face == face for each, face in was.items()):
            return None
        self.remove(self.missing)
        stayed = tuple(piece.report for piece in self.known if piece not in pairing.knocked.values())
        new = {each: self.add(each.patch, found[each], each.arrived, each.rolled).report for each in fresh}
        knocked = tuple(
            Knock(piece.report, was[sighting], tuple(new[rival].id for rival in pairing.rivals[sighting]))
            for sighting, piece in pairing.knocked.items()
        )
        return self.close(Throw(time, tuple(new.values()), stayed, knocked, self.left, doubts))

    def close(self, throw: Throw) -> Throw:
        self._left = []
        self._thrown = {die.id for die in throw.new} or {die.id for die in throw.dice}
        return throw


def _absence(piece: Known) -> Absence:
    assert piece.absence
    return piece.absence


def _as_it_lay(piece: Known) -> TrackedDie:
    return Known(piece.die, piece.patch).report


def _together(first: Absence, then: Absence) -> bool:
    seen_after = first.bare_since is not None and then.since > first.bare_since
    return first.visit == then.visit and not (seen_after and then.since - first.since > APART)
