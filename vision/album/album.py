"""The faces of a family's dice, as they looked when they were scored.

A marbled or printed face that the reader doubts or misreads once, it doubts or misreads every time. The album
spares the players the same question, and the same correction, again. Dice of another colour are another set,
and what is known of one set says nothing about another.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from cachetools import FIFOCache

from vision.album.portrait import Likeness, Portrait
from vision.reading import Die, Why

FAIR_GUESS = 0.65  # the reader's confidence at which a likeness to that one face is enough
HARD_SET = 0.99  # the confidence that the reader needs with a set whose pips it has miscounted before
AHEAD, FAR_AHEAD = 1.5, 2.5  # times as unlike must other faces be: with a fair guess, and without
EACH = 4  # pictures that are kept of each face of a set: read surely, doubted, and misread
MOST = 200  # pictures in all
UNSCORED = 200  # dice whose pictures wait for their roll to be scored or corrected
LATELY = 40  # of those, the ones that tell which faces a set has shown
UNDOS = 20  # rolls whose undo also brings back the pictures that they replaced
FACES = range(1, 7)
LOGOS = 1, 6
"""The faces that a logo stands for, the commoner first."""
LOOKS = Why.FACE, Why.MAYBE, Why.NO_PIPS
"""The doubts that are about how a face looks, and not about how the die lies."""
NO_MATCH = Likeness(0.0, float("inf"))

Roll = tuple[int, int]
"""A game's id, and the roll's place among its moves."""


@dataclass(frozen=True)
class KnownFace:
    face: int
    """As it was scored."""
    read_as: int
    doubt: Why | None
    """This and `read_as` are what the reader alone made of it."""
    roll: Roll
    portrait: Portrait

    def __post_init__(self) -> None:
        if self.face not in FACES:
            raise ValueError("a die has no such face")

    @property
    def misread(self) -> bool:
        return self.read_as != self.face

    @property
    def misread_pips(self) -> bool:
        return self.misread and self.doubt is not Why.NO_PIPS

    @property
    def in_pips(self) -> bool:
        """Whether the reader counted its pips rightly. If not, only the players say which face it is."""
        return not self.misread and self.doubt is not Why.NO_PIPS

    @property
    def plain(self) -> bool:
        return not self.misread and not self.doubt

    @property
    def kind(self) -> tuple[int, bool, bool]:
        return self.face, self.doubt is not None, self.misread


class Held(NamedTuple):
    portrait: Portrait
    read: Die
    """What the reader alone made of it."""
    reported: Die


class Album:
    def __init__(self) -> None:
        self.known: tuple[KnownFace, ...] = ()
        """The oldest first."""
        self.unsaved = False
        """Set by each change that is worth storing. One more picture of a plain face is not."""
        self._held = FIFOCache[int, Held](UNSCORED)
        self._replaced = FIFOCache[Roll, list[KnownFace]](UNDOS)

    def restore(self, known: Iterable[KnownFace]) -> None:
        """Starts afresh, knowing just these."""
        self.known, self.unsaved = tuple(known)[-MOST:], False
        self._held.clear()
        self._replaced.clear()

    # Recognising

    def recognise(self, die: Die, portrait: Portrait) -> Die:
        """The die with its doubt cleared or raised, if the faces that were scored give cause."""
        if die.doubt not in (None, *LOOKS):
            return die
        known = self._set_of(portrait)
        if not die.doubt and die.confidence < HARD_SET and any(each.misread_pips for each in known):
            die = replace(die, doubt=Why.FACE)
        if not die.doubt and not any(each.misread and each.read_as == die.face for each in known):
            return die
        has_pips = die.doubt is not Why.NO_PIPS  # the guess at a logo or a numeral is worth nothing
        if not has_pips:
            die = self._as_a_logo(die, portrait, known)
        matches = _best_matches(portrait, known)
        face = max(matches, key=matches.__getitem__, default=die.face)
        best = matches.get(face, NO_MATCH)
        rival = max((match for other, match in matches.items() if other != face), default=NO_MATCH)
        if not best.good or (face == die.face and not die.doubt and not rival.good):
            return die
        guesses = set(die.likely[:2] if has_pips else FACES)
        as_read = has_pips and face == die.face and die.confidence >= FAIR_GUESS and best.beats(rival, AHEAD)
        singled_out = face in guesses and guesses <= matches.keys() and best.beats(rival, FAR_AHEAD)
        doubt = None if as_read or singled_out else die.doubt or Why.FACE
        return replace(die, face=face, doubt=doubt, likely=tuple(dict.fromkeys((face, *die.likely))))

    def _set_of(self, portrait: Portrait) -> list[KnownFace]:
        return [each for each in self.known if portrait.same_colour(each.portrait)]

    def _as_a_logo(self, die: Die, portrait: Portrait, known: list[KnownFace]) -> Die:
        """The die with those faces first that its set has not shown in pips."""
        recent = list(self._held.values())[-LATELY:]
        lately = (held.read for held in recent if portrait.same_colour(held.portrait))
        shown = {each.face for each in known if each.in_pips}
        shown |= {read.face for read in lately if not read.doubt}
        likely = sorted(dict.fromkeys((*LOGOS, *die.likely, *FACES)), key=lambda face: face in shown)
        return replace(die, face=likely[0], likely=tuple(likely))

    # Learning

    def hold(self, number: int, portrait: Portrait, read: Die, reported: Die) -> None:
        """Keeps the picture of a thrown die until its face is `confirm`ed."""
        self._held.pop(number, None)
        if read.doubt in (None, *LOOKS):
            self._held[number] = Held(portrait, read, reported)

    def confirm(self, roll: Roll, faces: Mapping[int, int]) -> None:
        """The dice with these numbers were scored as these faces, whatever that roll was scored as before."""
        self._take_back(roll)
        before = self.known
        for number, face in faces.items():
            if held := self._held.get(number):
                self._learn(held, face, roll)
        after = set(self.known)
        self._replaced[roll] = [each for each in before if each not in after]

    def _learn(self, held: Held, face: int, roll: Roll) -> None:
        portrait, read, reported = held
        if reported != read and not reported.doubt and reported.face == face:
            return  # What the album itself let pass stays out, or one slip would breed others.
        new, known = KnownFace(face, read.face, read.doubt, roll, portrait), self._set_of(portrait)
        alike = [each for each in known if each.kind == new.kind]
        wrong = _contradicted(portrait, known, reported.face) if reported.face != face else []
        dropped = alike[: 1 - EACH] + wrong
        kept = [each for each in self.known if each not in dropped]
        if len(kept) >= MOST:  # a plain face is the cheapest to learn again
            kept.remove(min(kept[: MOST // 2], key=lambda each: not each.plain))
        self.known = (*kept, new)
        if wrong or not alike or not new.plain:
            self.unsaved = True

    def amend(self, game: int, places: Mapping[int, int | None]) -> None:
        """These moves of the game have new places. What those with none taught is forgotten."""
        for place in sorted(places, reverse=True):
            if places[place] is None:
                self._take_back((game, place))
        moved = {(game, old): (game, new) for old, new in places.items() if new is not None and new != old}
        if moved:
            self._change_to(tuple(replace(each, roll=moved.get(each.roll, each.roll)) for each in self.known))
            self._replaced.clear()

    def _take_back(self, roll: Roll) -> None:
        replaced = self._replaced.pop(roll, [])
        for others in self._replaced.values():
            others[:] = [each for each in others if each.roll != roll]
        self._change_to((*replaced, *(each for each in self.known if each.roll != roll)))

    def _change_to(self, known: tuple[KnownFace, ...]) -> None:
        if known != self.known:
            self.known, self.unsaved = known[-MOST:], True


def _best_matches(portrait: Portrait, known: list[KnownFace]) -> dict[int, Likeness]:
    """For each face among these."""
    matches = portrait.matches([each.portrait for each in known])
    return {face: match for match, face in sorted(zip(matches, (each.face for each in known), strict=True))}


def _contradicted(portrait: Portrait, known: list[KnownFace], offered: int) -> list[KnownFace]:
    """The earlier answers that made the album offer this die as a face that it was not."""
    answers = [each for each in known if each.face == offered and not each.in_pips]
    matches = portrait.matches([each.portrait for each in answers])
    return [each for each, match in zip(answers, matches, strict=True) if match.good]
