"""Advice in words and as JSON."""

from typing import Any

from companion.coach import bluffing
from companion.coach.solvers.banking import BankingSolver
from companion.coach.solvers.base import ROLL, Analysis, Solver, sign
from companion.coach.solvers.shut_the_box import ShutTheBoxSolver
from companion.rules import Game, Move
from companion.rules.cards.game import CardGame
from companion.rules.games.bluffers_dice import BluffersDice
from companion.rules.words import alike, many_dice, number_word, spaced

Hint = dict[str, Any]

ONE_OF = {
    "points": "point",
    "pips": "pip",
    "times": "time",
    "dice": "die",
    "lives": "life",
    "dice passed": "die passed",
    "safe rolls": "safe roll",
    "tokens saved": "token saved",
}


def percent(chance: float) -> str:
    """Never rounds a chance to certainty."""
    if 1e-300 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def amount(points: float, tenths: bool = False) -> str:
    """A mean as people would say it. A large one is whole, unless its `tenths` matter."""
    return (
        f"{round(points, 1) + 0:.1f}".removesuffix(".0") if tenths or abs(points) < 100 else f"{points:.0f}"
    )


def counted(mean: float, unit: str) -> str:
    """`counted(1.02, "points")` is "1 point"."""
    number = amount(mean)
    return f"{number} {ONE_OF.get(unit, unit) if number == '1' else unit}"


def no_hint(why: str) -> Hint:
    nothing = dict.fromkeys(
        ("best", "expected", "win_chance", "bust_chance", "bid_chance", "shut_chance", "aim")
    )
    return {**nothing, "exact": True, "text": why, "detail": "", "options": []}


def label(game: Game, move: Move, then_bank: bool = False) -> str:
    """A move as the coach would say it."""
    return labels(game)[move] if not then_bank else f"Keep {spaced(move.faces)}, then bank"


def labels(game: Game) -> dict[Move, str]:
    said = {ROLL: f"Roll {many_dice(game.dice_due)}"}
    for move, text, _, then_roll in game.choices():
        if move.kind == "keep" and then_roll:
            text = f"Keep {spaced(move.faces)}, then roll {many_dice(then_roll)}"
        said[move] = f"Score {text}" if move.kind == "score" else text
    return said


def _option(move: Move, said: str, worth: str, share: float) -> Hint:
    unknown = dict.fromkeys(("expected", "win_chance", "bust_chance"))
    return {"move": str(move), "label": said, "worth": worth, "share": share, **unknown}


def _points(game: Game, analysis: Analysis, mean: float) -> float | None:
    """A solver's mean as the score board would show it."""
    return None if analysis.aim == "life" else sign(game) * mean + 0


def _solved_options(game: Game, analysis: Analysis, spread: float) -> list[Hint]:
    said, options = labels(game), []
    floor = min(0, *(play.mean for play in analysis.plays))
    if analysis.aim == "card" or game.lowest_wins:
        floor = analysis.mean - 3 * spread  # where a mean's bar is empty, so that close moves look close
    for play in analysis.plays:
        chance = play.mean if analysis.aim == "life" else play.win
        if chance is None:
            worth = amount(sign(game) * play.mean, analysis.aim == "card")
            share = max(0, play.mean - floor) / (analysis.mean - floor or 1)
        else:
            worth, share = percent(chance), chance
        text = label(game, play.move, True) if play.then_bank else said[play.move]
        odds = {
            "expected": _points(game, analysis, play.mean),
            "win_chance": play.win,
            "bust_chance": play.bust,
        }
        options.append(_option(play.move, text, worth, share) | odds)
    return options


def solved_hint(game: Game, solver: Solver) -> Hint:
    analysis = solver.analyse(game)
    plays, best, opening = analysis.plays, analysis.plays[0], game.purpose == "opening"
    options = _solved_options(game, analysis, solver.spread)
    pushing = isinstance(solver, BankingSolver)
    risky = next((play for play in plays if play.bust is not None), best)
    bust = None if opening else risky.bust
    detail = _explain(game, analysis)
    if bust and pushing:
        roll = "The next roll" if risky is best else "Rolling again"
        detail += f" {roll} busts {percent(bust)} of the time."
    elif bust:
        detail += f" The chance of scoring nothing is {percent(bust)}."
    shut = solver.shut_chance(game) if isinstance(solver, ShutTheBoxSolver) else None
    if shut and best.certain <= 0:
        detail += f" Your chance of shutting the box is {percent(shut)} at best."
    exact = analysis.exact or best.certain > 0
    return {
        **no_hint("Roll one die to see who starts." if opening else f"{options[0]['label']}."),
        "best": str(best.move),
        "expected": _points(game, analysis, analysis.mean),
        "win_chance": 1.0 if best.certain > 0 else best.win if exact else None,
        "bust_chance": bust,
        "shut_chance": shut,
        "aim": analysis.aim,
        "exact": exact,
        "detail": detail,
        "options": options,
    }


def _explain(game: Game, analysis: Analysis) -> str:
    best = analysis.plays[0]
    if best.certain > 0:
        return "That wins the game."
    if analysis.aim == "life":
        roughly = "" if analysis.exact else "roughly "
        return f"Your chance of losing no life this round is {roughly}{percent(best.mean)}."
    if best.win == 0 and analysis.exact:
        most = "fewest" if game.lowest_wins else "most"
        return f"No move can win now, so this one goes for the {most} points."
    if best.win is not None:
        if analysis.exact:
            return f"Play your best, and your chance of winning is {percent(best.win)}."
        return f"This gives you the best chance of winning: roughly {percent(best.win)}."
    if best.mean < analysis.mean - 1e-6:
        return "Another move scores better, but then you could not win."
    mean = counted(sign(game) * analysis.mean, "points")
    if analysis.exact:
        said = f"Play your best, and this {analysis.aim} averages {mean}."
    else:
        said = f"This card is too big to work out in full. It averages roughly {mean}."
    if isinstance(game, CardGame) and game.card.served_wins:
        said += f" That is if nobody wins at once, with {number_word(game.pool)} of a kind in one roll."
    return f"{said} Lower is better." if game.lowest_wins else said


def bluffing_hint(game: BluffersDice) -> Hint:
    if game.purpose == "opening":
        return no_hint("Roll one die to see who starts.")
    chance = bluffing.bid_chance(game, game.bid.claim) if game.bid else None
    standing = ""
    if game.bid and chance is not None:
        standing = f"The chance of {alike(*game.bid.claim)} or more is {percent(chance)}."
    if game.purpose == "showing":
        return {**no_hint(standing), "bid_chance": chance, "detail": "That counts the dice shown so far."}
    odds, said = bluffing.odds(game), labels(game)
    best = bluffing.soundest(odds)
    # With public knowledge all faces are alike, so one bid stands for each count.
    others = {move.count: move for move in reversed(odds) if move.count != best.count}.values()
    ranked = [best, *sorted(others, key=lambda move: -odds[move])]
    return {
        **no_hint(
            standing or f"Expect about {amount(game.in_play * bluffing.MATCH)} of each number, counting 1s."
        ),
        "best": str(best),
        "bid_chance": chance,
        "aim": "bid",
        "exact": False,
        "detail": f'"{said[best]}" looks good. The coach cannot see any cup, so check your own dice too.',
        "options": [_option(move, said[move], percent(odds[move]), odds[move]) for move in ranked],
    }
