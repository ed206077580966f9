import cmath
import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from vision.simulation import Room, SimulatedTray

SIZE = 320, 240
SIDE = 240 / 12.5


def seated(seed=1, lying=(), side=180, **how):
    tray = SimulatedTray(seed, 20, SIZE, **how)
    tray.sit(0, side)
    tray.lay(lying)
    return tray


def gap(one, other):
    return abs(one.pose.place - other.pose.place) / SIDE


def difference(one, other):
    return one.image.astype(float) - other.image


def rolling(shot):
    return any(pose.velocity is not None for pose in shot.moment.poses)


@pytest.mark.parametrize("side", [0, 90, 180, 270])
def test_the_arm_comes_from_the_players_side(side):
    tray = seated(side=side)
    headings = {shot.moment.hand.heading for _ in range(3) for shot in tray.throw([1]) if shot.moment.hand}
    assert len(headings) == 3
    for heading in headings:
        assert abs((math.degrees(cmath.phase(heading)) - 90 - side + 180) % 360 - 180) < 15


@pytest.mark.parametrize("seed", range(5))
def test_a_low_throw_is_short_and_leaves_the_keepers(seed):
    tray = seated(seed, [1, 5])
    before = [die.pose for die in tray.dice]
    shots = list(tray.throw([2, 3], style="low"))
    assert 0.15 <= sum(map(rolling, shots)) / 20 <= 0.5
    assert [die.pose for die in tray.dice[:2]] == before


@pytest.mark.parametrize("where", ["wall", "edge"])
@pytest.mark.parametrize("side", [0, 90, 180, 270])
def test_keepers_are_carried_into_a_touching_row_by_a_hand_that_stays(where, side):
    tray = seated(2, [1, 5, 5], side)
    keepers = list(tray.dice)
    shots = list(tray.set_aside(keepers, where))
    assert all(shot.moment.hand for shot in shots)
    assert not any(map(rolling, shots))
    assert [die.face for die in tray.dice] == [1, 5, 5]
    assert all(1 <= gap(*pair) < 1.1 for pair in pairwise(keepers))
    assert not list(tray.set_aside(keepers, where))


def test_dice_that_are_lifted_singly_leave_one_at_a_time():
    tray = seated(lying=[1, 2, 3])
    shots = tray.lift_singly(tray.dice)
    assert {len(shot.moment.poses) for shot in shots if not shot.moment.hand} == {2, 1, 0}


def test_a_counting_finger_moves_nothing():
    tray = seated(lying=[1, 2, 3])
    shots = list(tray.count(tray.dice))
    assert len({shot.moment.poses for shot in shots}) == 1
    assert {shot.moment.hand.shape for shot in shots if shot.moment.hand} == {"pointing"}


@pytest.mark.parametrize("seed", range(4))
def test_a_cup_hides_its_dice_until_it_is_lifted(seed):
    tray = seated(seed)
    shots = list(tray.turn_cup([1, 2, 3, 4, 5, 6]))
    assert not any(map(rolling, shots))
    assert min(gap(*pair) for pair in combinations(tray.dice, 2)) > 1.4
    at = next(at for at, shot in enumerate(shots) if shot.moment.poses)
    white = [(shot.image.min(2) > 200).sum() for shot in (shots[at - 1], shots[at], shots[-1])]
    assert white[1] - white[0] < white[2] / 2


def test_a_cup_pours_more_dice_than_lie_under_it():
    tray = seated()
    shots = list(tray.turn_cup([1] * 9))
    assert tray.rolled
    assert {shot.moment.hand.shape for shot in shots if shot.moment.hand} == {"pouring"}


def test_a_resting_hand_stays_through_a_throw_and_covers_no_die():
    tray = seated()
    tray.rest_hand(4, 1, 90)
    shots = list(tray.throw([1] * 6))
    assert all(shot.moment.resting for shot in shots)
    bare = list(tray.wait(4))[-1]
    assert not bare.moment.resting
    for die in tray.dice:
        assert shots[-1].image[round(die.y), round(die.x) + 5].min() > 100


def test_a_stray_die_is_seen_and_rolls_out():
    tray = seated()
    shots = list(tray.throw([1, 2], stray=True))
    places = [shot.moment.poses[2].place for shot in shots if len(shot.moment.poses) == 3]
    inside = [0 < place.real < SIZE[0] and 0 < place.imag < SIZE[1] for place in places]
    assert sum(inside) >= 3
    assert not inside[-1]
    assert [die.face for die in tray.dice] == [1, 2]


def test_a_brushed_keeper_shifts_and_does_not_turn():
    tray = seated(lying=[5])
    keeper, before = tray.dice[0], tray.dice[0].pose
    shots = list(tray.throw([2], brush=keeper))
    assert 0.1 <= abs(keeper.pose.place - before.place) / SIDE <= 0.35
    assert all(shot.moment.poses[0].rotation is before.rotation for shot in shots)


def test_a_shadow_stays_over_the_dice():
    tray = seated()
    shots = list(tray.throw([2], rest=1, shadow=True))
    shaded = next(shot for shot in shots if shot.time > tray.stopped + 0.5)
    die = tray.dice[0]
    assert difference(shaded, list(tray.wait(0.1))[-1])[round(die.y), round(die.x)].mean() < -20


def test_heavy_grain_differs_from_frame_to_frame():
    one, other = seated(room=Room(grain=10)).wait(0.1)
    assert difference(one, other).std() == pytest.approx(10 * math.sqrt(2), rel=0.1)


@pytest.mark.parametrize(("lighting", "sign"), [("brighter", 1), ("dimmer", -1)])
def test_a_lamp_is_uneven_and_has_its_own_tint(lighting, sign):
    tray = seated()
    tray.switch_lamp(lighting, after=0.5)
    before, *_, after = tray.wait(1)
    gain = np.log(after.image / before.image) * sign
    assert gain.min() >= 0
    assert np.ptp(gain[..., 1]) > 0.1
    assert gain[..., 2].mean() > gain[..., 0].mean() + 0.03


def test_a_swaying_camera_turns_by_so_many_degrees():
    shots = list(seated(lying=[1], room=Room(sway=2)).wait(7))
    assert max(abs(shot.moment.turn) for shot in shots) == pytest.approx(2, abs=0.05)
    assert np.abs(difference(shots[0], shots[20])).max() > 100


def test_unchanged_frames_are_left_out():
    full, short = (seated(room=room) for room in (Room(), Room(gap=1)))
    moving = [[shot.time for shot in tray.throw([1]) if rolling(shot)] for tray in (full, short)]
    assert moving[0] == moving[1]
    assert len(list(short.wait(3))) == 3


def test_quick_painting_changes_only_blurred_dice():
    for exact, quick in zip(*(seated(quick=quick).throw([1, 2]) for quick in (False, True)), strict=True):
        assert np.abs(difference(exact, quick)).mean() <= (0.5 if rolling(exact) else 0)
