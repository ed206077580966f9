"""What a throw means, given what the table is waiting for."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from companion.play import scoring
from companion.play.judge import judge, judge_count, takes_any_number
from companion.play.keeps import RollOption, roll_options
from companion.play.messages import Say, TableRefusal
from companion.play.pending_roll import UNSEEN, Dice, PendingRoll, ids_of, matching
from companion.play.questions import Question
from companion.play.scoring import settle
from companion.play.state import AwaitingDice, LastRoll, TableState
from companion.rules import Game
from vision.reading import Why
from vision.tray import Kind, Missing, State, Throw, Tray

MOST_HELD = 20
TOGETHER = 1.5
"""Seconds within which the dice of one throw come to rest."""


def take_throw(state: TableState, throw: Throw) -> TableState:
    if state.held:
        return _hold_back(state, throw)
    if state.question:
        return _throw_upon_a_question(state, state.question, throw)
    return _with_late_dice(state, throw) or (_first_throw(state, throw) if state.watching else state)


def catch_up(state: TableState, change: Callable[[TableState], TableState]) -> TableState:
    """Makes a change that may answer the question, and then takes the throws that were held back."""
    after = change(scoring.with_held(state, ()))
    held, after = (*after.held, *state.held), scoring.with_held(after, ())
    for throw in held if after.watching else ():
        after = take_throw(after, throw)
    return after


def look_again(state: TableState, tray: Tray) -> TableState:
    """A doubt may clear with no throw: a cocked die is pushed flat, or a finger goes away."""
    pending = state.pending
    busy = state.held or pending.photo or tray.trouble or tray.state in (State.HAND, State.ROLLING)
    if busy or not ids_of(pending.dice) - {UNSEEN} <= ids_of(tray.dice):
        return state
    clear = {(die.id, die.face) for die in tray.dice if not die.doubt and not die.covered}
    cleared = replace(
        pending,
        dice=tuple(replace(die, doubt=None) if (die.id, die.face) in clear else die for die in pending.dice),
        doubts=pending.doubts if tray.doubts else (),
        missing=None if tray.all_seen and pending.missing is Missing.HIDDEN else pending.missing,
    )
    return state if cleared == pending else settle(state, cleared)


def wait_for_dice(state: TableState) -> TableState:
    """Speaks up once a short throw has waited long enough."""
    phase, tray = state.phase, state.camera.tray
    if not isinstance(phase, AwaitingDice) or phase.ask_at is None:
        return state
    if tray.state in (State.HAND, State.ROLLING):
        return replace(
            state, phase=replace(phase, ask_at=max(phase.ask_at, tray.time + scoring.PATIENCE / 2))
        )
    if tray.time < phase.ask_at:
        return state
    if phase.question.has_a_guess or state.pending.missing or not phase.question.count:
        return scoring.ask(state)
    return replace(state, phase=replace(phase, ask_at=None)).say("notice", phase.question.count)


def demo_roll_option(state: TableState) -> RollOption | None:
    """How the demo rolls on: with the selected keep, or else none if that is allowed, or else the best."""
    if not state.watching or (state.question and not state.question.about_the_throw):
        return None
    return min(
        roll_options(state.game), key=lambda way: (way.keep != state.selected, bool(way.keep)), default=None
    )


def read_as_it_lies(state: TableState, throw: Throw) -> TableState:
    """Finds a throw that was missed among the dice in the tray, some of which may be kept ones."""
    game, pending = state.game, state.pending
    if not throw.dice:
        raise TableRefusal(Say.EMPTY_TRAY())
    before = pending.following(throw, game).emptied()
    waiting = ids_of(pending.dice) | ids_of(throw.new)
    last = max(die.arrived for die in throw.dice)
    kept = matching(sorted(throw.dice, key=lambda die: die.arrived), Counter(game.held))
    guesses = (
        tuple(die for die in throw.dice if die.id in waiting),
        tuple(die for die in throw.dice if last - die.arrived < TOGETHER),
        tuple(die for die in throw.dice if die not in kept),
        throw.dice,
    )

    def roll_of(dice: Dice) -> PendingRoll:
        stayed = tuple(die for die in before.stayed if die.id not in ids_of(dice))
        # If dice of the roll before are read as thrown, they were picked up unseen, and in no known order.
        known = before if stayed == before.stayed else PendingRoll(stayed)
        roll = known.adding(replace(throw, new=dice, knocked=()))
        # Reading the waiting dice again tells nothing new of how they were thrown.
        same = ids_of(dice) == ids_of(pending.dice)
        return replace(roll, missing=pending.missing, side=pending.side) if same else roll

    rolls = [roll_of(dice) for dice in guesses if dice]
    return settle(scoring.forget_throw(state), next((r for r in rolls if _would_score(state, r)), rolls[0]))


def _first_throw(state: TableState, throw: Throw) -> TableState:
    game = state.game
    before = state.pending.following(throw, game)
    pending = before.adding(throw)
    if not _thrown(throw) and not any(way.due == len(pending.doubts) for way in roll_options(game)):
        state = replace(state, pending=before)
        return state.say("notice", Say.UNREADABLE()) if throw.doubts else state
    if _set_down(game, throw) and not state.habits.uses_cup:
        pending = replace(pending, unsure=Say.NOT_ROLLED())
    elif throw.kind is Kind.REVISED:
        pending = replace(pending, unsure=Say.ROLLED_ON())
    elif throw.kind is Kind.LATE and takes_any_number(game):  # its roll can no longer be changed
        pending = replace(pending, unsure=Say.LANDED_LATE())
    elif _often_misread(state):
        pending = replace(pending, unsure=Say.HARD_TO_READ())
    last = state.last_roll
    beside = last is not None and takes_any_number(game) and ids_of(last.pending.dice) & ids_of(throw.dice)
    return settle(state, replace(pending, beside=throw.kind is Kind.ADDED and bool(beside)))


def _often_misread(state: TableState) -> bool:
    """Two of the last three rolls that the camera read were put right, so its being sure is not enough."""
    read = [entry for entry in state.entries[-30:] if entry.source == "camera" and entry.move.kind == "roll"]
    return sum(entry.corrected for entry in read[-3:]) >= 2


def _thrown(throw: Throw) -> bool:
    return bool(throw.new) or throw.missing is Missing.ROLLED_OUT


def _set_down(game: Game, throw: Throw) -> bool:
    return bool(throw.new) and game.purpose != "showing" and not any(die.rolled for die in throw.new)


def _with_late_dice(state: TableState, throw: Throw) -> TableState | None:
    """Scores the latest roll again, if some of its dice had not stopped or had not yet landed."""
    if throw.kind is Kind.FRESH or not _thrown(throw) or not (last := state.last_roll):
        return None
    before = state.playing.game_at(state.game.length - 1 - last.with_keep)
    lying = tuple(die for die in last.pending.dice if die.id in ids_of(throw.dice))
    pending = replace(last.pending.following(throw, before), dice=lying).adding(throw)
    if throw.kind is not Kind.REVISED:
        late = throw.kind is Kind.LATE if takes_any_number(before) else _was_short(before, last, pending)
        # If some of its dice are gone, these follow a later throw that was not counted.
        if lying != last.pending.dice or not late:
            return None
        alone = state.pending.following(throw, state.game).adding(throw)
        if (throw.kind is Kind.ADDED or state.selected) and state.watching and _would_score(state, alone):
            return None
    if _set_down(before, throw) and not state.habits.uses_cup:  # it may be a keeper that went unseen
        pending = replace(pending, unsure=Say.ONE_NOT_ROLLED())
    state = replace(scoring.cut(state, before.length), selected=last.selected)
    return settle(state.say("corrected", Say.LATE_DIE()), pending)


def _was_short(before: Game, last: LastRoll, pending: PendingRoll) -> bool:
    """Whether a short count passed for a keep, given that all of these dice were one throw."""
    verdict = judge_count(before, pending, last.selected)
    # A late die that rolled out adds none, and changes the roll only if it raises a question.
    changes = verdict.kind != "extra" if isinstance(verdict, Question) else pending.dice != last.pending.dice
    return changes and any(way.keep for way in roll_options(before))


def _throw_upon_a_question(state: TableState, question: Question, throw: Throw) -> TableState:
    """The throw adds to the waiting one, takes its place, or is play that went on without an answer."""
    game = state.game
    pending = state.pending.following(throw, game)
    if not _thrown(throw) and not throw.doubts:
        return settle(state, replace(pending.adding(throw), doubts=pending.doubts))
    gone = [die for die in pending.dice if die.id not in ids_of(throw.dice) and die.id != UNSEEN]
    lying = replace(pending, dice=tuple(die for die in pending.dice if die not in gone))
    all_gone, plays_on = not ids_of(lying.dice) - {UNSEEN}, _fits_as_the_next(state, question, throw)
    if all_gone and plays_on and throw.kind is Kind.FRESH and _only_hard_to_read(game, pending, throw):
        return _hold_back(state, throw)
    thrown_again = state.say("notice", Say.THROWN_AGAIN())
    if throw.kind is Kind.REVISED or all(die.doubt for die in gone):
        replaced = gone and all_gone and throw.kind is not Kind.REVISED
        return settle(thrown_again if replaced else state, lying.adding(throw))
    in_parts = game.roll_in_parts or game.purpose == "showing"
    if in_parts and max(len(throw.new), len(pending.dice)) < game.dice_due:
        return settle(state, pending.adding(throw))
    repeated = all_gone and not pending.missing and len(throw.new) == len(pending.dice) + len(pending.doubts)
    if not plays_on or (question.about_the_throw and repeated):
        # Keepers that have left since the waiting throw would pass for the dice that were picked up for it.
        reordered = question.kind == "illegal" or pending.stayed != state.pending.stayed
        afresh = (pending.scooped() if reordered else pending).emptied().adding(throw)
        if all_gone and (question.about_the_throw or _would_score(state, afresh)):
            return settle(thrown_again, afresh)
        if question.about_the_throw:
            return settle(state, replace(lying.adding(throw), unsure=Say.THROWN_TWICE()))
    return _hold_back(state, throw)


def _only_hard_to_read(game: Game, pending: PendingRoll, throw: Throw) -> bool:
    """Whether only the camera had trouble with these dice, so that nobody had cause to throw again."""
    doubts = {die.doubt for die in pending.dice} - {None}
    from_a_cup = _set_down(game, throw) and not any(die.rolled for die in pending.dice)
    return (bool(doubts) or from_a_cup) and doubts <= {Why.FACE, Why.MAYBE, Why.NO_PIPS}


def _fits_as_the_next(state: TableState, question: Question, throw: Throw) -> bool:
    """Whether this throw makes sense as the next one, given the likeliest answer."""
    if not question.has_a_guess:
        return False
    trial = scoring.give_answer(state, question.answers[0], "button")
    if trial.question or not trial.watching:
        return False
    verdict = judge_count(trial.game, trial.pending.following(throw, trial.game).adding(throw), None)
    return not isinstance(verdict, Question) or not verdict.about_the_throw


def _hold_back(state: TableState, throw: Throw) -> TableState:
    if len(state.held) >= MOST_HELD:
        return state.say("refused", Say.ANSWER_FIRST())
    return scoring.with_held(scoring.ask(state), (*state.held, throw))


def _would_score(state: TableState, pending: PendingRoll) -> bool:
    return not isinstance(judge(state.game, pending.trusted(), state.selected), Question)
