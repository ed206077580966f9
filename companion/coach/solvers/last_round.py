"""The chance of winning a game of rounds, by what the turn in hand scores.

Points are given by their rank here, so more is better also where the lowest score wins.
"""

from collections.abc import Callable
from copy import copy
from math import erfc, prod
from typing import NamedTuple

from companion.rules.rounds import RoundGame

Reach = Callable[[int, int, int], float]
"""(seat, points, turns): that player's best chance of making that or more in so many turns."""


class Outlook(NamedTuple):
    chance: float
    exact: bool


def roughly_reaches(points: float, mean: float, spread: float) -> float:
    """The chance that the sum of several turns is this many points or more."""
    return erfc((points - 0.5 - mean) / spread / 2**0.5) / 2


def is_deciding(game: RoundGame, best_turn: int) -> bool:
    """Whether this may be the player's last turn, and there is a score to heed."""
    if game.playoff:
        return bool(game.results)
    if game.makes_up_turns:
        last = game.turns[game.seat] == game.rounds - 1
    else:
        last = game.top_score + best_turn >= game.target if game.target else game.round == game.rounds
    standings = {(game.scores[seat], game.turns[seat]) for seat in game.present}
    return last and (bool(game.results) or len(standings) > 1)


def _turns_left(game: RoundGame) -> dict[int, int]:
    """For those who have any, if this round is the last."""
    if game.makes_up_turns:
        return {seat: game.rounds - game.turns[seat] for seat in game.field}
    return dict.fromkeys((game.seat, *game.waiting), 1) if game.results else {}


def outlook(game: RoundGame, points: int, reach: Reach, spread: float) -> Outlook:
    """How the player who is due stands if their turn scores these points. The rules settle what they can."""
    me, after = game.seat, copy(game)
    after.close_turn(game.rank(points), "")
    if after.over:
        return Outlook(float(me in after.winning_seats), True)
    if after.playoff and not after.results:
        return Outlook(1 / len(after.field), False) if me in after.field else Outlook(0.0, True)
    waiting = _turns_left(after)
    totals = {seat: game.rank(after.scores[seat]) for seat in after.present}
    if after.playoff:
        totals = dict.fromkeys(waiting, 0) | dict(after.results)
    mine = totals.pop(me)

    def stays_ahead(seat: int) -> float:
        def makes(points: int) -> float:
            return reach(seat, points, waiting[seat]) if seat in waiting else points <= 0

        lead = mine - totals[seat]
        return 1 - ((makes(lead + 1) + makes(lead)) / 2 if game.has_playoff else makes(lead + 1))

    if not game.target or after.top_score >= game.target:
        chance = prod(map(stays_ahead, totals))
        return Outlook(max(chance, 0.0), chance == 0 and not waiting)
    # The game goes on. Take the lead over each rival to wander by about one more turn each.
    leads = (
        mine - total - (points_due(reach, seat) if seat in waiting else 0) for seat, total in totals.items()
    )
    return Outlook(prod(erfc(-lead / (2 * spread)) / 2 for lead in leads), False)


def points_due(reach: Reach, seat: int) -> int:
    """What this player has an even chance of scoring in a turn."""
    points = 0
    while reach(seat, points + 1, 1) >= 0.5:
        points += 1
    return points
