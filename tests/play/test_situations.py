"""The eighteen things that happen at a table, each from pixels to transcript."""

from tests.play.scene import Scene


def farkle(*faces, **set_up):
    scene = Scene.in_pixels("farkle", **set_up)
    scene.throw(*faces)
    return scene


def test_01_dice_that_come_to_rest_are_one_roll():
    scene = farkle(5, 5, 5, 2, 3, 6)
    scene.wait(2)
    assert scene.moves == "roll 2 3 5 5 5 6"
    assert scene.view["reader"]["state"] == "read"


def test_02_the_same_faces_thrown_again_are_a_second_roll():
    scene = Scene.in_pixels("pig")
    scene.throw(4)
    scene.scoop()
    scene.throw(4)
    assert scene.moves == "roll 4, roll 4"


def test_03_a_hand_a_shadow_the_light_and_a_jolt_are_nothing():
    scene = Scene.in_pixels("big-pig")
    scene.throw(3, 4)
    scene.act(scene.tray.hover())
    scene.act(scene.tray.shadow())
    scene.tray.expose(0.65)
    scene.wait(0.6)
    scene.act(scene.tray.jolt())
    scene.wait(0.6)
    assert (scene.moves, scene.view["throw"]) == ("roll 3 4", None)


def test_04_dice_that_are_slid_or_nudged_are_no_roll():
    scene = Scene.in_pixels("big-pig")
    scene.throw(3, 4)
    scene.act(scene.tray.slide(scene.tray.dice))
    scene.act(scene.tray.nudge(scene.tray.dice[0]))
    scene.wait(0.6)
    assert (scene.moves, scene.view["throw"]) == ("roll 3 4", None)


def test_05_the_roll_waits_for_a_die_that_spins_on():
    scene = Scene.in_pixels("big-pig")
    for shot in scene.tray.throw([2, 6], spinner=True):
        scene.act([shot])
        if any(die.flight for die in scene.tray.dice):
            assert (scene.moves, scene.view["throw"]) == ("", None)
    assert scene.moves == "roll 2 6"


def test_06_a_roll_is_read_while_a_hand_reaches_in():
    scene = Scene.in_pixels("big-pig")
    scene.throw(2, 6, reach=True)
    scene.scoop()
    assert scene.moves == "roll 2 6"


def test_07_the_dice_that_are_lifted_first_are_kept():
    scene = farkle(1, 5, 2, 3, 4, 6)
    scene.lift(5)
    scene.scoop()
    scene.throw(1, 2, 2, 3, 6)
    assert scene.moves == "roll 1 2 3 4 5 6, keep 5, roll 1 2 2 3 6"


def test_08_the_dice_that_stay_in_the_tray_are_kept():
    scene = farkle(1, 5, 2, 3, 4, 6)
    scene.lift(1, 2, 3, 4, 6)
    scene.throw(1, 5, 2, 3, 6)
    scene.act(scene.tray.slide(scene.tray.pick([5])))
    scene.lift(1, 2, 3, 6)
    scene.throw(1, 4, 4, 6)
    assert scene.moves == "roll 1 2 3 4 5 6, keep 5, roll 1 2 3 5 6, keep 5, roll 1 4 4 6"


def test_09_after_a_scoop_the_keep_is_the_selected_one_or_the_best_of_its_size():
    scene = farkle(1, 5, 2, 3, 4, 6)
    scene.press("keep", "keep", "keep", pause=0)
    assert scene.view["highlight"] == "keep 5"
    scene.scoop()
    scene.throw(1, 5, 2, 3, 6)
    scene.scoop()
    scene.throw(1, 4, 4, 6)
    assert scene.moves == "roll 1 2 3 4 5 6, keep 5, roll 1 2 3 5 6, keep 1, roll 1 4 4 6"


def test_10_a_kept_die_that_is_knocked_over_keeps_its_value():
    scene = Scene.in_pixels("treasure-hunter")
    scene.throw(6, 1, 2, 2, 3)
    scene.lift(1, 2, 2, 3)
    scene.throw(4, 4, 5, 5, knock=(scene.tray.dice[0], 1))
    if scene.question:
        assert "knocked" in scene.question["text"]
        scene.press(*["keep"] * scene.question["answers"].index("The roll is 4 4 5 5"), "bank")
    scene.press("bank")
    assert scene.moves == "roll 1 2 2 3 6, keep 6, roll 4 4 5 5, bank"
    assert scene.table.game.scores == (24, 0)


def test_11_a_late_die_completes_the_roll_or_amends_it():
    scene = farkle(1, 5, 2, 3, 4)
    assert (scene.moves, scene.view["reader"]["text"]) == ("", "5 of 6 dice.")
    scene.throw(6)
    scene.scoop()
    scene.throw(2, 3, 4, 4)
    assert scene.moves == "roll 1 2 3 4 5 6, keep 1 5, roll 2 3 4 4"
    scene.throw(5)
    assert scene.moves == "roll 1 2 3 4 5 6, keep 1, roll 2 3 4 4 5"


def test_12_a_cocked_die_is_marked_and_throwing_it_again_answers():
    scene = Scene.in_pixels("big-pig", seed=4)
    scene.throw(3, 4, cocked=True, rest=1.5)
    cocked = scene.tray.thrown[-1]
    assert (scene.moves, scene.question["kind"]) == ("", "face")
    (mark,) = scene.view["throw"]["marks"]
    assert abs(complex(mark["x"] - cocked.x, mark["y"] - cocked.y)) < mark["size"]
    assert scene.view["throw"]["id"] == scene.table.camera.picture
    scene.act(scene.tray.lift([cocked]))
    scene.throw(6)
    assert (scene.moves, scene.question) == ("roll 3 6", None)


def test_12_more_dice_than_are_due_raise_a_question():
    scene = Scene.in_pixels("big-pig")
    scene.throw(3, 4, 5)
    assert (scene.moves, scene.question["kind"]) == ("", "extra")


def test_13_an_illegal_keep_is_explained_and_nothing_is_scored():
    scene = farkle(1, 2, 2, 3, 4, 6)
    scene.lift(1, 2, 2, 4, 6)
    scene.throw(1, 1, 5, 4, 6)
    assert scene.moves == "roll 1 2 2 3 4 6"
    assert scene.view["reader"] == {
        "state": "check",
        "text": "Every kept die must score, and the 3 would not.",
    }


def test_14_a_throw_with_no_bank_before_it_asks_and_is_the_next_players():
    scene = farkle(1, 2, 2, 2, 5, 6)
    scene.scoop()
    scene.throw(5, 2, 3, 3, 4, 6)
    assert scene.question["text"] == "Bank 350 for Red?"
    scene.press("bank")
    assert scene.moves == "roll 1 2 2 2 5 6, bank, roll 2 3 3 4 5 6"
    assert (scene.table.game.scores, scene.table.game.turn) == ((350, 0), "Blue")


def test_15_dice_that_lie_there_at_the_start_or_after_a_bust_or_an_undo_are_no_throw():
    scene = Scene.in_pixels("pig", lying=[5])
    scene.wait(1)
    assert scene.moves == ""
    scene.scoop()
    scene.throw(1)
    scene.wait(1)
    assert scene.moves == "roll 1"
    scene.press("hold-bank")
    assert scene.moves == ""
    scene.press("hold-keep")
    assert scene.moves == "roll 1"


def test_16_several_throws_add_up_to_one_roll_in_aces():
    scene = Scene.in_pixels("aces", dice=8)
    scene.throw(3, 3, 4, 6, 1)
    scene.scoop()
    assert scene.view["reader"]["text"] == "5 of 8 dice."
    scene.throw(2, 4, 6)
    assert scene.moves == "roll 1 2 3 3 4 4 6 6"


def test_17_dice_are_shown_after_a_challenge_and_unseen_before_it():
    scene = Scene.in_pixels("bluffers-dice", dice=2)
    scene.throw(6, 6)
    assert (scene.table.camera.tray.dice, scene.view["secret"]) == ((), True)
    scene.scoop()
    scene.press("bank", "bank")
    scene.act(scene.tray.place([2, 5]))
    scene.act(scene.tray.place([3, 4]))
    scene.wait(0.4)
    assert scene.moves == "bid 1 2, challenge, roll 2 5, roll 3 4"


def test_18_play_goes_on_after_a_bump_and_with_other_dice():
    scene = Scene.in_pixels("big-pig")
    scene.throw(3, 4)
    scene.act(scene.tray.bump())
    scene.scoop()
    scene.tray.change_dice()
    scene.throw(2, 5)
    assert scene.moves == "roll 3 4, roll 2 5"


def test_a_covered_lens_and_a_dark_room_are_told_and_score_nothing():
    scene = Scene.in_pixels("pig")
    scene.throw(3)
    scene.act(scene.tray.cover(1))
    assert scene.view["reader"]["state"] == "check"
    scene.tray.expose(0.03)
    scene.scoop()
    scene.throw(5)
    assert scene.view["reader"]["state"] == "check"
    assert scene.view["reader"]["text"] in scene.said("notice")
    assert scene.press("hold-keep").refused == scene.view["reader"]["text"]
    scene.tap("roll 6")
    scene.tray.expose(1)
    scene.wait(1)
    assert scene.moves == "roll 3, roll 6"


def test_dice_that_are_shown_just_after_the_same_faces_were_gathered_are_the_next_players():
    scene = Scene.in_pixels("bluffers-dice", dice=2)
    scene.tap("bid 1 2", "challenge")
    scene.act(scene.tray.place([2, 5]))
    scene.scoop()
    scene.act(scene.tray.place([2, 5]))
    assert scene.moves.endswith("roll 2 5, roll 2 5")
