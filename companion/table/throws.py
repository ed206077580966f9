"""What a throw means, given what the table is waiting for."""

from collections import Counter
from dataclasses import replace

from companion.rules import Game, Refused
from companion.table.cast import UNSEEN, Cast, Dice, ids_of, matching
from companion.table.judge import judge, judge_count
from companion.table.keeps import ways_on
from companion.table.questions import Question
from companion.table.standing import Scored, Standing
from vision.reading import Why
from vision.tray import Kind, Missing, State, Throw, Tray

MOST_BACKLOG = 20
THROWN_AGAIN = "The dice were thrown again, so the throw before is not counted."
TOGETHER = 1.5
"""Seconds within which the dice of one throw come to rest."""


def take_throw(table: Standing, throw: Throw, picture: int) -> None:
    if table.game is None:
        return
    if table.backlog:
        _hold_back(table, throw, picture)
    elif table.question:
        _throw_upon_a_question(table, table.question, throw, picture)
    elif not _amend(table, throw, picture) and table.watching:
        _first_throw(table, throw, picture)


def catch_up(table: Standing) -> None:
    """Take the throws that were made while a question stood."""
    backlog, table.backlog = table.backlog, ()
    for throw, picture in backlog:
        take_throw(table, throw, picture)


def look_again(table: Standing, tray: Tray) -> None:
    """A doubt may clear with no throw: a cocked die is pushed flat, or a finger goes away."""
    cast = table.cast
    if table.backlog or tray.trouble or tray.state in (State.HAND, State.ROLLING):
        return
    clear = {(die.id, die.face) for die in tray.dice if not die.doubt and not die.covered}
    if not ids_of(cast.dice) - {UNSEEN} <= ids_of(tray.dice):
        return
    dice = tuple(replace(die, doubt=None) if (die.id, die.face) in clear else die for die in cast.dice)
    doubts = cast.doubts if tray.doubts else ()
    missing = None if tray.all_seen and cast.missing is Missing.HIDDEN else cast.missing
    if (dice, doubts, missing) != (cast.dice, cast.doubts, cast.missing):
        table.settle(replace(cast, dice=dice, doubts=doubts, missing=missing))


def read_as_it_lies(table: Standing, throw: Throw, picture: int) -> None:
    """Find a throw that was missed among the dice in the tray, some of which may be kept ones."""
    game = table.playing
    if not throw.dice:
        raise Refused("There are no dice in the tray.")
    before = table.cast.following(throw, game).emptied()
    waiting = ids_of(table.cast.dice) | ids_of(throw.new)
    last = max(die.arrived for die in throw.dice)
    kept = matching(sorted(throw.dice, key=lambda die: die.arrived), Counter(game.held))
    guesses = (
        tuple(die for die in throw.dice if die.id in waiting),
        tuple(die for die in throw.dice if last - die.arrived < TOGETHER),
        tuple(die for die in throw.dice if die not in kept),
        throw.dice,
    )

    def cast_of(dice: Dice) -> Cast:
        stayed = tuple(die for die in before.stayed if die.id not in ids_of(dice))
        # If dice of the roll before are read as thrown, they were picked up unseen, and in no known order.
        known = before if stayed == before.stayed else Cast(stayed)
        cast = known.adding(replace(throw, new=dice, knocked=()), picture)
        # Reading the waiting dice again tells nothing new of how they were thrown.
        same = ids_of(dice) == ids_of(table.cast.dice)
        return replace(cast, missing=table.cast.missing, side=table.cast.side) if same else cast

    casts = [cast_of(dice) for dice in guesses if dice]
    table.forget()
    table.settle(next((cast for cast in casts if _would_score(table, game, cast)), casts[0]))


def _first_throw(table: Standing, throw: Throw, picture: int) -> None:
    game = table.playing
    before = table.cast.following(throw, game)
    cast = before.adding(throw, picture)
    if not _thrown(throw) and not (cast.doubts and any(way.due == len(cast.doubts) for way in ways_on(game))):
        table.cast = before
        if throw.doubts:
            table.say("notice", "Something landed that could not be read as dice.")
        return
    if _set_down(game, throw) and not table.cups:
        cast = replace(cast, unsure="These dice did not roll.")
    elif throw.kind is Kind.REVISED:
        cast = replace(cast, unsure="A die of the throw before rolled on.")
    elif _often_misread(table):
        cast = replace(cast, unsure="These dice are hard to read.")
    table.settle(cast)


def _often_misread(table: Standing) -> bool:
    """Two of the last three rolls that the camera read were put right, so its being sure is not enough."""
    read = [entry for entry in table.entries[-30:] if entry.source == "camera" and entry.move.kind == "roll"]
    return sum(entry.corrected for entry in read[-3:]) >= 2


def _thrown(throw: Throw) -> bool:
    return bool(throw.new) or throw.missing is Missing.ROLLED_OUT


def _set_down(game: Game, throw: Throw) -> bool:
    return bool(throw.new) and game.purpose != "showing" and not any(die.rolled for die in throw.new)


def _amend(table: Standing, throw: Throw, picture: int) -> bool:
    """The latest roll was scored too soon: some of its dice had not stopped, or had not yet landed."""
    scored = table.scored
    if throw.kind is Kind.FRESH or not _thrown(throw) or not scored or scored.after is not table.game:
        return False
    lying = tuple(die for die in scored.cast.dice if die.id in ids_of(throw.dice))
    cast = replace(scored.cast.following(throw, scored.before), dice=lying).adding(throw, picture)
    if throw.kind is not Kind.REVISED:
        # If some of its dice are gone, these follow a later throw that was not counted.
        if lying != scored.cast.dice or not _was_short(scored, cast):
            return False
        if (throw.kind is Kind.ADDED or table.selected) and _is_a_roll(table, throw):
            return False
    if _set_down(scored.before, throw) and not table.cups:  # it may be a keeper that went unseen
        cast = replace(cast, unsure="One of these dice did not roll.")
    table.cut(scored.before.length)
    table.selected = scored.selected
    table.say("corrected", "A late die changes that roll.")
    table.settle(cast)
    return True


def _was_short(scored: Scored, cast: Cast) -> bool:
    """Whether a short count passed for a keep, given that all of this cast were one throw."""
    verdict = judge_count(scored.before, cast, scored.selected)
    # A late die that rolled out adds none, and changes the roll only if it raises a question.
    changes = verdict.kind != "extra" if isinstance(verdict, Question) else cast.dice != scored.cast.dice
    return changes and any(way.keep for way in ways_on(scored.before))


def _is_a_roll(table: Standing, throw: Throw) -> bool:
    game = table.playing
    return table.watching and _would_score(table, game, table.cast.following(throw, game).adding(throw, 0))


def _throw_upon_a_question(table: Standing, question: Question, throw: Throw, picture: int) -> None:
    """The throw completes the waiting one, takes its place, or is play that went on without an answer."""
    game = table.playing
    cast = table.cast.following(throw, game)
    gone = [die for die in cast.dice if die.id not in ids_of(throw.dice) and die.id != UNSEEN]
    lying = replace(cast, dice=tuple(die for die in cast.dice if die not in gone))
    all_gone = not ids_of(lying.dice) - {UNSEEN}
    repeated = all_gone and not cast.missing and len(throw.new) == len(cast.dice) + len(cast.doubts)
    in_parts = game.roll_in_parts or game.purpose == "showing"
    # Keepers that have left since the waiting throw would pass for the dice that were picked up for it.
    reordered = question.kind == "illegal" or cast.stayed != table.cast.stayed
    afresh = (cast.scooped() if reordered else cast).emptied().adding(throw, picture)
    if not _thrown(throw) and not throw.doubts:
        table.settle(replace(cast.adding(throw, picture), doubts=cast.doubts))
    elif (
        all_gone
        and _lay_well(game, cast, throw)
        and throw.kind is Kind.FRESH
        and _plays_on(table, question, throw)
    ):
        _hold_back(table, throw, picture)
    elif throw.kind is Kind.REVISED or all(die.doubt for die in gone):
        if gone and all_gone and throw.kind is not Kind.REVISED:
            table.say("notice", THROWN_AGAIN)
        table.settle(lying.adding(throw, picture))
    elif in_parts and len(throw.new) < game.dice_due and len(cast.dice) < game.dice_due:
        table.settle(cast.adding(throw, picture))
    elif _plays_on(table, question, throw) and not (question.about_the_throw and repeated):
        _hold_back(table, throw, picture)
    elif all_gone and (question.about_the_throw or _would_score(table, game, afresh)):
        table.say("notice", THROWN_AGAIN)
        table.settle(afresh)
    elif question.about_the_throw:
        table.settle(replace(lying.adding(throw, picture), unsure="Some dice were thrown twice."))
    else:
        _hold_back(table, throw, picture)


def _lay_well(game: Game, cast: Cast, throw: Throw) -> bool:
    """Whether only the camera had trouble with these dice, so that nobody had cause to throw again."""
    doubts = {die.doubt for die in cast.dice} - {None}
    from_a_cup = _set_down(game, throw) and not any(die.rolled for die in cast.dice)
    return (bool(doubts) or from_a_cup) and doubts <= {Why.FACE, Why.MAYBE, Why.NO_PIPS}


def _plays_on(table: Standing, question: Question, throw: Throw) -> bool:
    """Whether this throw makes sense as the next one, given the likeliest answer."""
    if not question.has_a_guess:
        return False
    trial = table.draft()
    trial.give(question.answers[0], "button")
    if trial.question or not trial.watching:
        return False
    game = trial.playing
    verdict = judge_count(game, trial.cast.following(throw, game).adding(throw, 0), None)
    return not isinstance(verdict, Question) or not verdict.about_the_throw


def _hold_back(table: Standing, throw: Throw, picture: int) -> None:
    if len(table.backlog) < MOST_BACKLOG:
        table.backlog += ((throw, picture),)
        table.ask()
    else:
        table.say("refused", "That throw is not counted. Answer the question first.")


def _would_score(table: Standing, game: Game, cast: Cast) -> bool:
    return not isinstance(judge(game, cast.trusted(), table.selected), Question)
