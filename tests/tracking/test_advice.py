"""The advice on real readings of simulated trays: nothing is called good that was not checked."""

from functools import cache

import cv2
import numpy as np
import pytest

from vision.advice import advise
from vision.reader import Reader
from vision.reading import Doubt, Reading, Why
from vision.simulation import SimulatedTray
from vision.tray import Trouble

WHOLE = ((0, 0), (1, 0), (1, 1), (0, 1))
reader = cache(Reader)


def picture(faces=(1, 2, 4, 5, 6), **how):
    tray = SimulatedTray(1, **how)
    tray.lay(faces)
    return next(tray.wait(0.1)).image


def look(image, area=None, trouble=None):
    return advise(image, reader().read(image), area, trouble)


def marks(report):
    return {piece.topic: piece.ok for piece in report.advice} | {"summary": report.summary.ok}


def test_a_good_picture_is_ready_and_has_an_area_only_if_one_is_set():
    assert marks(look(picture())) == dict.fromkeys(("light", "focus", "size", "aim", "summary"), True)
    report = look(picture(), WHOLE)
    assert marks(report)["area"] and report.summary.text == "Ready. The camera reads 1 2 4 5 6."


@pytest.mark.parametrize("style", ["plain", "demo"])
@pytest.mark.parametrize("blur", [3, 6, 9, 14])
def test_a_blurred_picture_is_called_so_even_when_no_die_can_be_read(style, blur):
    found = marks(look(cv2.GaussianBlur(picture(look=style), (0, 0), blur)))
    assert (found["focus"], found["summary"]) == (False, False)


@pytest.mark.parametrize("style", ["plain", "demo"])
def test_an_empty_tray_is_neither_good_nor_blurred_even_under_a_shadow(style):
    tray = SimulatedTray(1, look=style)
    for shot in [next(tray.wait(0.1)), *list(tray.shadow())[::6]]:
        found = marks(look(shot.image, WHOLE))
        assert found.pop("light") is not False
        assert set(found.values()) == {None}


def test_dice_outside_the_area_are_a_fault_of_the_area():
    report = look(picture(), ((0, 0), (0.12, 0), (0.12, 0.12), (0, 0.12)))
    assert [piece.topic for piece in report.advice if not piece.ok] == ["area"]
    assert report.advice[-1].text.startswith("5 dice are outside")
    assert (report.summary.ok, report.summary.text) == (False, "Not ready yet. Check the area of play.")


@pytest.mark.parametrize("level", [5, 255])
def test_a_black_or_white_picture_has_bad_light_and_nothing_else_checked(level):
    found = marks(look(np.full((480, 640, 3), level, np.uint8)))
    assert found == {"light": False, "focus": None, "size": None, "aim": None, "summary": False}


def test_a_lens_under_a_lit_finger_is_never_good_and_is_a_fault_once_the_tracker_knows():
    finger = np.full((480, 640, 3), (60, 70, 170), np.uint8)
    assert set(marks(look(finger)).values()) == {None}
    assert marks(look(finger, trouble=Trouble.BLOCKED))["light"] is False


@pytest.mark.parametrize("size", [(320, 240), (160, 120), (80, 60), (1, 1)])
def test_dice_that_are_too_small_are_never_ready(size):
    found = marks(look(cv2.resize(picture(), size, interpolation=cv2.INTER_AREA)))
    assert not found["size"] and not found["summary"]


def test_a_doubt_is_never_ready_with_dice_or_without():
    image, doubts = picture(), (Doubt(Why.MAYBE, 100, 100, 40),)
    found = marks(advise(image, Reading(doubts=doubts)))
    assert [found[topic] for topic in ("focus", "size", "aim", "summary")] == [None] * 4
    assert advise(image, Reading(reader().read(image).dice, doubts)).summary.ok is None


def test_the_trackers_trouble_counts_unless_the_picture_shows_that_it_is_over():
    assert marks(look(picture(), trouble=Trouble.SHAKY))["aim"] is False
    for trouble, topic in ((Trouble.SMALL, "size"), (Trouble.BLURRED, "focus")):
        assert marks(look(picture(()), trouble=trouble))[topic] is False
        assert look(picture(), trouble=trouble).summary.ok
