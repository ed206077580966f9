"""Whose throw it was, told from the side that it came from, on a tray without pixels."""

import random

import pytest

from companion.play.commands import (
    LoadGame,
    MakeMove,
    SetFaces,
)
from companion.play.sides import Sample, Sides
from companion.rules import Move
from tests.play.scene import Scene
from tests.play.test_throws import answer, roll_on
from vision.tray import Missing

RED, BLUE, GREEN = 350, 170, 80
STILL = "It is still Red's throw"


def throw(scene, side, *faces, **how):
    scene.scoop()
    scene.throw(*faces, side=side, **how)


def a_round(scene, sides=(RED, BLUE), faces=(2,)):
    for side in sides:
        throw(scene, side, *faces)
        scene.press("bank")


def pig(sides=(RED, BLUE), **set_up):
    """Each has had a turn, and Red has 9 in this one."""
    scene = Scene.on_paper("pig", **set_up)
    a_round(scene, sides)
    for face in (4, 5):
        throw(scene, sides[0], face)
    return scene


def test_a_throw_from_the_next_players_side_asks_for_the_bank():
    scene = pig()
    throw(scene, BLUE + 20, 3)
    assert scene.question["text"] == "Bank 9 for Red?"
    assert scene.question["answers"] == ["Bank 9", STILL, "Ignore this throw"]
    scene.press("bank")
    assert scene.moves.endswith("roll 5, bank, roll 3")
    assert (scene.table.game.scores, scene.table.game.turn) == ((11, 2), "Blue")


def test_one_earlier_throw_by_each_is_enough():
    scene = Scene.on_paper("pig")
    for side, face in ((RED, 1), (BLUE, 4), (RED + 25, 5)):
        throw(scene, side, face)
    assert scene.said("question") == ["Bank 4 for Blue?"]


@pytest.mark.parametrize(
    ("sides", "side"),
    [
        ((RED, BLUE), 20),
        ((RED, BLUE), None),
        ((RED, BLUE), GREEN),
        ((None, BLUE), BLUE),
        ((RED, None), BLUE),
        ((0, 30), 60),
    ],
    ids=["Red's own", "unseen", "neither's", "Red's unknown", "Blue's unknown", "not apart"],
)
def test_no_question_unless_the_side_tells(sides, side):
    scene = pig(sides)
    throw(scene, side, 3)
    assert (scene.table.game.turn_points, scene.said("question")) == (12, [])


def test_a_turns_first_throw_is_never_asked_about():
    scene = pig()
    scene.press("bank")
    throw(scene, RED, 3)
    assert (scene.table.game.turn, scene.table.game.turn_points) == ("Blue", 3)


def test_only_the_next_of_three_players_is_asked_about():
    for side, asked in ((BLUE, ["Bank 9 for Red?"]), (GREEN, [])):
        scene = pig((RED, BLUE, GREEN), players=("Red", "Blue", "Green"))
        throw(scene, side, 3)
        assert scene.said("question") == asked


def test_a_player_alone_or_before_a_computer_or_about_to_win_is_not_asked():
    against = Scene.on_paper("pig", computers=[1])
    a_round(against, [RED])
    throw(against, BLUE, 6)
    against.do(MakeMove(str(Move.roll([1])), "computer"))
    throw(against, RED, 4)
    for scene in (against, pig([RED], players=["Red"]), pig(target=10)):
        throw(scene, BLUE, 3)
        assert (scene.moves.endswith("roll 3"), scene.said("question")) == (True, [])


def test_still_reds_throw_holds_for_the_turn_and_a_later_forgotten_bank_is_asked_about():
    scene = pig()
    throw(scene, BLUE, 3)
    scene.press("keep", "bank")
    throw(scene, BLUE, 2)
    assert (scene.table.game.turn_points, len(scene.said("question"))) == (14, 1)
    scene.press("bank")
    a_round(scene, [BLUE])
    throw(scene, RED, 6)
    throw(scene, BLUE, 3)
    assert scene.question["text"] == "Bank 6 for Red?"


def test_a_stray_first_throw_is_outvoted():
    scene = Scene.on_paper("pig")
    a_round(scene, (BLUE, BLUE))
    for side in (RED, RED, BLUE):
        throw(scene, side, 3)
    assert scene.said("question") == ["Bank 6 for Red?"]


def test_players_who_change_seats_are_not_asked_and_their_new_sides_are_learned():
    scene = pig()
    scene.press("bank")
    for side in (RED, BLUE, RED):
        for _ in range(4):
            throw(scene, side, 2)
        scene.press("bank")
    throw(scene, BLUE, 2)
    assert scene.said("question") == []
    throw(scene, RED, 2)
    assert scene.question["text"] == "Bank 2 for Red?"


@pytest.mark.parametrize(
    ("side", "most"),
    [
        (lambda chance, seat: chance.uniform(-25, 25) % 360, 0),
        (lambda chance, seat: chance.uniform(0, 360), 2),
        (lambda chance, seat: BLUE if seat or chance.random() < 0.25 else RED, 2),
    ],
    ids=["one throws for all", "all move about", "Blue often throws for Red"],
)
def test_a_table_at_which_sides_mean_nothing_is_not_nagged(side, most):
    for seed in range(3):
        scene, chance = Scene.on_paper("pig", target=1000), random.Random(seed)
        for number in range(1, 97):
            throw(scene, side(chance, scene.table.game.seat), 2)
            if scene.question:
                scene.press("keep", "bank")
            if number % 4 == 0:
                scene.press("bank")
        assert scene.table.game.scores == (96, 96)
        assert len(scene.said("question")) <= most


@pytest.mark.parametrize(
    ("apart", "throws", "least"), [(180, 1, 1), (90, 1, 0.95), (90, 6, 0.99), (60, 1, 0.55), (60, 6, 0.9)]
)
def test_neighbours_are_told_apart_and_a_players_own_throws_are_left_alone(apart, throws, least):
    chance, trials = random.Random(0), 500
    asked = [0, 0]

    def bearing(seat):
        return (RED + seat * apart + chance.uniform(-25, 25)) % 360

    for _ in range(trials):
        sides = Sides(tuple(Sample(0, seat, bearing(seat), False) for seat in (0, 1) * throws))
        for seat in (0, 1):
            asked[seat] += sides.changed_hands(bearing(seat), 0, 1)
    assert asked[0] <= 0.005 * trials
    assert asked[1] >= least * trials


def test_hot_dice_are_asked_about_and_either_answer_scores():
    for label, moves in (("Bank 1500", "bank"), (STILL, "keep 1 1 1 5 5 5")):
        scene = Scene.on_paper("farkle")
        a_round(scene, faces=(1, 2, 2, 3, 4, 6))
        throw(scene, RED, 1, 1, 1, 5, 5, 5)
        throw(scene, BLUE, 1, 2, 3, 3, 4, 6)
        answer(scene, label)
        assert scene.moves.endswith(f"roll 1 1 1 5 5 5, {moves}, roll 1 2 3 3 4 6")


@pytest.mark.parametrize(("missing", "asked"), [(None, []), (Missing.ROLLED_OUT, ["Bank 100 for Red?"])])
def test_too_few_dice_for_a_first_throw_are_reds_unless_one_is_missing(missing, asked):
    scene = Scene.on_paper("farkle")
    a_round(scene, faces=(1, 2, 2, 3, 4, 6))
    throw(scene, RED, 1, 2, 2, 3, 4, 6)
    throw(scene, BLUE, 1, 2, 3, 3, 4, missing=missing)
    assert scene.said("question") == asked


def test_all_five_thrown_again_ask_for_the_box_and_the_denial_is_one_tap_away():
    scene = Scene.on_paper("combination-station")
    a_round(scene, faces=(1, 2, 3, 4, 5))
    throw(scene, RED, 2, 2, 3, 3, 3)
    throw(scene, BLUE, 1, 1, 2, 4, 6)
    assert (scene.question["text"], scene.question["answers"][1]) == ("Full house for 25 for Red?", STILL)
    scene.press("bank")
    assert scene.moves.endswith("score full-house, roll 1 1 2 4 6")


def test_a_late_die_has_the_side_of_the_throw_that_it_completes():
    for first, late, asked in ((BLUE, RED, ["Bank 5 for Red?"]), (RED, BLUE, [])):
        scene = Scene.on_paper("big-pig")
        a_round(scene, faces=(2, 3))
        throw(scene, RED, 2, 3)
        throw(scene, first, 4)
        scene.throw(5, side=late)
        assert scene.said("question") == asked


@pytest.mark.parametrize(
    "mend",
    [lambda scene: scene.do(SetFaces((6,))), lambda scene: roll_on(scene, 6)],
    ids=["tapped", "rolled on"],
)
def test_the_question_outlasts_a_new_face_and_a_second_look(mend):
    scene = pig()
    throw(scene, BLUE, 3)
    scene.press("hold-keep")
    mend(scene)
    scene.press("bank")
    assert scene.moves.endswith("roll 5, bank, roll 6")


@pytest.mark.parametrize(("label", "moves"), [("Bank 9", "bank, roll 3, roll 6"), (STILL, "roll 3, roll 6")])
def test_play_that_goes_on_past_the_question_needs_one_answer(label, moves):
    scene = pig()
    for face in (3, 6):
        throw(scene, BLUE, face)
    answer(scene, label)
    assert (scene.moves.endswith(f"roll 5, {moves}"), scene.question) == (True, None)


def test_a_second_forgotten_bank_past_the_question_is_asked_about_in_its_turn():
    scene = pig()
    throw(scene, BLUE, 3)
    throw(scene, RED, 6)
    scene.press("bank")
    assert scene.question["text"] == "Bank 3 for Blue?"


@pytest.mark.parametrize("after", [1, 2])
@pytest.mark.parametrize("face", [1, 3])
def test_bank_while_the_next_players_die_rolls_banks_for_the_last(face, after):
    scene = pig()
    scene.scoop()
    for number, shot in enumerate(scene.tray.throw([face], side=BLUE), 1):
        scene.act([shot])
        if number == after:
            scene.press("bank", pause=0)
    assert scene.moves.endswith(f"roll 5, bank, roll {face}")
    assert scene.said("question") == scene.said("refused") == []


def test_an_answer_that_is_taken_back_teaches_nothing():
    scene = pig()
    for _ in range(3):
        throw(scene, BLUE, 3)
        answer(scene, STILL)
        scene.press("hold-bank")
    assert len(scene.said("question")) == 3


def test_a_corrected_roll_still_teaches_its_side():
    scene = Scene.on_paper("pig")
    throw(scene, RED, 4)
    scene.do(SetFaces((1,)))
    throw(scene, BLUE, 4)
    throw(scene, RED, 5)
    assert scene.question["text"] == "Bank 4 for Blue?"


def test_a_game_that_is_loaded_starts_with_no_sides():
    scene = pig()
    scene.do(LoadGame(scene.table.record, "resumed"))
    throw(scene, BLUE, 3)
    assert scene.said("question") == []
