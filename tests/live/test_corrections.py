import random

import pytest

from companion.live.corrections import ACTIONS, correct
from companion.rules import GAMES, Move, Refused, new_game
from companion.table import Entry
from tests.live.helpers import any_move


def played(name, moves, **options):
    game = new_game(name, ["Red", "Blue"], options)
    for move in moves.split(", "):
        game = game.play(move)
    return game, [Entry(move, "camera") for move in game.moves()]


def corrected(name, moves, action, index, move=None, shift=None):
    return correct(*played(name, moves), action, index, move and Move.parse(move), shift)


def test_later_moves_pass_the_rules_again():
    outcome = corrected("pig", "roll 4, roll 3, bank, roll 6, bank", "replace", 0, "roll 5")
    assert outcome.game.scores == (8, 6) and not outcome.dropped and not outcome.either
    assert outcome.entries[0] == Entry(Move.roll([5]), "camera", corrected=True)


def test_a_roll_that_becomes_a_bust_drops_only_the_rest_of_its_turn():
    outcome = corrected("pig", "roll 4, roll 3, bank, roll 6, bank, roll 2", "replace", 0, "roll 1")
    assert [(move["move"], move["player"]) for move in outcome.dropped] == [
        ("roll 3", "Red"),
        ("bank", "Red"),
    ]
    assert (outcome.game.scores, outcome.game.turn, outcome.either) == ((0, 6), "Red", True)


def test_or_hands_them_to_the_next_player_if_asked():
    outcome = corrected("pig", "roll 4, roll 3, bank", "replace", 0, "roll 1", shift=True)
    assert outcome.game.scores == (0, 3) and outcome.changed == ["2 later moves go to another player."]


def test_a_bust_that_was_none_is_banked_and_the_game_goes_on():
    outcome = corrected("pig", "roll 4, roll 1, roll 6, bank", "replace", 1, "roll 2")
    assert outcome.game.scores == (6, 6) and "banked" in outcome.changed[0]


def test_but_is_played_on_if_nobody_has_thrown_since():
    assert corrected("pig", "roll 4, roll 1", "replace", 1, "roll 2").game.turn_points == 6


def test_a_keep_follows_the_die_that_was_misread():
    outcome = corrected(
        "farkle", "roll 2 2 3 4 5 6, keep 5, roll 1 2 3 4 4, bank", "replace", 0, "roll 122346"
    )
    assert outcome.game.scores == (200, 0) and outcome.changed == ['Red\'s "keep 5" becomes "keep 1".']


def test_a_missed_roll_joins_the_turn_that_it_is_put_before():
    assert corrected("pig", "roll 4, bank, roll 6, bank", "insert", 2, "roll 3").game.scores == (4, 9)


def test_a_missed_bust_gives_the_later_rolls_to_those_who_threw_them():
    assert corrected("pig", "roll 4, roll 6, bank", "insert", 1, "roll 1").game.scores == (0, 6)


def test_a_phantom_roll_is_deleted():
    outcome = corrected("chicago", "roll 3 3, roll 1 1, roll 2 2", "delete", 0)
    assert outcome.game.scores == (2, 0) and not outcome.dropped


def test_moves_after_an_earlier_win_are_dropped():
    game, entries = played("pig", "roll 4, bank, roll 3, bank", target=5)
    outcome = correct(game, entries, "replace", 0, Move.roll([5]))
    assert outcome.game.winners == ("Red",) and len(outcome.dropped) == 2


@pytest.mark.parametrize(
    ("action", "index", "move"),
    [("replace", 0, "roll 1 2"), ("replace", 1, "roll 1"), ("delete", -1, None), ("insert", 0, "undo")],
)
def test_a_correction_that_is_itself_illegal_is_refused(action, index, move):
    with pytest.raises(Refused):
        corrected("pig", "roll 4", action, index, move)


@pytest.mark.parametrize("name", GAMES)
def test_any_correction_leaves_a_legal_game_and_accounts_for_every_move(name):
    chance = random.Random(name)
    game = start = new_game(name, ["Red", "Blue", "Green"])
    while not game.over and game.length < 40:
        game = game.play(any_move(game, chance))
    entries = [Entry(move, "tap") for move in game.moves()]
    for index in chance.choices([n for n, e in enumerate(entries) if e.move.kind == "roll"], k=8):
        same = correct(game, entries, "replace", index, entries[index].move)
        assert same.game.moves() == game.moves() and not same.changed
        roll = Move.roll(chance.choices(range(1, 7), k=len(entries[index].move.faces)))
        for action, growth in zip(ACTIONS, (0, 1, -1), strict=True):
            outcome, again = correct(game, entries, action, index, roll), start
            for entry in outcome.entries:
                again = again.play(entry.move)
            assert again == outcome.game and outcome.entries[:index] == entries[:index]
            banked = sum("banked" in change for change in outcome.changed)
            assert len(outcome.entries) + len(outcome.dropped) == len(entries) + growth + banked
