"""Hints, computer players and reviews through changes of seat and turns without dice."""

import json

import pytest

from companion.coach.hints import bluffing_hint
from companion.coach.review import review
from tests.coach.helpers import EVERY_GAME, hint, lacking, played, quick, solver, start, with_changes

SHORT = {"farkle": {"target": 2000, "finish": "final-round"}, "greed": {"target": 2000}}


def check_hints_and_review(end):
    for game in end.history()[:-1] if solver(end) else ():
        advice = json.loads(json.dumps(hint(game), allow_nan=False))
        for option in advice["options"]:
            assert game.dice_due if option["move"] == "roll" else game.allows(option["move"])
            assert 0 <= option["share"] <= 1 + 1e-9
    told = json.loads(json.dumps(review(end, solver(end)), allow_nan=False))
    assert [player["name"] for player in told["players"]] in ([], list(end.players))
    for player in told["players"]:
        assert player["cost"] >= 0
        if player["seat"] % 3 == 2 and solver(end):  # a hard computer
            assert player["best_decisions"] == player["decisions"]


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_game_with_random_changes(name):
    check_hints_and_review(with_changes(quick(name, 3, **SHORT.get(name, {})), 1, 80))


def figures(game, moves):
    game = played(game, moves)
    return [(it["luck"], it["cost"], it["decisions"]) for it in review(game, solver(game))["players"]]


@pytest.mark.parametrize(
    ("name", "plain", "changed"),
    [
        ("farkle", "roll 1 2 3 4 6 6; bank", "roll 1 2 3 4 6 6; adjust Red 500; bank; points 300; skip"),
        ("farkle", "roll 1 2 3 4 6 6; bank", "roll 1 2 3 4 6 6; bank; roll 1 1 1 2 3 4; keep 1; leave Blue"),
        ("threes", "roll 1 2 3 4 5; bank", "adjust Blue 3; roll 1 2 3 4 5; bank; roll 3 3 3 3 1; finish"),
        ("yacht", "roll 1 1 2 3 4; score ones", "roll 1 1 2 3 4; adjust Red 9; score ones; score yacht 50"),
        ("hearts", "roll 1 2 3 4 5 6; roll 1 2 2 2 2 2", "roll 1 2 3 4 5 6; adjust Blue 9; roll 1 2 2 2 2 2"),
    ],
)
def test_they_are_neither_luck_nor_skill(name, plain, changed):
    game = start(name, 3, **({"rounds": 2} if name == "threes" else {}))
    assert figures(game, changed) == [pytest.approx(it) for it in figures(game, plain)]


def test_a_late_joiner_gets_a_review_and_one_who_never_rolled_is_not_called_lucky():
    game = played(start("pig"), "roll 1; join Green; points 20; roll 2; roll 1")
    told = review(game, solver(game))
    assert [player["luck"] < 0 for player in told["players"]] == [True, False, True]
    assert told["players"][1]["text"] == "Blue has no turn to review." and "Blue" not in told["text"]


def test_a_sheet_without_dice_says_why_it_has_no_review():
    game = played(start("pig"), "points 20; points 0")
    assert "without dice" in review(game, solver(game))["text"]


@pytest.mark.parametrize(
    ("name", "options", "lead", "roll"),
    [
        ("pig", {}, 99, "roll 6"),
        ("farkle", {}, 9950, "roll 5 5 5 2 3 4"),
        ("threes", {}, -20, "roll 1 2 3 4 5"),
        ("treasure-hunter", {"rounds": 1}, 20, "roll 1 2 3 4 5"),
    ],
)
def test_one_who_left_is_no_rival(name, options, lead, roll):
    left = hint(start(name, 3, **options), f"adjust Green {lead}; leave Green; {roll}")
    assert left == hint(start(name, 2, **options), roll)


def test_when_the_finisher_has_left_the_game_goes_on():
    game = start("farkle", 3, finish="final-round")
    advice = hint(game, "points 10000; leave Red; points 200; roll 1 1 5 2 3 4")
    assert (advice["best"], advice["win_chance"]) == ("keep 1", None)


def test_a_missed_turn_is_played_to_win_when_it_is_made_up():
    game = start("threes").play("skip").play("roll 3 3 3 3 3").play("bank")
    assert hint(game, "roll 3 3 3 3 1")["win_chance"] == pytest.approx(1 / 6)


def test_a_rival_with_a_whole_card_to_make_up_is_not_taken_for_beaten():
    game = played(lacking(start("yacht"), "choice"), "adjust Red 100")
    vars(game).update(entries=(game.entries[0], ()), turns=(11, 0))
    advice = hint(game, "roll 6 6 6 6 6")
    assert not advice["exact"] and 0.01 < advice["options"][0]["win_chance"] < 0.3


def test_the_dice_of_one_who_left_do_not_count_for_a_bid():
    game = played(start("bluffers-dice", 3, dice=1), "leave Green; bid 2 4; challenge; roll 4")
    assert bluffing_hint(game)["bid_chance"] == pytest.approx(1 / 3)
