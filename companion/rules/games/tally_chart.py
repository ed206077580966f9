"""The sums that were rolled, against their odds."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import ceil

from companion.rules import board
from companion.rules.moves import FACES, Faces

MOST_BARS = 16
RARE = 0.002  # with many sums, those rarer than this share the bar at either end


@cache
def odds(dice: int) -> dict[int, float]:
    """The chance of each sum."""
    if not dice:
        return {0: 1.0}
    fewer = odds(dice - 1)
    sums = range(dice, len(FACES) * dice + 1)
    return {total: sum(fewer.get(total - face, 0) for face in FACES) / len(FACES) for total in sums}


def _bars(sizes: set[int]) -> list[range]:
    """The sums that each bar stands for, in rolls of these numbers of dice."""
    low, high = min(sizes), len(FACES) * max(sizes)
    if high - low < MOST_BARS:
        return [range(total, total + 1) for total in range(low, high + 1)]
    usual = [total for size in sizes for total, chance in odds(size).items() if chance >= RARE]
    width = ceil((max(usual) - min(usual) + 1) / MOST_BARS)
    edges = [low, *range(min(usual) + width, max(usual) + 1, width), high + 1]
    return list(map(range, edges, edges[1:]))


def sums_chart(players: Sequence[str], rolls: Sequence[tuple[int, Faces]], dice: int) -> board.Widget:
    """`rolls` has each roll with its player's seat. Until there is one, the chart is for this many dice."""
    bars = _bars({len(faces) for _, faces in rolls} or {dice})

    def series(label: str, seat: int | None) -> board.Widget:
        own = [faces for roller, faces in rolls if seat in (None, roller)]
        sums, sizes = Counter(map(sum, own)), Counter(map(len, own))
        expected = (
            sum(times * odds(size).get(total, 0) for size, times in sizes.items() for total in bar)
            for bar in bars
        )
        return board.series(label, seat, [sum(sums[total] for total in bar) for bar in bars], expected)

    labels = (f"{bar[0]}\u2013{bar[-1]}" if len(bar) > 1 else str(bar[0]) for bar in bars)
    each = [series(name, seat) for seat, name in enumerate(players)]
    return board.chart("Sums", labels, [series("Everyone", None), *each])
