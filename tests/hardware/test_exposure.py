import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.camera.exposure import AUTOMATIC, Exposure, flicker_period, local_mains_hz
from hardware.camera.focus import Focus


def grey(level):
    return np.full((64, 64, 3), level, np.uint8)


def locked(exposure_time, gain, mains_hz=50):
    exposure = Exposure(flicker_period(mains_hz), 50_000, (1.0, 16.0))
    metadata = {"ExposureTime": exposure_time, "AnalogueGain": gain}
    for tick in range(40):
        controls = exposure.adjust(tick / 10, grey(100), metadata)
        if controls and controls != AUTOMATIC:
            metadata = controls
    return exposure, metadata


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(10_000, 49_000), st.floats(1, 12), st.sampled_from([50, 60]))
def test_the_lock_gathers_the_same_light_in_whole_periods(exposure_time, gain, mains_hz):
    _, lock = locked(exposure_time, gain, mains_hz)
    assert lock["ExposureTime"] % flicker_period(mains_hz) == 0
    assert lock["ExposureTime"] < 50_000
    assert 1 <= lock["AnalogueGain"] <= 16
    assert 0.99 < lock["ExposureTime"] * lock["AnalogueGain"] / (exposure_time * gain) < 1.21


def test_daylight_is_not_overexposed_to_fill_a_period():
    assert locked(2000, 1.0)[1] == {"ExposureTime": 2000, "AnalogueGain": 1.0}


def test_hands_that_come_and_go_do_not_unlock_it_but_a_lamp_does():
    exposure, lock = locked(20_000, 2.0)
    hands = [
        exposure.adjust(4 + tick / 10, grey(170 if tick % 30 < 25 else 100), lock) for tick in range(300)
    ]
    assert not any(hands)
    assert AUTOMATIC in [exposure.adjust(34 + tick / 10, grey(170), lock) for tick in range(35)]


@pytest.mark.parametrize(
    ("zone", "hertz"),
    [("Europe/London", 50), ("America/Chicago", 60), ("America/Argentina/Salta", 50), ("Asia/Seoul", 60)],
)
def test_the_mains_are_guessed_from_the_time_zone(tmp_path, zone, hertz):
    (tmp_path / "localtime").symlink_to(tmp_path / "zoneinfo" / zone)
    assert local_mains_hz(tmp_path / "localtime") == hertz


@pytest.mark.parametrize(
    ("stored", "known"),
    [
        ('{"version": 1, "model": "imx708", "dioptres": 3.5}', True),
        ('{"version": 1, "model": "imx708_wide", "dioptres": 3.5}', False),
        ('{"version": 2, "model": "imx708", "dioptres": 3.5}', False),
        ('{"version": 1, "model": "imx708", "dioptres": NaN}', False),
        ('{"version": 1, "mod', False),
        ("[]", False),
    ],
)
def test_only_this_cameras_own_stored_focus_is_used(tmp_path, stored, known):
    (tmp_path / "focus.json").write_text(stored)
    focus = Focus("imx708", tmp_path / "focus.json", None)
    assert (focus.searching, focus.held()["LensPosition"]) == (not known, 3.5 if known else 100 / 30)
