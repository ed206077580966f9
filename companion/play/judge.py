"""The verdict on thrown dice: the moves that it stands for, or the question that it raises."""

from collections import Counter

from companion.play import questions
from companion.play.choices import turn_enders
from companion.play.keeps import RollOption, possible, roll_options, rolls_in_photo, seen_keeps, why_illegal
from companion.play.messages import Say, message_of
from companion.play.pending_roll import PendingRoll, faces_of
from companion.play.questions import Question
from companion.play.sides import Sides
from companion.rules import Game, Move, Refused
from companion.rules.moves import BANK

Verdict = tuple[Move, ...] | Question


def judge(game: Game, pending: PendingRoll, selected: Move | None) -> Verdict:
    """First the dice must be beyond doubt, and then their number must fit the game."""
    if any(die.doubt for die in pending.dice):
        return questions.which_face(pending, _kind(judge_count(game, pending, selected)) == "extra")
    if pending.doubts:
        return questions.is_it_a_die(pending, _kind(judge_count(game, pending, selected)) == "short")
    for knock in pending.knocks:
        if rivals := [die for die in pending.dice if die.id in knock.rivals]:
            return questions.which_was_thrown(pending, knock, rivals)
    verdict = judge_count(game, pending, selected)
    return questions.is_this_the_roll(pending) if pending.unsure and not _kind(verdict) else verdict


def takes_any_number(game: Game) -> bool:
    """Whether the number of dice cannot show that a throw is complete."""
    return game.any_number and game.purpose == "turn"


def judge_count(game: Game, pending: PendingRoll, selected: Move | None) -> Verdict:
    """The verdict if every die is as it was read."""
    count = len(pending.dice)
    if takes_any_number(game) and game.takes_roll_of(count or 1):
        whole = count and not pending.missing
        return (Move.roll(pending.faces),) if whole else questions.too_few(game, pending, count + 1, [])
    ways = roll_options(game)
    if rolls := rolls_in_photo(ways, pending, game):
        return _whole_tray(game, pending, selected, rolls)
    open_ways = possible(ways, pending)
    plain = seen_keeps(open_ways, pending, game)
    fitting = [way for way in open_ways if way.due == count]
    chosen = [way for way in fitting if selected and way.keep == selected]

    def scored(way: RollOption) -> Verdict:
        return (*way.moves, Move.roll(pending.faces))

    if seen := [way for way in plain if way.due == count]:
        if chosen and chosen[0] in seen:
            return scored(chosen[0])
        return questions.which_keep(game, pending, seen + chosen) if seen[1:] + chosen else scored(seen[0])
    if not fitting and (question := _next_players(game, pending, selected, bool(ways))):
        return question
    if why := why_illegal(ways, pending, game):
        return questions.not_allowed(why, pending, [way for way in ways if way.due == count])
    if chosen:
        return scored(chosen[0])
    if larger := [way.due for way in plain if way.due > count]:
        return questions.too_few(game, pending, min(larger), [way for way in fitting if way.keep])
    # Where kept dice come loose again, they may all be out of view, and then a scoop tells the keep.
    fitting = [way for way in fitting if way.thrown == faces_of(pending.in_view)] or fitting
    if fitting and pending.missing and (larger := [way.due for way in open_ways if way.due > count]):
        return questions.too_few(game, pending, min(larger), [way for way in fitting if way.keep])
    if len(fitting) == 1 or (fitting and game.scoop_takes_best):
        return scored(fitting[0])
    if (
        selected
        and fitting
        and (larger := [way.due for way in open_ways if way.keep == selected and way.due > count])
    ):
        return questions.too_few(game, pending, larger[0], fitting)
    if fitting:
        return questions.which_keep(game, pending, fitting)
    return _miscount(game, pending, open_ways or ways, selected)


def _whole_tray(
    game: Game, pending: PendingRoll, selected: Move | None, rolls: list[tuple[RollOption, Move]]
) -> Verdict:
    """All the dice may as well be the next player's throw, unless a player has said what was kept."""
    way, roll = min(rolls, key=lambda each: (each[0].keep != selected, each[0].due))
    unchanged = faces_of(pending.dice) == Counter(die.face for die in game.dice)  # perhaps never thrown
    # Where kept dice come loose again, every keep leads to the same dice.
    if (way.keep == selected or game.rechoose) and not unchanged:
        return (*way.moves, roll)
    return questions.which_roll(game, pending, rolls, turn_enders(game, selected))


def judge_side(game: Game, pending: PendingRoll, selected: Move | None, sides: Sides) -> Question | None:
    """The question to ask if a throw that the player due could have made is likelier the next turn's.

    It is if it came from the next player's side, or if it would spend a saved roll on all the dice.
    """
    side = pending.side
    if pending.claimed or not game.rolls or (side is None and not game.on_saved_rolls):
        return None
    if not (enders := turn_enders(game, selected)):
        return None
    after, count = enders[0].after(game), len(pending.dice)
    fits = after.takes_roll_of(count) or after.takes_roll_of(count + bool(pending.missing))
    changed_hands = side is not None and sides.changed_hands(side, game.seat, after.seat)
    if (fits and changed_hands) or (game.on_saved_rolls and count == game.pool):
        return questions.whose_throw(game, pending, enders)
    return None


def _next_players(game: Game, pending: PendingRoll, selected: Move | None, may_roll: bool) -> Question | None:
    """The question to ask if this looks like the next turn's first throw."""
    count = len(pending.dice)
    if not game.rolls or (pending.stayed and count < game.pool):
        return None
    if count != game.pool and (may_roll or count > game.pool):
        return None
    if enders := turn_enders(game, selected):
        return questions.end_the_turn(game, pending, enders)
    if "bank" in game.accepts and not game.dice_due:
        try:
            game.play(BANK)
        except Refused as refused:
            return questions.not_allowed(message_of(refused), pending, [])
    return None


def _miscount(game: Game, pending: PendingRoll, ways: list[RollOption], selected: Move | None) -> Question:
    if not ways:
        return questions.not_allowed(Say.NO_ROLL_DUE(prompt=game.prompt), pending, [])
    count = len(pending.dice)
    larger = sorted((way for way in ways if way.due > count), key=lambda way: (way.keep != selected, way.due))
    if larger:
        return questions.too_few(game, pending, larger[0].due, [])
    if smaller := [way.due for way in ways if way.due < count]:
        return questions.too_many(game, pending, max(smaller))
    return questions.not_allowed(Say.CANNOT_ALL_BE_KEPT(), pending, ways)


def _kind(verdict: Verdict) -> str | None:
    return verdict.kind if isinstance(verdict, Question) else None
