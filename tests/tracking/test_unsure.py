"""Throws that the core must not report as sure, with no pixels."""

import pytest

from tests.tracking.scripted import Scripted, spot
from tests.tracking.watching import faces_of
from vision.reading import Doubt, Why
from vision.tracking.observation import Arrival, Blob, Shows
from vision.tray import Missing


@pytest.mark.parametrize("step", [0.2, 0.5, 1.0, 1.5])
@pytest.mark.parametrize("from_another_edge", [1.8, 6])
def test_a_die_that_rolls_out_at_any_speed_and_by_any_path_is_missing(step, from_another_edge):
    tray, x = Scripted(), 5.1
    while x > 0.5:
        tray.roll(0.05, blobs=(Blob(spot(x, 5), min(x, from_another_edge)),))
        x -= step
    tray.land(3, 9, 3)
    assert tray.throw().missing is Missing.ROLLED_OUT


def test_a_die_that_a_hand_takes_while_others_roll_is_missing_even_after_the_hand_has_gone():
    tray = Scripted()
    tray.roll()
    taken = tray.land(1, 14, 10)
    tray.wait(0.25, moving=True, rolling=True)
    tray.show(Shows.HAND, taken)
    tray.roll(0.1, hand=True)
    tray.land(2, 3, 7)
    throw = tray.throw()
    assert (throw.faces, throw.missing) == ([2], Missing.LOST)


def test_a_die_that_is_found_and_lost_again_and_again_holds_a_throw_back_for_a_while_only():
    tray, throws = Scripted(), []
    tray.roll()
    tray.land(2, 3, 9)
    while not throws and tray.time < 10:
        flickering = tray.land(5, 14, 3)
        throws = tray.wait(0.1)
        tray.show(Shows.OTHER, flickering)
    assert [(2 in throw.faces, throw.sure) for throw in throws] == [(True, False)]


def test_a_keeper_that_is_knocked_out_of_all_recognition_is_still_the_keeper():
    tray = Scripted((5, 5, 3))
    tray.roll(0.2)
    tray.show(Shows.TRAY, *tray.first)
    tray.roll(0.2)
    keeper = tray.land(5, 5.9, 3)
    keeper.read = Doubt(Why.COCKED, keeper.read.x, keeper.read.y, keeper.read.size)
    tray.land(2, 9, 9)
    throw = tray.throw()
    assert (faces_of(throw.new), [knock.was for knock in throw.knocked]) == ([2], [5])


@pytest.mark.parametrize("seconds", [0.3, 0.5, 2])
def test_dice_that_roll_and_are_taken_before_they_can_be_read_are_not_passed_over_in_silence(seconds):
    tray = Scripted()
    tray.roll(seconds, blobs=(Blob(spot(6, 5), 5),))
    throw = tray.throw(hand=True)
    assert (throw.new, throw.sure) == ((), False)


def test_a_throw_is_in_doubt_if_the_keeper_could_as_well_be_the_other_die():
    tray = Scripted((1, 3, 3), (5, 6, 3))
    tray.show(Shows.HAND, *tray.first)
    tray.wait(0.2, hand=True)
    tray.show(Shows.TRAY, *tray.first)
    tray.roll(0.4)
    tray.land(5, 8.7, 3, Arrival.SET_DOWN)
    tray.land(3, 1.5, 5, Arrival.SET_DOWN)
    throw = tray.throw()
    assert (len(throw.new), [doubt.why for doubt in throw.doubts]) == (1, [Why.MOVED])


@pytest.mark.parametrize("faces", [[6], [4, 4, 5]])
def test_all_the_dice_coming_back_with_their_faces_from_a_hand_that_stays_in_view_are_not_lost(faces):
    tray = Scripted(*((face, 2 + 2 * at, 2) for at, face in enumerate(faces)))
    tray.pick_up(*tray.first, hand_leaves=False)
    tray.wait(0.05, hand=True, moving=True)
    for at, face in enumerate(faces):
        tray.land(face, 6 + 2 * at, 8, Arrival.SET_DOWN)
    assert tray.throw().faces == faces


@pytest.mark.parametrize(("clear", "throws"), [(True, [[6]]), (False, [])])
def test_what_may_be_a_die_counts_if_the_hand_in_view_is_far_from_it(clear, throws):
    tray = Scripted()
    tray.land(6, 3, 8, Arrival.SET_DOWN, doubt=Why.MAYBE).clear = clear
    assert [throw.faces for throw in tray.wait(2, hand=True)] == throws
