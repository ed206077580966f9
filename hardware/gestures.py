"""From the ups and downs of two switches to taps and holds. It has no clock of its own."""

import math
from dataclasses import dataclass

from hardware.press import Press

CHATTER_SECONDS = 0.03
"""A switch that closes again this soon never really opened."""
LOCKOUT_SECONDS = 0.08
"""No finger presses again this soon."""
STUCK_SECONDS = 10.0
BOTH_SECONDS = 3.0


@dataclass
class Switch:
    tap: Press
    hold: Press
    closed_at: float | None = None
    """When the press began, until its end is certain."""
    opened_at: float = -math.inf
    closed: bool = False
    spent: bool = False
    """Whether this press has already acted, or never will."""


class Gestures:
    def __init__(self, hold_seconds: float) -> None:
        self._hold_seconds = hold_seconds
        self._switches = {
            "keep": Switch(Press.KEEP, Press.HOLD_KEEP),
            "bank": Switch(Press.BANK, Press.HOLD_BANK),
        }

    def found_closed(self, button: str, now: float) -> None:
        """A button that is down before anyone could have pressed it does nothing."""
        self.change(button, True, now)
        self._switches[button].spent = True

    def change(self, button: str, closed: bool, now: float) -> list[tuple[Press, float]]:
        presses = self.tick(now)
        switch = self._switches[button]
        if closed == switch.closed:
            return presses
        switch.closed = closed
        if not closed:
            switch.opened_at = now
        elif switch.closed_at is None:
            switch.closed_at = now
            switch.spent = now - switch.opened_at < LOCKOUT_SECONDS
            for other in self._switches.values():
                # One that has been down for longer may be stuck, and must not silence this one.
                if other is not switch and 0 <= _down_for(other, now) < self._hold_seconds:
                    other.spent = switch.spent = True
        return presses

    def tick(self, now: float) -> list[tuple[Press, float]]:
        """The presses that have become certain by now, each with the time at which it did."""
        presses = []
        for switch in sorted(self._switches.values(), key=self._due):
            if now < self._due(switch):
                break
            if not switch.spent:
                presses.append((switch.hold if switch.closed else switch.tap, self._due(switch)))
            switch.spent = True
            if not switch.closed:
                switch.closed_at = None
        return presses

    @property
    def due(self) -> float:
        """When `tick` next has something to decide."""
        return min(map(self._due, self._switches.values()))

    def _due(self, switch: Switch) -> float:
        if switch.closed_at is None or (switch.closed and switch.spent):
            return math.inf
        return switch.closed_at + self._hold_seconds if switch.closed else switch.opened_at + CHATTER_SECONDS

    def stuck(self, now: float) -> tuple[str, ...]:
        return tuple(
            name for name, switch in self._switches.items() if _down_for(switch, now) >= STUCK_SECONDS
        )

    def both_held(self, now: float) -> bool:
        """Whether both are being held on purpose. That is no press, so the game never hears of it."""
        return all(BOTH_SECONDS <= _down_for(it, now) < STUCK_SECONDS for it in self._switches.values())

    def next_stuck(self, now: float) -> float:
        """When a button that stays down will next be called stuck."""
        downs = (_down_for(switch, now) for switch in self._switches.values())
        return min(
            (now + STUCK_SECONDS - down for down in downs if 0 <= down < STUCK_SECONDS), default=math.inf
        )


def _down_for(switch: Switch, now: float) -> float:
    closed_at = switch.closed_at
    return now - closed_at if switch.closed and closed_at is not None else -1.0
