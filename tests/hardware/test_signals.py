import numpy as np
import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware import signals as module
from hardware.signals import TUNES, Cue, Signals
from tests.hardware.helpers import eventually
from vision.simulation import SimulatedTray
from vision.tracking import Tracker


class NotingPin(MockPWMPin):
    """Notes the pitch of each sound."""

    pitches = ()

    def _set_state(self, value):
        self.pitches += (self.frequency,) if value else ()
        super()._set_state(value)


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr(module, "REST_SECONDS", 0.001)
    pins = MockFactory(pin_class=NotingPin)
    yield pins
    pins.reset()


def levels(pin):
    return [state.state for state in pin.states]


def test_each_cue_differs_to_the_ear_and_to_the_eye():
    assert len({tuple(hertz for hertz, _ in TUNES[cue]) for cue in Cue}) == len(Cue)
    assert len({tuple(seconds > 0.2 for _, seconds in TUNES[cue]) for cue in Cue}) == len(Cue)


def test_a_cue_sounds_and_lights_each_note_and_ends_dark_and_silent(pins):
    with Signals(pins) as signals:
        signals.play(Cue.BANK)
        eventually(lambda: len(levels(pins.pin(22))) == 5)
        assert levels(pins.pin(22)) == [0, 0.5, 0, 0.5, 0]
        assert pins.pin(22).pitches == (1047, 1568)
        assert levels(pins.pin(23)) == [0, 1, 0, 1, 0]
        assert pins.pin(23).frequency is None


def test_no_pulses_are_timed_before_or_after_a_beep(pins):
    with Signals(pins) as signals:
        assert pins.pin(22).frequency is None
        signals.play(Cue.READ)
        eventually(lambda: levels(pins.pin(22)) == [0, 0.5, 0])
        assert pins.pin(22).frequency is None


def test_a_new_cue_cuts_the_last_short_and_either_part_may_be_left_out(pins, monkeypatch):
    monkeypatch.setitem(TUNES, Cue.WIN, ((500, 600), (600, 600)))
    with Signals(pins, led_pin=None) as signals:
        signals.play(Cue.WIN)
        eventually(lambda: pins.pin(22).state)
        signals.play(Cue.READ)
        eventually(lambda: pins.pin(22).pitches == (500, 1760) and not pins.pin(22).state)
    assert levels(pins.pin(23)) == [0]


def test_an_led_that_shines_into_the_tray_makes_no_throw():
    tray, tracker = SimulatedTray(fps=20), Tracker()
    throws = [tracker.update(shot.image, shot.time).throw for shot in tray.throw([2, 5, 6], rest=0.8)]
    still = next(tray.wait(1)).image
    rows, columns = np.ogrid[: still.shape[0], : still.shape[1]]
    glow = np.exp(-np.hypot(rows - 40, columns - 40) / 150)[..., None] * (0, 60, 200)
    lit = np.clip(still + glow, 0, 255).astype(np.uint8)
    pictures = [
        picture
        for cue in Cue
        for _, seconds in TUNES[cue]
        for picture in [lit] * round(seconds * 20) + [still] * 2
    ] + [still] * 20
    throws += [tracker.update(picture, tray.time + n / 20).throw for n, picture in enumerate(pictures, 1)]
    assert [sorted(die.face for die in throw.dice) for throw in throws if throw] == [[2, 5, 6]]
