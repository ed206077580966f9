"""When things last happened at the tray."""

import math
from dataclasses import dataclass

NEVER = -math.inf
BLIP = 0.09  # seconds for which a die seems to roll as it comes out from under a hand
LULL = 0.35  # seconds of stillness that end a bout of motion


@dataclass
class Roll:
    """When the latest bout of rolling began, and when it was last seen."""

    start: float
    end: float
    seconds: float = 0.0
    """For how long something rolled well clear of any hand."""
    clear_at: float = NEVER


@dataclass
class Activity:
    time: float
    roll: Roll | None = None
    """The rolling that has not yet been accounted for."""
    rushed_at: float = NEVER
    """When something loose last moved too fast to be read."""
    fresh_at: float = NEVER
    """The last frame that was not an exact repeat."""
    hand: bool = False
    hand_came: float = NEVER
    hand_at: float = NEVER
    """The last frame with a hand in it, or the one after."""
    hand_moved: float = NEVER
    hand_receded: float = NEVER
    _hand_size: int = 0
    _frame_gap: float = 0.0

    @property
    def rolled_at(self) -> float:
        return self.roll.end if self.roll else NEVER

    @property
    def rolled_clear(self) -> bool:
        return self.roll is not None and self.roll.seconds > 0

    @property
    def frozen(self) -> bool:
        """Whether the picture stopped dead at speed, which may be the camera's doing."""
        return self.fresh_at <= self.rushed_at

    def tick(self, time: float, repeat: bool) -> None:
        """A repeated frame shows nothing new, so the gap runs from the one that it repeats."""
        self._frame_gap, self.time = time - max(self.fresh_at, self.time - LULL), time
        if not repeat:
            self.fresh_at = time

    def note_rolling(self, fast: bool, clear: bool) -> None:
        roll = self.roll = self.roll or Roll(self.time, self.time)
        if self.time - roll.end > self._frame_gap + LULL:
            roll.start = self.time
        roll.end = self.time
        if fast:
            self.rushed_at = self.time
        if clear:
            if self.time - roll.clear_at < self._frame_gap + BLIP:
                roll.seconds += self.time - roll.clear_at
            roll.clear_at = self.time

    def note_hand(self, in_view: bool, size: int, moved: bool) -> None:
        if in_view and not self.hand:
            self.hand_came = self.time
        if in_view or self.hand:
            self.hand_at = self.time
        if moved:
            self.hand_moved = self.time
        if size < 0.95 * self._hand_size:
            self.hand_receded = self.time
        self.hand, self._hand_size = in_view, size
