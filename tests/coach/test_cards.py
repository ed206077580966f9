"""The solver of any card, against a search of every move through the rules."""

import pytest

from companion.coach.review import review
from companion.coach.solvers.cards.exact import is_small_enough
from companion.rules import own_card
from companion.rules.cards.file import write_card
from tests.coach.helpers import brute_force, hint, lacking, play_out, played, solver, start

TWO_DICE = """title = "Two"
dice = 2
rolls = {rolls}
bonus = 10
bonus-at = 9
options = ["forced", "saved-rolls", "jokers"]
[boxes]
twos = {{ face = 2, served = 1 }}
double = {{ alike = [2], points = 7, served = 2 }}
fives = {{ face = 5 }}
run = {{ straights = [[1, 2], [5, 6]], after = "twos" }}
"""


def two_dice(rolls=3, **options):
    return own_card(TWO_DICE.format(rolls=rolls))(["Red"], options)


def position(game, rolling=False):
    card = (frozenset(game.entries[game.seat]), game.scores, game.saved, game.rolls, tuple(sorted(game.held)))
    return card if rolling else (card, game.faces)


def best_mean(game):
    return brute_force(game, position, lambda game: game.scores[0] if game.over else None)


@pytest.mark.parametrize(
    "game",
    [two_dice(1, jokers=True), two_dice(2).play("score double 0"), two_dice(3, forced=True, jokers=True)],
    ids=["one roll", "two rolls", "forced"],
)
def test_the_mean_of_a_small_card_is_exact(game):
    advice = hint(game)
    assert advice["exact"] and advice["expected"] == pytest.approx(best_mean(game))


@pytest.mark.parametrize("jokers", [False, True])
def test_the_last_box_is_won_as_often_as_can_be(jokers):
    game = played(lacking(start("ours", jokers=jokers), "twos"), "roll 2 2 4; score twos")
    chance = brute_force(game, position, lambda game: 1 in game.winning_seats if game.over else None)
    assert hint(game)["win_chance"] == pytest.approx(chance)


def test_a_served_win_is_left_out_of_the_mean_and_counts_for_the_win():
    alone = hint(lacking(start("generala", 1), "generala"))
    served, by_any_roll = 6 / 6**5, 0.046028643
    assert alone["expected"] == pytest.approx(50 * (by_any_roll - served) / (1 - served))
    assert "nobody wins at once" in alone["detail"]
    behind = played(lacking(start("generala"), "generala"), "score generala 50; adjust Red 1")
    assert hint(behind)["win_chance"] == pytest.approx(served)
    won = start("generala").play("roll 4 4 4 4 4")
    assert "left out" in review(won, solver(won))["text"]


def test_double_generala_counts_only_after_a_generala():
    def mean(points):
        game = lacking(start("generala", 1, **{"served-wins": False}), "generala", "double-generala")
        return hint(game, f"score generala {points}")["expected"] - points

    assert (mean(0), mean(50)) == pytest.approx((0, 4.6028643))


def test_saved_rolls_get_an_estimate_that_is_near_and_says_so():
    game = two_dice(2, **{"saved-rolls": True}).play("score double 0")
    advice = hint(game)
    assert not advice["exact"] and "roughly" in advice["detail"]
    assert advice["expected"] == pytest.approx(best_mean(game), rel=0.1)
    told = review(end := play_out(game, ["easy"], 1), solver(end))
    assert not told["exact"] and "estimates" in told["text"]


def test_a_roll_that_can_gain_nothing_is_saved():
    assert hint(start("ours", **{"saved-rolls": True}), "roll 5 5 5")["best"].startswith("score")


@pytest.mark.parametrize(("boxes", "exact"), [(17, True), (18, False)])
def test_a_card_of_five_dice_is_exact_up_to_17_boxes(boxes, exact):
    more = "".join(f"more-{at} = {{}}\n" for at in range(boxes - 13))
    text = write_card(start("combination-station", jokers=True).card) + more
    assert is_small_enough(own_card(text).card) == exact
