"""The next roll as far as it has been seen: the dice that stayed, left and landed since the last."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.play.game_record import GameRecord
from companion.play.messages import Message, Say
from companion.rules import Game
from vision.reading import Doubt
from vision.tray import Kind, Knock, Missing, Throw, TrackedDie

Dice = tuple[TrackedDie, ...]
UNSEEN = -1
"""The id of a die that a player named and the camera did not read."""


def faces_of(dice: Iterable[TrackedDie]) -> Counter[int]:
    return Counter(die.face for die in dice)


def ids_of(dice: Iterable[TrackedDie]) -> set[int]:
    return {die.id for die in dice}


def picture_of(throw: Throw) -> int:
    """The id of the frame on which this throw was read."""
    return round(throw.time * 1000)


def named(face: int, place: Doubt | None = None) -> TrackedDie:
    x, y, size = (place.x, place.y, place.size) if place else (0.0, 0.0, 0.0)
    return TrackedDie(face, x, y, size, 1.0, id=UNSEEN)


def in_play(game: Game) -> Counter[int]:
    """The faces that a player now parts into those to keep and those to throw again."""
    return Counter(die.face for die in game.dice if die.fresh or game.rechoose)


def matching(dice: Iterable[TrackedDie], faces: Counter[int]) -> Dice:
    """The first of these dice that make up these faces, as far as they do."""
    wanted, found = faces.copy(), []
    for die in dice:
        if wanted[die.face]:
            wanted[die.face] -= 1
            found.append(die)
    return tuple(found)


@dataclass(frozen=True)
class PendingRoll:
    """The dice of the roll before bear the faces that were scored, whatever has knocked them since."""

    stayed: Dice = ()
    """Dice of the roll before that lie in the tray."""
    lifted: tuple[Dice, ...] = ()
    """Those that left, by visit of the hand, the earliest first."""
    dice: Dice = ()
    """Those thrown since, which are not yet scored."""
    doubts: tuple[Doubt, ...] = ()
    """Things that came with them and may be dice."""
    knocks: tuple[Knock, ...] = ()
    """Dice that lay there already, and cannot be told from one that was thrown."""
    unsure: Message | None = None
    """Why all of it needs a yes before it is scored."""
    missing: Missing | None = None
    """Why there may be one more die than `dice`."""
    side: float | None = None
    """Where the first of `dice` were thrown from."""
    claimed: bool = False
    """Whether the players have said that the player due threw these, whatever the side."""
    beside: bool = False
    """Whether these landed beside the latest roll, and may as well be more of it."""
    corrected: bool = False
    picture: int = 0
    """The id of the frame that shows `dice`."""
    photo: tuple[int, int] | None = None
    """The size of that frame, if it is a player's photo. Kept dice may then be among `dice`."""

    @property
    def waiting(self) -> bool:
        return bool(self.dice or self.doubts or self.missing)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))

    @property
    def in_view(self) -> Dice:
        """The dice of the roll before that the camera has followed."""
        return (*self.stayed, *(die for visit in self.lifted for die in visit))

    def following(self, throw: Throw, game: Game) -> Self:
        """This, with what became of the roll before."""
        known = self.stayed
        seen = (*(die for visit in reversed(throw.left) for die in visit.dice), *throw.stayed)
        seen += tuple(replace(knock.die, face=knock.was) for knock in throw.knocked)
        lifted = self.lifted
        if not self.in_view or not ids_of(known) <= ids_of(seen):
            known, lifted = () if self.waiting else _recognise(seen, game), ()
        visits = (tuple(die for die in known if die.id in ids_of(visit.dice)) for visit in throw.left)
        stayed = tuple(die for die in known if die.id in ids_of(throw.dice))
        return replace(self, stayed=stayed, lifted=(*lifted, *filter(None, visits)))

    def adding(self, throw: Throw) -> Self:
        """This, with the dice that have just landed. A waiting die that they knocked counts as it lies."""
        knocked = {knock.die.id: knock.die for knock in throw.knocked}
        waiting = ids_of(self.dice)
        knocks = (knock for knock in throw.knocked if knock.rivals and knock.die.id not in waiting)
        general = next((doubt.why for doubt in throw.doubts if not doubt.size), None)
        # A die that is thrown again, or that rolled on, is not the one that was missing.
        one_more = len(throw.new) > sum(len(visit.dice) for visit in throw.left)
        return replace(
            self,
            dice=(*(knocked.get(die.id, die) for die in self.dice), *throw.new),
            doubts=tuple(doubt for doubt in throw.doubts if doubt.size),
            knocks=(*self.knocks, *knocks),
            unsure=Say.IN_DOUBT(why=general) if general else self.unsure,
            missing=throw.missing or (None if one_more else self.missing),
            side=self.side if self.dice or throw.kind is Kind.REVISED else throw.side,
            picture=picture_of(throw),
            photo=None,
        )

    def after_correction(self, record: GameRecord) -> Self:
        """This, with the roll before as it now stands. A waiting throw is not scored without a yes."""
        rolls = [entry.seen.dice for entry in record.entries[-2 * record.game.rolls :] if entry.seen]
        now = {die.id: die for dice in rolls for die in dice if record.game.rolls and die.id != UNSEEN}
        before = self.stayed if self.in_view or not rolls else rolls[-1]
        stayed, *lifted = (
            tuple(now[die.id] for die in dice if die.id in now) for dice in (before, *self.lifted)
        )
        unsure = self.unsure or (Say.CORRECTED_SINCE() if self.waiting else None)
        known = replace(self, stayed=stayed, lifted=tuple(filter(None, lifted)), unsure=unsure)
        return (
            known if faces_of(known.in_view) <= in_play(record.game) else replace(known, stayed=(), lifted=())
        )

    def emptied(self) -> Self:
        """This, without the waiting throw."""
        return type(self)(self.stayed, self.lifted)

    def scooped(self) -> Self:
        """This, with nothing known of the order in which the dice left."""
        gone = tuple(die for visit in self.lifted for die in visit)
        return replace(self, lifted=(gone,) if gone else ())

    def settled(self, die: TrackedDie, face: int | None) -> Self:
        """This, with one die's face beyond doubt, or without that die if the face is None."""
        at = self.dice.index(die)
        fixed = () if face is None else (replace(die, face=face, doubt=None),)
        dice = (*self.dice[:at], *fixed, *self.dice[at + 1 :])
        return replace(self, dice=dice, corrected=self.corrected or face != die.face)

    def trusted(self) -> Self:
        """This, taken just as it was read."""
        dice = tuple(replace(die, doubt=None) for die in self.dice)
        return replace(self, dice=dice, doubts=(), knocks=(), unsure=None, missing=None)

    def showing(self, faces: Sequence[int]) -> Self:
        """This, with the faces that a player gave. Of two dice read alike, the less sure gives way."""
        spare = Counter(faces)
        given: dict[int, int] = {}
        pairs = enumerate(zip(self.dice, faces, strict=False))
        alike = [at for at, (die, face) in pairs if die.face == face and not die.doubt]
        for at in (*alike, *sorted(range(len(self.dice)), key=lambda at: -self.dice[at].confidence)):
            if at not in given and spare[self.dice[at].face]:
                given[at] = self.dice[at].face
                spare[given[at]] -= 1
        others = list(spare.elements())
        for at in range(len(self.dice)):
            if at not in given and others:
                given[at] = next((face for face in self.dice[at].likely if face in others), others[0])
                others.remove(given[at])
        dice = (*(replace(self.dice[at], face=given[at]) for at in sorted(given)), *map(named, others))
        differs = tuple(sorted(faces)) != self.faces
        return replace(self, dice=dice, corrected=self.corrected or differs).trusted()


def _recognise(seen: Dice, game: Game) -> Dice:
    """Find the latest roll's dice by their faces, after a restart, an undo or a roll that was tapped in."""
    found = matching(sorted(seen, key=lambda die: -die.arrived), in_play(game))
    return found if Counter(die.face for die in game.dice if die.fresh) <= faces_of(found) else ()
