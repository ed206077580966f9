"""What the tracker decides, with no pixels."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tracking.scripted import Scripted, spot
from tests.tracking.watching import faces_of
from vision.reading import Doubt, Why
from vision.tracking.assignment import assign
from vision.tracking.observation import Arrival, Blob, Search, Shows
from vision.tray import Kind, Missing, State


def left(throw):
    return [faces_of(visit.dice) for visit in throw.left]


def thrown(tray, *dice):
    tray.roll()
    landed = [tray.land(*die) for die in dice]
    return tray.throw(), landed


@settings(max_examples=200, derandomize=True, database=None)
@given(st.integers(1, 4), st.integers(0, 2), st.lists(st.integers(-5, 20), min_size=24, max_size=24))
def test_the_assignment_is_the_cheapest(rows, spare, numbers):
    width = rows + spare
    costs = [numbers[row * width : (row + 1) * width] for row in range(rows)]

    def total(columns):
        return sum(row[column] for row, column in zip(costs, columns, strict=True))

    chosen = assign(costs)
    assert len(set(chosen)) == rows
    assert total(chosen) == min(map(total, permutations(range(width), rows)))


def test_a_throw_is_reported_only_after_a_search_of_the_whole_tray():
    tray = Scripted()
    throw, _ = thrown(tray, (2, 3, 3), (5, 7, 4))
    assert (throw.faces, throw.sure, throw.kind) == ([2, 5], True, Kind.FRESH)
    assert tray.requests.count(Search()) == 1
    assert [each.state for each in tray.trays][-1] is State.READ


def test_nothing_is_read_while_dice_rush_about_or_lie_still():
    tray = Scripted((4, 2, 2))
    before = len(tray.requests)
    tray.wait(3)
    tray.roll()
    assert len(tray.requests) == before


@pytest.mark.parametrize("arrival", [Arrival.ROLLED, Arrival.UNCLEAR, Arrival.SET_DOWN])
@pytest.mark.parametrize("nudge", [0, 0.2, 0.7])
def test_a_keeper_that_the_throwing_hand_passes_over_was_not_thrown(arrival, nudge):
    tray = Scripted((1, 4, 4), (3, 8, 2))
    keeper, other = tray.first
    tray.pick_up(other)
    tray.show(Shows.HAND, keeper)
    tray.wait(0.2, hand=True)
    tray.show(Shows.OTHER, keeper)
    tray.roll()
    tray.land(1, 4 + nudge, 4, arrival)
    tray.land(1, 9, 8)
    throw = tray.throw()
    assert [(die.x, die.y) for die in throw.new] == [(360, 320)]
    assert (throw.faces, left(throw), throw.sure) == ([1, 1], [[3]], True)


def test_a_die_that_lands_where_one_was_picked_up_was_thrown():
    tray = Scripted((6, 4, 4), (2, 8, 2))
    tray.pick_up(*tray.first)
    throw, _ = thrown(tray, (6, 4.2, 4), (5, 9, 9))
    assert (faces_of(throw.new), left(throw), throw.sure) == ([5, 6], [[2, 6]], True)


@pytest.mark.parametrize(("rival_at", "rivals"), [(5.4, 1), (11, 0)])
def test_a_knock_names_the_thrown_dice_that_could_as_well_be_the_keeper(rival_at, rivals):
    tray = Scripted((5, 4, 4))
    tray.roll(0.2)
    tray.show(Shows.TRAY, *tray.first)
    tray.roll(0.2)
    tray.land(3, 2.8, 4)
    tray.land(2, rival_at, 4)
    (knock,) = tray.throw().knocked
    assert (knock.was, knock.die.face, len(knock.rivals)) == (5, 3, rivals)


def test_a_die_of_another_colour_is_not_the_knocked_one():
    tray = Scripted((5, 4, 4))
    tray.roll(0.2)
    tray.show(Shows.TRAY, *tray.first)
    tray.roll(0.2)
    tray.land(3, 2.6, 4)
    tray.land(2, 5.2, 4, tint=(0.1, 0.7))
    (knock,) = tray.throw().knocked
    assert (knock.die.face, knock.rivals) == (3, ())


@pytest.mark.parametrize("hand_leaves", [False, True])
def test_a_keeper_that_is_set_down_elsewhere_is_the_same_die(hand_leaves):
    tray = Scripted((1, 4, 4), (3, 8, 2))
    before = tray.trays[-1].dice[0].id
    tray.pick_up(tray.first[0], hand_leaves=hand_leaves)
    tray.wait(0.3, hand=True)
    tray.land(1, 14, 1, Arrival.SET_DOWN)
    assert tray.wait() == []
    assert [die.id for die in tray.trays[-1].dice if die.face == 1] == [before]
    assert tray.trays[-1].left == ()


def test_a_keeper_from_two_throws_ago_may_be_put_back():
    tray = Scripted((1, 4, 4), (3, 8, 2))
    for die in tray.first:
        tray.pick_up(die)
    thrown(tray, (4, 6, 6))
    tray.wait(0.3, hand=True)
    tray.land(1, 14, 1, Arrival.SET_DOWN)
    assert tray.wait() == []


def test_a_cup_that_brings_the_same_face_back_is_a_throw():
    tray = Scripted((4, 4, 4))
    tray.pick_up(*tray.first)
    tray.wait(0.5, hand=True)
    tray.land(4, 9, 6, Arrival.SET_DOWN)
    assert [(die.face, die.rolled) for die in tray.throw().new] == [(4, False)]


def test_where_a_throw_and_a_move_are_about_as_likely_it_is_a_throw_in_doubt():
    tray = Scripted((1, 4, 4), (3, 8, 2))
    tray.pick_up(tray.first[0])
    tray.wait(0.3, hand=True)
    tray.land(1, 12, 8, Arrival.UNCLEAR)
    throw = tray.throw()
    assert (faces_of(throw.new), [doubt.why for doubt in throw.doubts]) == ([1], [Why.MOVED])


def test_dice_that_a_hand_takes_before_their_rest_is_over_are_reported_and_not_sure():
    tray = Scripted(rest=0.4)
    tray.roll()
    dice = [tray.land(2, 3, 3), tray.land(6, 6, 3)]
    tray.wait(0.3)
    tray.show(Shows.HAND, *dice)
    throw = tray.throw(hand=True, hidden=(spot(9, 3),))
    assert (throw.faces, throw.missing) == ([2, 6], Missing.HIDDEN)


def test_a_hand_that_stays_over_the_tray_leaves_the_count_open_until_it_has_gone():
    tray = Scripted()
    tray.roll()
    tray.land(2, 3, 3)
    assert tray.throw(hand=True, hidden=(spot(4, 3),)).missing is Missing.HIDDEN
    assert not tray.trays[-1].all_seen
    assert tray.wait() == []
    assert tray.trays[-1].all_seen


def test_a_hand_far_from_the_dice_does_not_delay_them():
    tray = Scripted()
    tray.roll()
    landed = tray.land(2, 3, 3)
    assert tray.throw(hand=True, hidden=(spot(12, 9),)).time - landed.arrived < 0.25


@pytest.mark.parametrize(("stops_at", "missing"), [(9, Missing.ROLLED_OUT), (1.2, None)])
def test_a_die_that_heads_for_the_edge_has_rolled_out_unless_it_stops_there(stops_at, missing):
    tray = Scripted()
    for x in (5, 3.5, 2, 1):
        tray.roll(0.05, blobs=(Blob(spot(x, 5), x),))
    tray.land(3, stops_at, 5)
    assert tray.throw().missing is missing


def test_the_only_die_rolling_out_is_reported():
    tray = Scripted()
    for x in (5, 3.5, 2, 1):
        tray.roll(0.05, blobs=(Blob(spot(x, 5), x),))
    throw = tray.throw()
    assert (throw.new, throw.missing) == ((), Missing.ROLLED_OUT)


@pytest.mark.parametrize(("pause", "kind"), [(0.1, Kind.LATE), (4, Kind.ADDED)])
def test_a_further_die_is_late_or_added(pause, kind):
    tray = Scripted()
    thrown(tray, (2, 3, 3))
    tray.wait(pause)
    assert thrown(tray, (5, 8, 8))[0].kind is kind


def test_a_die_that_rolls_on_is_reported_again():
    tray = Scripted()
    tray.roll()
    die = tray.land(2, 3, 3)
    (first,) = tray.wait(0.25)
    tray.show(Shows.TRAY, die)
    tray.roll(0.15)
    tray.land(4, 4.2, 3)
    throw = tray.throw()
    assert (first.faces, faces_of(throw.new), left(throw), throw.kind) == ([2], [4], [[2]], Kind.REVISED)


def test_dice_leave_by_visits_of_the_hand():
    tray = Scripted((1, 2, 2), (5, 4, 2), (2, 6, 2), (3, 8, 2))
    tray.pick_up(tray.first[0])
    tray.pick_up(tray.first[1], hand_leaves=False)
    tray.pick_up(*tray.first[2:])
    assert left(thrown(tray, (6, 9, 9))[0]) == [[1], [2, 3, 5]]


def test_the_throw_has_the_side_of_the_hand_that_let_it_go():
    tray = Scripted()
    tray.wait(0.3, hand=True, side=90.0)
    tray.roll()
    tray.land(2, 3, 3)
    assert tray.throw(hand=True, side=270.0).side == 90


def test_each_decision_is_given_in_words():
    tray = Scripted((1, 2, 2), (3, 8, 2))
    tray.pick_up(tray.first[1])
    thrown(tray, (6, 5, 5))
    said = [text for each in tray.trays for text in each.decisions]
    assert "the 3 at 320, 80 has left: its place is empty" in said
    assert "the 6 at 200, 200 rolled and was thrown" in said
    assert said[-1] == "thrown: 6; stayed: 1; left: 3"


def test_dice_that_all_moved_alike_were_not_thrown():
    tray = Scripted((1, 2, 2), (3, 8, 2), (3, 5, 6))
    before = {die.id for die in tray.trays[-1].dice}
    tray.show(Shows.TRAY, *tray.first)
    tray.roll()
    for face, x, y in ((1, 5, 3), (3, 11, 3), (3, 8, 7)):
        tray.land(face, x, y)
    assert tray.wait() == []
    assert {die.id for die in tray.trays[-1].dice} == before


def test_dice_that_were_picked_up_and_land_in_the_same_pattern_were_thrown():
    tray = Scripted((3, 8, 2), (4, 10, 4))
    tray.pick_up(*tray.first)
    assert thrown(tray, (3, 4, 7), (4, 6, 9))[0].faces == [3, 4]


def test_a_die_that_rolled_out_is_not_forgotten_when_something_else_stirs():
    tray = Scripted()
    for x in (5, 3.5, 2, 1):
        tray.roll(0.05, blobs=(Blob(spot(x, 5), x),))
    tray.land(3, 9, 5)
    assert tray.wait(0.4) + tray.wait(0.05, moving=True) == []
    assert tray.throw().missing is Missing.ROLLED_OUT


def test_something_that_never_stops_moving_holds_a_throw_back_for_a_while_only():
    tray = Scripted()
    tray.roll(0.2)
    tray.land(2, 3, 3)
    assert tray.roll(5) == []
    assert [throw.faces for throw in tray.roll(2)] == [[2]]


def test_dice_that_are_read_on_request_keep_the_doubt_of_a_hand_over_the_tray():
    tray = Scripted((2, 3, 3))
    tray.wait(0.1, hand=True, hidden=(spot(9, 3),))
    assert tray.state.read_now().missing is Missing.HIDDEN


def test_a_cup_that_brings_old_faces_is_a_throw_though_a_hand_was_in_view_all_along():
    tray = Scripted()
    first = [tray.land(face, 2 * face, 4, Arrival.SET_DOWN) for face in (1, 3, 4, 5)]
    tray.throw()
    tray.pick_up(*first, hand_leaves=False)
    tray.wait(3, hand=True)
    for face in (1, 5):
        tray.land(face, 8 + face, 9, Arrival.SET_DOWN)
    assert tray.throw().faces == [1, 5]


def test_a_keeper_that_was_only_glimpsed_in_its_new_place_is_not_thrown_by_the_hand_that_passes_over_it():
    tray = Scripted((3, 4, 4), (6, 8, 2))
    tray.pick_up(*tray.first, hand_leaves=False)
    glimpsed = tray.land(3, 8, 1, Arrival.SET_DOWN)
    tray.wait(0.05)
    tray.show(Shows.HAND, glimpsed)
    tray.wait(0.6, hand=True)
    tray.roll(0.2)
    tray.land(3, 8.1, 1, Arrival.SET_DOWN)
    tray.land(1, 9, 8)
    throw = tray.throw()
    assert (faces_of(throw.new), faces_of(throw.stayed)) == ([1], [3])


def test_a_glimpse_of_long_ago_takes_no_die_out_of_a_throw():
    tray = Scripted()
    glimpsed = tray.land(3, 8, 1, Arrival.SET_DOWN)
    tray.wait(0.05)
    tray.show(Shows.HAND, glimpsed)
    tray.wait(5, hand=True)
    assert faces_of(thrown(tray, (3, 8.1, 1, Arrival.SET_DOWN), (1, 9, 8))[0].new) == [1, 3]


def test_a_die_that_is_a_blur_when_it_is_found_gets_a_second_look():
    tray = Scripted()
    die = tray.land(6, 8, 6, Arrival.SET_DOWN)
    die.read, sharp = Doubt(Why.MAYBE, die.read.x, die.read.y, die.read.size), die.read
    tray.wait(0.05, moving=True)
    die.read = sharp
    assert tray.throw().faces == [6]


def test_a_die_that_a_hand_took_unseen_and_set_down_is_not_surely_a_throw():
    tray = Scripted((3, 4, 4), (6, 8, 2))
    tray.show(Shows.TRAY, tray.first[0])
    tray.wait(0.8, hand=True)
    tray.wait(0.05, hand=True, moving=True)
    tray.land(3, 12, 1, Arrival.SET_DOWN)
    assert not any(throw.sure for throw in tray.wait())


def test_dice_with_the_faces_of_earlier_keepers_are_not_passed_over_in_silence():
    tray = Scripted((3, 4, 4), (5, 8, 2))
    for die in tray.first:
        tray.pick_up(die)
    _, (two,) = thrown(tray, (2, 6, 6))
    tray.land(4, 2, 9, Arrival.UNSEEN)
    tray.wait()
    tray.pick_up(two, hand_leaves=False)
    tray.wait(0.05, hand=True, moving=True)
    tray.land(2, 12, 6, Arrival.SET_DOWN)
    tray.land(3, 9, 6, Arrival.SET_DOWN)
    assert faces_of(tray.throw().new) == [2, 3]


def test_a_cup_that_brings_the_same_face_back_while_another_hand_stays_in_view_is_not_lost():
    tray = Scripted()
    first = tray.land(4, 4, 4, Arrival.SET_DOWN)
    tray.throw()
    tray.pick_up(first, hand_leaves=False)
    tray.wait(0.6, hand=True)
    tray.land(4, 9, 6, Arrival.SET_DOWN)
    assert tray.throw().faces == [4]


@pytest.mark.parametrize(("size_between", "visits"), [(8, [[1], [2, 5]]), (30, [[1, 2, 5]])])
def test_a_hand_that_draws_back_to_the_edge_takes_the_next_dice_on_another_visit(size_between, visits):
    tray = Scripted((1, 2, 2), (5, 4, 2), (2, 6, 2))
    for dice in (tray.first[:1], tray.first[1:]):
        tray.show(Shows.HAND, *dice)
        tray.wait(0.4, hand=True, hand_size=50)
        tray.show(Shows.TRAY, *dice)
        tray.wait(0.3, hand=True, hand_size=size_between)
    assert left(thrown(tray, (6, 9, 9))[0]) == visits


def test_a_die_that_joins_a_row_is_the_one_that_was_taken_and_not_its_like_under_the_hand():
    tray = Scripted((5, 14, 7), (5, 8, 6))
    in_the_row, taken = tray.first
    before = {die.id for die in tray.trays[-1].dice}
    tray.pick_up(taken, hand_leaves=False)
    tray.show(Shows.HAND, in_the_row)
    tray.wait(0.1, hand=True)
    tray.land(5, 14, 5, Arrival.SET_DOWN)
    tray.wait(hand=True)
    tray.show(Shows.DIE, in_the_row)
    assert tray.wait() == []
    assert {die.id for die in tray.trays[-1].dice} == before


def test_a_keeper_under_a_full_hand_that_pauses_before_it_throws_is_knocked_and_not_thrown():
    tray = Scripted((1, 6, 2), (5, 2, 8))
    keeper, other = tray.first
    tray.pick_up(other)
    tray.show(Shows.HAND, keeper)
    tray.wait(0.6, hand=True)
    tray.show(Shows.TRAY, keeper)
    tray.roll()
    tray.land(6, 6, 3.2, Arrival.SET_DOWN)
    tray.land(4, 14, 4)
    throw = tray.throw()
    assert (faces_of(throw.new), [knock.was for knock in throw.knocked]) == ([4], [1])


def test_a_die_that_was_gone_while_the_tray_was_still_is_not_knocked_by_the_next_throw():
    tray = Scripted((3, 4, 4))
    tray.show(Shows.TRAY, *tray.first)  # the frames of the hand were lost
    tray.wait(0.25)
    throw, _ = thrown(tray, (3, 5.2, 4), (1, 9, 8))
    assert (faces_of(throw.new), throw.knocked) == ([1, 3], ())
