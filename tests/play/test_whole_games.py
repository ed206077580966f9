import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.play.commands import (
    CameraGap,
    GiveAnswer,
    SelectChoice,
    SetFaces,
)
from companion.rules import GAMES, Move, own_card, read_transcript, write_transcript
from tests.benchmarks.games.house_rules import HOUSE_RULES
from tests.benchmarks.whole_games import play
from tests.play.family import Family, Habits
from tests.play.keeper import view_of
from tests.play.scene import Scene

SHORTER = {
    "farkle": {"target": 2000},
    "greed": {"target": 2000},
    "par": {"rounds": 4},
    "maxi-yatzy": {"forced": True},
    "tally": {"points": "sum", "target": 50},
}


@pytest.mark.parametrize("name", GAMES)
def test_each_game_is_played_to_its_end_by_throws_and_presses_alone(name):
    for seed, players in enumerate((("Red", "Blue"), ("Red", "Blue", "Green"))):
        scene = Scene.on_paper(name, players=players, **SHORTER.get(name, {}))
        family = Family(scene, seed, Habits(mishap=0))
        family.play()
        assert family.faults == []
        assert scene.table.game.over
        assert scene.table.game.moves() == family.truth.moves()
        assert {entry.source for entry in scene.table.entries} <= {"camera", "button"}


@pytest.mark.parametrize(
    ("name", "options"), [(name, it) for name in HOUSE_RULES for it in HOUSE_RULES[name]]
)
def test_house_rules_need_no_question(name, options):
    family = Family(Scene.on_paper(name, **options), 2, Habits(mishap=0))
    family.play(most_throws=20)
    assert set(family.tally) == {"throws"}


@pytest.mark.parametrize(("dice", "rolls"), [(2, 6), (8, 1), (8, 2)])
def test_a_households_own_card_is_played_to_its_end(dice, rolls):
    boxes = "[boxes]\nones = { face = 1 }\nsixes = { face = 6 }\npair = { alike = [2] }"
    card = own_card(f'version = 1\ntitle = "Ours"\ndice = {dice}\nrolls = {rolls}\n{boxes}')
    family = Family(Scene.on_paper("Ours", cards=[card]), 1, Habits(mishap=0))
    family.play()
    assert (family.faults, family.scene.table.game.over) == ([], True)


@pytest.mark.parametrize("name", ["farkle", "yatzy", "shut-the-box", "drop-dead", "mexico", "tally"])
def test_players_come_and_go_with_no_question(name):
    family = Family(Scene.on_paper(name), 4, Habits(mishap=0, changes=0.3))
    family.play(most_throws=20)
    assert family.faults == []
    assert {"join", "leave", "skip"} & {move.kind for move in family.scene.table.game.moves()}


@pytest.mark.parametrize("name", ["farkle", "combination-station", "aces", "maxi-yatzy", "shut-the-box"])
def test_cocked_dice_and_forgotten_banks_are_always_asked_about(name):
    family = Family(Scene.on_paper(name), 3, Habits(mishap=0.3))
    family.play(most_throws=60)
    assert set(family.tally) == {"throws", "needed questions"}


faces = st.lists(st.integers(1, 6), min_size=1, max_size=6)
acts = st.one_of(
    st.tuples(st.sampled_from(["due", "due", "throw", "cocked", "place", "knock", "lift", "faces"]), faces),
    st.tuples(st.sampled_from(["keep", "bank", "hold-keep", "hold-bank", "scoop", "wait"]), faces),
    st.tuples(st.sampled_from(["choose", "select", "rest", "undo", "early"]), faces),
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(GAMES)), st.lists(acts, min_size=15, max_size=40))
def test_whatever_happens_the_log_is_a_legal_game_and_the_view_is_json(name, script):
    scene = Scene.on_paper(name)
    for act, dice in script:
        before, view = scene.table, scene.view
        _do(scene, act, dice)
        assert view_of(before) == view
        assert json.loads(json.dumps(scene.view)) == scene.view
        assert [entry.move for entry in scene.table.entries] == scene.table.game.moves()
    assert read_transcript(write_transcript(scene.table.game)).game == scene.table.game


def _do(scene, act, dice):
    tray = scene.tray
    match act:
        case "due":
            scene.scoop()
            scene.throw(*(dice * 30)[: scene.table.game.dice_due or len(dice)])
        case "throw" | "cocked" | "place":
            scene.throw(*dice, cocked=act == "cocked", rolled=act != "place")
        case "knock":
            scene.throw(*dice, knock=(tray.dice[0], dice[0]) if tray.dice else None, rivals=True)
        case "lift":
            scene.act(tray.lift(die for die in tray.dice if die.face in dice))
        case "early":
            for shot in tray.throw(dice):
                scene.act([shot])
                scene.press("bank" if dice[0] > 3 else "keep", pause=0)
        case "scoop":
            scene.scoop()
        case "wait":
            scene.wait(5)
        case "faces":
            scene.do(SetFaces(tuple(dice)))
        case "choose":
            scene.do(GiveAnswer(dice[0] - 1))
        case "select":
            scene.do(SelectChoice(str(Move.keep(dice[:2]))))
        case "rest":
            scene.do(CameraGap())
        case "undo":
            scene.tap("undo")
        case _:
            scene.press(act)


@pytest.mark.parametrize(
    ("name", "seed", "throws"),
    [("chicago", 52034, 10), ("farkle", 52003, 20)],
    ids=["rolled over", "knocked"],
)
def test_a_lying_die_that_a_thrown_one_meets_is_not_taken_for_picked_up(name, seed, throws):
    family, _ = play(name, seed, 0, "demo", throws)
    assert family.faults == []
