"""The faces of the dice in use, as they looked when they were scored.

A marbled or printed face that the reader doubts or misreads once, it doubts or misreads every time. The album
spares the players the same question, and the same correction, again.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace

from vision.album.portrait import Match, Portrait
from vision.reading import Die, Why

FAIR_GUESS = 0.65  # the reader's confidence at which a likeness to that one face is enough
AHEAD, FAR_AHEAD = 1.5, 2.5  # times as unlike must other faces be: with a fair guess, and without
EACH = 4  # pictures that are kept of each face: read surely, doubted, and misread
UNSCORED = 40  # dice whose pictures wait for their roll to be scored or corrected
LOOKS = Why.FACE, Why.MAYBE, Why.NO_PIPS
"""The doubts that are about how a face looks, and not about how the die lies."""
NO_MATCH = Match(0.0, float("inf"))


@dataclass(frozen=True)
class Snapshot:
    number: int
    portrait: Portrait
    read: Die
    """What the reader alone made of it."""
    reported: Die


class Album:
    def __init__(self) -> None:
        self._pages: dict[tuple[int, bool, bool], list[Snapshot]] = {}
        """By the face that was scored, and whether the reader doubted it and misread it."""
        self._latest: deque[Snapshot] = deque(maxlen=UNSCORED)

    def hold(self, number: int, portrait: Portrait, read: Die, reported: Die) -> None:
        """Keeps the picture of a thrown die until its face is `confirm`ed."""
        if read.doubt in (None, *LOOKS):
            self._latest.append(Snapshot(number, portrait, read, reported))

    def confirm(self, faces: Mapping[int, int]) -> None:
        """The dice with these numbers were scored as these faces, whatever they were scored as before."""
        for page in self._pages.values():
            page[:] = [each for each in page if each.number not in faces]
        for each in self._latest:
            face, read, reported = faces.get(each.number), each.read, each.reported
            if face == read.face != reported.face:  # the album was wrong, and the reader right
                for doubted in (False, True):
                    self._pages.pop((reported.face, doubted, True), None)
            # What the album itself let pass stays out, or one slip would breed others.
            if face and (reported == read or reported.doubt or reported.face != face):
                page = self._pages.setdefault((face, read.doubt is not None, read.face != face), [])
                page[:] = [*page[1 - EACH :], each]

    def forget(self) -> None:
        self._pages.clear()

    def recognise(self, die: Die, portrait: Portrait) -> Die:
        """The die with its doubt cleared or raised, if the faces that were scored give cause."""
        if not (die.doubt in LOOKS or (not die.doubt and self._was_misread_as(die.face))):
            return die
        matches = self._matches(portrait)
        face = max(matches, key=matches.__getitem__, default=die.face)
        best = matches.get(face, NO_MATCH)
        rival = max((match for other, match in matches.items() if other != face), default=NO_MATCH)
        if not best.good or (face == die.face and not die.doubt and not rival.good):
            return die
        has_pips = die.doubt is not Why.NO_PIPS  # the guess at a logo or a numeral is worth nothing
        guesses = set(die.likely[:2] if has_pips else range(1, 7))
        as_read = has_pips and face == die.face and die.confidence >= FAIR_GUESS and best.beats(rival, AHEAD)
        singled_out = face in guesses and guesses <= matches.keys() and best.beats(rival, FAR_AHEAD)
        doubt = None if as_read or singled_out else die.doubt or Why.FACE
        return replace(die, face=face, doubt=doubt, likely=tuple(dict.fromkeys((face, *die.likely))))

    def _was_misread_as(self, face: int) -> bool:
        misread = (page for (_, _, misread), page in self._pages.items() if misread)
        return any(each.read.face == face for page in misread for each in page)

    def _matches(self, portrait: Portrait) -> dict[int, Match]:
        """The best for each face in the album."""
        known = [(face, each.portrait) for (face, _, _), page in self._pages.items() for each in page]
        matches = zip(portrait.matches([picture for _, picture in known]), known, strict=True)
        return {face: match for match, face in sorted((match, face) for match, (face, _) in matches)}
