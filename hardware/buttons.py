"""The Keep and Bank buttons, each a switch from its pin to ground."""

import contextlib
import logging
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


class BaseButtons:
    """Hands each press to `on_press`, whose errors never stop the next one."""

    def __init__(self, on_press: Callable[[Press], object]) -> None:
        self._on_press = on_press
        self._counts = {"keep": 0, "bank": 0}
        self._muted_until = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    @property
    def stuck(self) -> tuple[str, ...]:
        return ()

    def report(self) -> dict[str, Any]:
        return {"presses": dict(self._counts), "stuck": list(self.stuck)}

    def mute(self, seconds: float) -> None:
        """Only count presses for a while, so that trying the buttons makes no move."""
        self._muted_until = time.monotonic() + seconds

    def _deliver(self, press: Press) -> None:
        muted = time.monotonic() < self._muted_until
        self._counts[press.removeprefix("hold-")] += 1
        if not muted:
            try:
                self._on_press(press)
            except Exception:
                log.exception("The press %s failed", press)


class Buttons(BaseButtons):
    """A tap acts on release and a hold while the button is still down, both on the buttons' own thread."""

    def __init__(
        self,
        on_press: Callable[[Press], object],
        pins: Pins,
        keep_pin: int = 17,
        bank_pin: int = 27,
        hold_seconds: float = 1.0,
    ) -> None:
        super().__init__(on_press)
        self._pins = pins
        self._wiring = {"keep": keep_pin, "bank": bank_pin}
        self._gestures = Gestures(hold_seconds)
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

        switch = devices.enter_context(
            DigitalInputDevice(pin, pull_up=True, bounce_time=DEBOUNCE_SECONDS, pin_factory=self._pins)
        )
        # One thread serves every pin and a single error ends it, so these only enqueue.
        switch.when_activated = lambda: self._changes.put((button, True, time.monotonic()))
        switch.when_deactivated = lambda: self._changes.put((button, False, time.monotonic()))
        if switch.is_active:
            self._gestures.found_closed(button, time.monotonic())

    def __exit__(self, *_: object) -> None:
        self._changes.put(None)
        self._thread.join(timeout=1.0)
        self._devices.close()

    @property
    def stuck(self) -> tuple[str, ...]:
        return self._gestures.stuck(time.monotonic())

    def _run(self) -> None:
        while True:
            due = self._gestures.due
            try:
                change = self._changes.get(timeout=min(max(due - time.monotonic(), 0), 60))
            except queue.Empty:
                presses = self._gestures.tick(min(due, time.monotonic()))
            else:
                if change is None:
                    return
                presses = self._gestures.change(*change)
            for press in presses:
                self._deliver(press)
