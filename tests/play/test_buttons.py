import pytest

from companion.play.commands import (
    LoadGame,
    MakeMove,
    PressButton,
    SelectChoice,
    SuggestChoice,
)
from companion.play.game_record import GameRecord
from companion.rules import Move, new_game
from hardware.press import Press
from tests.play.keeper import Keeper, PixelKeeper
from tests.play.scene import Scene
from vision.tray import State


def rolled(game, *faces, **set_up):
    scene = Scene.on_paper(game, **set_up)
    scene.throw(*faces)
    return scene


def test_keep_steps_through_the_keeps_best_first_and_bank_makes_it_final():
    scene = rolled("farkle", 1, 5, 2, 3, 4, 6)
    assert scene.view["buttons"] == {
        "keep": "Keep 1 5 for 150",
        "bank": "Bank 150",
        "hold-keep": "Read the tray",
        "hold-bank": "Undo roll",
    }
    lit = []
    for _ in range(5):
        scene.press("keep")
        lit.append(scene.view["highlight"])
    assert lit == ["keep 1 5", "keep 1", "keep 5", "keep 1 5", "keep 1"]
    assert (scene.moves, scene.view["buttons"]["bank"]) == ("roll 1 2 3 4 5 6", "Bank 100")
    scene.press("bank")
    assert scene.moves == "roll 1 2 3 4 5 6, keep 1, bank"
    assert [entry.source for entry in scene.table.entries] == ["camera", "button", "button"]


def test_bank_confirms_a_keep_alone_where_the_rules_allow_no_bank_after_it():
    scene = rolled("1-4-24", 1, 4, 6, 2, 2, 3)
    scene.do(SelectChoice(str(Move.keep([1, 4]))))
    assert scene.view["buttons"]["bank"] == "Keep 1 4"
    scene.press("bank")
    assert scene.moves.endswith("keep 1 4")
    assert "must now roll four dice" in scene.press("bank").refused


def test_bank_confirms_the_best_box_and_keep_steps_to_the_next():
    scene = Scene.on_paper("combination-station")
    scene.tap(*["roll 2 2 3 3 3"] * 3)
    assert scene.view["highlight"] == "score full-house"
    scene.press("keep", "bank")
    assert scene.moves.endswith("score three-of-a-kind")


def test_a_tapped_roll_makes_the_selected_keep_final():
    scene = Scene.on_paper("farkle")
    scene.tap("roll 1 5 2 3 4 6")
    assert scene.tap("roll 1 2 3 4").refused
    scene.press("keep")
    scene.tap("roll 1 2 3 4")
    assert scene.moves == "roll 1 2 3 4 5 6, keep 1 5, roll 1 2 3 4"


def test_an_illegal_choice_cannot_be_selected():
    scene = rolled("farkle", 1, 5, 2, 3, 4, 6)
    assert "must score" in scene.do(SelectChoice(str(Move.keep([2])))).refused
    assert scene.view["selected"] is False


def test_a_double_tap_never_acts_on_the_next_players_turn():
    scene = Scene.on_paper("bluffers-dice")
    step = scene.press("bank", "bank", pause=0.2)
    assert (scene.moves, step.refused) == ("bid 1 2", "That was pressed twice, and only counts once.")
    scene.wait(1)
    scene.press("bank")
    assert scene.moves == "bid 1 2, challenge"


def test_bank_straight_after_an_undo_is_no_double_tap():
    scene = rolled("pig", 5)
    scene.press("bank", "hold-bank", "bank", pause=0)
    assert scene.moves == "roll 5, bank"


def test_a_double_tap_on_an_answer_does_not_bank_for_the_next_player():
    scene = rolled("farkle", 1, 2, 2, 3, 4, 6)
    scene.scoop()
    scene.throw(5, 2, 2, 3, 4, 6)
    scene.press("bank", "bank", pause=0.2)
    assert scene.table.game.scores == (100, 0)


def test_a_script_may_bank_as_fast_as_it_rolls():
    scene = Scene.on_paper("pig")
    for _ in range(2):
        scene.tap("roll 4")
        scene.press("bank", pause=0)
    assert scene.table.game.scores == (4, 4)


def press_during_throw(scene, faces, press, after):
    """`after` is 1 for a press while the dice fly, and 2 for one as they stop."""
    for number, shot in enumerate(scene.tray.throw(faces), 1):
        scene.act([shot])
        if number == after:
            assert scene.press(press, pause=0).change is None


def test_bank_as_the_die_stops_banks_that_roll_too():
    scene = rolled("pig", 4)
    scene.scoop()
    press_during_throw(scene, [5], "bank", 2)
    assert scene.moves == "roll 4, roll 5, bank"


@pytest.mark.parametrize(("face", "after"), [(5, 1), (1, 2)])
def test_bank_while_the_die_flies_or_busts_is_refused_aloud(face, after):
    scene = rolled("pig", 4)
    scene.scoop()
    press_during_throw(scene, [face], "bank", after)
    assert scene.moves == f"roll 4, roll {face}"
    assert scene.said("refused") == ["Bank was pressed too soon, so it did nothing."]


def test_bank_while_the_next_player_throws_banks_for_the_last():
    scene = rolled("farkle", 1, 2, 2, 3, 4, 6)
    scene.scoop()
    press_during_throw(scene, [5, 2, 2, 3, 4, 6], "bank", 1)
    assert scene.moves == "roll 1 2 2 3 4 6, bank, roll 2 2 3 4 5 6"
    assert scene.said("question") == []


def test_a_press_acts_once_a_stir_turns_out_to_be_no_throw():
    scene = rolled("pig", 4)
    scene.act([scene.tray.frame(State.ROLLING)])
    scene.press("bank")
    assert scene.moves == "roll 4, bank"


def test_endless_rolling_does_not_block_the_buttons():
    scene = rolled("pig", 4)
    scene.act([scene.tray.frame(State.ROLLING)])
    scene.press("bank", pause=0)
    scene.act([scene.tray.frame(State.ROLLING, 6)])
    assert len(scene.said("refused")) == 1
    scene.press("bank", pause=0)
    assert scene.moves == "roll 4, bank"


def test_hold_bank_takes_back_a_waiting_throw_then_a_choice_then_a_move():
    scene = rolled("farkle", 1, 5, 2, 3, 4, 6)
    scene.press("keep")
    scene.scoop()
    scene.throw(1, 2, 3, 4, cocked=True)
    scene.press("hold-bank")
    assert (scene.question, scene.view["selected"]) == (None, True)
    scene.press("hold-bank")
    assert (scene.view["selected"], scene.moves) == (False, "roll 1 2 3 4 5 6")
    scene.press("hold-bank")
    assert scene.moves == ""
    assert scene.press("hold-bank").refused == "There is no move to take back."


def test_hold_keep_reads_the_thrown_dice_and_not_the_kept_ones_beside_them():
    scene = rolled("farkle", 1, 5, 2, 3, 4, 6)
    scene.lift(2, 3, 4, 6)
    scene.throw(1, 2, 3, 3)
    made = scene.moves
    for undos in (1, 2):
        scene.press(*["hold-bank"] * undos, "hold-keep")
        assert scene.moves == made


def test_after_the_game_hold_keep_asks_for_a_rematch_and_hold_bank_reopens_it():
    scene = rolled("pig", 6, target=5)
    scene.press("bank")
    assert scene.view["buttons"]["hold-keep"] == "Rematch"
    assert "game is over" in scene.press("bank").refused
    assert scene.press("hold-keep").rematch
    scene.press("hold-bank")
    assert not scene.table.game.over


@pytest.mark.parametrize("press", Press)
def test_with_no_game_a_press_is_refused(press):
    assert "no game" in Keeper().do(PressButton(press, 0)).refused


def test_with_no_camera_hold_keep_says_so():
    table = PixelKeeper()
    table.do(LoadGame(GameRecord.new(new_game("pig", ["Red"]))))
    assert "Tap the dice in" in table.do(PressButton(Press.HOLD_KEEP, 0)).refused


def test_in_a_computers_turn_only_its_own_moves_and_undo_count():
    scene = rolled("pig", 4, computers=[1])
    scene.press("bank")
    scene.scoop()
    scene.throw(6)
    assert "computer" in scene.press("bank").refused
    assert "computer" in scene.tap("roll 2").refused
    assert scene.view["buttons"] == {"keep": None, "bank": None, "hold-keep": None, "hold-bank": "Undo bank"}
    for move in ("roll 3", "bank"):
        scene.do(MakeMove(move, "computer"))
    assert scene.moves == "roll 4, bank, roll 3, bank"
    scene.press("hold-bank")
    assert scene.moves == "roll 4"


def test_a_computers_moves_alone_cannot_be_undone():
    scene = Scene.on_paper("pig", computers=[0])
    scene.do(MakeMove(str(Move.roll([1])), "computer"))
    assert scene.tap("undo").refused
    assert scene.moves == "roll 1"


def test_the_buttons_offer_what_a_hint_suggests_until_the_game_moves_on():
    scene = rolled("combination-station", 1, 2, 3, 4, 5)
    scene.do(SuggestChoice("score ones"))
    scene.scoop()
    scene.press("bank")
    assert scene.moves == "roll 1 2 3 4 5, score ones"
    scene.throw(1, 2, 3, 4, 5)
    assert scene.view["buttons"]["bank"] == "Large straight for 40"
    scene.do(SuggestChoice("keep 5"))
    scene.press("keep")
    assert scene.view["highlight"] == "keep 5"
