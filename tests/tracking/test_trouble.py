"""Pictures from which nothing may be scored."""

import cv2
import numpy as np
import pytest

from tests.tracking.watching import Watching, faces_of
from vision.tracking import Tracker
from vision.tray import State

SPOILERS = {
    "too dark": lambda image, _: image // 30,
    "dazzled": lambda image, _: np.full_like(image, 255),
    "in front of the camera": lambda image, _: np.full_like(image, (40, 60, 170)),
}


@pytest.mark.parametrize("words", SPOILERS)
def test_a_useless_picture_is_named_and_nothing_is_scored_from_it(words):
    table = Watching([2, 5])
    sim, before = table.sim, table.ids()
    table.lens = SPOILERS[words]
    assert table.throws(sim.throw([6])) == []
    assert words in table.tray.trouble.text
    assert table.tray.state == State.CHECK
    assert table.tracker.read_now() is None

    table.lens = None
    assert table.throws(sim.wait(0.6)) == []
    assert table.tray.trouble is None
    assert before.items() < table.ids().items()
    assert faces_of(table.throw(sim.throw([3])).new) == [3]


def test_a_moment_of_darkness_passes_in_silence():
    table = Watching([4])
    assert table.throws(table.sim.cover(0.3), table.sim.wait(0.3)) == []
    assert not any(tray.trouble for tray in table.trays)


def test_a_change_of_frame_size_is_named_and_play_goes_on():
    table = Watching([1, 6])
    table.lens = lambda image, _: cv2.resize(image, (640, 480))
    assert table.throws(table.sim.wait(0.6)) == []
    assert "changed size" in table.tray.trouble.text
    assert table.throw(table.sim.throw([3]), table.sim.wait(0.5)).faces == [1, 3, 6]
    assert table.tray.trouble is None


def test_after_a_reset_what_lies_there_is_no_throw_and_ids_are_not_used_again():
    table = Watching([2])
    before = table.ids()
    table.tracker.reset()
    table.sim.lay([5])
    assert table.throws(table.sim.wait(0.6)) == []
    assert faces_of(table.tray.dice) == [2, 5]
    assert not before.keys() & table.ids().keys()


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (17, 23)])
def test_frames_of_odd_shapes_give_no_throw(shape):
    tracker, rng = Tracker(), np.random.default_rng(0)
    frames = rng.integers(0, 256, (6, *shape, 3), np.uint8)
    assert not any(tracker.update(frame, number / 10).throw for number, frame in enumerate(frames))


def test_a_view_that_will_not_hold_still_is_named_and_nothing_is_scored_from_it():
    def waved_about(image, time):
        turn = cv2.getRotationMatrix2D((240, 180), 10 * np.sin(9 * time), 1)
        turn[:, 2] += 60 * np.sin(7 * time), 50 * np.cos(8 * time)
        return cv2.warpAffine(image, turn, (480, 360), borderMode=cv2.BORDER_REFLECT)

    table = Watching([2], look="demo", fps=15)
    sim, table.lens = table.sim, waved_about
    assert table.throws(sim.wait(1.5), sim.throw([5])) == []
    assert "hold still" in table.tray.trouble.text
    table.lens = None
    assert table.throws(sim.wait(2)) == []
    assert (table.tray.trouble, faces_of(table.tray.dice)) == (None, [2, 5])
    assert faces_of(table.throw(sim.throw([3])).new) == [3]


POOR_LENSES = {
    "too small": lambda image, _: cv2.resize(image, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA),
    "too blurred": lambda image, _: cv2.GaussianBlur(image, (0, 0), 4),
}


@pytest.mark.parametrize("words", POOR_LENSES)
def test_dice_that_the_camera_cannot_make_out_are_named_and_not_scored(words):
    table = Watching(lens=POOR_LENSES[words], fps=15)
    sim = table.sim
    assert table.throws(sim.throw([2, 4, 6], rest=1.2)) == []
    assert words in table.tray.trouble.text
    assert table.tracker.read_now() is None
    table.throws(sim.scoop(), sim.wait(1))
    assert table.tray.trouble is None


def test_a_throw_that_was_too_blurred_is_not_scored_when_the_focus_returns():
    table = Watching(lens=POOR_LENSES["too blurred"], fps=15)
    sim = table.sim
    assert table.throws(sim.throw([4], rest=1.0)) == []
    table.lens = None
    assert table.throws(sim.wait(2)) == []
    assert table.tracker.read_now().faces == [4]
    table.throws(sim.wait(0.2))
    assert table.tray.trouble is None
    assert table.throw(sim.scoop(), sim.throw([2])).faces == [2]


def test_a_crumb_beside_good_dice_is_not_blamed_on_the_camera():
    def with_a_crumb(image, time):
        x = round(330 - 200 * max(0, 1.3 - time))
        return cv2.circle(cv2.circle(image.copy(), (x, 50), 7, (240,) * 3, -1), (x, 50), 2, (0,) * 3, -1)

    table = Watching([2, 5], fps=15)
    table.lens = with_a_crumb
    table.throws(table.sim.wait(3))
    assert not any(tray.trouble for tray in table.trays)


@pytest.mark.parametrize("behind", [False, True])
def test_a_throw_during_a_long_stall_is_not_lost(behind):
    table = Watching([3], fps=15)
    sim = table.sim
    for _ in (*sim.scoop(), *sim.throw([2, 6]), *sim.wait(2)):
        pass
    trays = [table.tracker.update(shot.image, shot.time, behind=behind) for shot in sim.wait(1)]
    assert [faces_of(tray.throw.new) for tray in trays if tray.throw] == [[2, 6]]
