"""What the background takes in, and what it takes for a hand."""

from dataclasses import replace

import cv2
import numpy as np

from vision.motion.background import Background
from vision.motion.blobs import loose_blobs
from vision.motion.detector import MotionDetector
from vision.motion.masks import shrunk
from vision.motion.regions import lay_out
from vision.motion.thumbnail import Thumbnail
from vision.spot import Spot

ALL = np.ones((120, 160), bool)
ARM = np.zeros_like(ALL)
ARM[40:80, :90] = True
BARE = np.full((120, 160, 3), (190, 200, 200), np.uint8)


def with_arm(table, arm):
    return Thumbnail(np.where(ARM[..., None], arm, table).astype(np.uint8))


def flecks(spread, blur):
    grain = cv2.GaussianBlur(np.random.default_rng(1).normal(size=ALL.shape), (0, 0), blur)
    return (1 + spread * grain / grain.std())[..., None]


def test_what_a_resting_hand_hid_is_known_again_when_it_leaves():
    background = Background(Thumbnail(BARE))
    background.learn(with_arm(BARE, (60, 90, 150)), ALL, ARM, 1.0)
    assert not background.compare(Thumbnail(BARE), 5.0)[0].any()


def test_a_shadow_that_was_unlearnt_does_not_come_back_with_the_next_one():
    shaded = with_arm(BARE, BARE * 0.7)
    background = Background(shaded)
    background.learn(Thumbnail(BARE), ALL, ARM, 1.0)
    assert background.compare(shaded, 2.0)[0][ARM].all()
    assert not background.compare(Thumbnail(BARE), 3.0)[0].any()


def test_the_mottled_ghost_of_a_hand_on_a_plain_table_is_no_hand():
    background = Background(with_arm(BARE, (60, 90, 150) * flecks(0.15, 1)))
    assert background.ghosts(Thumbnail(BARE), ARM, ~ALL)[ARM].all()


def test_a_hand_in_the_colour_of_a_grained_table_is_all_one_hand():
    skin = np.array((90, 120, 200))
    table = (skin * flecks(0.06, 1)).clip(0, 255).astype(np.uint8)
    picture, background = with_arm(table, skin), Background(Thumbnail(table))
    rim = ALL & ~shrunk(np.pad(ALL, 1), 1)[1:-1, 1:-1]
    regions = lay_out(*background.compare(picture, 0.0), picture, background.picture, rim, ~ALL, 10)
    assert regions.hand
    assert regions.loose.sum() < 0.05 * regions.foreign.sum()


def test_dice_all_over_a_bold_pattern_are_no_move_of_the_camera():
    table = (np.full(BARE.shape, 128) * flecks(0.6, 1)).clip(0, 255).astype(np.uint8)
    dice = [Spot(complex(x, y), 10) for x in (16, 48, 80, 112, 144) for y in (15, 45, 75, 105)]
    with_dice = table.copy()
    for die in dice:
        with_dice[int(die.y) - 5 : int(die.y) + 5, int(die.x) - 5 : int(die.x) + 5] = (
            255 - table[:10, :10] // 2
        )
    detector = MotionDetector(Thumbnail(table), 160, None, 0.0)
    assert not detector.detect(Thumbnail(with_dice), 0.1, 10, dice).upset


def test_fingers_that_join_the_background_after_the_rest_of_their_hand_leave_no_trace():
    detector, resting = MotionDetector(Thumbnail(BARE), 160, None, 0.0), with_arm(BARE, (60, 90, 150))
    detector.detect(resting, 0.1, 10, ())
    wrist = ARM & (np.arange(160) < 70)
    detector.background.learn(resting, wrist, ARM, 3.0)
    detector.view = replace(detector.view, time=4.0, regions=detector.lay_out(resting))
    detector.refresh((), ~ALL, hiding=False)
    assert not detector.view.regions.foreign.any()
    assert not detector.detect(Thumbnail(BARE), 5.0, 10, ()).regions.foreign.any()


def test_a_die_that_lands_where_a_shadow_lately_lay_is_looked_at():
    detector, with_a_die = MotionDetector(Thumbnail(BARE), 160, None, 0.0), BARE.copy()
    detector.background.learn(with_arm(BARE, BARE * 0.7), ALL, ARM, 1.0)
    with_a_die[55:65, 45:55] = 20, 20, 160
    detector.detect(Thumbnail(with_a_die), 3.0, 10, ())
    assert [spot.distance(Spot(50 + 60j, 10)) < 0.3 for spot, _ in loose_blobs(detector, (), 10)] == [True]
