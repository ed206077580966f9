"""The chance of winning a game of rounds, by what the turn in hand scores."""

from collections.abc import Callable
from copy import copy
from math import erfc, prod
from typing import NamedTuple

from companion.rules.rounds import RoundGame

Reach = Callable[[int, int], float]  # (seat, points): that player's best chance of a turn worth that or more


class Outlook(NamedTuple):
    chance: float
    exact: bool


def is_deciding(game: RoundGame, best_turn: int) -> bool:
    """Whether this may be the player's last turn, and there is a score to heed."""
    if game.playoff:
        return bool(game.results)
    last = max(game.scores) + best_turn >= game.target if game.target else game.round == game.rounds
    return last and (bool(game.results) or len(set(game.scores)) > 1)


def outlook(game: RoundGame, points: int, reach: Reach, spread: float) -> Outlook:
    """How the player who is due stands if their turn scores these points. The rules settle what they can."""
    me, after = game.seat, copy(game)
    after.close_turn(points, "")
    if after.over:
        return Outlook(float(me in after.winning_seats), True)
    if after.playoff and not after.results:
        return Outlook(1 / len(after.field), False) if me in after.field else Outlook(0.0, True)
    waiting = after.field[len(after.results) :] if after.results else ()
    totals = (
        dict.fromkeys(waiting, 0) | dict(after.results) if after.playoff else dict(enumerate(after.scores))
    )
    mine = totals.pop(me)

    def stays_ahead(seat: int) -> float:
        lead = mine - totals[seat]
        passes, levels = (
            (reach(seat, lead + 1), reach(seat, lead)) if seat in waiting else (lead < 0, lead <= 0)
        )
        return 1 - ((passes + levels) / 2 if game.has_playoff else passes)

    if not game.target or max(after.scores) >= game.target:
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
    while reach(seat, points + 1) >= 0.5:
        points += 1
    return points
