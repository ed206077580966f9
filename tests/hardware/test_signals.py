import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware import signals as module
from hardware.signals import TUNES, Cue, Signals
from tests.hardware.helpers import eventually


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr(module, "REST_SECONDS", 0.001)
    pins = MockFactory(pin_class=MockPWMPin)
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
        assert pins.pin(22).frequency == 1568
        assert levels(pins.pin(23)) == [0, 1, 0, 1, 0]
        assert pins.pin(23).frequency is None


def test_a_new_cue_cuts_the_last_short_and_either_part_may_be_left_out(pins, monkeypatch):
    monkeypatch.setitem(TUNES, Cue.WIN, ((500, 600), (600, 600)))
    with Signals(pins, led_pin=None) as signals:
        signals.play(Cue.WIN)
        eventually(lambda: pins.pin(22).state)
        signals.play(Cue.READ)
        eventually(lambda: pins.pin(22).frequency == 1760 and not pins.pin(22).state)
    assert levels(pins.pin(23)) == [0]
