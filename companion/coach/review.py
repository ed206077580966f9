"""After the game: what the dice gave each player, what their choices cost, and the choices that mattered."""

from typing import Any

from companion.coach.accounts import NOTHING, Account, KeyChoice, accounts_of
from companion.coach.hints import amount, counted, percent
from companion.coach.solvers.base import Solver
from companion.rules import Game
from companion.rules.cards.game import CardGame
from companion.rules.games.farkle import Farkle
from companion.rules.games.mexico import Mexico
from companion.rules.games.pig import Pig
from companion.rules.games.shut_the_box import ShutTheBox
from companion.rules.words import listed, spaced

Review = dict[str, Any]

MOMENTS = 3  # for each player
TRIFLE = 0.002  # a slip that weighs less is not worth a word


def no_review(why: str, ready: bool = True) -> Review:
    return {"ready": ready, "text": why, "unit": "points", "exact": True, "players": [], "moments": []}


def review(game: Game, solver: Solver | None) -> Review:
    accounts = accounts_of(game, solver)
    unit = "points" if game.turn_unit == "as a number" else game.turn_unit or game.score_unit
    if not any(account.series for account in accounts):
        if any(move.kind != "adjust" and move.points is not None for move in game.moves()):
            return no_review("There is nothing to review: the turns were entered without dice.")
        return no_review("There is nothing to review yet.")
    if isinstance(game, Mexico):  # a turn has no worth of its own
        for account, lives in zip(accounts, game.scores, strict=True):
            account.made = lives - game.starting_score()
    moments = [moment for account in accounts for moment in _weightiest(account.slips)[:MOMENTS]]
    return {
        **no_review(_with_caveat(_headline(game, accounts), game, solver)),
        "unit": unit,
        "exact": solver is not None and solver.exact and all(moment.exact for moment in moments),
        "players": [_player(game, seat, account, unit, solver) for seat, account in enumerate(accounts)],
        "moments": [_moment(moment, unit) for moment in _weightiest(moments)],
    }


def _weightiest(moments: list[KeyChoice]) -> list[KeyChoice]:
    return sorted((moment for moment in moments if moment.weight > TRIFLE), key=lambda moment: -moment.weight)


def _headline(game: Game, accounts: list[Account]) -> str:
    decisions = sum(account.decisions for account in accounts)
    if len(accounts) == 1 and decisions:
        found = decisions - len(accounts[0].slips)
        return f"{game.players[0]} found the best move {found} out of {counted(decisions, 'times')}."
    luck = {name: it.luck for name, it in zip(game.players, accounts, strict=True) if it.has_played}
    lucky = [name for name in luck if luck[name] > max(luck.values()) - NOTHING]
    dice = f"{listed(lucky)} had the best luck"
    if len(lucky) == len(luck):
        dice = "Nobody was luckier than the rest" if len(luck) > 1 else f"Only {lucky[0]} has rolled"
    if not game.accepts:
        return f"{dice}. {game.title} has no choices, so it was all luck."
    if not decisions:
        return f"{dice}."
    choosers = {
        name: account for name, account in zip(game.players, accounts, strict=True) if account.decisions
    }
    faultless = [name for name, account in choosers.items() if not _weightiest(account.slips)]
    if len(choosers) == 1:
        return f"{dice}, and only {listed(choosers)} had a choice to make."
    if len(faultless) == len(choosers):
        return f"{dice}, and nobody made a mistake."
    if not faultless:
        return f"{dice}, and everybody who had a choice made a mistake."
    return f"{dice}, and {listed(faultless)} chose best."


def _with_caveat(headline: str, game: Game, solver: Solver | None) -> str:
    if isinstance(game, CardGame) and game.over and game.move and game.move.kind == "roll":
        return f"{game.outcome} That roll is left out here. {headline}"
    return f"{headline} These figures are estimates." if solver and not solver.exact else headline


def _player(game: Game, seat: int, account: Account, unit: str, solver: Solver | None) -> Review:
    name, luck = game.players[seat], amount(abs(account.luck))
    usual = "average" if solver else "this game's average"
    side = "above" if account.luck > 0 else "below"
    text = f"Luck put {name} {counted(abs(account.luck), unit)} {side} {usual}."
    if solver and (game.lowest_wins or unit == "lives"):
        text = f"Luck {'saved' if account.luck > 0 else 'cost'} {name} {counted(abs(account.luck), unit)}."
    if luck == "0":
        text = f"{name} had average luck." if account.has_played else f"{name} has no turn to review."
    if account.slips:
        cost = "almost nothing" if amount(account.cost) == "0" else counted(account.cost, unit)
        text += f" Mistakes cost {cost}."
    elif account.decisions:
        text += " Every choice was the best one."
    return {
        "seat": seat,
        "name": name,
        "made": account.made,
        "luck": account.luck,
        "cost": account.cost,
        "decisions": account.decisions,
        "best_decisions": account.decisions - len(account.slips),
        "text": text,
        "series": account.series,
    }


def _moment(moment: KeyChoice, unit: str) -> Review:
    game = moment.game
    dice = [{"face": face, "state": "loose", "fresh": True} for face in moment.cup]
    showing = spaced(moment.cup or game.faces)
    if game.turn_points and game.dice_due and isinstance(game, Pig | Farkle):
        showing = f"{game.turn_points} to bank"
    if isinstance(game, ShutTheBox):
        showing = f"a roll of {game.to_shut} and {game.reason}"
    worth = f"{counted(moment.cost, unit)} more on average"
    if game.lowest_wins:
        worth = f"{counted(moment.cost, unit)} off the score, on average"
    elif unit == "lives":
        worth = f"{percent(moment.cost)} more chance of losing no life"
    if moment.win_cost is not None:
        worth = f"{percent(moment.win_cost)} more chance of winning"
    return {
        "seat": game.seat,
        "name": game.player,
        "round": game.round,
        "index": game.length,
        "dice": dice or [die._asdict() for die in game.dice],
        "played": moment.played,
        "better": moment.better,
        "cost": moment.cost,
        "win_cost": moment.win_cost,
        "text": f'In round {game.round}, with {showing}, {game.player} chose "{moment.played}". '
        f'"{moment.better}" was worth {"" if moment.exact else "roughly "}{worth}.',
    }
