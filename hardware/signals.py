"""The buzzer and the LED, so that nobody has to look up."""

import contextlib
import logging
import queue
import threading
from enum import StrEnum
from typing import Any, Self

from hardware.gpio import Pins, claiming

log = logging.getLogger(__name__)


class Cue(StrEnum):
    READ = "read"
    BUST = "bust"
    BANK = "bank"
    QUESTION = "question"
    REFUSED = "refused"
    WIN = "win"


TUNES: dict[Cue, tuple[tuple[int, float], ...]] = {
    Cue.READ: ((1760, 0.08),),
    Cue.BUST: ((330, 0.7),),
    Cue.BANK: ((1047, 0.1), (1568, 0.1)),
    Cue.QUESTION: ((880, 0.1), (880, 0.1), (1319, 0.4)),
    Cue.REFUSED: ((262, 0.3), (262, 0.3)),
    Cue.WIN: ((1047, 0.1), (1319, 0.1), (1568, 0.1), (1319, 0.1), (2093, 0.5)),
}
"""Notes as hertz and seconds. The LED is lit for each note, so no two tunes share a rhythm."""
REST_SECONDS = 0.1


class Signals:
    """Plays cues on a thread of its own. A new cue cuts the last one short."""

    def __init__(self, pins: Pins, buzzer_pin: int | None = 22, led_pin: int | None = 23) -> None:
        self._pins = pins
        self._buzzer_pin = buzzer_pin
        self._led_pin = led_pin
        self._buzzer: Any = None
        self._led: Any = None
        self._cues: queue.SimpleQueue[Cue | None] = queue.SimpleQueue()
        self._cut_short = threading.Event()
        self._thread = threading.Thread(target=self._run, name="signals", daemon=True)

    def __enter__(self) -> Self:
        from gpiozero import DigitalOutputDevice, PWMOutputDevice

        with contextlib.ExitStack() as devices:
            if (pin := self._buzzer_pin) is not None:
                with claiming(pin, "the buzzer"):
                    self._buzzer = devices.enter_context(PWMOutputDevice(pin, pin_factory=self._pins))
                    self._sound(None)
            if (pin := self._led_pin) is not None:
                # Fully on or off: a dimmed LED pulses, which would draw bands across the camera's picture.
                with claiming(pin, "the LED"):
                    self._led = devices.enter_context(DigitalOutputDevice(pin, pin_factory=self._pins))
            self._devices = devices.pop_all()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ask(None)
        self._thread.join(timeout=1.0)
        self._devices.close()

    def play(self, cue: Cue) -> None:
        self._ask(cue)

    def _ask(self, cue: Cue | None) -> None:
        self._cut_short.set()
        self._cues.put(cue)

    def _run(self) -> None:
        while cue := self._cues.get():
            self._cut_short.clear()
            try:
                self._perform(cue)
            except Exception:
                log.exception("The buzzer or LED failed")

    def _perform(self, cue: Cue) -> None:
        for hertz, seconds in TUNES[cue]:
            if not self._cues.empty():
                return
            try:
                self._sound(hertz)
                self._cut_short.wait(seconds)
            finally:
                self._sound(None)
            self._cut_short.wait(REST_SECONDS)

    def _sound(self, hertz: int | None) -> None:
        if self._led is not None:
            self._led.value = hertz is not None
        if self._buzzer is not None:
            # With any frequency set, lgpio's thread keeps timing pulses, even those of no length.
            self._buzzer.frequency = hertz
            self._buzzer.value = 0.5 if hertz else 0
