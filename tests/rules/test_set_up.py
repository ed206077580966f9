import ast
import json
from pathlib import Path

import pytest

import companion.rules
from companion.rules import GAMES, MAX_NAME, OptionRefused, Refused, clean_name, find_game, new_game
from tests.rules.helpers import NAMES


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("YAHTZEE", "combination-station"),
        ("liar\u2019s dice", "bluffers-dice"),
        ("Left Right Center", "rolling-riches"),
        ("midnight", "1-4-24"),
        ("10,000", "farkle"),
        (" Big Pig ", "big-pig"),
    ],
)
def test_a_game_is_found_by_its_other_names(typed, name):
    assert find_game(typed).name == name


def test_every_name_finds_its_own_game_and_every_default_is_allowed():
    assert len(GAMES) >= 19
    for game in GAMES.values():
        assert {find_game(name) for name in (game.name, game.title, *game.other_names)} == {game}
        described = json.loads(json.dumps(game.describe()))
        defaults = {option["name"]: option["default"] for option in described["options"]}
        assert game(NAMES, defaults).house_rules == {}


@pytest.mark.parametrize(
    ("name", "players", "options", "why"),
    [
        ("farkel!!x", NAMES, {}, "Did you mean farkle"),
        ("yatzee", NAMES, {}, "combination-station (Yahtzee)"),
        ("zzz", NAMES, {}, "The games are farkle, greed"),
        (None, NAMES, {}, "no game called"),
        ("hearts", ["Red"], {}, "2 to 12 players, not 1"),
        ("pig", [*NAMES, "More"], {}, "1 to 12 players, not 13"),
        ("pig", "Red", {}, "a list of names"),
        ("pig", ["Zoë", "zoe\u0308 "], {}, "Two players are called"),
        ("pig", [" \u200b"], {}, "empty"),
        ("pig", [7], {}, "must be text"),
        ("pig", ["x" * (MAX_NAME + 1)], {}, "at most 30"),
        ("pig", ["a\0"], {}, "control character"),
        ("pig", ["\ud800"], {}, "control character"),
        ("pig", NAMES, [], "names with their values"),
        ("pig", NAMES, {"taget": 5}, "Did you mean target?"),
        ("pig", NAMES, {"finish-round": "maybe"}, "true or false"),
        ("pig", NAMES, {"first": "me"}, "seat or roll"),
        *[
            ("pig", NAMES, {"target": bad}, "from 1 to")
            for bad in (0, -1, 2.5, True, None, "4.000", [5], 10**9)
        ],
        ("beat-that", NAMES, {"dice": 8}, "from 2 to 7"),
        ("knock-out", NAMES, {"number": 13}, "from 2 to 12"),
        ("horse", NAMES, {"word": "no 1"}, "letters"),
        ("farkle", NAMES, {"target": 400, "opening": 500}, "more than the target"),
        ("greed", NAMES, {"target": 1025}, "multiple of 50"),
        ("greed", NAMES, {"three-ones": 333}, "multiple of 50"),
    ],
)
def test_a_bad_set_up_is_refused_with_the_reason(name, players, options, why):
    with pytest.raises(Refused) as refused:
        new_game(name, players, options)
    assert why in str(refused.value)


@pytest.mark.parametrize("name", GAMES)
def test_a_refused_option_is_named_by_its_label(name):
    for option in GAMES[name].all_options():
        with pytest.raises(OptionRefused) as refused:
            new_game(name, NAMES, {option.name: "4 or so"})
        assert refused.value.option == option.name
        assert str(refused.value) == f'“{option.label}” needs {option.takes}, not "4 or so".'


@pytest.mark.parametrize(
    ("options", "option", "why"),
    [
        ({"target": 400, "opening": 500}, "opening", "“Points to start” cannot be more than the target"),
        ({"three-busts": 75}, "three-busts", "“Three busts in a row” needs a multiple of 50, not 75"),
        ({"target": ""}, "target", "“Target” needs a whole number from 1 to 1000000."),
    ],
)
def test_a_clashing_or_empty_option_names_its_field(options, option, why):
    with pytest.raises(OptionRefused, match=why) as refused:
        GAMES["greed"].describe(options)
    assert refused.value.option == option


def test_options_may_be_typed_and_do_not_leak_into_the_next_game():
    game = new_game("farkle", NAMES, {"Target": " 4,000", "keep_all": "Yes", "finish": "Final Round"})
    assert game.house_rules == {"target": 4000, "finish": "final-round", "keep-all": True}
    assert new_game("farkle", NAMES).house_rules == {}


def test_names_are_tidied_but_keep_their_emoji():
    family = "\U0001f469\u200d\U0001f467"
    assert clean_name(f"  Zoe\u0308 \t {family}\n") == f"Zoë {family}"


def test_the_rules_use_only_pure_parts_of_the_standard_library():
    pure = {"collections", "dataclasses", "difflib", "functools", "itertools", "re", "typing", "unicodedata"}
    pure |= {"json", "math", "tomllib", "importlib"}  # the last for the cards that come with the package
    for path in Path(companion.rules.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", None) or node.names[0].name
                assert module.startswith("companion.rules") or module.split(".")[0] in pure, path
            assert not (isinstance(node, ast.Name) and node.id in ("open", "print", "input")), path
