"""Which of the new dice are missing dice that moved, and which were thrown.

Every explanation has a cost, and the cheapest wins. If another that would score differently costs little
more, the tracker does not know, and says so.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from vision.tracking.assignment import assign
from vision.tracking.config import Config
from vision.tracking.costs import IMPOSSIBLE, Costs, ThrowContext
from vision.tracking.tracks import Track


@dataclass(frozen=True)
class Explanation:
    """A new die that is neither `thrown` nor `moved` lay there all along."""

    cost: float
    thrown: tuple[Track, ...] = ()
    moved: dict[Track, Track] = field(default_factory=dict)
    """For each new die that is a missing one, which."""

    @property
    def faces(self) -> tuple[Counter[int | None], ...]:
        """All that matters to the score."""
        return Counter(die.face for die in self.thrown), Counter(die.face for die in self.moved.values())


@dataclass(frozen=True)
class Match:
    best: Explanation
    close: tuple[Explanation, ...] = ()
    """Those that would score differently, and cost too little more."""
    margin: float = math.inf
    """How much more the next best costs, of those that would score differently."""


def match(new: Sequence[Track], missing: Sequence[Track], known: ThrowContext, config: Config) -> Match:
    with_a_throw, with_none = (Costs(throw, new, missing, known, config) for throw in (True, False))
    found = [
        *_explanations(with_none),
        *_explanations(with_a_throw),
        *_shaken(with_a_throw),
        *_panned(with_none),
    ]
    cheapest = min(found, key=lambda each: each.cost)
    # To ask about a throw that was none is better than to lose one.
    throws = [each for each in found if each.thrown and each.cost < cheapest.cost + config.too_close]
    best = min(throws, key=lambda each: each.cost, default=cheapest)
    others = [each for each in found if each.faces != best.faces and each.cost < IMPOSSIBLE]
    close = tuple(each for each in others if each.cost < best.cost + config.too_close)
    return Match(best, close, min((each.cost for each in others), default=math.inf) - best.cost)


def _explanations(costs: Costs) -> Iterator[Explanation]:
    """The cheapest, and then the cheapest without each of its choices.

    The table has a row for each new die. Its columns are the missing dice, and then each new die alone.
    """
    new, missing = costs.new, costs.missing
    left = [costs.gone(old) for old in missing]
    table = [
        [costs.same_die(die, old) - saved for old, saved in zip(missing, left, strict=True)]
        + [costs.alone(die) if other is die else IMPOSSIBLE for other in new]
        for die in new
    ]

    def explanation(columns: list[int]) -> Explanation:
        moved = {die: missing[at] for die, at in zip(new, columns, strict=True) if at < len(missing)}
        thrown = tuple(die for die in new if costs.throw and die not in moved and not costs.lay_before(die))
        cost = costs.overall() + sum(left) + sum(row[at] for row, at in zip(table, columns, strict=True))
        return Explanation(IMPOSSIBLE if costs.throw and not thrown else cost, thrown, moved)

    chosen = assign(table)
    yield explanation(chosen)
    for row, column in zip(table, chosen, strict=True) if missing else ():
        cost, row[column] = row[column], IMPOSSIBLE
        yield explanation(assign(table))
        row[column] = cost


def _shaken(costs: Costs) -> Iterator[Explanation]:
    """Every die tumbled with no hand at it, as in a tray that is shaken."""
    known, config = costs.known, costs.config
    tumbled = [old for old in costs.missing if not old.touched and costs.lay_at_the_start(old)]
    if known.rolled_for and not known.lying and len(tumbled) == len(costs.new):
        yield Explanation(config.knocked + config.shaken * len(tumbled), tuple(costs.new))


def _panned(costs: Costs) -> Iterator[Explanation]:
    """The dice have all moved alike, so it was the camera that moved, though the table did not show it."""
    new, config = costs.new, costs.config
    lay = [old for old in costs.missing if costs.lay_at_the_start(old)]
    for first in lay if len(new) == len(lay) > 1 and not costs.known.lying else ():
        step = first.spot.place - new[0].spot.place
        moved = {
            die: old
            for die in new
            for old in lay
            if die.face == old.face
            and abs(die.spot.place + step - old.spot.place) < config.unmoved * die.spot.size
        }
        if len(moved) == len(new):
            yield Explanation(config.panned, (), moved)
