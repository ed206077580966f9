"""A rule sheet tells the rules in force."""

import re

import pytest

from companion.rules import GAMES, Game
from companion.rules.games.pig import Pig
from companion.rules.words import many

OPTIONS = [(name, option.name) for name, game in GAMES.items() for option in game.all_options()]
OPTIONS.remove(("greed", "least-bank"))  # which its exact finish rules out
NUMBERS = [(name, option) for name, option in OPTIONS if GAMES[name].option(option).type == "number"]


def sheet(name, options=None):
    described = GAMES[name].describe(options)
    return " ".join([described["blurb"], described["needs"], *described["rules"]]).lower()


def values(option):
    """The default, then every other choice or a few other numbers."""
    if option.type == "number":
        others = (7350, 8650) if option.most > 1000 else (option.least, option.most)
    else:
        others = {"choice": option.choices, "flag": [True, False], "word": ["PONY"]}[option.type]
    return list(dict.fromkeys([option.default, *others]))


def mentions(text, number):
    """How often a number is given, in digits or as a word."""
    return len(re.findall(rf"\b({number}|{many(number, 'x').split()[0]})\b", text))


@pytest.mark.parametrize(("name", "option"), OPTIONS)
def test_every_value_of_every_option_has_a_sheet_of_its_own(name, option):
    tried = values(GAMES[name].option(option))
    assert len({sheet(name, {option: value}) for value in tried}) == len(tried) > 1


@pytest.mark.parametrize(("name", "option"), NUMBERS)
def test_a_changed_number_takes_the_place_of_the_old_one(name, option):
    default, *_, other = values(GAMES[name].option(option))
    usual, changed = sheet(name), sheet(name, {option: other})
    assert mentions(changed, other) > mentions(usual, other)
    assert not default or mentions(changed, default) < mentions(usual, default)


@pytest.mark.parametrize(("name", "option"), [pair for pair in NUMBERS if pair[1] == "target"])
def test_no_sheet_keeps_its_old_target_or_counts_rounds_instead(name, option):
    changed = sheet(name, {option: 950})
    assert "lasts" not in changed
    if default := GAMES[name].option(option).default:
        assert not mentions(changed, default)


@pytest.mark.parametrize(
    ("name", "options", "gone"),
    [
        ("greed", {"finish": "first"}, "exact"),
        ("greed", {"multiples": "none"}, "double"),
        ("greed", {"straight": 0}, "straight ("),
        ("greed", {"three-pairs": 0}, "pairs"),
        ("greed", {"first": "seat"}, "everyone rolls"),
        ("farkle", {"keep-all": True}, "one or more"),
        ("farkle", {"first": "roll"}, "in the list"),
        ("big-pig", {"finish-round": True}, "first player to"),
        ("par", {"chips": 20}, "can go below"),
        ("par", {"hits": "count"}, "that many points"),
        ("going-to-boston", {"progressive": True}, "gets one point"),
        ("going-to-boston", {"replay": "tied"}, "everyone plays"),
        ("hearts", {"three-ones": "round"}, "back to 0"),
        ("beat-that", {"dice": 3}, "two"),
        ("chicago", {"first-number": 1}, "12"),
        ("chicago", {"points": "one"}, "score that number"),
        ("knock-out", {"number": 8}, "7"),
        ("horse", {"word": "pony"}, "horse"),
        ("rolling-riches", {"tokens": 3}, "six tokens"),
        ("aces", {"dice": 3}, "five"),
        ("aces", {"last-ace": "loses"}, "die wins"),
        ("lucky-dice", {"little-lucky": "continues"}, "5 and your turn ends"),
        ("lucky-dice", {"first": "seat"}, "everyone rolls"),
        ("bluffers-dice", {"dice": 3}, "five"),
    ],
)
def test_a_rule_that_was_changed_is_gone(name, options, gone):
    assert gone in sheet(name)
    assert gone not in sheet(name, options)


def test_options_are_taken_as_typed():
    assert sheet("farkle", {"Target": " 4,000"}) == sheet("farkle", {"target": 4000})


@pytest.mark.parametrize("base", [Game, Pig])
def test_a_game_may_give_its_rules_as_plain_text(base):
    class Plain(base):
        name = title = blurb = "Plain"
        needs = "A die"
        rules = ("Roll it.",)

    described = Plain.describe({"first": "roll"})
    assert (described["needs"], described["rules"][0]) == ("A die", "Roll it.")
    assert "who starts" in described["rules"][1]
