"""After the game: what the dice gave each player, what their choices cost, and the choices that mattered."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from companion.coach import bluffing
from companion.coach.hints import amount, counted, label, percent
from companion.coach.solvers.base import ROLL, Analysis, Play, Solver
from companion.rules import Game, Move
from companion.rules.games.bluffers_dice import BluffersDice
from companion.rules.games.farkle import Farkle
from companion.rules.games.pig import Pig
from companion.rules.moves import Faces
from companion.rules.words import listed, spaced

Review = dict[str, Any]

MOMENTS = 3  # for each player
WIN_PER_SPREAD = 0.1  # about the chance of winning that a turn's spread of points is worth, to rank both
TRIFLE = 0.002  # a slip that weighs less is not worth a word
NOTHING = 1e-7


class KeyChoice(NamedTuple):
    weight: float
    game: Game  # before the move
    played: str
    better: str
    cost: float
    win_cost: float | None = None
    exact: bool = False
    cup: Faces = ()


@dataclass
class Account:
    made: float = 0.0
    luck: float = 0.0
    cost: float = 0.0
    decisions: int = 0
    slips: list[KeyChoice] = field(default_factory=list)
    series: list[list[float]] = field(default_factory=list)

    def end_turn(self, made: float) -> None:
        self.made += made
        self.series.append([round(self.luck, 2), round(self.cost, 2)])


def no_review(why: str, ready: bool = True) -> Review:
    return {"ready": ready, "text": why, "unit": "points", "exact": True, "players": [], "moments": []}


def review(game: Game, solver: Solver | None) -> Review:
    accounts = [Account() for _ in game.players]
    unit = game.turn_unit
    if solver:
        _follow_solver(game, solver, accounts)
    elif isinstance(game, BluffersDice):
        _follow_showings(game, accounts)
        unit = "dice"
    else:
        _compare_turns(game, accounts)
        unit = unit if unit != "as a number" else "points"
    if not unit or not any(account.series for account in accounts):
        return no_review("There is nothing to review yet.")
    moments = [moment for account in accounts for moment in _weightiest(account.slips)[:MOMENTS]]
    return {
        **no_review(_headline(game, accounts)),
        "unit": unit,
        "exact": solver is not None and all(moment.exact for moment in moments),
        "players": [_player(game, seat, account, unit, solver) for seat, account in enumerate(accounts)],
        "moments": [_moment(moment, unit) for moment in _weightiest(moments)],
    }


def _weightiest(moments: list[KeyChoice]) -> list[KeyChoice]:
    return sorted((moment for moment in moments if moment.weight > TRIFLE), key=lambda moment: -moment.weight)


def _follow_solver(game: Game, solver: Solver, accounts: list[Account]) -> None:
    """Each roll moves the best mean by its luck, and each choice lowers it by its cost."""
    then: Analysis | None = None
    for before, after in pairwise(game.history()):
        if before.purpose != "turn":
            continue
        assert after.move
        account, now = accounts[before.seat], then or solver.analyse(before)
        then = None if after.ended else solver.analyse(after)
        reached = then.mean if then else solver.outcome(before, after)
        move = ROLL if after.move.kind == "roll" else after.move
        chosen = next(play for play in now.plays if play.move == move)
        if move == ROLL:
            account.luck += reached - chosen.mean
        elif then:  # a keep is as good as the best that may follow it, be that a roll or a bank
            win = then.plays[0].win if then.aim == now.aim else chosen.win
            chosen = chosen._replace(mean=then.mean, win=win, certain=then.plays[0].certain)
        if len(now.plays) > 1:
            account.decisions += 1
            if slip := _slip(before, now, chosen, solver.spread):
                account.slips.append(slip)
                account.cost += now.mean - chosen.mean
        if after.ended:
            account.end_turn(_made(before, after))


def _slip(game: Game, now: Analysis, chosen: Play, spread: float) -> KeyChoice | None:
    """How this choice fell short, if it did. Points that were given up for a better chance are no slip."""
    best = now.plays[0]
    cost, win_cost = now.mean - chosen.mean, None
    weight = (best.mean - chosen.mean) / spread * WIN_PER_SPREAD
    if best.win is not None and chosen.win is not None:
        weight = win_cost = best.win - chosen.win
    if weight < NOTHING or chosen.certain > best.certain:
        return None
    played = label(game, chosen.move).partition(", then")[0]
    return KeyChoice(weight, game, played, label(game, best.move, best.then_bank), cost, win_cost, now.exact)


def _compare_turns(game: Game, accounts: list[Account]) -> None:
    """With no solver to say what was due, luck is measured against this game's own mean turn."""
    turns = [
        (after.ended.seat, _made(before, after)) for before, after in pairwise(game.history()) if after.ended
    ]
    mean = sum(points for _, points in turns) / max(len(turns), 1)
    for seat, points in turns:
        accounts[seat].luck += points - mean
        accounts[seat].end_turn(points)


def _made(before: Game, after: Game) -> int:
    """The worth of the turn that has just ended, less any banked points that it lost."""
    assert after.ended
    change = after.scores[before.seat] - before.scores[before.seat]
    return (
        min(change, after.ended.points)
        if change < 0 and before.score_unit == "points"
        else after.ended.points
    )


def _showings(game: BluffersDice) -> Iterator[tuple[list[BluffersDice], dict[int, Faces], BluffersDice]]:
    """For each settled round: the positions after its last bid and its challenge, the cups, and its end."""
    called: list[BluffersDice] = []
    cups: dict[int, Faces] = {}
    for before, after in pairwise(game.history()):
        if after.move == bluffing.CHALLENGE:
            called, cups = [before, after], {}
        elif before.purpose == "showing" and after.move:
            cups[before.seat] = after.move.faces
            if after.purpose == "turn":
                yield called, cups, after


def _follow_showings(game: BluffersDice, accounts: list[Account]) -> None:
    """The bid that was challenged, and the challenge, are each judged by their player's own cup."""
    for called, cups, end in _showings(game):
        due = dict.fromkeys(cups, 0.0)
        for after in called:
            before, move = after.previous, after.move
            assert before and move
            account, cup = accounts[before.seat], cups[before.seat]
            moves: list[Move] = [move, *bluffing.sensible_moves(before)]
            risks = {other: bluffing.dice_at_risk(before, other, cup) for other in moves}
            safest = min(risks, key=risks.__getitem__)
            due[before.seat], cost = risks[move], risks[move] - risks[safest]
            account.decisions += 1
            if cost > 0.25:  # a bid can hardly be bolder than the safest by less
                account.cost += cost
                account.slips.append(
                    KeyChoice(cost, before, label(before, move), label(before, safest), cost, cup=cup)
                )
        lost = {seat: called[0].scores[seat] - end.scores[seat] for seat in cups}
        # A challenge is bad news in itself, so most showings go worse than the odds. That is not luck.
        usual = (sum(due.values()) - sum(lost.values())) / len(cups)
        for seat in cups:
            accounts[seat].luck += due[seat] - lost[seat] - usual
            accounts[seat].end_turn(-lost[seat])


def _headline(game: Game, accounts: list[Account]) -> str:
    def best(values: list[float]) -> str:
        tops = [
            name for name, value in zip(game.players, values, strict=True) if value > max(values) - NOTHING
        ]
        return listed(tops) if len(tops) < len(values) else ""

    decisions = sum(account.decisions for account in accounts)
    if len(accounts) == 1:
        found = decisions - len(accounts[0].slips)
        return f"{game.players[0]} found the best move {found} out of {counted(decisions, 'times')}."
    lucky = best([account.luck for account in accounts])
    dice = f"{lucky} had the best luck" if lucky else "Nobody was luckier than the rest"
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


def _player(game: Game, seat: int, account: Account, unit: str, solver: Solver | None) -> Review:
    name, luck = game.players[seat], amount(abs(account.luck))
    usual = "average" if solver else "this game's average"
    side = "above" if account.luck > 0 else "below"
    text = f"Luck put {name} {counted(abs(account.luck), unit)} {side} {usual}."
    if luck == "0":
        text = f"{name} had average luck."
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
    worth = f"{counted(moment.cost, unit)} more on average"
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
