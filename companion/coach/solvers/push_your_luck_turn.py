"""The turn of a push-your-luck game: gather points roll by roll, then bank them or lose them all."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from companion.coach.solvers.base import Array, Progress, Table, throws
from companion.rules.moves import Faces

RACE_TURNS = 16  # a race that is near its end is over in fewer


def gather_throws(
    counts: Iterable[int], keeps: Callable[[Faces], Iterable[tuple[int, int]]], any_bigger_is_better: bool
) -> Table:
    """Group the throws of each of these numbers of dice by their keeps: (points, dice to roll next)."""
    hands = list(counts)
    chances: dict[tuple[tuple[int, int], ...], Array] = defaultdict(lambda: np.zeros(len(hands)))
    for hand, dice in enumerate(hands):
        for faces, chance in throws(dice):
            offered = sorted(set(keeps(faces)))
            if any_bigger_is_better:
                offered = sorted((points, left) for left, points in {k: p for p, k in offered}.items())
            chances[tuple(offered)][hand] += chance
    busts = chances.pop(())
    # Each kind of throw repeats its keeps to fill a column, since numpy is quickest on a rectangle.
    most = max(map(len, chances))
    points, left = np.array([(kind * most)[:most] for kind in chances]).T
    return {
        "hands": np.array(hands),
        "busts": busts,
        "chances": np.array(list(chances.values())).T,
        "points": points,
        "next_hands": np.searchsorted(hands, left),
    }


class Push:
    """Solves a turn for any worth of banking. Turn points are counted in rows of `unit` points."""

    def __init__(self, table: Table, unit: int, most_gain: int | None = None) -> None:
        self.table, self.unit = table, unit
        self.hands: list[int] = table["hands"].tolist()
        self.rolls_hot = "roll_hot" in table  # there is no banking with all the dice to roll
        gains = np.clip(np.rint(table["points"] / unit), 1, most_gain).astype(int)
        self.least_gain, self.most_gain = int(gains.min()), int(gains.max())
        # Rows less than the least gain apart do not depend on each other, and are solved together.
        rows = np.arange(min(self.least_gain, 50))[:, None, None] + gains
        self._reached = rows * len(self.hands) + table["next_hands"]

    def bank_always_from(self) -> float:
        """The turn points from which no roll gains, on average, as much as it risks."""
        best = self.table["points"].max(axis=0)
        return float(max(self.table["chances"] @ best / self.table["busts"]))

    def bust_chance(self, dice: int, room: float) -> float:
        """The chance that this many dice offer no keep worth `room` or less."""
        least = self.table["points"].min(axis=0)
        hand = self.hands.index(dice)
        return float(self.table["busts"][hand] + self.table["chances"][hand] @ (least > room))

    def solve(self, banked: Array, bust: Array) -> Array:
        """The worth of rolling on, by row, hand and column. Each column is a problem of its own.

        `banked[row, column]` is the worth of banking: -inf where that is refused, and NaN where no keep may
        lead. Its last `most_gain` rows are taken to be banked.
        """
        rows, columns = len(banked) - self.most_gain, banked.shape[1]
        best = np.repeat(banked[:, None], len(self.hands), axis=1)
        if self.rolls_hot:
            best[:rows, -1] = np.minimum(banked[:rows], -np.inf)
        flat = best.reshape(-1, columns)
        rolled = np.empty((rows, len(self.hands), columns))
        nothing_scores = self.table["busts"][:, None] * bust
        for end in range(rows, 0, -len(self._reached)):
            start = max(0, end - len(self._reached))
            keeps = flat[start * len(self.hands) :].take(self._reached[: end - start], axis=0)
            kept = np.fmax.reduce(keeps, axis=1)
            np.copyto(kept, bust, where=np.isnan(kept))
            rolled[start:end] = self.table["chances"] @ kept + nothing_scores
            np.maximum(best[start:end], rolled[start:end], out=best[start:end])
        return rolled


def solve_race(table: Table, unit: int, horizon: int, exact: bool, progress: Progress) -> Array:
    """`race[turns, rows]`: the best chance of banking that many rows within that many turns."""
    push = Push(table, unit, most_gain=horizon + 1)
    race = np.zeros((RACE_TURNS + 1, horizon + 1))
    race[:, 0] = 1
    for turns in range(1, RACE_TURNS + 1):
        # In bands, because the turn of a near goal is short.
        for goals in np.array_split(np.arange(1, horizon + 1), 1 + horizon // 64):
            short = goals - np.arange(goals[-1] + push.most_gain)[:, None]
            banked = race[turns - 1, np.maximum(short, 0)]
            if exact:
                banked[short < 0] = np.nan
            race[turns, goals] = push.solve(banked, race[turns - 1, goals])[0, -1]
        progress(turns / RACE_TURNS)
    return race
