"""The cheapest way to give each row of a table a column of its own."""

import math
from collections.abc import Sequence


def assign(costs: Sequence[Sequence[float]]) -> list[int]:
    """The column of each row. There must be no more rows than columns, and every cost must be finite.

    This is the Hungarian method: rows are added one at a time, each along the cheapest chain of swaps.
    """
    width = len(costs[0]) if costs else 0
    owners: dict[int, int] = {}
    prices = [0.0] * width
    for row, offers in enumerate(costs):
        reach = [cost - price for cost, price in zip(offers, prices, strict=True)]
        came_from: list[int | None] = [None] * width
        unvisited, visited = list(range(width)), []
        while (column := min(unvisited, key=reach.__getitem__)) in owners:
            unvisited.remove(column)
            visited.append(column)
            theirs = costs[owners[column]]
            so_far = reach[column] - (theirs[column] - prices[column])
            for other in unvisited:
                cost = so_far + theirs[other] - prices[other]
                if cost < reach[other] and not math.isclose(cost, reach[other]):
                    reach[other], came_from[other] = cost, column
        for passed in visited:
            prices[passed] += reach[passed] - reach[column]
        while (before := came_from[column]) is not None:
            owners[column], column = owners[before], before
        owners[column] = row
    return sorted(owners, key=owners.__getitem__)
