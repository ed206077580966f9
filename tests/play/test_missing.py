"""Throws that may have one more die than was seen, on a tray without pixels."""

import pytest

from companion.play.commands import (
    SetFaces,
)
from tests.play.test_buttons import rolled
from tests.play.test_throws import FIRST, answer, farkle, roll_on
from vision.tray import Missing

OUT = Missing.ROLLED_OUT


def scooped_and_short(missing=OUT, **how):
    scene = farkle()
    scene.scoop()
    scene.throw(1, 3, 4, 4, missing=missing, **how)
    return scene


@pytest.mark.parametrize("missing", Missing)
def test_a_short_count_after_a_scoop_waits_and_then_asks_with_the_reason(missing):
    scene = scooped_and_short(missing)
    assert (scene.moves, scene.view["reader"]["text"], scene.question) == (FIRST, "4 of 5 dice.", None)
    scene.wait(4)
    assert scene.said("question") == [f"4 of 5 dice. {missing.text.capitalize()}. Did Red keep 1 5?"]
    scene.press("bank")
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 3 4 4"


def test_the_missing_face_may_be_given():
    scene = scooped_and_short()
    scene.wait(4)
    answer(scene, "The missing die is a 4")
    assert scene.moves == f"{FIRST}, keep 1, roll 1 3 4 4 4"


def test_faces_that_are_tapped_in_settle_the_count():
    scene = scooped_and_short()
    scene.do(SetFaces((1, 3, 4, 4)))
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 3 4 4"


def test_the_late_die_completes_the_roll_though_still_more_could_have_been_thrown():
    scene = rolled("farkle", 1, 1, 5, 2, 3, 4)
    scene.scoop()
    scene.throw(1, 3, 4, missing=OUT)
    scene.throw(6)
    assert (scene.moves, scene.said("question")) == ("roll 1 1 2 3 4 5, keep 1 1, roll 1 3 4 6", [])


def test_the_most_dice_that_could_be_thrown_are_scored():
    scene = farkle()
    scene.scoop()
    scene.throw(1, 3, 4, 4, 6, missing=OUT)
    assert scene.moves == f"{FIRST}, keep 1, roll 1 3 4 4 6"


@pytest.mark.parametrize("keep", ["lifted", "left", "selected"])
def test_a_count_that_fits_a_plain_keep_is_scored(keep):
    scene = farkle()
    if keep == "lifted":
        scene.lift(1, 5)
    scene.lift(2, 3, 4, 6, *[1, 5] * (keep == "selected"))
    if keep == "selected":
        scene.press("keep")
    scene.throw(1, 3, 4, 4, missing=OUT)
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 3 4 4"


@pytest.mark.parametrize(
    "mend",
    [
        lambda scene: scene.press("bank"),
        lambda scene: scene.do(SetFaces((1, 3, 4, 6))),
        lambda scene: (scene.lift(4), scene.throw(6)),
        lambda scene: (scene.act(scene.tray.nudge(scene.tray.dice[-1])), scene.press("hold-keep")),
    ],
    ids=["answered", "tapped", "thrown again", "read again"],
)
def test_mending_a_cocked_die_does_not_account_for_the_missing_one(mend):
    scene = scooped_and_short(cocked=True)
    mend(scene)
    assert (scene.moves, scene.view["reader"]["text"]) == (FIRST, "4 of 5 dice.")


def test_a_die_that_rolls_on_is_not_the_missing_one():
    scene = scooped_and_short()
    roll_on(scene, 6)
    scene.press("bank", "bank")
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 3 4 6"


def test_play_that_goes_on_after_a_false_alarm_is_caught_up_with():
    scene = rolled("combination-station", 6, 6, 1, 2, 3)
    for missing in (Missing.HIDDEN, None):
        scene.scoop()
        scene.throw(4, 4, 5, missing=missing)
    answer(scene, "Keep 6 6")
    assert scene.moves == "roll 1 2 3 6 6, keep 6 6, roll 4 4 5, keep 6 6, roll 4 4 5"


def test_a_missing_die_is_asked_about_where_there_is_no_keep_too():
    scene = rolled("big-pig", 3, 4)
    scene.scoop()
    scene.throw(5, missing=OUT)
    scene.wait(4)
    assert scene.question["text"] == "1 of 2 dice. A die rolled out of the picture. What about the rest?"


@pytest.mark.parametrize(
    ("mend", "moves"),
    [
        (lambda scene: scene.throw(5), "roll 4, roll 5"),
        (lambda scene: answer(scene, "The missing die is a 5"), "roll 4, roll 5"),
        (lambda scene: scene.tap("roll 5"), "roll 4, roll 5"),
        (lambda scene: scene.press("hold-bank"), "roll 4"),
    ],
    ids=["thrown again", "answered", "tapped", "dropped"],
)
def test_the_only_die_rolling_out_is_told_at_once(mend, moves):
    scene = rolled("pig", 4)
    scene.scoop()
    scene.throw(missing=OUT)
    assert scene.said("question") == ["A die rolled out of the picture. Throw it again, or tap its number."]
    mend(scene)
    assert (scene.moves, scene.table.question) == (moves, None)


def test_a_hand_over_the_tray_with_no_dice_thrown_is_nothing():
    scene = rolled("pig", 4)
    scene.throw(missing=Missing.HIDDEN)
    assert (scene.moves, scene.table.question) == ("roll 4", None)


def test_a_cocked_die_that_is_thrown_again_and_rolls_out_is_told():
    scene = rolled("pig", 4)
    scene.scoop()
    scene.throw(3, cocked=True)
    scene.scoop()
    scene.throw(missing=OUT)
    assert "rolled out" in scene.question["text"]


def test_a_die_that_was_read_and_then_rolls_out_takes_its_roll_back():
    scene = rolled("pig", 4)
    roll_on(scene, None)
    assert (scene.moves, scene.question["kind"]) == ("", "short")


def test_a_late_die_that_rolls_out_takes_back_a_keep_that_only_the_count_showed():
    scene = scooped_and_short(None)
    scene.throw(missing=OUT)
    assert (scene.moves, scene.view["reader"]["text"]) == (FIRST, "4 of 5 dice.")


def test_a_further_die_that_rolls_out_leaves_a_full_roll_alone():
    scene = farkle()
    scene.throw(missing=OUT)
    assert (scene.moves, scene.said("corrected")) == (FIRST, [])
    assert scene.question
