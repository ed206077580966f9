"""The solvers against the rules engine itself: by seeded play, and by its own account of every roll."""

from functools import cache
from statistics import fmean, stdev

import pytest

from companion.coach.solvers.base import ROLL, throws
from companion.rules import Move
from tests.coach.helpers import advised_score, brute_force, hint, play_out, posed, solver, start

HOUSE_RULES = {"three-ones": 333, "two-triples": 2500, "multiples": "add", "opening": 500, "keep-all": True}


@pytest.mark.parametrize(
    ("name", "options", "turns"),
    [
        ("pig", {"target": 1000}, 500),
        ("big-pig", {"target": 1000}, 500),
        ("farkle", {}, 500),
        ("greed", {}, 500),
        ("1-4-24", {}, 150),
        ("par", {}, 150),
        ("ship-captain-crew", {}, 500),
        ("treasure-hunter", {}, 150),
        ("combination-station", {}, 20),
    ],
)
def test_play_by_the_advice_makes_its_mean(name, options, turns):
    game = start(name, 1 if name == "combination-station" else 2, **options)
    scores = [advised_score(game, seed) for seed in range(turns)]
    assert fmean(scores) == pytest.approx(hint(game)["expected"], abs=3.5 * stdev(scores) / turns**0.5)


def mean_after(game, move):
    """The worth of a move, one step through the engine and then from the solver."""
    solved = solver(game)
    if move == ROLL:
        return sum(chance * mean_after(game, Move.roll(faces)) for faces, chance in throws(game.dice_due))
    after = game.play(move)
    return solved.outcome(game, after) if after.ended else solved.analyse(after, heed=False).mean


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("farkle", HOUSE_RULES),
        ("farkle", {"three-busts": 1000, "target": 3000}),
        ("greed", {"target": 1500}),
        (
            "farkle",
            {"dice": 5, "low-straight": 1500, "high-straight": 1500, "least-bank": 350, "target": 3000},
        ),
        ("farkle", {"roll-hot": True, "keep-all": True, "low-straight": 500, "target": 3000}),
        ("shut-the-box", {"tiles": 10, "rounds": 3}),
        ("ours", {"jokers": True}),
        ("par", {"chips": 2, "rounds": 3}),
        ("par", {"hits": "count", "rounds": 2}),
        ("ship-captain-crew", {"rounds": 4}),
        ("combination-station", {"jokers": True}),
    ],
)
def test_each_mean_is_that_of_the_rolls_to_come(name, options):
    history = play_out(start(name, **options), ["easy", "easy"], 5).history()
    due = [game for game in history if game.dice_due]
    for game in due[:: 1 + len(due) // 5]:
        rolling = next(play for play in solver(game).analyse(game, heed=False).plays if play.move == ROLL)
        assert rolling.mean == pytest.approx(mean_after(game, ROLL))


def farkle_position(game, rolling=False):
    return (game.turn_points, game.dice_due) if rolling else (game.turn_points, game.loose, game.has_kept)


def test_the_last_turn_of_farkle_is_played_as_a_search_through_the_rules_would():
    options = {"dice": 5, "low-straight": 400, "roll-hot": True, "finish": "exact", "target": 450}
    game = start("farkle", **options).play("points 450")
    chance = brute_force(game, farkle_position, lambda game: 1 in game.winning_seats if game.over else None)
    assert hint(game)["win_chance"] == pytest.approx(chance)


def test_the_chance_in_mexico_is_that_of_rivals_who_follow_the_advice():
    known = {}

    def safe(game):
        if game.round > 1:
            return game.scores[0] == 3
        key = (game.seat, game.rolls, game.turn_points, min(game.rank(roll) for _, roll in game.results))
        if key not in known:
            banks = hint(game)["best"] == "bank"
            moves = [("bank", 1)] if banks else [(Move.roll(faces), chance) for faces, chance in throws(2)]
            known[key] = sum(chance * safe(game.play(move)) for move, chance in moves)
        return known[key]

    game = start("mexico", 3).play("roll 3 1").play("roll 6 2")
    (bank,) = (option for option in hint(game)["options"] if option["move"] == "bank")
    assert bank["share"] == pytest.approx(safe(game.play("bank")))


def test_a_third_bust_counts_against_rolling():
    moves = "roll 1 1 5 5 2 3; keep 1 5 5"
    assert hint(start("farkle", **{"three-busts": 1000}), moves)["best"] == "roll"
    wary = posed(start("farkle", **{"three-busts": 1000}), busts=(2, 0))
    assert hint(wary, moves)["best"] == "bank"
    assert hint(wary)["expected"] == pytest.approx(mean_after(wary, ROLL))


def test_a_joker_goes_where_it_must_and_earns_its_bonus():
    moves = "roll 2 2 2 2 2; score five-of-a-kind; roll 4 4 4 4 4"
    game = start("combination-station", 1, jokers=True)
    assert hint(game, moves)["best"] == "score fours"
    game = (
        game.play("roll 2 2 2 2 2").play("score five-of-a-kind").play("roll 4 4 4 4 1").play("keep 4 4 4 4")
    )
    assert hint(game)["expected"] == pytest.approx(mean_after(game, ROLL))


@pytest.mark.parametrize("name", ["pig", "big-pig"])
@pytest.mark.parametrize("finish_round", [False, True])
def test_each_chance_in_pig_is_that_of_the_engine(name, finish_round):
    """Both players follow the advice, and the engine plays out every roll of a short game."""
    positions = {}

    def key(game):
        positions.setdefault(name := (game.scores, game.seat, game.turn_points, game.winning_seats), game)
        return name

    @cache
    def steps(name):
        game = positions[name]
        if hint(game)["best"] == "bank":
            return [(key(game.play("bank")), 1)]
        return [(key(game.play(Move.roll(faces))), chance) for faces, chance in throws(game.pool)]

    key(start(name, target=9, **{"finish-round": finish_round}))
    wins = {}
    for _ in range(60):
        for at, game in reversed(list(positions.items())):
            wins[at] = [
                seat in game.winning_seats
                if game.over
                else sum(chance * wins.get(then, (0, 0))[seat] for then, chance in steps(at))
                for seat in (0, 1)
            ]
    for at, game in positions.items():
        if not game.over:
            assert hint(game)["win_chance"] == pytest.approx(wins[at][game.seat], abs=1e-7)
