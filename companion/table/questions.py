"""The questions that the table asks, each with its likeliest answer first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist
from typing import Literal, NamedTuple

from companion.rules import Game, Move
from companion.rules.moves import FACES
from companion.rules.words import many_dice, spaced
from companion.table.cast import Cast, named
from companion.table.choices import Action
from companion.table.keeps import Way
from vision.reading import Die, Doubt, Why
from vision.tray import Knock, TrackedDie

Kind = Literal["face", "confirm", "extra", "short", "illegal", "keep", "turn"]


class Answer(NamedTuple):
    """Make these moves, then judge this cast."""

    label: str
    cast: Cast
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str
    answers: tuple[Answer, ...]
    marks: tuple[Die | Doubt, ...] = ()
    count: str = ""
    """Such as "5 of 6 dice". It is shown in place of the question while more dice may come."""

    @property
    def about_the_throw(self) -> bool:
        """Whether the fault is in the throw itself, so that throwing again mends it."""
        return self.kind not in ("keep", "turn")

    @property
    def has_a_guess(self) -> bool:
        return self.answers[0].cast.waiting or bool(self.answers[0].moves)


def _ignore(cast: Cast) -> Answer:
    return Answer("Ignore this throw", cast.emptied())


def _keeps(ways: Iterable[Way], cast: Cast) -> list[Answer]:
    return [Answer(way.label, cast, way.moves) for way in ways if way.keep]


def which_face(cast: Cast, one_too_many: bool) -> Question:
    unclear = [die for die in cast.dice if die.doubt]
    die, *others = sorted(unclear, key=lambda die: (die.doubt is not Why.MAYBE, die.confidence))
    faces = dict.fromkeys((die.face, *die.likely))
    answers = [Answer(f"The marked die is a {face}", cast.settled(die, face)) for face in faces]
    no_die = Answer("It is no die", cast.settled(die, None))
    if others and not one_too_many:
        as_read = replace(cast, dice=cast.trusted().dice)
        answers.insert(0, Answer(f"The roll is {spaced(cast.faces)}", as_read))
    answers.insert(0 if one_too_many else len(answers), no_die)
    text = f"Is the marked die a {die.face}? {die.doubt.text.capitalize() if die.doubt else ''}."
    if one_too_many:
        text = "Is the marked one a die of this throw?"
    elif others:
        text = f"Is the roll {spaced(cast.faces)}? {len(unclear)} dice are unclear."
    return Question("face", text, (*answers, _ignore(cast)), (die,))


def is_it_a_die(cast: Cast, one_short: bool) -> Question:
    thing, *others = cast.doubts
    rest = replace(cast, doubts=tuple(others))
    answers = [
        Answer(f"It is a {face}", replace(rest, dice=(*cast.dice, named(face, thing)), corrected=True))
        for face in FACES
    ]
    no_die = Answer("It is no die", replace(cast, doubts=()))
    # Nothing is known of its face, so the likeliest thing to do about a missing die is to throw again.
    answers = [_ignore(cast), *answers, no_die] if one_short else [no_die, *answers, _ignore(cast)]
    return Question("face", "Is the marked one a die? What does it show?", tuple(answers), cast.doubts)


def which_was_thrown(cast: Cast, knock: Knock, rivals: list[TrackedDie]) -> Question:
    rest = replace(cast, knocks=tuple(other for other in cast.knocks if other != knock))
    answers = [Answer(f"The roll is {spaced(cast.faces)}", rest)]
    for rival in rivals:
        swapped = replace(rest, dice=tuple(knock.die if die == rival else die for die in cast.dice))
        answers.append(Answer(f"The roll is {spaced(swapped.faces)}", replace(swapped, corrected=True)))
    text = f"A kept {knock.was} was knocked. Is the roll {spaced(cast.faces)}?"
    return Question("face", text, (*answers, _ignore(cast)), (knock.die, *rivals))


def is_this_the_roll(cast: Cast) -> Question:
    yes = Answer(f"The roll is {spaced(cast.faces)}", replace(cast, unsure=""))
    return Question("confirm", f"{cast.unsure} Is the roll {spaced(cast.faces)}?", (yes, _ignore(cast)))


def which_keep(game: Game, cast: Cast, ways: list[Way]) -> Question:
    answers = _keeps(ways, cast)
    return Question("keep", f"Which dice did {game.player} keep?", (*answers, _ignore(cast)))


def not_allowed(why: str, cast: Cast, ways: list[Way]) -> Question:
    return Question("illegal", why, (_ignore(cast.scooped()), *_keeps(ways, cast)))


def end_the_turn(game: Game, cast: Cast, actions: list[Action]) -> Question:
    fresh = replace(cast, stayed=(), lifted=())
    answers = [Answer(action.label, fresh, action.moves) for action in actions]
    return Question("turn", f"{actions[0].label} for {game.player}?", (*answers, _ignore(cast)))


def whose_throw(game: Game, cast: Cast, actions: list[Action]) -> Question:
    question = end_the_turn(game, cast, actions)
    likeliest, *others = question.answers
    still = Answer(f"It is still {game.player}'s throw", replace(cast, claimed=True))
    return replace(question, answers=(likeliest, still, *others))


def too_few(game: Game, cast: Cast, due: int, ways: list[Way]) -> Question:
    """`ways` are the keeps that would make the throw complete as it is."""
    count = f"{len(cast.dice)} of {due} dice"
    answers = [*_keeps(ways, cast), _ignore(cast)]
    answers += [Answer(f"The missing die is a {face}", cast.showing((*cast.faces, face))) for face in FACES]
    why = f"{cast.missing.text.capitalize()}. " if cast.missing else ""
    if not cast.dice:
        return Question("short", f"{why}Throw it again, or give its face.", tuple(answers))
    text = f"Did {game.player} keep {spaced(ways[0].moves[0].faces)}?" if ways else "What of the rest?"
    return Question("short", f"{count}. {why}{text}", tuple(answers), count=count)


def too_many(game: Game, cast: Cast, due: int) -> Question:
    text = f"{len(cast.dice)} dice, but {many_dice(due)} {'is' if due == 1 else 'are'} due."
    if game.purpose == "showing":
        return Question("extra", f"{text} Which are {game.player}'s?", (*_hands(cast, due), _ignore(cast)))
    suspects = sorted(cast.dice, key=lambda die: (die.rolled, die.confidence))
    by_face = {die.face: die for die in reversed(suspects)}
    answers = [
        Answer(f"Leave out a {die.face}", cast.settled(die, None))
        for die in suspects
        if die in by_face.values()
    ]
    stray = not suspects[0].rolled and suspects[1].rolled
    answers.insert(len(answers) if stray else 0, _ignore(cast))
    return Question("extra", f"{text} Throw again, or leave one out.", tuple(answers), (suspects[0],))


def _hands(cast: Cast, due: int) -> list[Answer]:
    """Several players have shown at once. Each one's dice lie together, so offer the closest groups."""
    groups = []
    for centre in cast.dice:
        away = sorted((dist((die.x, die.y), (centre.x, centre.y)), at) for at, die in enumerate(cast.dice))
        groups.append((away[due - 1][0], {at for _, at in away[:due]}))
    answers: dict[Move, Answer] = {}
    for _, group in sorted(groups, key=lambda group: group[0]):
        roll = Move.roll(cast.dice[at].face for at in group)
        rest = replace(cast, dice=tuple(die for at, die in enumerate(cast.dice) if at not in group))
        answers.setdefault(roll, Answer(spaced(roll.faces), rest, (roll,)))
    return list(answers.values())
