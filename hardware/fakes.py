"""Buttons, buzzer and LED with no pins behind them. The fake camera is in `hardware.camera.fake`."""

from typing import Self

from hardware.buttons import BaseButtons
from hardware.press import Press
from hardware.signals import Cue


class FakeButtons(BaseButtons):
    def press(self, press: Press) -> None:
        self._deliver(press)


class FakeSignals:
    def __init__(self) -> None:
        self.played: list[Cue] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def play(self, cue: Cue) -> None:
        self.played.append(cue)
