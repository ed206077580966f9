"""One seeded suite over every game, under random options."""

from random import Random

import pytest

from companion.rules import GAMES
from tests.rules.helpers import check_game, go_on, play_out, played, random_start

SEEDS = range(12)


@pytest.mark.parametrize("name", GAMES)
def test_random_games_keep_the_contract(name):
    for seed in SEEDS:
        rng = Random(f"{name} {seed}")
        check_game(random_start(GAMES[name], rng), rng, changes=(0, 0.05, 0.3)[seed % 3])


@pytest.mark.parametrize("name", GAMES)
def test_a_game_under_its_defaults_ends(name):
    assert play_out(played(name), Random(name)).outcome


@pytest.mark.parametrize(("name", "leaves"), [("rolling-riches", 4), ("aces", 1)])
def test_tokens_and_dice_are_conserved(name, leaves):
    for seed in SEEDS:
        rng = Random(seed)
        start = random_start(GAMES[name], rng)
        gone = 0
        for game in play_out(start, rng).history()[1:]:
            gone += game.move.faces.count(leaves) if game.previous.purpose == "turn" else 0
            assert min(game.scores) >= 0
            assert sum(game.scores) + gone == sum(start.scores)
            assert game.board()[0]["rows"][-1]["count"] == gone


def test_bluffers_only_lose_dice_and_only_after_a_showing():
    for seed in SEEDS:
        rng = Random(seed)
        for game in play_out(random_start(GAMES["bluffers-dice"], rng), rng).history()[1:]:
            settled = game.previous.purpose == "showing" and game.purpose == "turn"
            assert (sum(game.scores) < sum(game.previous.scores)) == settled
            assert all(0 <= now <= was for now, was in zip(game.scores, game.previous.scores, strict=True))
            assert game.out == {seat for seat, dice in enumerate(game.scores) if not dice}


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if "keep" in game.accepts])
def test_kept_and_loose_dice_always_make_the_whole_set(name):
    rng = Random(name)
    for game in play_out(random_start(GAMES[name], rng), rng).history():
        assert len(game.dice) == (game.pool if game.rolls else 0)


def test_positions_are_equal_however_they_were_reached():
    start = played("pig")
    assert go_on(start, "3, 4, undo") == go_on(start, "3")
    assert go_on(start, "3") != go_on(start, "4")
    assert start != played("pig", target=50)
    assert start != played("big-pig")
