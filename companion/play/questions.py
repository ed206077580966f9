"""The questions that the table asks, each with its likeliest answer first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist
from typing import Literal, NamedTuple

from companion.play.choices import Action
from companion.play.keeps import RollOption
from companion.play.messages import Message, Say
from companion.play.pending_roll import PendingRoll, named
from companion.rules import Game, Move
from companion.rules.moves import FACES
from vision.reading import Die, Doubt, Why
from vision.tray import Knock, Missing, TrackedDie

Kind = Literal["face", "confirm", "extra", "short", "illegal", "keep", "turn", "beside"]


class Answer(NamedTuple):
    """Make these moves, then judge these dice."""

    label: Message
    pending: PendingRoll
    moves: tuple[Move, ...] = ()
    amends: bool = False
    """Whether these dice take the place of the latest roll."""


@dataclass(frozen=True)
class Question:
    kind: Kind
    message: Message
    answers: tuple[Answer, ...]
    marks: tuple[Die | Doubt, ...] = ()
    count: Message | None = None
    """Such as "5 of 6 dice". It is shown in place of the question while more dice may come."""

    @property
    def about_the_throw(self) -> bool:
        """Whether the fault is in the throw itself, so that throwing again mends it."""
        return self.kind not in ("keep", "turn", "beside")

    @property
    def has_a_guess(self) -> bool:
        return self.answers[0].pending.waiting or bool(self.answers[0].moves)


def _ignore(pending: PendingRoll) -> Answer:
    return Answer(Say.IGNORE(), pending.emptied())


def _keeps(ways: Iterable[RollOption], pending: PendingRoll) -> list[Answer]:
    return _as_given((way for way in ways if way.keep), pending)


def _as_given(choices: Iterable[RollOption | Action], pending: PendingRoll) -> list[Answer]:
    return [Answer(Say.AS_GIVEN(text=choice.label), pending, choice.moves) for choice in choices]


def which_face(pending: PendingRoll, one_too_many: bool) -> Question:
    unclear = [die for die in pending.dice if die.doubt]
    die, *others = sorted(unclear, key=lambda die: (die.doubt is not Why.MAYBE, die.confidence))
    faces = dict.fromkeys((die.face, *die.likely))
    answers = [Answer(Say.FACE_IS(face=face), pending.settled(die, face)) for face in faces]
    no_die = Answer(Say.NO_DIE(), pending.settled(die, None))
    if others and not one_too_many:
        as_read = replace(pending, dice=pending.trusted().dice)
        answers.insert(0, Answer(Say.ROLL_IS(faces=pending.faces), as_read))
    answers.insert(0 if one_too_many else len(answers), no_die)
    message = Say.IS_THE_FACE(face=die.face, why=die.doubt)
    if one_too_many:
        message = Say.IS_IT_OF_THE_THROW()
    elif others:
        message = Say.UNCLEAR_DICE(faces=pending.faces, count=len(unclear))
    return Question("face", message, (*answers, _ignore(pending)), (die,))


def is_it_a_die(pending: PendingRoll, one_short: bool) -> Question:
    thing, *others = pending.doubts
    rest = replace(pending, doubts=tuple(others))
    answers = [
        Answer(
            Say.THING_IS(face=face), replace(rest, dice=(*pending.dice, named(face, thing)), corrected=True)
        )
        for face in FACES
    ]
    no_die = Answer(Say.NO_DIE(), replace(pending, doubts=()))
    # Nothing is known of its face, so the likeliest thing to do about a missing die is to throw again.
    answers = [_ignore(pending), *answers, no_die] if one_short else [no_die, *answers, _ignore(pending)]
    return Question("face", Say.IS_IT_A_DIE(), tuple(answers), pending.doubts)


def which_was_thrown(pending: PendingRoll, knock: Knock, rivals: list[TrackedDie]) -> Question:
    rest = replace(pending, knocks=tuple(other for other in pending.knocks if other != knock))
    answers = [Answer(Say.ROLL_IS(faces=pending.faces), rest)]
    for rival in rivals:
        swapped = replace(rest, dice=tuple(knock.die if die == rival else die for die in pending.dice))
        answers.append(Answer(Say.ROLL_IS(faces=swapped.faces), replace(swapped, corrected=True)))
    message = Say.IS_THE_ROLL(why=Say.KEEPER_KNOCKED(face=knock.was), faces=pending.faces)
    return Question("face", message, (*answers, _ignore(pending)), (knock.die, *rivals))


def is_this_the_roll(pending: PendingRoll) -> Question:
    yes = Answer(Say.ROLL_IS(faces=pending.faces), replace(pending, unsure=None))
    return Question(
        "confirm", Say.IS_THE_ROLL(why=pending.unsure, faces=pending.faces), (yes, _ignore(pending))
    )


def which_keep(game: Game, pending: PendingRoll, ways: list[RollOption]) -> Question:
    answers = _keeps(ways, pending)
    which = Say.WHICH_TILES if "shut" in game.accepts else Say.WHICH_KEEP
    return Question("keep", which(player=game.player), (*answers, _ignore(pending)))


def which_roll(
    game: Game, pending: PendingRoll, rolls: list[tuple[RollOption, Move]], enders: list[Action]
) -> Question:
    answers = [
        Answer(Say.KEPT_AND_ROLLED(label=way.label, faces=roll.faces), PendingRoll(), (*way.moves, roll))
        for way, roll in rolls
    ]
    answers += _as_given(enders, pending)
    return Question("keep", Say.WHICH_KEEP(player=game.player), (*answers, _ignore(pending)))


def not_allowed(why: Message, pending: PendingRoll, ways: list[RollOption]) -> Question:
    return Question("illegal", why, (_ignore(pending.scooped()), *_keeps(ways, pending)))


def end_the_turn(game: Game, pending: PendingRoll, actions: list[Action]) -> Question:
    fresh = replace(pending, stayed=(), lifted=())
    answers = _as_given(actions, fresh)
    message = Say.END_THE_TURN(label=actions[0].label, player=game.player)
    return Question("turn", message, (*answers, _ignore(pending)))


def whose_throw(game: Game, pending: PendingRoll, actions: list[Action]) -> Question:
    question = end_the_turn(game, pending, actions)
    likeliest, *others = question.answers
    still = Answer(Say.SAME_PLAYER(player=game.player), replace(pending, claimed=True))
    return replace(question, answers=(likeliest, still, *others))


def one_roll_or_two(pending: PendingRoll, latest: PendingRoll) -> Question:
    both = replace(latest, dice=(*latest.dice, *pending.dice), picture=pending.picture)
    one = Answer(Say.ONE_ROLL(faces=both.faces), both, amends=True)
    two = Answer(Say.NEW_ROLL(faces=pending.faces), replace(pending, beside=False))
    return Question("beside", Say.SAME_ROLL(), (one, two, _ignore(pending)))


def too_few(game: Game, pending: PendingRoll, due: int, ways: list[RollOption]) -> Question:
    """`ways` are the keeps that would make the throw complete as it is."""
    count, why = len(pending.dice), pending.missing
    answers = [*_keeps(ways, pending), _ignore(pending)]
    if game.takes_roll_of(count):
        as_it_is = Answer(Say.ROLL_IS(faces=pending.faces), replace(pending, missing=None))
        answers.insert(len(answers) if why is Missing.ROLLED_OUT else 0, as_it_is)
    answers += [Answer(Say.MISSING_IS(face=face), pending.showing((*pending.faces, face))) for face in FACES]
    if not count:
        return Question("short", Say.NO_DIE_LANDED(why=why), tuple(answers))
    message = Say.TOO_FEW(count=count, due=due, why=why)
    if ways:
        message = Say.SHORT_OR_KEPT(**message.params, player=game.player, faces=ways[0].moves[0].faces)
    return Question("short", message, tuple(answers), count=Say.SHORT_COUNT(count=count, due=due))


def too_many(game: Game, pending: PendingRoll, due: int) -> Question:
    if game.purpose == "showing":
        message = Say.WHOSE_DICE(count=len(pending.dice), due=due, player=game.player)
        return Question("extra", message, (*_hands(pending, due), _ignore(pending)))
    suspects = sorted(pending.dice, key=lambda die: (die.rolled, die.confidence))
    by_face = {die.face: die for die in reversed(suspects)}
    answers = [
        Answer(Say.LEAVE_OUT(face=die.face), pending.settled(die, None))
        for die in suspects
        if die in by_face.values()
    ]
    stray = not suspects[0].rolled and suspects[1].rolled
    answers.insert(len(answers) if stray else 0, _ignore(pending))
    return Question("extra", Say.TOO_MANY(count=len(pending.dice), due=due), tuple(answers), (suspects[0],))


def _hands(pending: PendingRoll, due: int) -> list[Answer]:
    """Several players have shown at once. Each one's dice lie together, so offer the closest groups."""
    groups = []
    for centre in pending.dice:
        away = sorted((dist((die.x, die.y), (centre.x, centre.y)), at) for at, die in enumerate(pending.dice))
        groups.append((away[due - 1][0], {at for _, at in away[:due]}))
    answers: dict[Move, Answer] = {}
    for _, group in sorted(groups, key=lambda group: group[0]):
        roll = Move.roll(pending.dice[at].face for at in group)
        rest = replace(pending, dice=tuple(die for at, die in enumerate(pending.dice) if at not in group))
        answers.setdefault(roll, Answer(Say.THESE_DICE(faces=roll.faces), rest, (roll,)))
    return list(answers.values())
