"""The buttons, tried by asking for a press of each. The buzzer and LED answer it."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

from companion.doctor import Finding, Level
from companion.doctor.table import RunningTable
from companion.settings import Settings
from hardware import HardwareError
from hardware.buttons import Buttons
from hardware.gpio import NoPinsError, open_pins
from hardware.signals import Cue, Signals

Report = Callable[[], dict[str, Any]]
"""Gives what `Buttons.report` does."""


class ButtonCheck:
    def __init__(self, settings: Settings, seconds: float, say: Callable[[str], None]) -> None:
        self._settings = settings
        self._seconds = seconds
        self._say = say
        self._pins = {"keep": settings.buttons.keep_pin, "bank": settings.buttons.bank_pin}

    def on_the_pins(self) -> Iterator[Finding]:
        wiring, fitted = self._settings.buttons, self._settings.signals
        try:
            with ExitStack() as devices:
                pins = devices.enter_context(open_pins(wiring.chip))
                buttons = devices.enter_context(
                    Buttons(lambda *_: None, pins, wiring.keep_pin, wiring.bank_pin)
                )
                signals = devices.enter_context(Signals(pins, fitted.buzzer_pin, fitted.led_pin))
                yield from self._try_each(buttons.report, lambda: signals.play(Cue.READ))
        except HardwareError as error:
            yield Finding(
                "buttons", Level.NOTE if isinstance(error, NoPinsError) else Level.FAULT, str(error)
            )

    def as_they_are(self, buttons: dict[str, Any]) -> Iterator[Finding]:
        """From a table's report of them, with no press."""
        if "error" in buttons:
            yield Finding("buttons", Level.FAULT if buttons.get("fault") else Level.NOTE, buttons["error"])
        else:
            yield from self._try_each(lambda: buttons, lambda: None)

    def through(self, table: RunningTable) -> Iterator[Finding]:
        if "error" in (buttons := table.report()["buttons"]):
            yield from self.as_they_are(buttons)
            return
        # The mute is renewed at each look, so the buttons come back by themselves if this is interrupted.
        yield from self._try_each(lambda: table.report(mute=3)["buttons"], lambda: table.report(cue=Cue.READ))
        table.report(mute=0)

    def _try_each(self, report: Report, answer: Callable[[], object]) -> Iterator[Finding]:
        for button in self._pins:
            yield self._try(button, report, answer)

    def _try(self, button: str, report: Report, answer: Callable[[], object]) -> Finding:
        name = f"{button.title()} (GPIO {self._pins[button]})"
        before = now = report()
        if self._seconds and button not in now["stuck"]:
            self._say(f"Press {button.title()} now. It makes no move; a buzzer or LED should answer.")
            deadline = time.monotonic() + self._seconds
            while now["presses"] == before["presses"] and time.monotonic() < deadline:
                time.sleep(0.1)
                now = report()
        if now["presses"][button] > before["presses"][button]:
            answer()
            time.sleep(0.2)
            return Finding("buttons", Level.OK, f"{name} works.")
        if button in now["stuck"]:
            text = f"{name} is stuck down. Free it; on a four-legged switch, use legs at opposite corners."
        elif not self._seconds:
            return Finding("buttons", Level.NOTE, f"{name} is ready, but no press was asked for.")
        elif now["presses"] != before["presses"]:
            text = f"The other button answered for {name}. Swap their wires, or their pins in the settings."
        else:
            text = f"{name} was not pressed in {self._seconds:g} s. Check its wires to the pin and ground."
        return Finding("buttons", Level.FAULT, text)
