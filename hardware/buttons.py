"""The Keep and Bank buttons, each a switch from its pin to ground."""

import contextlib
import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from typing import Any, Self

from hardware.gestures import Gestures
from hardware.gpio import Pins, claiming
from hardware.press import Press

log = logging.getLogger(__name__)

DEBOUNCE_SECONDS = 0.02
"""lgpio reports only a level that lasts this long, so much more would swallow taps."""
LOOK_SECONDS = 0.02
"""How often the pin of a button that is down is read."""


class Buttons:
    """A tap acts on release, and a hold while the button is still down.

    `on_press` is given each press and when it was made, and `on_stuck` the buttons that are stuck down
    whenever that changes. Both are called on the buttons' own thread.
    """

    def __init__(
        self,
        on_press: Callable[[Press, float], object],
        pins: Pins,
        keep_pin: int = 17,
        bank_pin: int = 27,
        hold_seconds: float = 1.0,
        on_stuck: Callable[[tuple[str, ...]], object] = lambda _: None,
    ) -> None:
        self._on_press, self._on_stuck, self._pins = on_press, on_stuck, pins
        self._counts = {"keep": 0, "bank": 0}
        self._muted_until = 0.0
        self._wiring = {"keep": keep_pin, "bank": bank_pin}
        self._gestures = Gestures(hold_seconds)
        self._switches: dict[str, Any] = {}
        self._reported_down: set[str] = set()
        """By the last edge. The kernel can lose one, so for these it is the pin that counts."""
        self._changes: queue.SimpleQueue[tuple[str, bool, float] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as devices:
            for button, pin in self._wiring.items():
                with claiming(pin, f"the {button.title()} button"):
                    self._connect(button, pin, devices)
            # This also keeps the devices alive: one that is collected goes silent.
            self._devices = devices.pop_all()
        self._thread.start()
        return self

    def _connect(self, button: str, pin: int, devices: contextlib.ExitStack) -> None:
        from gpiozero import DigitalInputDevice

        self._switches[button] = switch = devices.enter_context(
            DigitalInputDevice(pin, pull_up=True, bounce_time=DEBOUNCE_SECONDS, pin_factory=self._pins)
        )
        # One thread serves every pin and a single error ends it, so these only enqueue.
        switch.when_activated = lambda: self._changes.put((button, True, time.monotonic()))
        switch.when_deactivated = lambda: self._changes.put((button, False, time.monotonic()))
        if switch.is_active:
            self._gestures.found_closed(button, time.monotonic())
            self._reported_down.add(button)

    def __exit__(self, *_: object) -> None:
        self._changes.put(None)
        self._thread.join(timeout=1.0)
        self._devices.close()

    @property
    def stuck(self) -> tuple[str, ...]:
        return self._gestures.stuck(time.monotonic())

    @property
    def both_held(self) -> bool:
        return self._gestures.both_held(time.monotonic())

    def report(self) -> dict[str, Any]:
        return {"presses": dict(self._counts), "stuck": list(self.stuck)}

    def mute(self, seconds: float) -> None:
        """Only count presses for a while, so that trying the buttons makes no move."""
        self._muted_until = time.monotonic() + seconds

    def _run(self) -> None:
        told: tuple[str, ...] = ()
        while True:
            now = time.monotonic()
            if (stuck := self._gestures.stuck(now)) != told:
                self._on_stuck(told := stuck)
            due = min(self._gestures.due, self._gestures.next_stuck(now))
            due = min(due, now + LOOK_SECONDS) if self._reported_down else due
            try:
                change = self._changes.get(timeout=None if due == math.inf else max(due - now, 0))
            except queue.Empty:
                now = min(due, time.monotonic())
                presses = self._read_pins(now) + self._gestures.tick(now)
            else:
                if change is None:
                    return
                button, down, now = change
                (self._reported_down.add if down else self._reported_down.discard)(button)
                presses = self._gestures.change(button, down, now)
            for press, made_at in presses:
                self._deliver(press, made_at)

    def _read_pins(self, now: float) -> list[tuple[Press, float]]:
        """Finds a release whose edge was lost, and the next press, which gpiozero takes for no change."""
        just_before = now - 0.001  # a hold that is due now
        return [
            press
            for button in self._reported_down
            for press in self._gestures.change(button, self._switches[button].is_active, just_before)
        ]

    def _deliver(self, press: Press, made_at: float) -> None:
        try:
            if made_at >= self._muted_until:
                self._on_press(press, made_at)
        except Exception:  # which must not stop the next press
            log.exception("The press %s failed", press)
        self._counts[press.removeprefix("hold-")] += 1
