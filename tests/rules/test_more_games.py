"""Shut the Box, Bunco, Threes, Drop Dead, Mexico, Just the dice, the presets and their options."""

import pytest

from companion.rules import Refused, new_game, read_transcript, write_transcript
from companion.rules.presets import PRESETS
from tests.rules.helpers import played, refusal, said

TAVERN = {"low-straight": 500, "high-straight": 750}
TO_THE_ONE = "66, shut 3 9, 66, shut 4 8, 66, shut 5 7, 44, shut 2 6"


@pytest.mark.parametrize(
    ("name", "options", "moves", "scores", "turn", "winners"),
    [
        ("farkle", TAVERN, "123455, bank", (550, 0), "Blue", ()),
        ("farkle", TAVERN, "123456, bank", (850, 0), "Blue", ()),
        ("farkle", TAVERN, "234566, keep 23456, 1, bank", (850, 0), "Blue", ()),
        ("farkle", {"dice": 5}, "11155, keep 11155, 23441, bank", (1200, 0), "Blue", ()),
        ("farkle", {"roll-hot": True}, "111555, keep 111, 123, bank", (1100, 0), "Blue", ()),
        ("rolling-riches", {"most-dice": 3}, "446", (3, 7), "Blue", ()),
        ("bluffers-dice", {"loss": "one", "dice": 2}, "bid 2 4, challenge, 14, 23", (2, 1), "Blue", ()),
        ("bluffers-dice", {"loss": "one", "dice": 2}, "bid 4 4, challenge, 23, 23", (1, 2), "Red", ()),
        ("shut-the-box", {}, "11, shut 2, 11", (43, 0), "Blue", ()),
        (
            "shut-the-box",
            {"tiles": 12},
            "66, shut 12, 11, shut 2, 11, 11, shut 2, 11",
            (64, 76),
            None,
            ("Red",),
        ),
        ("shut-the-box", {}, f"{TO_THE_ONE}, 1, shut 1", (0, 0), None, ("Red",)),
        ("shut-the-box", {"one-die": False}, f"{TO_THE_ONE}, 11", (1, 0), "Blue", ()),
        ("bunco", {}, "112, 555, 234, 111", (0, 1), "Red", ()),
        ("bunco", {}, "111, 222, 333, 444, 555, 666", (3, 3), None, ("Red", "Blue")),
        ("threes", {}, "33156, keep 331, 26, keep 2, 3, 44444, bank", (3, 20), None, ("Red",)),
        ("drop-dead", {}, "13446, 22551, 3, 5, 22255", (21, 0), None, ("Red",)),
        ("mexico", {}, "65, bank, 11", (2, 3), "Red", ()),
        ("mexico", {}, "31, 12, 66, 66", (3, 2), "Blue", ()),
        ("mexico", {"lives": 1}, "43, bank, 34", (1, 1), "Red", ()),
        ("mexico", {"lives": 1}, "43, bank, 24", (1, 0), None, ("Red",)),
        ("tally", {}, "34, 66", (0, 0), "Red", ()),
        ("tally", {"dice": 0, "pass": "bank", "points": "sum"}, "3, 1234566, bank", (30, 0), "Blue", ()),
        ("tally", {"points": "sum", "target": 10}, "34, 66", (7, 12), None, ("Blue",)),
    ],
)
def test_written_games(name, options, moves, scores, turn, winners):
    game = played(name, moves, **options)
    assert (game.scores, game.turn, game.winners) == (scores, turn, winners)


@pytest.mark.parametrize(
    ("name", "options", "before", "move", "why"),
    [
        ("farkle", {"roll-hot": True}, "111555", "bank", "hot dice"),
        ("farkle", {"least-bank": 300}, "112346", "bank", "300 or more"),
        ("farkle", TAVERN, "234566", "keep 234566", "the 6 would not"),
        ("shut-the-box", {}, "34", "shut 1 5", "add up to 6, and the roll is 7"),
        ("shut-the-box", {}, "22", "shut 2 2", "no open 2"),
        ("shut-the-box", {}, "34", "34", "not time to roll"),
        ("shut-the-box", {}, "34, shut 7", "shut 3 4", "shut already"),
        ("tally", {}, "34", "bank", "A roll comes first"),
        ("tally", {"dice": 0}, "", "1" * 101, "1 to 100 dice"),
    ],
)
def test_refusals(name, options, before, move, why):
    assert why in refusal(played(name, before, **options), move)


def test_a_smallest_bank_does_not_go_with_an_exact_finish():
    with pytest.raises(Refused, match="Smallest bank"):
        played("greed", **{"least-bank": 300})


def test_just_the_dice_says_sums_and_doubles_and_charts_them():
    game = played("tally", "34, 16, 44")
    assert said(game) == "Red rolls 4 and 4. That makes 8, a double. Blue's turn."
    chart = game.board()[-1]
    everyone, red, _ = chart["series"]
    assert dict(zip(chart["labels"], everyone["counts"], strict=True))["7"] == 2
    assert (everyone["expected"][5], sum(red["counts"])) == (0.5, 2)


def test_a_handful_is_counted_by_face_and_every_sum_has_a_bar():
    game = played("tally", f"{'1' * 30}, 6, {'6' * 40}, 445566", dice=0)
    _, faces, chart = game.board()
    assert [(row["count"], row["or_more"]) for row in faces["rows"]][2:5] == [(0, 6), (2, 6), (2, 4)]
    assert len(chart["labels"]) <= 16 and sum(chart["series"][0]["counts"]) == 4
    assert sum(chart["series"][0]["expected"]) == pytest.approx(4, abs=0.05)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.title)
def test_a_preset_starts_by_any_of_its_names_and_exports_as_options(preset):
    for name in (preset.title, *preset.other_names):
        game = read_transcript(f"game {name.upper()}\nplayers A, B").game
        assert (game.name, game.house_rules) == (preset.game, preset.options)
    assert write_transcript(game).startswith(f"game {preset.game}\n")
    assert read_transcript(write_transcript(game)).game == game


def test_an_option_goes_before_its_preset():
    assert new_game("Five Thousand", ["A"], {"Target": 3000}).target == 3000
    assert read_transcript("game 5000\nplayers A\noption target 3000").game.options["dice"] == 5


@pytest.mark.parametrize(
    "name", ["Yahtzee", "Zilch", "Ten Thousand", "LCR", "Left, Center, Right", "Liar's Dice"]
)
def test_a_games_other_names_keep_its_defaults(name):
    assert new_game(name, ["A", "B"]).house_rules == {}


@pytest.mark.parametrize(
    ("game", "typed", "clean"),
    [
        ("kniffel", "roll 6-6-6-6-6\nscore yahtzee", "roll 66666\nscore five-of-a-kind"),
        ("maxi yatzy", "roll 666666\nscore Yatzy", "roll 666666\nscore maxi-yatzy"),
        (
            "yatzy",
            "score 3 of a kind 9\nscore SM Straight 15",
            "score three-of-a-kind 9\nscore small-straight 15",
        ),
        ("yacht", "score lg. straight 30\nscore 6's 12", "score big-straight 30\nscore sixes 12"),
        ("yacht", "roll 1 - 1 - 2 - 3 - 4\nscore aces", "roll 11234\nscore ones"),
        ("liars dice", "bid 3 4s\nBlue: bid 4 x 4's", "bid 3 4\nbid 4 4"),
        (
            "farkle",
            "option three ones 300\noption finish: final round",
            "option three-ones=300\noption finish=final-round",
        ),
        ("farkle", "red : points 1,500\nadjust Blue \u221250", "points 1500\nadjust Blue -50"),
        ("shut the box", "roll 4 4\nshut 7, 1", "roll 44\nshut 1 7"),
    ],
)
def test_what_people_type_gives_the_clean_game(game, typed, clean):
    one, other = (read_transcript(f"game: {game}\nplayers Red, Blue\n{moves}") for moves in (typed, clean))
    assert one.refused is other.refused is None
    assert write_transcript(one.game) == write_transcript(other.game)


@pytest.mark.parametrize(
    ("lines", "why"),
    [("Red: roll 4\nBlue: roll 5", "It is Red's turn, not Blue's"), ("skip\nBleu: roll 5", "mean Blue?")],
)
def test_a_line_under_the_wrong_name_is_refused(lines, why):
    refused = read_transcript(f"game pig\nplayers Red, Blue\n{lines}").refused
    assert refused.line == 4 and why in refused.why
