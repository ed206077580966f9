import gc
import math
import queue
import time

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import HardwareError
from hardware.buttons import Buttons
from hardware.gestures import LOCKOUT_SECONDS, Gestures
from hardware.press import Press
from tests.hardware.helpers import eventually


def presses_from(*spans):
    """Each span is a button, when it went down, and when it came up."""
    changes = [(when, button, when == down) for button, down, up in spans for when in (down, up)]
    gestures = Gestures(hold_seconds=1.0)
    presses = [p for when, button, closed in sorted(changes) for p in gestures.change(button, closed, when)]
    return [press for press, _ in presses + gestures.tick(1e6)]


def chatter(button, when):
    return [(button, when + n * 0.004, when + n * 0.004 + 0.001) for n in range(4)]


SITUATIONS = {
    "taps": ([("keep", 0, 0.1), ("bank", 0.11, 0.2)], ["keep", "bank"]),
    "a hold is no tap": ([("bank", 0, 1.5)], ["hold-bank"]),
    "a long hold acts once": ([("keep", 0, 600)], ["hold-keep"]),
    "quick taps all count": ([("keep", n * 0.16, n * 0.16 + 0.06) for n in range(5)], ["keep"] * 5),
    "bounce at both ends": ([*chatter("bank", 0), ("bank", 0.02, 0.1), *chatter("bank", 0.11)], ["bank"]),
    "a late bounce": ([("bank", 0, 0.1), ("bank", 0.16, 0.19)], ["bank"]),
    "a hold that bounces": ([*chatter("bank", 0), ("bank", 0.02, 2), *chatter("bank", 2.01)], ["hold-bank"]),
    "a hold whose contact slips": ([("bank", 0, 0.5), ("bank", 0.52, 1.2)], ["hold-bank"]),
    "both tapped": ([("keep", 0, 0.2), ("bank", 0.05, 0.3), ("bank", 1, 1.1)], ["bank"]),
    "both held": ([("keep", 0, 3), ("bank", 0.05, 3)], []),
    "one sticks": ([("keep", 0, 99), ("bank", 5, 5.1), ("keep", 100, 100.1)], ["hold-keep", "bank", "keep"]),
}


@pytest.mark.parametrize(("spans", "presses"), SITUATIONS.values(), ids=SITUATIONS)
def test_what_the_fingers_did(spans, presses):
    assert presses_from(*spans) == presses


def test_a_button_down_from_the_start_does_nothing_and_is_called_stuck():
    gestures = Gestures(hold_seconds=1.0)
    gestures.found_closed("bank", 0)
    assert (gestures.tick(5), gestures.stuck(5), gestures.stuck(11)) == ([], (), ("bank",))
    assert (gestures.change("bank", False, 12), gestures.tick(13), gestures.stuck(13)) == ([], [], ())


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["keep", "bank"]), st.booleans(), st.floats(0, 1.5))))
def test_no_noise_acts_twice_or_silences_the_buttons(changes):
    gestures, now, presses = Gestures(hold_seconds=1.0), 0.0, []
    for button, closed, wait in [*changes, ("keep", False, 0), ("bank", False, 0)]:
        now += wait
        presses += gestures.change(button, closed, now)
    presses += gestures.tick(now + 1)
    assert len(presses) <= sum(closed for _, closed, _ in changes)
    gestures.change("bank", True, now + 1)
    gestures.change("bank", False, now + 1.1)
    assert gestures.tick(now + 2) == [(Press.BANK, pytest.approx(now + 1.13))]


@pytest.fixture
def pins():
    pins = MockFactory(pin_class=MockPWMPin)
    yield pins
    pins.reset()


def tap(pin):
    pin.drive_low()
    pin.drive_high()


def test_presses_on_the_pins_that_were_set_outlive_an_error_in_the_handler(pins):
    presses = queue.SimpleQueue()

    def clumsy(press, _):
        presses.put(press)
        raise RuntimeError

    with Buttons(clumsy, pins, keep_pin=5, bank_pin=6, hold_seconds=60) as buttons:
        gc.collect()
        tap(pins.pin(5))
        assert presses.get(timeout=20) is Press.KEEP
        tap(pins.pin(6))
        assert presses.get(timeout=20) is Press.BANK
        eventually(lambda: buttons.report() == {"presses": {"keep": 1, "bank": 1}, "stuck": []})
        assert pins.pin(5).bounce == 0.02


def test_a_hold_acts_while_the_button_is_still_down(pins):
    presses = []
    with Buttons(lambda press, _: presses.append(press), pins, hold_seconds=0.05):
        pins.pin(27).drive_low()
        eventually(lambda: presses)
        pins.pin(27).drive_high()
    assert presses == [Press.HOLD_BANK]


def test_a_tap_whose_release_edge_is_lost_is_no_hold_and_the_next_tap_counts(pins):
    presses = queue.SimpleQueue()
    with Buttons(lambda press, _: presses.put(press), pins, hold_seconds=3) as buttons:
        pin = pins.pin(27)
        pin.drive_low()
        pin._change_state(True)  # with no edge
        assert presses.get(timeout=20) is Press.BANK
        time.sleep(LOCKOUT_SECONDS)
        pin.drive_low()
        eventually(lambda: buttons._gestures.due < math.inf)
        pin.drive_high()
        assert presses.get(timeout=20) is Press.BANK


def test_a_pin_that_is_taken_is_named_and_the_other_is_let_go(pins):
    with Buttons(print, pins, keep_pin=5, bank_pin=27):
        with pytest.raises(HardwareError, match="GPIO 27 cannot be used for the Bank"), Buttons(print, pins):
            pass
        with Buttons(print, pins, keep_pin=17, bank_pin=6) as freed:
            assert freed.stuck == ()


def test_muted_presses_are_counted_and_make_no_move(pins):
    presses = []
    with Buttons(lambda press, _: presses.append(press), pins) as buttons:
        buttons.mute(60)
        tap(pins.pin(27))
        eventually(lambda: buttons.report()["presses"]["bank"])
        buttons.mute(0)
        tap(pins.pin(17))
        eventually(lambda: buttons.report()["presses"]["keep"])
    assert presses == [Press.KEEP]
