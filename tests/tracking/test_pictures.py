"""The simulated tray, the overlay and the advice."""

from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest

from vision.advice import advise
from vision.overlay import DOUBTFUL, SURE, draw_reading
from vision.reading import Die, Doubt, Reading, Why
from vision.simulation import SimulatedTray


def lying(size=(640, 480)):
    sim = SimulatedTray(1, size=size)
    sim.lay([2, 4, 5])
    dice = tuple(Die(die.face, die.x, die.y, die.pose.dice.size, 1.0) for die in sim.dice)
    return next(sim.wait(0.1)).image, Reading(dice)


def faults(image, reading):
    return {advice.topic for advice in advise(image, reading).advice if advice.ok is False}


def test_a_seed_gives_the_same_frames_whichever_are_skipped():
    first, second = (list(SimulatedTray(7, look="random", flaky=True).throw([1, 2])) for _ in range(2))
    images = [shot.image for shot in first]
    assert all(np.array_equal(images[n], second[n].image) for n in range(len(first) - 1, 0, -4))


def test_a_flaky_camera_drops_and_repeats_frames():
    shots = list(SimulatedTray(1, fps=30, flaky=True).wait(10))
    assert 270 < len(shots) < 300
    assert any(one.moment is then.moment for one, then in pairwise(shots))


def test_a_full_tray_says_so():
    with pytest.raises(ValueError, match="no room"):
        SimulatedTray().lay([1] * 100)


def test_a_good_picture_has_no_fault():
    assert [(advice.topic, advice.ok) for advice in advise(*lying()).advice] == [
        ("light", True),
        ("focus", True),
        ("size", True),
        ("aim", True),
    ]


def test_each_fault_of_a_picture_is_named():
    image, reading = lying()
    assert faults(image // 8, reading) == {"light"}
    assert faults(np.full_like(image, 255), Reading()) == {"light"}
    assert faults(cv2.GaussianBlur(image, (0, 0), 2.5), reading) == {"focus"}
    assert faults(*lying((320, 240))) == {"size"}
    assert faults(image, Reading((replace(reading.dice[0], doubt=Why.CUT),))) == {"aim"}


def has(picture, colour):
    return bool((picture == colour).all(axis=2).any())


def test_the_overlay_marks_doubts_apart_from_sure_dice():
    image, reading = lying()
    sure = draw_reading(image, reading)
    assert has(sure, SURE)
    assert not has(sure, DOUBTFUL)
    assert not has(image, SURE)
    for doubt in (Doubt(Why.DARK), Doubt(Why.MAYBE, 0, 479, 30)):
        assert has(draw_reading(image, Reading(doubts=(doubt,))), DOUBTFUL)
