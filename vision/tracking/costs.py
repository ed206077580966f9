"""What each way of explaining a die costs. The figures are in `Config`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vision.tracking.config import Config
from vision.tracking.observation import Arrival
from vision.tracking.tracks import Track, TrackState

IMPOSSIBLE = 1000.0


@dataclass(frozen=True)
class ThrowContext:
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
    """Whether a recent throw came from under a hand or a cup."""
    showing: bool = False
    """Whether players are showing their dice, so that none that left comes back."""
    last_throw: float = -math.inf
    """When the throw before was reported."""
    quiet: float = -math.inf
    """When the tray was last found at rest, if that was before anything rolled."""
    slack: float = 0.0
    """By how many die widths the camera's moves may have put the places of missing dice out."""


@dataclass(frozen=True)
class Costs:
    """If there was a `throw`, or if there was none. Below, `die` is a new die and `old` a missing one."""

    throw: bool
    new: Sequence[Track]
    missing: Sequence[Track]
    known: ThrowContext
    config: Config

    def overall(self) -> float:
        """What it costs that there was no throw, whichever die is which."""
        if self.throw:
            return 0
        config, known = self.config, self.known
        taken = [old.life is TrackState.GONE and old.touched for old in self.missing]
        emptied = not known.lying and any(taken) and all(taken)
        latest = [old.gone for old in self.missing if old.gone > known.last_throw]
        seen_empty = min(die.arrived for die in self.new) > max(latest, default=math.inf) + config.rest
        all_back = seen_empty and len(self.new) >= len(latest)
        rolling = min(config.rolling * known.rolled_for, config.vanished)
        return rolling + emptied * (config.all_put_back * len(self.new) if all_back else config.emptied)

    def alone(self, die: Track) -> float:
        """It is none of the missing dice, so it was thrown, or lay there without having been noticed."""
        config, known = self.config, self.known
        if self.lay_before(die):
            return config.thrown
        if not self.throw:
            return IMPOSSIBLE
        moved_among_others = len(self.new) == 1 and known.lying and self.missing
        fetched = not moved_among_others or any(self._out_of_view(die, old) for old in self.missing)
        if (known.cup and fetched) or known.showing or known.rolled:
            return config.thrown
        if known.moved:
            return config.thrown + config.short_throw
        set_down = die.arrival is Arrival.SET_DOWN
        return config.thrown + (config.set_down_throw if set_down else config.unclear_throw)

    def gone(self, old: Track) -> float:
        """It is none of the new dice."""
        by_hand = old.touched and not self.throw
        return self.config.vanished * (
            old.life is TrackState.GONE and self.lay_at_the_start(old) and not by_hand
        )

    def same_die(self, die: Track, old: Track) -> float:
        config = self.config
        alike = die.spot.as_large(old.spot) and math.dist(die.look.tint, old.look.tint) < config.same_tint
        way = min(self._unmoved(die, old), self._carried(die, old), self._knocked(die, old))
        return way + config.other_look * (not alike)

    def _unmoved(self, die: Track, old: Track) -> float:
        """It lies where it did, whatever has passed over it."""
        config, distance = self.config, die.spot.distance(old.spot)
        turned = abs((die.look.angle - old.look.angle + 45) % 90 - 45) > config.same_angle
        cost = self._face(die, old) + config.turned * turned
        was_empty = self._taken(old) and die.arrived > old.gone + config.rest
        rolled_in = self.throw and self.known.rolled and die.arrival is Arrival.ROLLED
        if not self.lay_before(die) and (was_empty or (rolled_in and not self.lay_at_the_start(old))):
            # Either it was never gone, or another has landed just as it lay.
            return cost + config.vanished * self.known.rolled if distance < config.unmoved / 4 else IMPOSSIBLE
        return cost + min(distance, 1) + config.shifted * max(0, distance - config.unmoved - self.known.slack)

    def _carried(self, die: Track, old: Track) -> float:
        """A hand slid it, or picked it up and set it down."""
        config, known, away = self.config, self.known, self._out_of_view(die, old)
        if not (old.touched or die.arrival is Arrival.SET_DOWN) or (known.showing and away):
            return IMPOSSIBLE
        cost = config.carried + config.untimely * (die.arrived < old.seen)
        cost += config.untouched * (not old.touched) + config.still_hidden * (old.life is TrackState.HIDDEN)
        if away:
            long_gone = old.gone <= known.last_throw and len(self.new) > 1
            cost += config.put_back * (1 + known.cup) + config.long_gone * long_gone
        elif (
            old.life is TrackState.HIDDEN or die.arrived < old.gone + config.lull
        ):  # it may only have been pushed
            cost -= max(0, config.carried - config.knocked - die.spot.distance(old.spot))
        else:
            cost += config.carried_with_a_cup * known.cup
        if die.arrival in (Arrival.ROLLED, Arrival.UNCLEAR):
            cost += config.rolled if die.arrival is Arrival.ROLLED and known.rolled else config.unclear
        began = known.start if known.rolled else max(it.arrived for it in self.new) - config.quickest_throw
        in_the_throw = self.throw and die.arrived >= began and die.arrival is not Arrival.UNSEEN
        return cost + config.untimely * in_the_throw + self._face(die, old)

    def _knocked(self, die: Track, old: Track) -> float:
        """A thrown die, the throwing hand or a jolt moved it."""
        config = self.config
        if self._taken(old) or die.arrived < old.seen - config.rest or (old.touched and not self.throw):
            return IMPOSSIBLE
        slack = self.known.slack if die.face == old.face else min(self.known.slack, config.sway)
        distance = max(0, die.spot.distance(old.spot) - slack)
        cost = config.knocked * min(1, distance) + config.knocked_far * distance
        if self.throw and not self.lay_at_the_start(old):
            cost += config.untimely + config.knocked
        may_tip = self.throw and distance + slack >= config.tips_over
        return cost + min(self._face(die, old), config.knocked_over + config.vanished * (not may_tip))

    def _face(self, die: Track, old: Track) -> float:
        if die.face == old.face:
            return 0
        return self.config.misread if die.doubt or old.doubt else self.config.other_face

    def lay_before(self, die: Track) -> bool:
        """Whether it was in its place before the throw, if there was one."""
        known = self.known
        early = known.rolled and die.arrived < known.start - self.config.quickest_throw and not known.showing
        return early or die.arrival is Arrival.UNSEEN

    def lay_at_the_start(self, old: Track) -> bool:
        """Whether it was still in its place too shortly before the throw to have been picked up for it."""
        config, known = self.config, self.known
        came = max(known.visits, default=-math.inf)
        hand_is_full = any(
            it.life is TrackState.GONE and known.last_throw < it.gone < came for it in self.missing
        )
        quickest = config.with_a_full_hand if hand_is_full else config.quickest_throw
        return old.lost > known.start - quickest and not self._taken(old)

    def _taken(self, old: Track) -> bool:
        """Whether its place was seen empty before the throw."""
        slack = 0 if old.touched else self.config.lull
        return old.life is TrackState.GONE and old.gone < max(self.known.start - slack, self.known.quiet)

    def _out_of_view(self, die: Track, old: Track) -> bool:
        hand_left = any(old.gone < came <= die.arrived for came in self.known.visits)
        return old.life is TrackState.GONE and (
            hand_left or die.arrived - old.gone > self.config.longest_carry
        )
