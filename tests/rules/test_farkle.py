from itertools import combinations_with_replacement

import pytest

from companion.rules import TurnDie
from companion.rules.games.farkle_scoring import best_split
from companion.rules.moves import FACES
from tests.rules.helpers import go_on, played, refusal, said

BUST = "223346"


def greed(moves="", players=2, **options):
    return played("greed", moves, players, first="seat", **options)


def test_a_turn_says_why_it_scored():
    game = played("farkle", "444523, keep 4445")
    assert (game.turn_points, game.reason, game.dice_due) == (450, "three 4s for 400, a 5 for 50", 2)
    assert game.scores == (0, 0)
    game = go_on(game, "13")
    assert game.dice[3:] == (TurnDie(5, "kept", False), TurnDie(1), TurnDie(3))
    assert game.bank.label == "Bank 550"
    game = game.play("bank")
    assert (game.scores, game.turn) == ((550, 0), "Blue")
    assert game.ended.reason == "three 4s for 400, a 5 for 50, a 1 for 100"


@pytest.mark.parametrize(
    ("options", "roll", "points"),
    [
        ({"multiples": "none"}, "222234", 200),
        ({"multiples": "none"}, "222222", 400),
        ({"multiples": "double"}, "333334", 1200),
        ({"multiples": "double"}, "444444", 3200),
        ({"multiples": "flat"}, "444444", 800),
        ({"multiples": "flat"}, "555552", 1050),
        ({"multiples": "add"}, "666662", 1800),
        ({"multiples": "fixed"}, "222223", 2000),
        ({"multiples": "fixed"}, "111123", 1100),
        ({"three_ones": 300, "multiples": "double"}, "111123", 600),
        ({"three_ones": 100}, "111234", 300),
        ({}, "123456", 150),
        ({"straight": 1200}, "123456", 1200),
        ({"three_pairs": 750}, "224466", 750),
        ({"three_pairs": 750}, "222266", 200),
        ({"four_and_pair": 1500}, "222266", 1500),
        ({"two_triples": 2500}, "222333", 2500),
        ({"two_triples": 2500}, "222222", 400),
    ],
)
def test_a_bank_takes_the_best_split(options, roll, points):
    assert played("farkle", f"{roll}, bank", **options).scores == (points, 0)


@pytest.mark.parametrize("multiples", ["none", "double", "flat", "add", "fixed"])
def test_no_two_parts_of_a_keep_beat_its_best_split(multiples):
    scoring = greed(multiples=multiples, three_ones=300, three_pairs=250).scoring
    keeps = {
        faces: keep.points
        for size in range(1, 7)
        for faces in combinations_with_replacement(FACES, size)
        if (keep := best_split(faces, scoring))
    }
    for one in keeps:
        for other in keeps:
            if len(one + other) <= 6:
                assert keeps[tuple(sorted(one + other))] >= keeps[one] + keeps[other]


def test_keeps_are_listed_best_first():
    labels = [choice.label for choice in played("farkle", "152346").choices()]
    assert labels == ["Keep 1 5 for 150", "Keep 1 for 100", "Keep 5 for 50", "Bank 150"]


@pytest.mark.parametrize(
    ("before", "move", "why"),
    [
        ("", "bank", "A roll comes first"),
        ("", "12345", "six dice, not 5"),
        ("", "123457", "not 7"),
        ("", "challenge", "Its moves are roll, keep, bank, points and undo"),
        ("123446", "keep 1 2", "the 2 would not"),
        ("123446", "keep 1 1", "only one 1"),
        ("123446", "123446", "keep dice that score"),
        ("153446", "keep 1, keep 5", "keep only once"),
        ("552346, keep 55, 5234", "keep 555", "only one 5"),
    ],
)
def test_refusals_say_why(before, move, why):
    assert why in refusal(played("farkle", before), move)


def test_hot_dice_bring_all_six_back_and_a_bust_loses_everything():
    game = played("farkle", "111555, keep 111555")
    assert (game.dice_due, game.events[0].hot) == (6, True)
    game = go_on(game, BUST)
    assert [(event.kind, event.points) for event in game.events] == [("roll", 0), ("bust", 1500), ("turn", 0)]
    assert (game.scores, game.ended.points) == ((0, 0), 0)


def test_the_opening_binds_only_the_first_bank():
    game = played("farkle", "123346", players=1, opening=500)
    assert game.bank is None
    assert "500 or more" in refusal(game, "bank")
    assert go_on(game, "keep 1, 44423, bank, 523346, bank").scores == (550,)


def test_every_third_bust_in_a_row_costs():
    game = played("farkle", f"{BUST}, {BUST}, 123346, bank, {BUST}, {BUST}", players=1, three_busts=500)
    assert game.scores == (100,)
    assert [go_on(game, f"{BUST}," * more).scores[0] for more in (1, 3, 4)] == [-400, -400, -900]


def test_keep_all_allows_only_the_best_keep_even_near_an_exact_target():
    assert "keep all that score: 1 5" in refusal(played("farkle", "152346", keep_all=True), "keep 1")
    assert greed("152336", target=100, keep_all=True).ended.reason == "that would pass the target"


def test_an_exact_target_may_not_be_passed():
    game = greed("152336", target=100)
    assert "would pass the target" in refusal(game, "keep 15")
    assert game.bank.worth == 100
    assert go_on(game, "keep 1, 11155").ended.bust


@pytest.mark.parametrize(
    ("finish", "rest", "winners"),
    [
        ("first", "", ("Blue",)),
        ("exact-first", "", ("Blue",)),
        ("final-round", f"113346, bank, {BUST}", ("Green",)),
        ("exact", f"{BUST}, 113346, bank", ("Red", "Blue")),
    ],
)
def test_finishes(finish, rest, winners):
    game = played("farkle", f"{BUST}, 123346, bank", players=3, target=100, finish=finish)
    if rest:
        assert (game.winners, game.progress) == ((), "Last turns")
        assert "one last turn" in said(game)
    assert go_on(game, rest).winners == winners


def test_a_lone_player_needs_no_last_turns():
    assert greed("123346, bank", players=1, target=100).winners == ("Red",)
