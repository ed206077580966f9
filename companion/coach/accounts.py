"""Each player's luck, and the cost of their choices, found by following a game from its start."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, TypeVar

from companion.coach import bluffing
from companion.coach.hints import label
from companion.coach.solvers.base import ROLL, Analysis, Play, Solver
from companion.rules import Game, Move
from companion.rules.games.bluffers_dice import BluffersDice
from companion.rules.moves import SEAT_CHANGES, Faces

WIN_PER_SPREAD = 0.1  # about the chance of winning that a turn's spread of points is worth, to rank both
NOTHING = 1e-7

AnyGame = TypeVar("AnyGame", bound=Game)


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

    @property
    def has_played(self) -> bool:
        return bool(self.series or self.luck or self.decisions)

    def end_turn(self, made: float) -> None:
        self.made += made
        self.series.append([round(self.luck, 2), round(self.cost, 2)])


def accounts_of(game: Game, solver: Solver | None) -> list[Account]:
    """One for each seat."""
    accounts = [Account() for _ in game.players]
    if solver:
        _follow_solver(game, solver, accounts)
    elif isinstance(game, BluffersDice):
        _follow_showings(game, accounts)
    else:
        _compare_turns(game, accounts)
    return accounts


def _played(game: AnyGame) -> list[tuple[AnyGame, AnyGame]]:
    """The positions before and after each move, except changes of seat, lost turns and turns without dice."""
    steps: list[tuple[AnyGame, AnyGame]] = []
    ended = 0  # so many of them belong to finished turns
    for before, after in pairwise(game.history()):
        assert after.move
        if after.move.kind not in SEAT_CHANGES and after.move.points is None:
            steps.append((before, after))
            ended = len(steps) if after.ended else ended
        elif not after.rolls:
            del steps[ended:]
    return steps


def _follow_solver(game: Game, solver: Solver, accounts: list[Account]) -> None:
    """Each roll moves the best mean by its luck, and each choice lowers it by its cost."""
    then: Analysis | None = None
    for before, after in _played(game):
        if before.move and before.move.kind in SEAT_CHANGES:
            then = None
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
    turns = [(after.ended.seat, _made(before, after)) for before, after in _played(game) if after.ended]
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
    for before, after in _played(game):
        if before.purpose == "turn":
            called, cups = [*called[-1:], after], {}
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
