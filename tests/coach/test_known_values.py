"""Published and independently computed values, each worked out here from the rules."""

import pytest

from companion.coach.solvers.base import ROLL
from tests.coach.helpers import hint, lacking, posed, solver, start

FAR = {"finish": "first"}


@pytest.mark.parametrize(
    ("name", "options", "mean"),
    [
        ("combination-station", {}, 245.8707745),
        ("combination-station", {"jokers": True}, 254.5877287),
        ("yacht", {}, 166.95507),
        ("shut-the-box", {}, 11.021121),
        ("threes", {}, 6.253979),
        ("pig", {}, 8.141795),
        ("big-pig", {}, 11.870161),
        ("farkle", {}, 446.57144),
        ("greed", FAR, 582.31721),
        ("greed", {**FAR, "multiples": "flat"}, 577.20489),  # the benchmark confirms it by simulation
        ("1-4-24", {}, 18.676337),
        ("ship-captain-crew", {}, 4.316351),
        ("treasure-hunter", {}, 5 * 14 / 3),  # each die on its own: keep 5 or 6, then 4 to 6
        ("going-to-boston", {}, 931 / 72),
    ],
)
def test_the_best_mean(name, options, mean):
    assert hint(start(name, **options))["expected"] == pytest.approx(mean, rel=1e-7)


@pytest.mark.parametrize(("one_die", "chance"), [(True, 0.0976137), (False, 0.0714316)])
def test_the_best_chance_to_shut_the_box(one_die, chance):
    assert hint(start("shut-the-box", **{"one-die": one_die}))["shut_chance"] == pytest.approx(
        chance, abs=5e-8
    )


@pytest.mark.parametrize(("box", "mean"), [("chance", 23 + 1 / 3), ("five-of-a-kind", 2.3014)])
def test_one_box_left(box, mean):
    game = lacking(start("combination-station", 1), box)
    assert hint(game)["expected"] == pytest.approx(mean, abs=5e-5)


@pytest.mark.parametrize(("name", "chance"), [("pig", 0.5305927), ("big-pig", 0.5359631)])
def test_the_first_player_wins(name, chance):
    advice = hint(start(name))
    assert advice["win_chance"] == pytest.approx(chance, abs=5e-8)
    assert advice["exact"]


@pytest.mark.parametrize(("name", "hold"), [("pig", 20), ("big-pig", 27)])
def test_where_to_hold_for_the_best_mean(name, hold):
    def best(points):
        return hint(posed(start(name, 1), rolls=1, turn_points=points))["best"]

    assert (best(hold - 1), best(hold)) == ("roll", "bank")


@pytest.mark.parametrize(
    ("dice", "bust", "least_to_bank"),
    [
        (1, 4 / 6, 250),
        (2, 16 / 36, 250),
        (3, 60 / 216, 400),
        (4, 204 / 1296, 1000),
        (5, 600 / 7776, 2900),
        (6, 1440 / 46656, 10050),
    ],
)
def test_farkle_by_the_dice_left(dice, bust, least_to_bank):
    far_behind = posed(start("farkle"), scores=(-5000, 0))
    kept = far_behind.play("roll 1 1 1 1 1 1").play("keep " + "1" * (6 - dice or 6))
    assert hint(kept)["bust_chance"] == pytest.approx(bust)
    assert hint(posed(kept, turn_points=least_to_bank - 50))["best"] == "roll"
    assert hint(posed(kept, turn_points=least_to_bank))["best"] == "bank"


def test_greed_busts_with_six_dice():
    assert hint(start("greed"))["bust_chance"] == pytest.approx(1080 / 46656)


@pytest.mark.parametrize(("name", "chance"), [("1-4-24", 0.9567271), ("ship-captain-crew", 0.5399751)])
def test_the_best_chance_of_scoring_at_all(name, chance):
    solved = solver(start(name))
    assert solved.reach(0, 1) == pytest.approx(chance, abs=5e-8)
    (play,) = solved.analyse(start(name)).plays
    assert play.move == ROLL
    assert play.bust == pytest.approx(1 - chance, abs=5e-8)
