"""The table's own buttons, buzzer and LED, if it has any."""

import logging
from collections.abc import Callable, Collection
from contextlib import ExitStack
from typing import Any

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


class Panel:
    def __init__(self) -> None:
        self.buttons: Buttons | None = None
        self.signals: Signals | None = None
        self._trouble: HardwareError | None = None

    def connect(
        self, stack: ExitStack, settings: Settings, on_press: Callable[[Press], object], pins: Pins | None
    ) -> None:
        """Claims the pins until `stack` closes. Without them, says so once: the screen has buttons too."""
        wiring, outputs = settings.buttons, settings.signals
        try:
            pins = pins or stack.enter_context(open_pins(wiring.chip))
            self.buttons = stack.enter_context(
                Buttons(on_press, pins, wiring.keep_pin, wiring.bank_pin, wiring.hold_seconds)
            )
            self.signals = stack.enter_context(Signals(pins, outputs.buzzer_pin, outputs.led_pin))
        except HardwareError as error:
            self._trouble = error
            log.warning("%s", error)

    def announce(self, kinds: Collection[str]) -> None:
        if cue := next((cue for kind, cue in CUES.items() if kind in kinds), None):
            self.play(cue)

    def play(self, cue: Cue) -> None:
        if self.signals:
            self.signals.play(cue)

    @property
    def trouble(self) -> str | None:
        if self.buttons and self.buttons.stuck:
            return f"The {self.buttons.stuck[0].title()} button is stuck down. Free it, or check its wires."
        return None if self._trouble is None or isinstance(self._trouble, NoPinsError) else str(self._trouble)

    def report(self) -> dict[str, Any]:
        if self.buttons:
            return self.buttons.report()
        return {"error": str(self._trouble), "fault": self.trouble is not None}
