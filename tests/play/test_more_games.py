"""Games with tiles to shut, any number of dice, dice that are out, or saved rolls."""

import pytest

from companion.play.commands import MakeMove
from tests.play.scene import Scene
from tests.play.test_photos import answer, photo
from tests.play.test_sides import BLUE, GREEN, RED, a_round, throw
from vision.tray import Missing

DOWN_TO_ONE_DIE = ("roll 6 6", "shut 4 8", "roll 6 6", "shut 5 7", "roll 3 3", "shut 6")


def test_the_next_throw_shuts_the_only_tiles_that_can_be_shut():
    scene = Scene.on_paper("shut-the-box")
    throw(scene, RED, 1, 1)
    assert (scene.view["buttons"]["keep"], scene.view["buttons"]["bank"]) == (None, "Shut 2")
    throw(scene, RED, 3, 4)
    assert (scene.moves, scene.question) == ("roll 1 1, shut 2, roll 3 4", None)


def test_a_choice_of_tiles_is_the_selected_one_or_is_asked_about():
    scene = Scene.on_paper("shut-the-box")
    throw(scene, RED, 1, 2)
    scene.press("keep")
    throw(scene, RED, 4, 5)
    throw(scene, RED, 3, 3)
    assert scene.question["text"] == "Which tiles did Red shut?"
    assert scene.moves == "roll 1 2, shut 1 2, roll 4 5"
    scene.press("keep", "bank")
    assert scene.moves.endswith("roll 4 5, shut 3 6, roll 3 3")


def test_with_one_die_due_the_other_may_lie_in_the_tray_but_not_be_thrown():
    scene = Scene.on_paper("shut-the-box")
    scene.tap(*DOWN_TO_ONE_DIE)
    throw(scene, RED, 4, 5)
    scene.press("bank")
    scene.lift(4)
    scene.throw(1)
    assert scene.moves.endswith("roll 4 5, shut 9, roll 1")
    throw(scene, RED, 2, 3)
    assert scene.question["text"].startswith("That is 2 dice")


def test_one_of_two_dice_shuts_nothing_until_the_other_lands():
    scene = Scene.on_paper("shut-the-box")
    throw(scene, RED, 1, 1)
    scene.lift(1)
    scene.throw(6)
    assert scene.moves == "roll 1 1"
    scene.lift(1)
    scene.throw(2)
    assert scene.moves == "roll 1 1, shut 2, roll 2 6"


def test_photos_shut_tiles_as_throws_do():
    scene = Scene.on_paper("shut-the-box")
    for faces in ((1, 1), (1, 3), (6, 6)):
        photo(scene, *faces)
    answer(scene, "Shut 1 and 3")
    assert scene.moves == "roll 1 1, shut 2, roll 1 3, shut 1 3, roll 6 6"


def test_any_number_of_dice_are_a_roll_by_camera_or_photo():
    scene = Scene.on_paper("tally", dice=0)
    throw(scene, RED, 1, 2, 3, 4, 5)
    throw(scene, BLUE, 6)
    photo(scene, 2, 2, 2)
    assert (scene.moves, scene.said("question")) == ("roll 1 2 3 4 5, roll 6, roll 2 2 2", [])


@pytest.mark.parametrize("passes", ["roll", "bank"])
def test_late_dice_and_a_second_hand_join_a_roll_of_any_number(passes):
    scene = Scene.on_paper("tally", dice=0, points="sum", **{"pass": passes})
    for faces in ((1, 2), (3, 4), (5,)):
        scene.throw(*faces)
    assert (scene.moves, scene.table.game.scores, scene.question) == ("roll 1 2 3 4 5", (15, 0), None)


@pytest.mark.parametrize(
    ("presses", "moves"), [(["bank"], "roll 1 2 6"), (["keep", "bank"], "roll 1 2, roll 6")]
)
def test_dice_that_land_beside_a_roll_of_any_number_much_later_are_asked_about(presses, moves):
    scene = Scene.on_paper("tally", dice=0)
    scene.throw(1, 2, rest=5)
    scene.throw(6)
    assert scene.question["answers"] == ["One roll of 1 2 6", "A new roll of 6", "Ignore this throw"]
    scene.press(*presses)
    assert (scene.moves, scene.question) == (moves, None)


def test_a_bank_pressed_while_they_roll_does_not_add_dice_to_the_last_roll():
    scene = Scene.on_paper("tally", dice=0, **{"pass": "bank"})
    scene.throw(1, 2, rest=5)
    shots = scene.tray.throw([6])
    scene.act([next(shots)])
    scene.press("bank", pause=0)
    scene.act(shots)
    assert scene.moves == "roll 1 2" and scene.question


def test_a_late_die_is_asked_about_once_the_game_has_moved_on():
    scene = Scene.on_paper("tally", dice=0, computers=[1])
    scene.throw(1, 2)
    scene.do(MakeMove("roll 3 3", "computer"))
    scene.throw(6)
    assert scene.moves == "roll 1 2, roll 3 3" and "landed late" in scene.question["text"]


def test_a_late_die_of_an_ignored_throw_does_not_change_the_roll_before():
    scene = Scene.on_paper("tally", dice=0)
    throw(scene, RED, 1, 2)
    throw(scene, BLUE, 3, 4, cocked=True)
    scene.press("hold-bank", pause=0)
    scene.throw(6)
    assert scene.moves == "roll 1 2" and scene.question


@pytest.mark.parametrize("missing", Missing)
def test_a_roll_of_any_number_waits_for_a_die_that_may_be_missing(missing):
    scene = Scene.on_paper("tally", dice=0)
    scene.throw(1, 2, missing=missing, rest=5)
    assert scene.moves == "" and "The roll is 1 2" in scene.question["answers"]
    scene.throw(6)
    throw(scene, BLUE, 3, missing=missing, rest=5)
    answer(scene, "The roll is 3")
    assert (scene.moves, scene.question) == ("roll 1 2 6, roll 3", None)


def test_more_dice_than_a_hand_holds_may_be_thrown_in_parts():
    scene = Scene.on_paper("tally", dice=30)
    for face in (1, 2, 3):
        throw(scene, RED, *[face] * 10)
    assert [move.faces for move in scene.table.game.moves()] == [(1,) * 10 + (2,) * 10 + (3,) * 10]


@pytest.mark.parametrize(
    ("name", "options", "faces"),
    [("tally", {"dice": 0, "pass": "bank"}, (1, 2, 3)), ("mexico", {}, (4, 5))],
)
def test_a_forgotten_bank_is_told_by_the_side(name, options, faces):
    scene = Scene.on_paper(name, **options)
    a_round(scene, [RED], (3, 1))
    a_round(scene, [BLUE], (6, 6))
    throw(scene, RED, 5, 6)
    throw(scene, BLUE, *faces)
    assert scene.question["answers"][1] == "It is still Red's throw"
    scene.press("bank")
    assert [move.kind for move in scene.table.game.moves()[-3:]] == ["roll", "bank", "roll"]


def test_dice_that_are_out_may_stay_leave_or_be_in_the_photo():
    scene = Scene.on_paper("drop-dead")
    scene.throw(1, 2, 3, 4, 6)
    scene.lift(1, 3, 4, 6)
    scene.throw(1, 3, 4, 5)
    throw(scene, RED, 1, 1, 6)
    photo(scene, 2, 5, 3, 3, 4)
    assert (scene.moves, scene.question) == ("roll 1 2 3 4 6, roll 1 3 4 5, roll 1 1 6, roll 3 3 4", None)
    throw(scene, RED, 1, 1, 3, 4, 6)
    assert scene.table.game.length == 4 and scene.question


@pytest.mark.parametrize("roll", [photo, lambda scene, *faces: throw(scene, None, *faces)])
def test_a_saved_roll_of_all_the_dice_is_taken_for_a_forgotten_box(roll):
    scene = Scene.on_paper("maxi-yatzy", players=["Red"])
    scene.tap("roll 1 1 1 1 2 3", "score ones", *["roll 2 2 3 3 4 6"] * 3)
    roll(scene, 1, 2, 4, 5, 5, 6)
    answer(scene, "It is still Red's throw")
    roll(scene, 1, 2, 3, 4, 5, 6)
    scene.press("bank")
    assert scene.moves.endswith("roll 1 2 4 5 5 6, score chance, roll 1 2 3 4 5 6")


def test_a_forced_box_that_was_forgotten_is_asked_about():
    scene = Scene.on_paper("yatzy", forced=True)
    scene.tap(*["roll 1 1 3 4 6"] * 3)
    throw(scene, BLUE, 2, 2, 2, 5, 6)
    assert scene.question["answers"] == ["Ones for 2", "Ignore this throw"]


def test_after_a_leave_the_next_players_side_is_that_of_whoever_is_next_now():
    scene = Scene.on_paper("pig", players=["Red", "Blue", "Green"])
    a_round(scene, [RED, BLUE, GREEN])
    throw(scene, RED, 4)
    scene.tap("leave Blue")
    throw(scene, GREEN, 3)
    assert scene.said("question") == ["Bank 4 for Red?"]


def test_players_who_move_round_for_a_newcomer_raise_no_question():
    scene = Scene.on_paper("pig")
    a_round(scene)
    scene.tap("join Green", "skip")
    for side in (GREEN, RED, BLUE) * 3:
        for face in (2, 3):
            throw(scene, side, face)
        scene.press("bank")
    assert (scene.table.game.scores, scene.said("question")) == ((17, 17, 15), [])
