"""Hands and rooms as they are, from pixels to throws."""

import cv2
import numpy as np
import pytest

from tests.tracking.watching import Watching, faces_of
from vision.simulation import Room
from vision.tray import Missing


def told(throw):
    """What was thrown and what was kept."""
    return faces_of(throw.new), faces_of((*throw.stayed, *(knock.die for knock in throw.knocked))), throw.sure


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_keepers_under_a_low_throw_are_still_the_keepers(seed):
    table = Watching([1, 1, 5], seed=seed, fps=20)
    sim = table.sim
    assert told(table.throw(sim.throw([1, 3, 5], style="low", brush=sim.dice[0]))) == (
        [1, 3, 5],
        [1, 1, 5],
        True,
    )


@pytest.mark.parametrize("where", ["wall", "edge"])
def test_keepers_may_be_set_aside_in_a_row(where):
    table = Watching([1, 5, 5, 2, 3], fps=15)
    sim = table.sim
    assert table.throws(sim.set_aside(sim.pick([1, 5, 5]), where), sim.lift(sim.pick([2, 3]))) == []
    assert told(table.throw(sim.throw([5, 6]))) == ([5, 6], [1, 5, 5], True)


def test_keepers_may_be_lifted_one_at_a_time():
    table = Watching([1, 5, 2, 3], fps=15)
    sim = table.sim
    throw = table.throw(sim.lift_singly(sim.pick([1, 5])), sim.scoop(), sim.throw([4, 6]))
    assert [faces_of(visit.dice) for visit in throw.left] == [[1], [5], [2, 3]]


def test_a_finger_that_counts_is_nothing():
    table = Watching([2, 4, 6, 6], fps=15)
    before = table.ids()
    assert table.throws(table.sim.count(table.sim.dice), table.sim.wait(0.5)) == []
    assert table.ids() == before


def test_dice_from_a_cup_are_one_throw():
    table = Watching(fps=15)
    sim = table.sim
    assert told(table.throw(sim.throw([2, 3, 6], style="pour"))) == ([2, 3, 6], [], True)
    assert told(table.throw(sim.scoop(), sim.turn_cup([1, 4, 4], 1.0))) == ([1, 4, 4], [], True)


def test_a_second_hand_at_the_edge_and_a_shadow_that_stays_hold_nothing_back():
    table = Watching(fps=15)
    sim = table.sim
    sim.rest_hand(8, 1, 90)
    throw = table.throw(sim.wait(3), sim.throw([2, 5, 6], shadow=True, rest=1.0))
    assert told(throw) == ([2, 5, 6], [], True)


def test_a_hand_that_passes_for_a_shadow_still_slides_a_die():
    table = Watching([3, 5], fps=15)
    bare = Watching(fps=15).sim
    empty = next(bare.wait(0.1)).image

    def in_the_tables_colour(image, _):
        skin = (image[..., 2] > 1.15 * image[..., 1])[..., None]
        return np.where(skin, empty // 2, image)

    table.lens, before = in_the_tables_colour, table.ids()
    assert table.throws(table.sim.slide(table.sim.pick([5])), table.sim.wait(0.6)) == []
    assert table.ids() == before


@pytest.mark.parametrize("side", [0, 90, 180, 270])
def test_a_throw_says_from_which_side_the_arm_came(side):
    table = Watching(fps=15)
    table.sim.sit(0, side)
    assert abs((table.throw(table.sim.throw([4])).side - side + 180) % 360 - 180) < 30


def test_a_die_that_rolls_out_of_the_picture_is_reported():
    table = Watching(fps=20)
    throw = table.throw(table.sim.throw([2, 3], stray=True, rest=1.0))
    assert (throw.faces, throw.missing, throw.sure) == ([2, 3], Missing.ROLLED_OUT, False)


@pytest.mark.parametrize("room", [Room(grain=14), Room(sway=2), Room(gap=3)], ids=["grain", "sway", "gaps"])
def test_a_turn_with_a_scoop_after_half_a_second_is_followed_in_a_poor_room(room):
    table = Watching(fps=15, room=room, look="demo")
    sim = table.sim
    throws = table.throws(sim.throw([1, 2, 6], rest=0.5))
    throws += table.throws(sim.lift(sim.pick([2, 6])), sim.throw([2, 4], rest=0.5), sim.scoop())
    assert [told(throw)[:2] for throw in throws] == [([1, 2, 6], []), ([2, 4], [1])]


@pytest.mark.parametrize("after", [0.3, 0.7, 1.1])
@pytest.mark.parametrize("lighting", ["brighter", "dimmer"])
def test_a_lamp_may_be_switched_in_mid_throw(lighting, after):
    table = Watching([5], fps=15, look="demo")
    table.sim.switch_lamp(lighting, after)
    assert told(table.throw(table.sim.throw([2, 3], rest=1.0))) == ([2, 3], [5], True)


def test_dice_that_vanish_after_frames_were_left_out_are_still_a_throw():
    table = Watching(fps=15)
    empty = next(table.sim.wait(0.1)).image
    assert table.throws(table.sim.throw([3, 6], rest=0)) == []
    assert table.tracker.update(empty, table.sim.time + 1.5).throw.faces == [3, 6]


def test_a_pan_leaves_no_ghosts():
    def panning(image, time):
        shift = np.float32([[1, 0, 70 * np.clip(time - 1, 0, 0.4) / 0.4], [0, 1, 0]])
        return cv2.warpAffine(image, shift, (480, 360), borderMode=cv2.BORDER_REPLICATE)

    table = Watching([2, 4], fps=15, lens=panning)
    assert table.throws(table.sim.wait(2)) == []
    assert table.throw(table.sim.throw([6], rest=1.0)).faces == [2, 4, 6]


def test_a_gap_is_no_stillness_for_a_table_that_is_behind_its_camera():
    table = Watching(fps=15)
    empty = next(table.sim.wait(0.1)).image
    table.throws(table.sim.throw([3, 6], rest=0))
    assert table.tracker.update(empty, table.sim.time + 1.5, behind=True).throw is None


def test_dice_that_drift_too_slowly_to_show_motion_are_followed():
    table = Watching([1, 4, 6], fps=15, look="demo")
    before, start = table.tray.dice, table.sim.time

    def drifting(image, time):
        shift = np.array([[1, 0, 3 * (time - start)], [0, 1, 0]])
        return cv2.warpAffine(image, shift, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)

    table.lens = drifting
    assert table.throws(table.sim.wait(6)) == []
    assert [die.x for die in table.tray.dice] == pytest.approx([die.x + 18 for die in before], abs=3)
