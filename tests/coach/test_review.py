import json

import pytest

from companion.coach.hints import ONE_OF, counted
from companion.coach.review import review
from companion.rules import GAMES
from tests.coach.helpers import EVERY_GAME, hint, play_out, played, posed, quick, solver, start


def reviewed(game, moves=""):
    game = played(game, moves)
    return review(game, solver(game))


@pytest.mark.parametrize("name", EVERY_GAME)
def test_every_game_is_reviewed(name):
    game = play_out(quick(name, first="roll"), ["easy", "easy"], 2)
    told = json.loads(json.dumps(reviewed(game), allow_nan=False))
    assert [player["name"] for player in told["players"]] == ["Red", "Blue"]
    assert len(told["moments"]) <= 6
    for player in told["players"]:
        assert player["cost"] >= 0
        assert not player["series"] or player["series"][-1] == pytest.approx(
            [player["luck"], player["cost"]], abs=0.01
        )
    praised = told["text"].partition(", and ")[2] if told["text"].endswith("chose best.") else ""
    for player in told["players"]:
        blundered = any(moment["seat"] == player["seat"] for moment in told["moments"])
        assert player["name"] not in praised or (player["decisions"] and not blundered)
    for moment in told["moments"]:
        assert game.history()[moment["index"]].seat == moment["seat"]
        assert moment["played"] != moment["better"]


def test_a_card_is_the_mean_plus_luck_less_the_cost_of_choices():
    game = play_out(start("combination-station", 1), ["easy"], 4)
    (player,) = reviewed(game)["players"]
    assert player["cost"] > 10
    assert game.scores[0] == player["made"] == pytest.approx(245.8707745 + player["luck"] - player["cost"])


def test_where_the_lowest_wins_luck_lowers_the_score_and_a_slip_raises_it():
    told = reviewed(start("threes"), "roll 3 3 3 3 6; bank; roll 6 6 6 6 6; bank")
    red, blue = told["players"]
    assert red["luck"] > 0 > blue["luck"] and red["cost"] == pytest.approx(3)
    assert red["made"] == 6 == pytest.approx(6.253979 - red["luck"] + red["cost"])
    assert red["text"] == "Luck saved Red 3.3 points. Mistakes cost 3 points."


def test_a_timid_bank_is_named_with_its_cost():
    told = reviewed(start("farkle"), "roll 1 2 3 4 6 6; bank; roll 5 5 5 2 3 4; keep 5 5 5; bank")
    red, blue = told["players"]
    (moment,) = told["moments"]
    assert (moment["played"], moment["better"]) == ("Bank 100", "Keep 1, then roll five dice")
    assert (
        moment["cost"]
        == red["cost"]
        == pytest.approx(hint(start("farkle"), "roll 1 2 3 4 6 6")["expected"] - 100)
    )
    assert (blue["cost"], blue["best_decisions"], blue["decisions"]) == (0, 2, 2)
    assert told["text"] == "Blue had the best luck, and Blue chose best."


def test_points_given_up_to_win_are_no_slip_and_a_win_given_up_is():
    nearly = posed(start("pig"), scores=(98, 99))
    assert reviewed(nearly, "roll 2; bank")["players"][0]["cost"] == 0
    (moment,) = reviewed(nearly, "roll 2; roll 1")["moments"]
    assert (moment["better"], moment["win_cost"]) == ("Bank 2", pytest.approx(1 / 6 * 6 / 7))


def test_a_wiped_score_is_bad_luck():
    told = reviewed(start("hearts"), "roll 1 2 3 4 5 6; roll 1 2 2 2 2 2; roll 1 1 1 2 2 2; roll 2 2 2 2 2 2")
    assert [player["luck"] for player in told["players"]] == [-5, 5]


def test_a_challenge_against_ones_own_cup_is_named():
    told = reviewed(start("bluffers-dice"), "bid 2 6; challenge; roll 6 6 2 3 4; roll 6 6 6 1 2")
    assert (told["moments"][0]["name"], told["moments"][0]["played"]) == ("Blue", "Challenge two 6s")
    assert not told["exact"]


def test_a_game_with_no_turn_has_no_review():
    assert reviewed(start("farkle"))["players"] == []


def test_a_player_who_had_no_choice_is_not_said_to_have_chosen_best():
    told = reviewed(start("pig"), "roll 2; bank; roll 1")
    assert told["text"].endswith("and only Red had a choice to make.")


@pytest.mark.parametrize("unit", sorted({game.turn_unit for game in GAMES.values()} - {"", "as a number"}))
def test_one_of_any_unit_is_singular(unit):
    assert counted(2, unit) == f"2 {unit}"
    assert counted(1.02, unit) == f"1 {ONE_OF[unit]}"
