"""The table's own buttons, buzzer and LED, if it has any."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from companion.play.reducer import Step
from companion.settings import Settings
from hardware import HardwareError
from hardware.buttons import Buttons
from hardware.gpio import NoPinsError, Pins, open_pins
from hardware.press import Press
from hardware.signals import Cue, Signals

log = logging.getLogger(__name__)

CUES = {
    "win": Cue.WIN,
    "question": Cue.QUESTION,
    "refused": Cue.REFUSED,
    "bust": Cue.BUST,
    "out": Cue.BUST,
    "score": Cue.BANK,
    "roll": Cue.READ,
}
"""By kind of event. A move gives only the first cue that fits."""


class GpioDevices:
    def __init__(self, on_trouble: Callable[[str | None], object]) -> None:
        self.buttons: Buttons | None = None
        self.signals: Signals | None = None
        self._on_trouble = on_trouble
        self._error: HardwareError | None = None

    def connect(
        self,
        stack: ExitStack,
        settings: Settings,
        on_press: Callable[[Press, float], object],
        pins: Pins | None,
    ) -> None:
        """Claims the pins until `stack` closes. Without them, says so once: the screen has buttons too."""
        wiring, outputs = settings.buttons, settings.signals
        try:
            pins = pins or stack.enter_context(open_pins(wiring.chip))
            buttons = Buttons(
                on_press, pins, wiring.keep_pin, wiring.bank_pin, wiring.hold_seconds, self._stuck
            )
            self.buttons = stack.enter_context(buttons)
            self.signals = stack.enter_context(Signals(pins, outputs.buzzer_pin, outputs.led_pin))
        except HardwareError as error:
            self._error = error
            self._on_trouble(None if isinstance(error, NoPinsError) else str(error))
            log.warning("%s", error)

    def follow(self, step: Step) -> None:
        kinds = {announcement.kind for announcement in step.announcements}
        if cue := next((cue for kind, cue in CUES.items() if kind in kinds), None):
            self.play(cue)

    def play(self, cue: Cue) -> None:
        if self.signals:
            self.signals.play(cue)

    def report(self) -> dict[str, Any]:
        if self.buttons:
            return self.buttons.report()
        return {"error": str(self._error), "fault": not isinstance(self._error, NoPinsError)}

    def _stuck(self, buttons: tuple[str, ...]) -> None:
        stuck = (f"The {name.title()} button is stuck down. Free it, or check its wires." for name in buttons)
        self._on_trouble(" ".join(stuck) or None)
