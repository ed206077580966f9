"""Which of the new dice are missing dice that moved, and which were thrown.

Every explanation has a cost, and the cheapest wins. If another that would score differently costs little
more, the tracker does not know, and says so.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from vision.reading import Die
from vision.tracking.assignment import assign
from vision.tracking.config import Config
from vision.tracking.observation import Arrival
from vision.tracking.tracks import Life, Track

IMPOSSIBLE = 1000.0
SAME_ANGLE = 12  # degrees
SAME_TINT = 0.12


@dataclass(frozen=True)
class Circumstances:
    """What is known besides the dice themselves."""

    start: float
    """When the throw began, if there was one."""
    moved: bool = False
    """Whether anything loose was seen to move, even beside a hand."""
    rolled: bool = False
    """Whether anything was seen to roll."""
    rolled_for: float = 0.0
    """For how long something rolled well clear of any hand."""
    visits: tuple[float, ...] = ()
    """When a hand has lately come into view."""
    lying: int = 0
    """How many other dice lie in the tray."""
    cup: bool = False
    """Whether the last throw came from under a hand or a cup."""
    showing: bool = False
    """Whether players are showing their dice, so that none that left comes back."""
    slack: float = 0.0
    """By how many die widths the camera's moves may have put the places of missing dice out."""


@dataclass(frozen=True)
class Explanation:
    """A new die that is neither `thrown` nor `moved` lay there all along, or was set down unreadable."""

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
    close: tuple[Explanation, ...]
    """Those that would score differently, and cost too little more."""
    margin: float
    """How much more the next best costs, of those that would score differently."""


def match(new: Sequence[Track], missing: Sequence[Track], known: Circumstances, config: Config) -> Match:
    costs = Costs(new, missing, known, config)
    found = [*costs.explanations(throw=False), *costs.explanations(throw=True), *costs.shaken()]
    best = min(found, key=lambda each: each.cost)
    # To ask about a throw that was none is better than to lose one.
    throws = [each for each in found if each.thrown and each.cost < best.cost + config.too_close]
    chosen = min(throws, key=lambda each: each.cost, default=best)
    others = [each for each in found if each.faces != chosen.faces]
    close = tuple(each for each in others if each.cost < chosen.cost + config.too_close)
    return Match(chosen, close, min((each.cost for each in others), default=math.inf) - chosen.cost)


class Costs:
    def __init__(
        self, new: Sequence[Track], missing: Sequence[Track], known: Circumstances, config: Config
    ) -> None:
        self._new, self._missing, self._known, self._config = new, missing, known, config

    def explanations(self, throw: bool) -> list[Explanation]:
        """The cheapest with a throw or with none, and the cheapest without each of its choices."""
        new, missing = self._new, self._missing
        vanished = [self._vanished(old, throw) for old in missing]
        rows = [
            [self._same_die(die, old, throw) - cost for old, cost in zip(missing, vanished, strict=True)]
            + [self._alone(die, throw) if other is die else IMPOSSIBLE for other in new]
            for die in new
        ]

        def explanation(table: list[list[float]]) -> Explanation:
            pairs = list(zip(new, table, assign(table), strict=True))
            moved = {die: missing[column] for die, _, column in pairs if column < len(missing)}
            alone = [die for die in new if die not in moved]
            thrown = tuple(die for die in alone if throw and not self._lay_before(die))
            cost = sum(vanished) + sum(row[column] for _, row, column in pairs)
            if throw:
                return Explanation(cost if thrown else IMPOSSIBLE, thrown, moved)
            return Explanation(cost + self._no_throw(), (), moved)

        def without(row: int, column: int) -> list[list[float]]:
            table = [list(each) for each in rows]
            table[row][column] = IMPOSSIBLE
            return table

        others = (without(row, column) for row, column in enumerate(assign(rows))) if missing else ()
        return [explanation(rows), *map(explanation, others)]

    def shaken(self) -> list[Explanation]:
        """Every die tumbled with no hand at it, as in a tray that is shaken."""
        tumbled = [old for old in self._missing if not old.touched and self._lay_at_the_start(old)]
        if self._known.lying or len(tumbled) != len(self._new) or not self._known.rolled_for:
            return []
        config = self._config
        each = config.knocked + 2 * config.knocked_over
        return [Explanation(config.knocked + each * len(tumbled), tuple(self._new))]

    def _no_throw(self) -> float:
        config, known = self._config, self._known
        emptied = not known.lying and any(old.life is Life.GONE and old.touched for old in self._missing)
        away = any(self._out_of_view(die, old) for die in self._new for old in self._missing)
        all_back = away and len(self._new) >= len(self._missing)
        return config.rolling * min(known.rolled_for, 0.5) + config.emptied * emptied * (1 + 2 * all_back)

    def _alone(self, die: Track, throw: bool) -> float:
        """It is none of the missing dice."""
        config, known = self._config, self._known
        if self._lay_before(die):
            return config.thrown
        if not throw:
            return IMPOSSIBLE
        if known.cup or known.showing or known.rolled:
            return config.thrown
        return config.thrown + config.unrolled * (
            1 / 3 if known.moved else 1 if die.arrival is Arrival.SET_DOWN else 2 / 3
        )

    def _lay_before(self, die: Track) -> bool:
        """Whether it was in its place before the throw, if there was one."""
        known = self._known
        return die.arrival is Arrival.UNSEEN or (
            known.rolled and die.arrived < known.start and not known.showing
        )

    def _vanished(self, old: Track, throw: bool) -> float:
        """It is none of the new dice."""
        by_hand = old.touched and not throw
        return self._config.vanished * (self._lay_at_the_start(old) and old.life is Life.GONE and not by_hand)

    def _same_die(self, die: Track, old: Track, throw: bool) -> float:
        config = self._config
        alike = die.spot.as_large(old.spot) and math.dist(die.look.tint, old.look.tint) < SAME_TINT
        ways: list[Callable[[Track, Track, bool], float]] = [self._unmoved, self._carried, self._knocked]
        return config.other_look * (not alike) + min(way(die, old, throw) for way in ways)

    def _unmoved(self, die: Track, old: Track, throw: bool) -> float:
        config, distance = self._config, die.spot.distance(old.spot)
        turned = abs((die.look.angle - old.look.angle + 45) % 90 - 45) > SAME_ANGLE
        cost = self._face(die, old) + config.turned * turned
        emptied = self._taken(old) and die.arrived > old.gone + config.rest and not self._lay_before(die)
        rolled_in = (
            throw and self._known.rolled and die.arrival is Arrival.ROLLED and not self._lay_before(die)
        )
        if emptied or (rolled_in and not self._lay_at_the_start(old)):
            # Either it was never gone, or another has landed just as it lay.
            return cost + config.vanished if distance < config.unmoved / 4 else IMPOSSIBLE
        return cost + min(distance, 1) if distance < config.unmoved + self._known.slack else IMPOSSIBLE

    def _carried(self, die: Track, old: Track, throw: bool) -> float:
        config, known = self._config, self._known
        away = self._out_of_view(die, old)
        if not old.touched or (known.showing and away) or die.arrived < old.seen:
            return IMPOSSIBLE
        cost = (
            config.carried + config.put_back * (1 + known.cup)
            if away
            else min(config.carried, config.knocked + die.spot.distance(old.spot))
        )
        cost += old.life is Life.HIDDEN  # it may yet lie where it did
        cost += config.rolled * {Arrival.ROLLED: 1, Arrival.UNCLEAR: 1 / 3}.get(die.arrival, 0)
        began = (
            known.start if known.rolled else max(each.arrived for each in self._new) - config.quickest_throw
        )
        return (
            cost
            + self._face(die, old)
            + config.untimely * (throw and die.arrived >= began and die.arrival is not Arrival.UNSEEN)
        )

    def _knocked(self, die: Track, old: Track, throw: bool) -> float:
        config, known = self._config, self._known
        if self._taken(old) or die.arrived < old.seen - config.rest or (old.touched and not throw):
            return IMPOSSIBLE
        distance = max(0, die.spot.distance(old.spot) - (known.slack if die.face == old.face else 0))
        cost = config.knocked * min(1, distance) + config.knocked_far * distance
        cost += 0 if self._lay_at_the_start(old) or not throw else config.untimely + config.knocked
        # A die that tips over moves by its own width.
        return cost + min(
            self._face(die, old), config.knocked_over + config.vanished * (not throw or distance < 0.8)
        )

    def _face(self, die: Track, old: Track) -> float:
        if die.face == old.face:
            return 0
        return (
            self._config.misread
            if _may_show(die, old.face) or _may_show(old, die.face)
            else (self._config.other_face)
        )

    def _lay_at_the_start(self, old: Track) -> bool:
        """Whether it was still in its place too shortly before the throw to have been picked up for it."""
        return old.lost > self._known.start - self._config.quickest_throw and not self._taken(old)

    def _taken(self, old: Track) -> bool:
        """Whether its place was seen empty before the throw."""
        slack = 0 if old.touched else self._config.lull
        return old.life is Life.GONE and old.gone < self._known.start - slack

    def _out_of_view(self, die: Track, old: Track) -> bool:
        return old.life is Life.GONE and any(old.gone < came <= die.arrived for came in self._known.visits)


def _may_show(die: Track, face: int | None) -> bool:
    """Whether its reading leaves room for this face."""
    return not isinstance(die.verdict, Die) or (die.doubt is not None and face is not None)
