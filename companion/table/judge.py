"""The verdict on a cast: the moves that it stands for, or the question that it raises."""

from companion.rules import Game, Move, Refused
from companion.rules.moves import BANK
from companion.table import questions
from companion.table.cast import Cast, faces_of
from companion.table.choices import turn_enders
from companion.table.keeps import Way, possible, shown, ways_on, why_illegal
from companion.table.questions import Question
from companion.table.sides import Sides

Verdict = tuple[Move, ...] | Question


def judge(game: Game, cast: Cast, selected: Move | None) -> Verdict:
    """First the dice must be beyond doubt, and then their number must fit the game."""
    if any(die.doubt for die in cast.dice):
        return questions.which_face(cast, _kind(judge_count(game, cast, selected)) == "extra")
    if cast.doubts:
        return questions.is_it_a_die(cast, _kind(judge_count(game, cast, selected)) == "short")
    for knock in cast.knocks:
        if rivals := [die for die in cast.dice if die.id in knock.rivals]:
            return questions.which_was_thrown(cast, knock, rivals)
    verdict = judge_count(game, cast, selected)
    return questions.is_this_the_roll(cast) if cast.unsure and not _kind(verdict) else verdict


def judge_count(game: Game, cast: Cast, selected: Move | None) -> Verdict:
    """The verdict if every die is as it was read."""
    count = len(cast.dice)
    ways = ways_on(game)
    open_ways = possible(ways, cast)
    plain = shown(open_ways, cast, game)
    fitting = [way for way in open_ways if way.due == count]
    chosen = [way for way in fitting if selected and way.keep == selected]

    def scored(way: Way) -> Verdict:
        return (*way.moves, Move.roll(cast.faces))

    if seen := [way for way in plain if way.due == count]:
        if chosen and chosen[0] in seen:
            return scored(chosen[0])
        return questions.which_keep(game, cast, seen + chosen) if seen[1:] + chosen else scored(seen[0])
    if not fitting and (question := _next_players(game, cast, selected, bool(ways))):
        return question
    if why := why_illegal(ways, cast, game):
        return questions.not_allowed(why, cast, [way for way in ways if way.due == count])
    if chosen:
        return scored(chosen[0])
    if larger := [way.due for way in plain if way.due > count]:
        return questions.too_few(game, cast, min(larger), [way for way in fitting if way.keep])
    # Where kept dice come loose again, they may all be out of view, and then a scoop is no riddle.
    fitting = [way for way in fitting if way.thrown == faces_of(cast.in_view)] or fitting
    if fitting and cast.missing and (larger := [way.due for way in open_ways if way.due > count]):
        return questions.too_few(game, cast, min(larger), [way for way in fitting if way.keep])
    if len(fitting) == 1 or (fitting and game.scoop_takes_best):
        return scored(fitting[0])
    if (
        selected
        and fitting
        and (larger := [way.due for way in open_ways if way.keep == selected and way.due > count])
    ):
        return questions.too_few(game, cast, larger[0], fitting)
    if fitting:
        return questions.which_keep(game, cast, fitting)
    return _miscount(game, cast, open_ways or ways, selected)


def judge_side(game: Game, cast: Cast, selected: Move | None, sides: Sides) -> Question | None:
    """The question to ask if a throw that the player due could have made came from the next player."""
    if cast.side is None or cast.claimed or not game.rolls or not (enders := turn_enders(game, selected)):
        return None
    after, count = enders[0].after(game), len(cast.dice)
    fits = count <= after.dice_due <= count + bool(cast.missing)
    if fits and sides.changed_hands(cast.side, game.seat, after.seat):
        return questions.whose_throw(game, cast, enders)
    return None


def _next_players(game: Game, cast: Cast, selected: Move | None, may_roll: bool) -> Question | None:
    """The question to ask if this looks like the next turn's first throw."""
    count = len(cast.dice)
    if not game.rolls or (cast.stayed and count < game.pool):
        return None
    if count != game.pool and (may_roll or count > game.pool):
        return None
    if enders := turn_enders(game, selected):
        return questions.end_the_turn(game, cast, enders)
    if "bank" in game.accepts and not game.dice_due:
        try:
            game.play(BANK)
        except Refused as refused:
            return questions.not_allowed(str(refused), cast, [])
    return None


def _miscount(game: Game, cast: Cast, ways: list[Way], selected: Move | None) -> Question:
    if not ways:
        return questions.not_allowed(f"No roll is due now. {game.prompt}", cast, [])
    count = len(cast.dice)
    larger = sorted((way for way in ways if way.due > count), key=lambda way: (way.keep != selected, way.due))
    if larger:
        return questions.too_few(game, cast, larger[0].due, [])
    if smaller := [way.due for way in ways if way.due < count]:
        return questions.too_many(game, cast, max(smaller))
    return questions.not_allowed("The dice left in the tray cannot all be kept.", cast, ways)


def _kind(verdict: Verdict) -> str | None:
    return verdict.kind if isinstance(verdict, Question) else None
