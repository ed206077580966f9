"""What hands may do beyond the plain cases, on a tray without pixels."""

from dataclasses import replace

from companion.play.commands import (
    CameraGap,
    Correct,
    GiveAnswer,
    LoadGame,
    SelectChoice,
    SetFaces,
)
from companion.play.game_record import Entry
from companion.rules import Move
from tests.play.scene import Scene
from tests.play.test_buttons import rolled
from vision.reading import Doubt, Why
from vision.tray import Departure, Kind, Missing, State, Throw

FIRST = "roll 1 2 3 4 5 6"


def farkle(**set_up):
    return rolled("farkle", 1, 5, 2, 3, 4, 6, **set_up)


def answer(scene, label):
    scene.do(GiveAnswer(scene.question["answers"].index(label)))


def roll_on(scene, face):
    """The last die had only seemed to stop. It ends on this face, or with None outside the picture."""
    tray = scene.tray
    left = (Departure(tray.time, (tray.dice.pop().seen,)),)
    stayed = tuple(die.seen for die in tray.dice)
    tray.lay([face] if face else [])
    new, missing = tuple(die.seen for die in tray.thrown), None if face else Missing.ROLLED_OUT
    throw = Throw(tray.time, new, stayed, left=left, kind=Kind.REVISED, missing=missing)
    scene.act([tray.frame(State.READ, throw=throw)])


def test_keepers_may_be_lifted_one_by_one_and_the_rest_gathered_in_two():
    scene = farkle()
    for visit in ([5], [2, 3], [1, 4, 6]):
        scene.lift(*visit)
    scene.throw(1, 2, 3, 4, 4)
    assert scene.moves == f"{FIRST}, keep 5, roll 1 2 3 4 4"


def test_hot_dice_are_kept_whole_however_they_are_gathered():
    scene = rolled("farkle", 1, 1, 1, 5, 5, 5)
    scene.lift(1, 1, 1)
    scene.scoop()
    scene.throw(1, 5, 2, 3, 4, 6)
    assert scene.moves == f"roll 1 1 1 5 5 5, keep 1 1 1 5 5 5, {FIRST}"


def test_a_scoop_that_could_be_several_keeps_is_asked_about():
    scene = rolled("treasure-hunter", 6, 6, 5, 2, 1)
    scene.scoop()
    scene.throw(3, 3, 3)
    assert (scene.question["text"], scene.view["buttons"]["bank"]) == ("Which dice did Red keep?", "Keep 6 6")
    scene.press("keep", "bank")
    assert scene.moves == "roll 1 2 5 6 6, keep 5 6, roll 3 3 3"


def test_a_selection_that_the_tray_contradicts_is_asked_about():
    scene = farkle()
    scene.press("keep", "keep")
    scene.lift(5)
    scene.scoop()
    scene.throw(1, 2, 3, 4, 4)
    assert scene.question["answers"][:2] == ["Keep 5 for 50", "Keep 1 for 100"]


def test_dice_that_were_kept_out_of_view_may_be_thrown_again():
    scene = rolled("combination-station", 6, 6, 1, 2, 3)
    scene.lift(6, 6)
    scene.scoop()
    scene.throw(4, 4, 4)
    scene.wait(4)
    scene.throw(4, 5)
    assert scene.moves == "roll 1 2 3 6 6, keep 6 6, roll 4 4 4, keep 4 4 4, roll 4 5"


def test_dice_that_were_kept_out_of_view_stay_kept_when_the_rest_are_scooped():
    scene = rolled("combination-station", 6, 6, 1, 2, 3)
    scene.lift(6, 6)
    for faces in ([4, 4, 1], [6, 5, 5]):
        scene.scoop()
        scene.throw(*faces)
    assert scene.moves.endswith("roll 1 4 4, keep 6 6, roll 5 5 6")


def test_a_plain_keep_with_a_die_missing_waits_and_then_offers_the_other_reading():
    scene = farkle()
    scene.lift(1)
    scene.scoop()
    scene.throw(2, 3, 4, 5)
    assert (scene.view["reader"]["text"], scene.question) == ("4 of 5 dice.", None)
    scene.wait(4)
    assert scene.question["text"] == "4 of 5 dice. Did Red keep 1 5?"
    scene.throw(6)
    assert scene.moves == f"{FIRST}, keep 1, roll 2 3 4 5 6"


def test_a_die_that_lies_outside_the_picture_is_given_by_the_buttons():
    scene = rolled("big-pig", 3)
    scene.wait(5)
    assert scene.said("notice") == ["1 of 2 dice."]
    scene.press("bank", "keep", "keep")
    assert scene.view["buttons"]["bank"] == "The missing die is a 2"
    scene.press("bank")
    assert scene.table.entries == (Entry(Move.roll([2, 3]), "camera", True),)


def test_the_keep_is_still_seen_after_a_roll_with_a_die_outside_the_picture():
    scene = rolled("farkle", 1, 5, 2, 3, 4)
    scene.do(SetFaces((1, 5, 2, 3, 4, 6)))
    scene.lift(1, 2, 3, 4)
    scene.throw(1, 2, 3, 4, 4)
    assert scene.moves == f"{FIRST}, keep 5, roll 1 2 3 4 4"


def test_a_short_throw_that_is_thrown_again_whole_counts_once():
    scene = rolled("farkle", 1, 1, 2, 3, 4)
    scene.scoop()
    scene.throw(1, 5, 2, 3, 4, 6)
    assert scene.moves == FIRST


def test_a_short_throw_that_is_partly_thrown_again_needs_a_yes():
    scene = rolled("farkle", 1, 1, 2, 3, 4)
    scene.lift(2, 3)
    scene.throw(5, 5, 6)
    assert (scene.moves, scene.question["kind"]) == ("", "confirm")


def test_a_late_die_takes_back_a_bust():
    scene = farkle()
    scene.scoop()
    scene.throw(2, 3, 4, 4)
    assert scene.table.game.turn == "Blue"
    scene.wait(10)
    scene.throw(1)
    assert (scene.moves, scene.table.game.turn) == (f"{FIRST}, keep 1, roll 1 2 3 4 4", "Red")


def test_a_late_die_that_did_not_roll_needs_a_yes():
    scene = farkle()
    scene.scoop()
    scene.throw(2, 3, 4, 4)
    scene.throw(1, rolled=False)
    assert (scene.moves, scene.question["kind"]) == (FIRST, "confirm")
    scene.press("bank")
    assert scene.moves == f"{FIRST}, keep 1, roll 1 2 3 4 4"


def test_dice_that_were_read_in_flight_are_replaced_by_where_they_land():
    scene = rolled("big-pig", 1, 4)
    first, second = (die.seen for die in scene.tray.dice)
    landed = replace(first, face=6, id=9, arrived=first.arrived + 0.4)
    left = (Departure(scene.tray.time, (first,)),)
    throw = Throw(scene.tray.time, (landed,), (second,), left=left, kind=Kind.REVISED)
    scene.act([scene.tray.frame(State.READ, throw=throw)])
    assert (scene.moves, scene.table.game.turn) == ("roll 4 6", "Red")


def test_a_die_that_rolls_on_after_the_bank_is_not_the_next_players_roll_in_silence():
    scene = rolled("pig", 4)
    scene.press("bank", pause=0)
    roll_on(scene, 6)
    assert (scene.moves, scene.question["kind"]) == ("roll 4, bank", "confirm")


def test_a_late_die_of_a_throw_that_was_dropped_leaves_the_roll_before_alone():
    scene = farkle()
    scene.scoop()
    scene.throw(1, 5, 3, 4)
    scene.scoop()
    scene.throw(2, 3, cocked=True)
    scene.press("hold-bank", pause=0)
    scene.throw(6)
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 3 4 5"


def test_a_second_die_in_pig_is_a_roll_of_its_own():
    scene = rolled("pig", 3)
    scene.throw(4)
    assert scene.moves == "roll 3, roll 4"


def test_keepers_that_are_put_back_in_the_tray_are_no_throw():
    scene = farkle()
    scene.lift(5)
    scene.throw(5, rolled=False)
    scene.lift(1, 2, 3, 4, 6)
    scene.throw(1, 2, 3, 4, 4)
    assert (scene.moves, scene.said("question")) == (f"{FIRST}, keep 5, roll 1 2 3 4 4", [])


def test_a_keeper_that_is_put_back_after_a_scoop_shows_the_keep():
    scene = farkle()
    scene.scoop()
    scene.throw(5, rolled=False)
    scene.throw(1, 2, 3, 4, 4)
    assert (scene.moves, scene.said("question")) == (f"{FIRST}, keep 5, roll 1 2 3 4 4", [])


def test_a_die_that_is_picked_up_and_set_down_on_the_same_face_is_asked_about():
    scene = rolled("pig", 4)
    scene.scoop()
    scene.throw(4, rolled=False)
    assert (scene.moves, scene.question["kind"]) == ("roll 4", "confirm")


def test_dice_that_are_set_down_are_asked_about_until_a_yes_shows_that_there_is_a_cup():
    scene = Scene.on_paper("pig")
    scene.throw(3, rolled=False)
    assert scene.question["text"] == "These dice did not roll. Is the roll 3?"
    scene.press("bank")
    for face in (4, 4):
        scene.scoop()
        scene.throw(face, rolled=False)
    assert scene.moves == "roll 3, roll 4, roll 4"


def test_dice_that_are_put_in_the_tray_and_then_thrown_count_once():
    scene = Scene.on_paper("big-pig")
    scene.throw(3, 3, rolled=False)
    scene.scoop()
    scene.throw(2, 5)
    assert scene.moves == "roll 2 5"


def test_a_throw_that_was_dropped_is_not_shown_as_read():
    scene = rolled("pig", 3, 4)
    scene.press("hold-bank")
    assert scene.view["reader"]["state"] == "ready"


def test_a_die_that_a_finger_tips_over_is_not_scored_in_silence():
    scene = rolled("combination-station", 6, 6, 6, 6, 1)
    scene.lift(1)
    scene.throw(6, rolled=False)
    assert scene.question["kind"] == "confirm"


def test_a_knocked_die_that_cannot_be_told_from_a_thrown_one_is_asked_about():
    scene = farkle()
    scene.lift(2, 3, 4, 6)
    scene.throw(2, 3, 4, 4, knock=(scene.tray.pick([5])[0], 1), rivals=True)
    answer(scene, "The roll is 1 3 4 4")
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 3 4 4"


def test_a_cocked_die_that_is_pushed_flat_answers_the_question():
    scene = Scene.on_paper("big-pig")
    scene.throw(3, 4, cocked=True)
    scene.act(scene.tray.nudge(scene.tray.thrown[-1]))
    assert (scene.moves, scene.question) == ("roll 3 4", None)


def test_another_face_as_the_answer_marks_the_roll_corrected():
    scene = Scene.on_paper("big-pig")
    scene.throw(3, 4, cocked=True)
    answer(scene, "The marked die is a 6")
    assert scene.table.entries == (Entry(Move.roll([3, 6]), "camera", True),)


def test_throwing_all_again_answers_a_doubt_and_says_so():
    scene = Scene.on_paper("big-pig")
    scene.throw(3, 4, cocked=True)
    scene.scoop()
    scene.throw(2, 5)
    assert scene.moves == "roll 2 5"
    assert "only the new throw counts" in scene.said("notice")[0]


def test_a_thing_that_may_be_a_die_is_asked_about():
    thing = (Doubt(Why.MAYBE, 10, 10, 40),)
    scene = Scene.on_paper("big-pig")
    scene.throw(3, 4, doubts=thing)
    assert scene.view["buttons"]["bank"] == "It is not a die"
    scene.press("bank")
    scene.scoop()
    scene.throw(3, doubts=thing)
    answer(scene, "It is a 5")
    assert scene.moves == "roll 3 4, roll 3 5"


def test_dice_that_keep_being_misread_need_a_yes_until_they_are_read_right_again():
    scene = Scene.on_paper("pig")
    for face in (2, 3):
        scene.throw(5)
        scene.do(SetFaces((face,)))
        scene.scoop()
    for _ in range(2):
        scene.throw(5)
        assert scene.question["text"] == "These dice are hard to read. Is the roll 5?"
        scene.press("bank")
        scene.scoop()
    scene.throw(4)
    assert (scene.moves, scene.question) == ("roll 2, roll 3, roll 5, roll 5, roll 4", None)


def test_a_dim_picture_needs_a_yes():
    scene = Scene.on_paper("pig")
    scene.throw(3, doubts=(Doubt(Why.DARK),))
    assert (scene.moves, scene.question["text"]) == ("", "The picture is too dark. Is the roll 3?")


def test_a_die_too_many_can_be_left_out():
    scene = rolled("big-pig", 3, 4, 5)
    assert scene.view["buttons"]["bank"] == "Ignore this throw"
    answer(scene, "Leave out a 4")
    assert scene.moves == "roll 3 5"


def test_an_illegal_keep_is_mended_by_throwing_the_dead_die_too():
    scene = farkle()
    scene.lift(3, 4, 5, 6)
    scene.throw(1, 3, 3, 4)
    assert scene.question["kind"] == "illegal"
    scene.lift(2)
    scene.throw(6)
    assert scene.moves == f"{FIRST}, keep 1, roll 1 3 3 4 6"


def test_an_illegal_keep_that_was_lifted_is_mended_by_throwing_again():
    scene = rolled("farkle", 1, 2, 2, 3, 4, 6)
    scene.lift(3)
    for _ in range(2):
        assert scene.moves == "roll 1 2 2 3 4 6"
        scene.scoop()
        scene.throw(1, 3, 3, 4, 6)
    assert scene.moves.endswith("keep 1, roll 1 3 3 4 6")


def test_a_fourth_roll_is_refused_and_the_next_players_asks_for_the_box():
    scene = Scene.on_paper("combination-station")
    for _ in range(3):
        scene.scoop()
        scene.throw(2, 2, 3, 3, 3)
    scene.lift(2, 2)
    scene.throw(3, 3)
    assert "not time to roll" in scene.question["text"]
    scene.scoop()
    scene.throw(1, 2, 3, 4, 6)
    assert scene.question["text"] == "Full house for 25 for Red?"


def test_a_bank_that_the_rules_refuse_is_not_offered():
    scene = farkle(opening=500)
    scene.scoop()
    scene.throw(1, 2, 2, 3, 4, 6)
    assert "You need 500 or more" in scene.question["text"]


def test_play_that_goes_on_past_a_question_is_caught_up_with_and_never_given_to_the_wrong_player():
    scene = farkle()
    scene.scoop()
    scene.throw(1, 1, 2, 3, 4, 6)
    scene.lift(1, 1)
    scene.scoop()
    scene.throw(5, 2, 3, 3)
    assert (scene.moves, scene.said("question")) == (FIRST, ["Bank 150 for Red?"] * 2)
    scene.press("bank")
    assert scene.moves == f"{FIRST}, bank, roll 1 1 2 3 4 6, keep 1 1, roll 2 3 3 5"


def test_two_players_who_show_at_once_are_told_apart_by_one_answer():
    scene = Scene.on_paper("bluffers-dice", dice=2)
    scene.tap("bid 1 2", "challenge")
    scene.throw(2, 5, 3, 4, rolled=False)
    answer(scene, "3 4")
    assert scene.moves.endswith("roll 3 4, roll 2 5")


def test_after_a_restart_the_dice_in_the_tray_are_known_by_their_faces():
    scene = farkle()
    scene.do(LoadGame(scene.table.record, "resumed"))
    scene.do(CameraGap())
    scene.lift(1, 2, 3, 4, 6)
    scene.throw(1, 2, 3, 4, 4)
    assert scene.moves == f"{FIRST}, keep 5, roll 1 2 3 4 4"


def test_a_corrected_die_is_kept_at_its_corrected_face():
    scene = farkle()
    step = scene.do(SetFaces((1, 5, 5, 3, 4, 6)))
    assert scene.table.entries == (Entry(Move.roll([1, 3, 4, 5, 5, 6]), "camera", True),)
    assert [event.text for event in step.events] == ["The roll is now 1, 3, 4, 5, 5 and 6."]
    scene.lift(1, 3, 4, 5, 6)
    scene.throw(1, 2, 3, 4, 4)
    assert scene.moves == "roll 1 3 4 5 5 6, keep 5, roll 1 2 3 4 4"


def test_a_correction_after_the_bank_says_only_the_change_and_the_total():
    scene = rolled("pig", 4)
    scene.press("bank")
    assert [event.text for event in scene.do(SetFaces((6,))).events] == ["The roll is now 6. Red now has 6."]
    step = scene.do(SetFaces((1,)))
    assert (scene.moves, step.events[0].text) == (
        "roll 1",
        "The roll is now 1. That takes back bank. Red now has 0.",
    )


def test_a_correction_with_one_more_die_changes_the_keep():
    scene = farkle()
    scene.scoop()
    scene.throw(2, 3, 4, 4)
    scene.do(SetFaces((2, 3, 4, 4, 5)))
    assert scene.moves == f"{FIRST}, keep 1, roll 2 3 4 4 5"


def test_what_is_refused_changes_nothing():
    scene = farkle()
    view = scene.view
    illegal = Correct("replace", 0, "bank")
    for given in (SetFaces((7,) * 6), SetFaces(()), SetFaces((1, 2)), GiveAnswer(0), illegal):
        step = scene.do(given)
        assert step.refused
        assert step.change is None
        assert scene.view == {**view, "notice": step.refused}


def test_a_new_log_is_stored_as_the_smallest_change():
    scene = Scene.on_paper("pig")
    scene.tap("roll 2", "roll 3", "bank")
    step = scene.do(Correct("replace", 1, "roll 6"))
    assert (step.change.unchanged, step.events[0].text) == (1, "The roll is now 6. Red now has 8.")


def test_a_keeper_that_is_picked_up_and_thrown_at_once_is_no_late_die():
    scene = rolled("combination-station", 1, 1, 1, 4, 6)
    scene.lift(4)
    scene.throw(1)
    scene.lift(6)
    scene.throw(2)
    assert scene.moves.endswith("keep 1 1 1 6, roll 1, keep 1 1 1 1, roll 2")


def test_a_die_that_is_thrown_soon_after_a_press_of_keep_is_no_late_die():
    scene = rolled("combination-station", 1, 2, 3, 6, 6)
    scene.lift(6, 6)
    scene.lift(1, 2, 3)
    scene.throw(6, 4, 4)
    scene.do(SelectChoice(str(Move.keep([4, 4, 6, 6]))))
    scene.throw(5)
    assert scene.moves.endswith("roll 4 4 6, keep 4 4 6 6, roll 5")


def test_play_that_goes_on_past_an_unclear_face_loses_no_throw():
    scene = Scene.on_paper("pig")
    for shot in scene.tray.throw([4]):
        unclear = shot.throw and replace(shot.throw, new=(replace(shot.throw.new[0], doubt=Why.FACE),))
        scene.act([replace(shot, throw=unclear, dice=())])
    scene.scoop()
    scene.throw(5)
    scene.press("bank")
    assert scene.moves == "roll 4, roll 5"


def test_a_count_that_a_hand_left_open_stands_once_the_whole_tray_has_been_seen():
    scene = farkle()
    scene.scoop()
    scene.throw(2, 3, 4, 5, missing=Missing.HIDDEN)
    assert scene.moves == FIRST
    scene.act([scene.tray.frame(State.READ, all_seen=True)])
    assert scene.moves == f"{FIRST}, keep 1 5, roll 2 3 4 5"


def test_a_cup_is_trusted_with_keepers_in_the_tray():
    scene = Scene.on_paper("farkle")
    scene.throw(1, 5, 2, 3, 4, 6, rolled=False)
    scene.press("bank")
    scene.lift(2, 3, 4, 6)
    scene.throw(1, 2, 2, 3, rolled=False)
    assert scene.moves == f"{FIRST}, keep 1 5, roll 1 2 2 3"


def test_a_keeper_that_leaves_after_a_faulty_throw_is_not_taken_for_a_die_that_was_thrown():
    scene = rolled("treasure-hunter", 6, 1, 2, 3, 4)
    scene.lift(1, 2, 3, 4)
    scene.throw(6, 5, 2, 1)
    scene.lift(2, 1)
    scene.throw(3, 3, 3)
    scene.scoop()
    scene.throw(4, 4)
    assert scene.question["text"] == "Which dice did Red keep?"


def test_a_throw_that_is_short_of_the_selected_keep_waits_for_its_last_die():
    scene = rolled("treasure-hunter", 6, 6, 5, 2, 1)
    scene.do(SelectChoice("keep 6 6"))
    scene.scoop()
    scene.throw(3, 3)
    scene.throw(4)
    assert (scene.moves, scene.said("question")) == ("roll 1 2 5 6 6, keep 6 6, roll 3 3 4", [])
