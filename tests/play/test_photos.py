"""A player's photo as a throw."""

from itertools import count

import pytest

from companion.play.commands import GiveAnswer, SetFaces, TakePhoto
from tests.play.scene import Scene
from vision.reading import Why
from vision.tray import Throw, TrackedDie

IDS = count(10**12)


def photo(scene, *faces, doubted=()):
    dice = (
        TrackedDie(face, 60 * at, 40, 30, 0.9, Why.FACE if face in doubted else None, id=next(IDS))
        for at, face in enumerate(faces)
    )
    return scene.do(TakePhoto(Throw(next(IDS) / 1000, tuple(dice)), (640, 480)))


def answer(scene, words):
    [index] = [at for at, text in enumerate(scene.question["answers"]) if words in text]
    scene.do(GiveAnswer(index))


def test_each_photo_is_one_roll_even_if_it_shows_the_same_faces():
    scene = Scene.on_paper("pig")
    photo(scene, 4)
    photo(scene, 4)
    scene.wait(10)
    assert (scene.moves, scene.question) == ("roll 4, roll 4", None)


def test_a_die_in_doubt_is_asked_about_and_the_camera_cannot_answer_for_it():
    scene = Scene.on_paper("big-pig")
    photo(scene, 4, 6, doubted=[6])
    scene.wait(5)
    assert scene.moves == "" and scene.view["throw"]["photo"]
    scene.do(SetFaces((4, 5)))
    assert scene.moves == "roll 4 5"


@pytest.mark.parametrize("faces", [(1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 6, 6)])
def test_a_wrong_count_is_asked_about_at_once_and_a_better_photo_takes_its_place(faces):
    scene = Scene.on_paper("farkle")
    photo(scene, *faces)
    assert scene.moves == "" and scene.question
    photo(scene, 1, 2, 3, 3, 5, 6)
    assert (scene.moves, scene.question) == ("roll 1 2 3 3 5 6", None)


def test_a_photo_of_the_dice_thrown_again_shows_how_many_were_kept():
    scene = Scene.on_paper("farkle")
    photo(scene, 1, 2, 3, 3, 5, 6)
    photo(scene, 1, 2, 2, 4)
    assert scene.moves == "roll 1 2 3 3 5 6, keep 1 5, roll 1 2 2 4"


def test_kept_dice_may_be_in_the_photo_once_a_player_has_said_which_they_are():
    scene = Scene.on_paper("farkle")
    photo(scene, 1, 2, 3, 3, 5, 6)
    scene.tap("keep 1")
    photo(scene, 1, 2, 2, 4, 5, 6)
    assert scene.moves == "roll 1 2 3 3 5 6, keep 1, roll 2 2 4 5 6"


def test_all_the_dice_with_no_word_of_a_keep_are_asked_about():
    scene = Scene.on_paper("farkle")
    photo(scene, 1, 2, 3, 3, 5, 6)
    photo(scene, 1, 1, 2, 4, 5, 6)
    assert scene.moves == "roll 1 2 3 3 5 6"
    answer(scene, "rolled 1 2 4 6")
    assert scene.moves == "roll 1 2 3 3 5 6, keep 1 5, roll 1 2 4 6"


def test_where_kept_dice_come_loose_again_all_the_dice_need_no_question():
    scene = Scene.on_paper("combination-station")
    photo(scene, 1, 2, 3, 3, 5)
    photo(scene, 3, 3, 3, 4, 6)
    assert (sorted(die.face for die in scene.table.game.dice), scene.question) == ([3, 3, 3, 4, 6], None)


def test_a_second_photo_of_a_tray_that_has_not_changed_is_asked_about():
    scene = Scene.on_paper("farkle")
    photo(scene, 1, 1, 1, 2, 3, 4)
    scene.tap("keep 1 1 1")
    photo(scene, 1, 1, 1, 2, 3, 4)
    assert scene.moves == "roll 1 1 1 2 3 4, keep 1 1 1" and scene.question


def test_a_photo_with_no_dice_or_of_hidden_dice_is_refused():
    scene = Scene.on_paper("pig")
    assert "No dice were found" in photo(scene).refused
    scene = Scene.on_paper("bluffers-dice")
    assert "hidden dice" in photo(scene, 1, 2, 3, 4, 5).refused
    assert scene.moves == ""
