from collections import Counter

import pytest

from companion.coach import STRENGTHS, computer
from companion.coach.bluffing import dice_at_risk
from companion.coach.computer import cup, next_move
from companion.coach.review import review
from companion.rules import Move
from companion.rules.games.pig import Pig
from tests.coach.helpers import (
    EVERY_GAME,
    WITH_CHOICES,
    hold_at_20,
    play_out,
    played,
    posed,
    quick,
    solver,
    start,
    win_share,
)

LONG = {"rounds": 25, "lives": 20}
SHORT_GAMES = {"shut-the-box": 4, "ours": 6}  # so many of these give enough choices


@pytest.mark.parametrize("name", EVERY_GAME)
def test_three_strengths_finish_every_game_and_a_seed_repeats_it(name):
    game = quick(name, 3, first="roll")
    assert play_out(game, list(STRENGTHS), 7).moves() == play_out(game, list(STRENGTHS), 7).moves()


@pytest.mark.parametrize("name", [name for name in WITH_CHOICES if name != "bluffers-dice"])
def test_weaker_players_give_more_away(name):
    options = {option: most for option, most in LONG.items() if option in start(name).options}
    games = [
        play_out(quick(name, 3, **options), list(STRENGTHS), 3 + at) for at in range(SHORT_GAMES.get(name, 1))
    ]
    costs = [[player["cost"] for player in review(game, solver(game))["players"]] for game in games]
    easy, normal, hard = map(sum, zip(*costs, strict=True))
    assert easy > normal >= hard == 0


@pytest.mark.parametrize(("stronger", "weaker"), [("hard", "normal"), ("normal", "easy")])
def test_the_strengths_rank_in_bluffers_dice(stronger, weaker):
    assert win_share(start("bluffers-dice"), stronger, weaker, 150) > 0.55


def test_an_easy_player_loses_to_hold_at_20():
    assert win_share(start("pig"), "easy", hold_at_20, 150) < 0.45


@pytest.mark.parametrize("strength", STRENGTHS)
def test_no_strength_throws_away_a_win(strength):
    game = posed(start("farkle"), scores=(9950, 0)).play("roll 1 2 3 4 6 6")
    assert {str(next_move(game, strength, seed, solver(game))) for seed in range(30)} == {"bank"}


@pytest.mark.parametrize("dice", [0, 3])
def test_with_just_the_dice_it_rolls_once_and_banks(dice):
    game = play_out(quick("tally", dice=dice), ["hard", "easy"], 1)
    assert [move.kind for move in game.moves()[:4]] == ["roll", "bank", "roll", "bank"]


def test_with_no_table_it_still_goes_for_a_low_score():
    game = start("threes").play("roll 3 3 3 6 6")
    assert str(next_move(game, "hard", 1, None)) == "keep 3 3 3"


def test_where_a_challenge_costs_one_die_no_more_is_at_risk():
    def at_risk(loss):
        return dice_at_risk(start("bluffers-dice", loss=loss), Move.parse("bid 10 6"), (2,) * 5)

    assert (at_risk("one"), at_risk("difference")) == pytest.approx((1, 5))


def test_its_dice_are_fair_and_differ_by_seed():
    faces = Counter(
        face for seed in range(1000) for face in next_move(start("hearts"), "hard", seed, None).faces
    )
    assert all(900 < faces[face] < 1100 for face in range(1, 7))


def test_it_shows_the_cup_that_it_bid_on_and_shakes_it_each_round():
    game = start("bluffers-dice", dice=20)
    hidden = cup(game, 99)
    showing = played(game, "bid 2 2; bid 3 3; bid 4 4; challenge")
    assert next_move(showing, "hard", 99, None) == Move.roll(hidden)
    assert cup(posed(start("bluffers-dice", dice=20), round=2), 99) != hidden
    assert cup(played(game, "bid 2 2"), 99) != hidden


@pytest.mark.parametrize("strength", STRENGTHS)
def test_it_bids_on_its_own_cup_and_never_on_another(strength, monkeypatch):
    game = played(start("bluffers-dice"), "bid 4 6")

    def moves(cups):
        monkeypatch.setattr(computer, "cup", lambda game, seed: cups[game.seat])
        return [next_move(game, strength, seed, None) for seed in range(20)]

    sixes, twos = (6,) * 5, (2,) * 5
    assert moves([sixes, twos]) == moves([twos, twos]) != moves([twos, sixes])


class Twentieth(Pig):
    name = "twentieth"
    least_turn = 1

    @staticmethod
    def worth(faces):
        return 0 if faces == (6,) else faces[0]


def test_a_game_with_no_solver_gets_a_sensible_player():
    game = Twentieth(["Red", "Blue"], {"target": 25})
    assert str(next_move(game.play("roll 2"), "hard", 1, None)).startswith("roll")
    assert str(next_move(played(game, "roll 5;" * 5), "hard", 1, None)) == "bank"
    assert win_share(game, "hard", lambda game: "bank" if game.rolls else None, 20) > 0.6


@pytest.mark.parametrize("name", WITH_CHOICES)
def test_it_plays_on_while_its_table_is_built(name):
    game = start(name, **({"target": 1000} if name in ("farkle", "greed") else {}))
    while not game.over:
        assert game.length < 2000
        game = game.play(next_move(game, "easy", 1, None))
