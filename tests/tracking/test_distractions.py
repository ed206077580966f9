"""What is no throw, and what must not hide one."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.tracking.watching import Watching, faces_of
from vision.tray import State


@pytest.mark.parametrize("action", ["hover", "shadow", "jolt", "bump"])
def test_dice_keep_their_ids_through(action):
    table = Watching([1, 4, 6], look="demo")
    before = table.ids()
    assert sorted(before.values()) == [1, 4, 6]
    assert table.throws(getattr(table.sim, action)(), table.sim.wait(0.3)) == []
    assert (table.ids(), table.tray.left) == (before, ())


@pytest.mark.parametrize("gain", [0.5, 1.5])
def test_a_jump_of_exposure_is_nothing(gain):
    table = Watching([2, 5])
    table.sim.expose(gain)
    assert table.throws(table.sim.wait(0.6)) == []
    assert {tray.state for tray in table.trays} == {State.READY}


def test_a_nudged_die_is_no_throw_unless_it_turns_over():
    table = Watching([3, 5])
    sim, before = table.sim, table.ids()
    assert table.throws(sim.nudge(sim.dice[0]), sim.wait(0.3)) == []
    assert table.ids() == before
    throw = table.throw(sim.nudge(sim.dice[0], face=6), sim.wait(0.3))
    assert (faces_of(throw.new), faces_of(throw.stayed)) == ([6], [5])


def test_dice_under_a_hand_that_rests_for_long_come_back():
    table = Watching([2, 4])
    before, shots = table.ids(), list(table.sim.hover(0.2))
    deepest = len(shots) // 2
    for step, shot in enumerate(
        [*shots[:deepest], *[shots[deepest]] * 45, *shots[deepest:], *[shots[-1]] * 6]
    ):
        table.trays.append(table.tracker.update(shot.image, 1 + step / 10))
    assert any(die.covered for tray in table.trays for die in tray.dice)
    assert not any(tray.throw for tray in table.trays)
    assert (table.ids(), table.tray.left) == (before, ())


@pytest.mark.parametrize("stuck", range(9, 15))
def test_a_camera_that_sticks_in_mid_throw_gives_no_early_throw(stuck):
    table = Watching(fps=20)
    shots = list(table.sim.throw([1, 6], rest=1.0))
    shots[stuck : stuck + 5] = [replace(shots[stuck], time=shot.time) for shot in shots[stuck : stuck + 5]]
    assert table.throw(shots).time > shots[stuck + 4].time


def test_a_still_tray_is_not_read():
    table = Watching([1, 2, 3], flaky=True)
    calls = table.reader.calls
    table.throws(table.sim.wait(3))
    assert table.reader.calls == calls


def _hand_held(image, time):
    turn = cv2.getRotationMatrix2D((240, 180), math.sin(2.7 * time), 1)
    turn[:, 2] += 6 * math.sin(3.3 * time) + math.sin(14 * time), 5 * math.sin(4.3 * time)
    return cv2.warpAffine(image, turn, (480, 360), borderMode=cv2.BORDER_REPLICATE)


def _flickering(image, time):
    bands = 0.92 + 0.08 * np.sin(np.arange(360, dtype=np.float32) / 30 + 39 * time)
    return (image * bands[:, None, None]).astype(np.uint8)


@pytest.mark.parametrize("lens", [_hand_held, _flickering])
def test_a_throw_is_read_once_through(lens):
    table = Watching([6], fps=15, lens=lens, look="demo")
    throw = table.throw(table.sim.throw([2, 3], rest=1.5))
    assert (faces_of(throw.new), faces_of(throw.stayed)) == ([2, 3], [6])


def test_a_camera_that_is_turned_finds_the_same_dice():
    table = Watching([1, 3, 5], look="demo")
    before = table.ids()
    turn = cv2.getRotationMatrix2D((240, 180), 12, 0.9)
    table.lens = lambda image, _: cv2.warpAffine(image, turn, (480, 360), borderMode=cv2.BORDER_REPLICATE)
    assert table.throws(table.sim.wait(3)) == []
    assert table.ids() == before
    assert faces_of(table.throw(table.sim.throw([2], rest=1.0)).new) == [2]


def test_something_doubtful_that_lay_there_before_does_not_make_a_throw_unsure():
    def with_a_screw(image, _):
        image = image.copy()
        cv2.rectangle(image, (228, 28), (252, 52), (170, 170, 170), cv2.FILLED)
        return cv2.line(image, (231, 31), (249, 49), (30, 30, 30), 4)

    table = Watching(lens=with_a_screw)
    throw = table.throw(table.sim.throw([2, 3, 4, 5]))
    assert (throw.faces, throw.sure) == ([2, 3, 4, 5], True)


def test_something_that_rolls_in_with_the_dice_and_is_not_read_is_a_doubt():
    def with_a_counter(image, time):
        x = round(330 - 400 * max(0, 1.3 - time))
        return cv2.circle(image.copy(), (x, 50), 15, (200, 60, 200), cv2.FILLED) if time > 0.6 else image

    table = Watching(lens=with_a_counter)
    throw = table.throw(table.sim.throw([2, 3], rest=1.2))
    assert not throw.sure


def test_a_screen_in_view_does_not_hold_a_throw_back():
    def with_a_clock(image, time):
        return cv2.putText(image.copy(), f"{time * 37:05.1f}", (20, 35), 0, 0.8, (255, 255, 255), 2)

    table = Watching(lens=with_a_clock)
    throw = table.throw(table.sim.wait(3.5), table.sim.throw([2, 4, 6]))
    assert (throw.faces, throw.sure) == ([2, 4, 6], True)


def test_dice_outside_the_area_of_play_are_not_seen():
    table = Watching()
    table.tracker.area = ((0, 0.22), (1, 0.22), (1, 1), (0, 1))
    sim = table.sim
    table.throw(sim.wait(0.2), sim.throw([1, 2, 3]))
    assert table.throws(sim.slide(sim.pick([1])), sim.wait(0.3)) == []
    assert (faces_of(table.tray.dice), faces_of(table.tray.left[0].dice)) == ([2, 3], [1])
    table.tracker.area = None
    assert table.throws(sim.wait(0.5)) == []
    assert faces_of(table.tray.dice) == [1, 2, 3]
