"""What has lately happened in the tray, apart from the dice: rolling, visits of a hand, and camera moves."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.costs import ThrowContext
from vision.tracking.observation import Arrival, Blob, Observation
from vision.tracking.tracks import Track

MOST_ROLLS, MOST_VISITS, MOST_FRAMES = 6, 10, 200


@dataclass(eq=False)
class Roll:
    """Loose motion with no lull in it."""

    start: float
    end: float
    side: float | None
    """Where the hand that moved last before it came into the picture."""
    until: float = 0.0
    """The frame after its `end`, which on a slow computer is much later."""
    clear: float | None = None
    """When something first rolled well clear of any hand."""
    seconds: float = 0.0
    """For how long it did."""
    blobs: deque[tuple[Blob, ...]] = field(default_factory=lambda: deque(maxlen=MOST_FRAMES))
    """Of each frame that had any."""
    explained: bool = False


class History:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._rolls: deque[Roll] = deque(maxlen=MOST_ROLLS)
        self._visits = deque([-math.inf], maxlen=MOST_VISITS)
        self._last = self._with_hand = self._with_side = Observation(-math.inf)
        self._slack = self._largest_hand = 0.0
        self._quiet = -math.inf
        self.reached = self._reaching = -math.inf
        """When a hand last came in from the edge, and when it was last well inside."""

    def add(self, seen: Observation) -> None:
        config, last = self._config, self._last
        if seen.hand and not last.hand and seen.time - self._with_hand.time > config.hand_away:
            self._visits.append(seen.time)
        self._note_reach(seen, last)
        self._with_hand = seen if seen.hand else self._with_hand
        self._with_side = seen if seen.side is not None else self._with_side
        self._slack = max(self._slack, math.inf if seen.upset else config.sway * seen.swaying)
        self._last = seen
        if last.moving and self._rolls:
            self._rolls[-1].until = seen.time
        if not seen.moving:
            return
        roll = self.roll
        if roll is None or last.time - roll.end > config.lull:
            roll = Roll(seen.time, seen.time, self.side)
            self._rolls.append(roll)
        roll.end = seen.time
        if seen.rolling:
            roll.clear = seen.time if roll.clear is None else roll.clear
            roll.seconds += seen.time - last.time if last.rolling else 0
        if seen.blobs:
            roll.blobs.append(seen.blobs)

    def _note_reach(self, seen: Observation, last: Observation) -> None:
        """A hand may draw back and reach in again without leaving the picture, or while another stays."""
        if not seen.hand:
            self._largest_hand = 0
        elif seen.hand_size > self._config.withdrawn * self._largest_hand:
            if self._reaching < last.time and seen.time - self._reaching > self._config.hand_away:
                self.reached, self._largest_hand = seen.time, 0
            self._reaching, self._largest_hand = seen.time, max(self._largest_hand, seen.hand_size)

    def close(self, thrown: bool) -> None:
        """All so far has been explained. Unless that was a throw, it may yet explain dice that turn up."""
        self._slack, self._quiet = 0.0, self._last.time
        for roll in self._rolls:
            roll.explained = True
        if thrown:
            self._rolls.clear()

    @property
    def roll(self) -> Roll | None:
        """The latest, unless it has been explained."""
        return self._rolls[-1] if self._rolls and not self._rolls[-1].explained else None

    @property
    def rolled(self) -> bool:
        """Whether something has rolled that is not yet explained."""
        return any(roll.seconds for roll in self._open)

    @property
    def dice_rolled(self) -> bool:
        """Whether that was of a die's size, and rolled for as long as a throw does."""
        least, most = self._config.unread_roll
        return any(
            roll.seconds >= least and roll.end - roll.start <= most and len(roll.blobs) > 2
            for roll in self._open
        )

    @property
    def _open(self) -> list[Roll]:
        return [roll for roll in self._rolls if not roll.explained]

    @property
    def moving_for(self) -> float:
        return self.roll.end - self.roll.start if self.roll else 0.0

    @property
    def side(self) -> float | None:
        """Where a hand came from, if one has just moved."""
        lately = self._last.time - self._with_side.time < self._config.side_lasts
        return self._with_side.side if lately else None

    def rolls_of(self, die: Track) -> list[Roll]:
        """Those that may have brought it."""
        early, late = self._config.tumble, self._config.lull
        return [
            roll
            for roll in self._rolls
            if roll.start - early <= die.arrived <= max(roll.end, roll.until) + late
        ]

    def roll_of(self, new: Sequence[Track]) -> Roll | None:
        """The roll that brought most of these dice, or the latest of those that brought as many."""
        rolls = [roll for die in new for roll in self.rolls_of(die)]
        return max(rolls, key=lambda roll: (sum(other is roll for other in rolls), roll.end), default=None)

    def circumstances(self, new: Sequence[Track]) -> ThrowContext:
        """Those that motion and hands tell."""
        roll = self.roll_of(new)
        came = [die for die in new if roll is None or roll in self.rolls_of(die)]
        start = min(
            (die.arrived for die in came if die.arrival is not Arrival.UNSEEN), default=self._last.time
        )
        known = ThrowContext(start, visits=tuple(self._visits), slack=self._slack)
        if roll is None:
            return known
        return replace(
            known,
            start=min(start, roll.clear or roll.start) - self._config.tumble,
            moved=True,
            rolled=roll.seconds > 0 or any(die.arrival is Arrival.ROLLED for die in came),
            rolled_for=roll.seconds,
            quiet=self._quiet if self._quiet < roll.start else -math.inf,
        )

    def rolled_out(self, lying: Sequence[Spot]) -> bool:
        """Whether something headed for the edge, would soon have crossed it, and was not seen there again."""
        config, frames = self._config, [blobs for roll in self._open for blobs in roll.blobs]
        starts = {blob: blob.spot for blobs in frames[:1] for blob in blobs}
        for at in range(1, len(frames)):
            for blob in frames[at]:
                before = min(frames[at - 1], key=lambda other: blob.spot.distance(other.spot))
                step, stride = before.edge - blob.edge, blob.spot.distance(before.spot)
                starts[blob] = starts[before] if stride < config.near else blob.spot
                came_far = max(before.edge, blob.spot.distance(starts[blob])) >= config.near
                if came_far and step >= config.outward and blob.edge <= 1 + config.runs_on * step:
                    later = [other.spot for blobs in frames[at + 1 : at + 3] for other in blobs]
                    if all(blob.spot.distance(spot) > max(config.near, step) for spot in (*later, *lying)):
                        return True
        return False
