"""From pixels to throws."""

import math
from dataclasses import replace
from itertools import groupby

import pytest

from tests.tracking.watching import Watching, faces_of, shared_reader
from vision.album import Album
from vision.reader.evidence import Evidence
from vision.reader.locator import Locator
from vision.simulation import SimulatedTray
from vision.tracking import Tracker
from vision.tray import State


@pytest.mark.parametrize("fps", [10, 30])
def test_a_throw_is_reported_once_soon_after_it_stops(fps):
    table = Watching(fps=fps, flaky=True)
    throw = table.throw(table.sim.throw([1, 3, 3, 6], rest=1.0))
    stopped = table.sim.time - 1.0
    assert (faces_of(throw.new), throw.stayed, throw.sure) == ([1, 3, 3, 6], (), True)
    assert throw.time - stopped <= 0.35
    assert all(die.rolled and die.arrived <= stopped + 0.11 for die in throw.new)


def test_the_state_follows_a_throw_and_its_gathering():
    table = Watching()
    table.throws(table.sim.throw([2, 5]), table.sim.scoop(), table.sim.wait(0.3))
    states = [state for state, _ in groupby(tray.state for tray in table.trays)]
    assert states[0] == State.READY
    assert states[-4:] == [State.ROLLING, State.READ, State.HAND, State.READY]


def test_the_same_face_thrown_again_is_a_new_die():
    table = Watching()
    first = table.throw(table.sim.throw([4]))
    second = table.throw(table.sim.scoop(), table.sim.throw([4]))
    assert second.faces == [4]
    assert second.new[0].id != first.new[0].id
    assert [die.id for die in second.left[0].dice] == [first.new[0].id]


def test_the_same_face_thrown_again_by_a_hand_that_never_leaves_is_a_throw():
    table = Watching([4], fps=15)
    assert faces_of(table.throw(table.sim.lift(table.sim.dice, hold=True), table.sim.throw([4])).new) == [4]


def test_the_throw_waits_for_a_die_that_spins_on():
    table = Watching(fps=15)
    assert table.throw(table.sim.throw([2, 3, 5], spinner=True)).faces == [2, 3, 5]


def test_dice_are_read_while_a_hand_reaches_for_them():
    table = Watching(fps=15)
    assert table.throw(table.sim.throw([1, 2, 6], reach=True), table.sim.scoop()).faces == [1, 2, 6]


def test_dice_that_left_are_listed_in_the_order_they_went():
    table = Watching([1, 5, 2, 3])
    sim = table.sim
    assert table.throws(sim.lift(sim.pick([1, 5]))) == []
    assert [faces_of(batch.dice) for batch in table.tray.left] == [[1, 5]]
    throw = table.throw(sim.scoop(), sim.throw([4, 6]))
    assert [faces_of(batch.dice) for batch in throw.left] == [[1, 5], [2, 3]]
    assert table.tray.left == ()


def test_keepers_slid_aside_stay_the_same_dice():
    table = Watching([1, 5, 2])
    sim, before = table.sim, table.ids()
    throw = table.throw(sim.slide(sim.pick([5])), sim.lift(sim.pick([2])), sim.throw([5]))
    assert {(before[die.id], die.face) for die in throw.stayed} == {(1, 1), (5, 5)}
    assert faces_of(throw.new) == [5]


def test_a_die_that_is_carried_out_of_view_and_set_down_at_once_is_the_same_die():
    table = Watching([1, 5])
    sim, before = table.sim, table.ids()
    assert table.throws(sim.lift(sim.pick([5])), sim.place([5])) == []
    assert (table.ids(), table.tray.left) == (before, ())


def test_a_late_die_is_a_throw_of_its_own():
    table = Watching()
    _, late = table.throws(table.sim.throw([2, 3]), table.sim.throw([6]))
    assert (faces_of(late.new), faces_of(late.stayed), late.left) == ([6], [2, 3], ())


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_knocked_die_is_told_from_the_thrown_one_or_named_as_its_rival(seed):
    table = Watching([5], seed=seed, fps=15)
    before = table.ids()
    throw = table.throw(table.sim.throw([2], knock=(table.sim.dice[0], 3)))
    (knock,) = throw.knocked
    assert (knock.was, throw.faces, throw.left) == (before[knock.die.id], [2, 3], ())
    assert knock.die.face == 3 or knock.rivals == (throw.new[0].id,)


def test_a_cocked_die_is_in_doubt_until_it_is_nudged_flat():
    table = Watching(seed=2)
    throw = table.throw(table.sim.throw([4, 5], cocked=True, rest=1.2))
    assert not throw.sure
    assert table.tray.state == State.CHECK
    table.throws(table.sim.nudge(table.sim.thrown[-1]), table.sim.wait(0.5))
    assert (faces_of(table.tray.dice), table.tray.state) == ([4, 5], State.READ)


def test_dice_set_down_by_hand_are_new_but_did_not_roll():
    table = Watching()
    throw = table.throw(table.sim.place([2, 6]))
    assert sorted((die.face, die.rolled) for die in throw.new) == [(2, False), (6, False)]


def test_other_dice_are_read_with_no_calibration():
    table = Watching([3])
    table.sim.change_dice()
    assert table.throw(table.sim.scoop(), table.sim.throw([2, 4, 5], rest=1.2)).faces == [2, 4, 5]


def test_dice_more_than_twice_as_large_are_found():
    table = Watching([3])
    table.throws(table.sim.scoop())
    table.sim.change_dice(scale=3.2)
    assert table.throw(table.sim.throw([5], rest=1.2)).faces == [5]


def test_no_throw_is_lost_at_three_frames_a_second():
    table = Watching(fps=30, every=0.33)
    sim = table.sim
    for faces in ([1, 2, 3], [4, 4], [4, 4]):
        assert faces_of(table.throw(sim.throw(faces, rest=1.0)).new) == faces
        assert table.throws(sim.scoop(), sim.wait(0.4)) == []


def test_the_same_frames_give_the_same_trays():
    tables = [Watching([1, 2], flaky=True) for _ in range(2)]
    for table in tables:
        assert table.throws(table.sim.jolt(), table.sim.throw([6]))
    assert tables[0].trays == tables[1].trays


def test_the_tray_can_be_read_as_it_lies():
    table = Watching([2, 6])
    throw = table.tracker.read_now()
    assert {die.id: die.face for die in throw.stayed} == table.ids()
    assert (throw.faces, throw.sure) == ([2, 6], True)


def test_dice_read_on_request_are_not_reported_again():
    table = Watching()
    *_, landed = table.sim.throw([3, 4], rest=0.1)
    assert table.throws([landed]) == []
    assert faces_of(table.tracker.read_now().new) == [3, 4]
    assert table.throws(table.sim.wait(0.6)) == []


def test_a_die_that_the_locator_misses_is_still_in_the_throw(monkeypatch):
    table = Watching(fps=15)
    table.throws(table.sim.throw([2]), table.sim.scoop())
    search = Locator._spots

    def blind_to_one(*arguments):
        missed = table.sim.thrown[-1]
        return [spot for spot in search(*arguments) if math.dist((spot.x, spot.y), (missed.x, missed.y)) > 25]

    monkeypatch.setattr(Locator, "_spots", blind_to_one)
    throw = table.throw(table.sim.throw([3, 4, 6], rest=1.0))
    assert (throw.faces, throw.sure) == ([3, 4, 6], True)


@pytest.mark.parametrize(("confidence", "sure"), [(0.95, False), (1.0, True)])
def test_a_small_one_is_doubted_unless_it_is_plainly_a_die(monkeypatch, confidence, sure):
    table = Watching([3, 4])
    table.sim.change_dice(scale=0.9)
    as_read = Evidence.die
    monkeypatch.setattr(Evidence, "die", lambda *given: replace(as_read(*given), confidence=confidence))
    throw = table.throw(table.sim.throw([1], rest=1.2))
    assert (faces_of(throw.new), throw.sure) == ([1], sure)


def test_dice_that_are_read_on_request_are_held_against_the_album_and_teach_it():
    album, sim = Album(), SimulatedTray(1, size=(480, 360))
    sim.lay([2])
    image = next(sim.wait(0.1)).image

    def read_now():
        tracker = Tracker(shared_reader(), album=album)
        tracker.update(image, 0.0)
        return tracker.read_now().dice[0]

    album.confirm((1, 0), {read_now().id: 3})
    assert read_now().face == 3
