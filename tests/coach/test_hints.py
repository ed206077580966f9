import json

import pytest

from companion.coach import Coach
from companion.coach.hints import percent
from tests.coach.helpers import WITH_CHOICES, hint, lacking, play_out, played, posed, quick, solver, start

BUST = "roll 2 2 3 3 4 6"


@pytest.fixture
def coach(tmp_path, monkeypatch):
    monkeypatch.setattr(Coach, "prepare", lambda self, game, wait=False: solver(game))
    with Coach(tmp_path) as coach:
        yield coach


def test_a_hint_gives_the_best_move_the_others_and_the_risk():
    advice = hint(start("farkle"), "roll 1 5 2 3 4 4")
    assert (advice["best"], advice["text"]) == ("keep 1", "Keep 1, then roll five dice.")
    assert [option["move"] for option in advice["options"]] == ["keep 1", "keep 5", "keep 1 5", "bank"]
    assert advice["options"][-1]["worth"] == "150"
    assert advice["bust_chance"] == pytest.approx(600 / 7776)
    assert (advice["aim"], advice["exact"], advice["win_chance"]) == ("turn", True, None)


@pytest.mark.parametrize(
    ("options", "roll", "usual", "changed"),
    [
        ({"opening": 1000}, "roll 5 5 5 2 3 4", "bank", "keep 5 5 5"),
        ({"keep-all": True}, "roll 1 5 2 3 4 4", "keep 1", "keep 1 5"),
        ({"three-pairs": 750}, "roll 1 1 2 2 3 3", "keep 1", "keep 1 1 2 2 3 3"),
    ],
)
def test_a_house_rule_changes_the_advice(options, roll, usual, changed):
    assert hint(start("farkle"), roll)["best"] == usual
    assert hint(start("farkle", **options), roll)["best"] == changed


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize(("name", "roll"), [("pig", "roll 2"), ("farkle", "roll 1 2 3 4 6 6")])
def test_it_never_rolls_past_a_certain_win(name, roll, players):
    game = start(name, players)
    advice = hint(posed(game, scores=(game.target - 1, *game.scores[1:])), roll)
    assert (advice["best"], advice["win_chance"], advice["exact"]) == ("bank", 1, True)


def test_it_lands_on_an_exact_target_although_others_may_join():
    advice = hint(posed(start("greed", 3), scores=(9900, 0, 9950)), "roll 1 1 2 3 4 6")
    assert (advice["best"], advice["win_chance"]) == ("bank", 1)


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("finish", ["final-round", "exact"])
def test_it_never_banks_into_a_certain_loss(finish, players):
    game = start("greed", players, finish=finish, target=3000)
    advice = hint(
        game,
        "roll 1 1 1 1 2 3; bank;" + f"{BUST};" * (players - 1) + "roll 1 1 1 2 3 4; bank; roll 1 1 1 1 5 2",
    )
    assert advice["best"].startswith("keep")
    assert advice["options"][-1]["move"] == "bank"
    assert advice["exact"] == (players == 2 or finish == "exact")
    assert ("roughly" in advice["detail"]) == (advice["win_chance"] is None) == (not advice["exact"])


def test_the_last_turn_of_pig_goes_on_until_it_is_level():
    last = played(
        start("pig", 2, target=30, **{"finish-round": True}), "roll 6;" * 5 + "bank;" + "roll 6;" * 4
    )
    assert hint(last, "roll 5")["best"] == "roll"
    assert hint(last, "roll 5")["win_chance"] == pytest.approx(5 / 6)
    assert hint(last, "roll 6")["best"] == "bank"


def test_a_rival_near_the_target_makes_it_bolder_and_it_says_that_it_estimates():
    moves = "roll 5 5 5 2 3 4; keep 5 5 5"
    assert hint(start("farkle"), moves)["best"] == "bank"
    advice = hint(posed(start("farkle"), scores=(8500, 9900)), moves)
    assert (advice["best"], advice["aim"], advice["exact"], advice["win_chance"]) == (
        "roll",
        "win",
        False,
        None,
    )
    assert "roughly" in advice["detail"]


@pytest.mark.parametrize(
    ("name", "first_turn", "roll", "best", "chance"),
    [
        ("treasure-hunter", "roll 1 1 1 1 1; bank", "roll 1 1 1 2 2", "bank", 1),
        ("treasure-hunter", "roll 6 6 6 6 6; bank", "roll 6 6 6 6 5", "keep 6 6 6 6", 11 / 36),
        ("1-4-24", "roll 1 4 6 6 6 6; bank", "roll 1 4 6 6 6 5", "keep 1 4 6 6 6", 1 / 6),
        ("1-4-24", "roll 2 2 2 2 2 2; bank", "roll 1 4 1 1 1 1", "bank", 1),
        ("ship-captain-crew", "roll 6 5 4 1 1; bank", "roll 6 5 4 1 2", "bank", 1),
        ("ship-captain-crew", "roll 6 5 4 6 6; bank", "roll 6 5 4 6 5", "keep 6", None),  # a playoff at best
    ],
)
def test_the_last_player_plays_for_the_score_to_beat(name, first_turn, roll, best, chance):
    advice = hint(start(name, rounds=1), f"{first_turn}; {roll}")
    assert (advice["best"], advice["win_chance"]) == (best, pytest.approx(chance))


def test_a_middle_player_does_not_settle_for_second_place():
    assert hint(start("treasure-hunter", 3, rounds=1), "roll 6 6 6 6 5")["best"] == "bank"
    advice = hint(start("treasure-hunter", 3, rounds=1), "roll 6 6 6 6 6; bank; roll 6 6 6 6 5")
    assert (advice["best"], advice["exact"]) == ("keep 6 6 6 6", False)


def cards_lacking(*boxes, lead):
    return posed(lacking(start("combination-station"), *boxes), scores=(0, lead))


def test_the_last_box_is_played_to_win():
    game = played(cards_lacking("chance", lead=0), "roll 6 6 6 6 6; score chance")
    advice = hint(game, "roll 6 6 6 6 5")
    assert (advice["best"], advice["win_chance"]) == ("keep 6 6 6 6", pytest.approx(11 / 36))


def test_a_box_that_is_the_only_hope_is_not_given_up():
    moves = "roll 1 2 2 4 6;" * 3
    assert (
        hint(cards_lacking("five-of-a-kind", "large-straight", lead=0), moves)["best"]
        == "score five-of-a-kind"
    )
    assert (
        hint(cards_lacking("five-of-a-kind", "large-straight", lead=45), moves)["best"]
        == "score large-straight"
    )


@pytest.mark.parametrize(
    ("moves", "best", "chance"),
    [
        ("roll 3 3 3 3 3; bank; roll 3 3 3 3 1", "keep 3 3 3 3", 1 / 6),
        ("roll 6 6 6 6 6; bank; roll 3 3 3 6 6", "bank", 1),
    ],
)
def test_the_last_player_in_threes_plays_to_stay_under(moves, best, chance):
    advice = hint(start("threes"), moves)
    assert (advice["best"], advice["win_chance"]) == (best, pytest.approx(chance))


def test_where_the_lowest_wins_the_lowest_mean_comes_first():
    advice = hint(start("threes"), "roll 1 3 3 5 6")
    means = [option["expected"] for option in advice["options"]]
    assert means == sorted(means) and means[0] == advice["expected"] > 0
    assert advice["options"][0]["share"] == 1 and "Lower is better" in advice["detail"]


def test_who_is_too_far_behind_plays_only_to_shut_the_box():
    advice = hint(start("shut-the-box"), "roll 1 1; shut 2; roll 1 1; adjust Blue 100")
    assert advice["win_chance"] == pytest.approx(0.0976137, abs=5e-8)


def test_no_lead_is_safe_from_a_rival_who_may_shut_the_box():
    best = solver(game := start("shut-the-box").play("adjust Blue 100")).analyse(game).plays[0]
    assert best.win == pytest.approx(1 - (1 - 0.0976137) * 0.0976137, abs=1e-7)


@pytest.mark.parametrize(
    ("players", "moves", "best", "said"),
    [
        (2, "roll 6 6", "bank", "roughly 92%"),
        (2, "roll 3 1", "roll", "roughly"),
        (2, "roll 3 2; roll 6 5; bank; roll 6 4", "roll", "is 22%"),
        (3, "roll 3 2; roll 3 1; bank; roll 3 2", "bank", "is 100%"),
    ],
)
def test_mexico_is_played_to_lose_no_life(players, moves, best, said):
    advice = hint(start("mexico", players), moves)
    assert (advice["best"], advice["aim"], advice["exact"]) == (best, "life", "roughly" not in said)
    assert said in advice["detail"]


def test_fewer_dice_are_kept_to_bank_where_hot_dice_must_roll():
    game = posed(start("farkle", **{"roll-hot": True}), scores=(9500, 0))
    advice = hint(game, "roll 1 1 1 5 5 5")
    assert advice["text"].endswith("then bank.") and advice["win_chance"] == 1
    assert "bank" not in [option["move"] for option in advice["options"]]
    assert played(game, f"roll 1 1 1 5 5 5; {advice['best']}; bank").winners == ("Red",)


def test_the_odds_of_a_bid_come_from_public_knowledge(coach):
    game = played(start("bluffers-dice", dice=2), "bid 3 4")
    assert coach.advise(game)["bid_chance"] == pytest.approx(4 * 2 / 81 + 1 / 81)
    assert coach.advise(game)["best"] == "challenge"
    assert coach.advise(played(game, "challenge; roll 1 4"))["bid_chance"] == pytest.approx(5 / 9)


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (start("hearts"), "no choices"),
        (start("tally"), "no advice"),
        (start("going-to-boston"), "no choices"),
        (played(start("pig", target=2), "roll 2; bank"), "game is over"),
        (start("farkle", **{"three-pairs": 1}), "too big"),
        (posed(start("farkle", finish="final-round"), scores=(0, 900_000), finisher=1), "too big"),
    ],
)
def test_a_plain_message_and_nulls(coach, game, why):
    advice = coach.advise(game)
    assert why in advice["text"]
    assert (advice["best"], advice["expected"], advice["win_chance"]) == (None, None, None)


def test_a_huge_target_loses_only_the_chance_of_winning_until_its_end(coach):
    advice = coach.advise(start("pig", target=1_000_000))
    assert (advice["expected"], advice["win_chance"]) == (pytest.approx(8.141795), None)
    assert "too big" in advice["detail"]
    assert coach.advise(posed(start("pig", target=1_000_000), scores=(0, 999_999)))["aim"] == "turn"
    late = posed(start("pig", target=1_000_000), scores=(999_900, 999_900))
    assert coach.advise(late)["win_chance"] == pytest.approx(0.5305927)


SHORT = {
    "farkle": {"target": 2000, "finish": "final-round", "opening": 300, "three-busts": 500},
    "greed": {"target": 2000},
    "pig": {"target": 40, "finish-round": True},
    "par": {"target": 4, "chips": 2},
    "treasure-hunter": {"target": 60},
}


@pytest.mark.parametrize("name", WITH_CHOICES)
def test_every_hint_of_a_game_is_a_legal_move(coach, name):
    for game in play_out(quick(name, 3, first="roll", **SHORT.get(name, {})), ["easy"] * 3, 1).history()[:-1]:
        advice = json.loads(json.dumps(coach.advise(game), allow_nan=False))
        for option in advice["options"]:
            assert game.dice_due if option["move"] == "roll" else game.allows(option["move"])
            assert 0 <= option["share"] <= 1 + 1e-9
        assert advice["best"] or game.name == "bluffers-dice"


def test_a_chance_is_never_rounded_to_certainty():
    assert [percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%",
        "under 1%",
        "50%",
        "over 99%",
        "100%",
    ]
