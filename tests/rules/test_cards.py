"""Score cards: the five that come with the product, and a household's own."""

from pathlib import Path
from random import Random

import pytest

from companion.rules import GAMES, Refused, own_card, read_transcript, write_transcript
from companion.rules.cards.file import CardRefused, read_card, write_card
from tests.rules.helpers import check_game, go_on, played, random_start, refusal

FIXTURES = Path(__file__).parents[2] / "fixtures"
OWN = (FIXTURES / "card-version-1.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "roll", "worths"),
    [
        (
            "yatzy",
            "33355",
            {"pair": 10, "two-pairs": 16, "three-of-a-kind": 9, "full-house": 19, "chance": 19},
        ),
        ("yatzy", "44442", {"two-pairs": 0, "three-of-a-kind": 12, "four-of-a-kind": 16, "full-house": 0}),
        ("yatzy", "66666", {"pair": 12, "two-pairs": 0, "full-house": 0, "yatzy": 50}),
        ("yatzy", "23456", {"small-straight": 0, "large-straight": 20}),
        ("maxi-yatzy", "123456", {"small-straight": 15, "large-straight": 20, "full-straight": 21}),
        ("maxi-yatzy", "333444", {"full-house": 18, "castle": 21, "tower": 0, "three-pairs": 0}),
        ("maxi-yatzy", "555566", {"full-house": 27, "tower": 32, "two-pairs": 22, "castle": 0}),
        ("maxi-yatzy", "112266", {"two-pairs": 16, "three-pairs": 18}),
        ("yacht", "55555", {"four-of-a-kind": 20, "full-house": 0, "yacht": 50, "choice": 25}),
        ("yacht", "12345", {"little-straight": 30, "big-straight": 0}),
        ("generala", "13456", {"straight": 25}),
        ("generala", "22226", {"four-of-a-kind": 45, "full-house": 0}),
        ("generala", "12346, 22222", {"four-of-a-kind": 40, "generala": 50, "double-generala": 0}),
    ],
)
def test_what_dice_are_worth(name, roll, worths):
    assert played(name, roll).open_boxes().items() >= worths.items()


def test_five_alike_in_one_roll_win_generala_unless_that_is_off():
    game = played("generala", "12345, score straight, 22222")
    assert (game.winners, game.scores) == (("Blue",), (25, 0))
    assert played("generala", "22222, score generala", **{"served-wins": False}).scores == (50, 0)


def test_unused_rolls_are_saved_for_later_turns():
    game = played("maxi-yatzy", "123456, score ones, score twos 0" + ", 123456" * 5, players=1)
    assert game.dice_due == 0
    assert go_on(game, "score threes" + ", 123456" * 3).dice_due == 0
    assert "not time to roll" in refusal(
        played("maxi-yatzy", "123456," * 3, **{"saved-rolls": False}), "123456"
    )


def test_the_bonus_counts_as_soon_as_it_is_reached():
    moves = "score sixes 36, score fives 30, score fours 16, score ones 2"
    assert [game.scores[0] for game in played("maxi-yatzy", moves, players=1).history()[3:]] == [82, 184]
    assert played("maxi-yatzy", "score sixes 36", **{"bonus": 50, "bonus-at": 30}).scores == (86, 0)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if "score" in game.accepts])
def test_a_copy_of_a_card_is_the_same_card_under_a_name_of_its_own(name):
    copy = own_card(write_card(GAMES[name].card))
    assert copy.card == GAMES[name].card and copy.name not in GAMES


def test_the_first_version_of_a_card_and_of_its_transcript_open():
    played = read_transcript((FIXTURES / "own-card.dice").read_text("utf-8"))
    assert (played.refused, played.game.scores, played.game.winners) == (None, (37, 34, 10), ("Red",))
    assert type(played.game) is own_card(OWN)


def test_a_transcript_finds_a_card_by_name_and_then_carries_it():
    game = read_transcript("game grandmas card\nplayers A\nroll 1112\nscore Lucky 7", [own_card(OWN)]).game
    assert game.filled(0) == {"lucky-7": 0}
    assert read_transcript(write_transcript(game)).game == game
    misnamed = write_transcript(game).replace("game grandmas-card", "game yatzy")
    assert "is Grandma's card" in read_transcript(misnamed).refused.why


def random_card(rng):
    dice = rng.randint(2, 8)
    kinds = ["{ alike = [2], served = 3 }", "{}", "{ straights = [[1, 2]], points = 9 }", "{ face = 2 }"]
    boxes = [f"box{at} = {rng.choice(kinds)}" for at in range(rng.randint(0, 4))]
    return "\n".join(
        [
            f'title = "Ours"\ndice = {dice}\nrolls = {rng.randint(1, 6)}\nbonus = 5\nbonus-at = 6',
            'options = ["bonus", "forced", "saved-rolls", "served-wins", "jokers"]\n[boxes]',
            f'sixes = {{ face = 6 }}\nall = {{ alike = [{dice}] }}\nagain = {{ after = "all" }}',
            *boxes,
        ]
    )


def test_random_cards_keep_the_contract():
    for seed in range(12):
        rng = Random(seed)
        check_game(random_start(own_card(random_card(rng)), rng), rng, changes=0.1)


@pytest.mark.parametrize(
    ("old", "new", "key", "remedy"),
    [
        ("version = 1", "version = 2", "version", "Upgrade"),
        ('title = "Grandma\'s card"', "", "title", "needs words"),
        ("dice = 4", "dice = 9", "dice", "from 2 to 8"),
        ("dice = 4", "dice = 4.5", "dice", "whole number"),
        ("rolls = 2", "rols = 2", "rols", "Did you mean rolls?"),
        ("bonus-at = 20", "bonus-at = 45", "bonus-at", "from 1 to 44"),
        ('["forced"]', '["jokers"]', "options", "alike = [4]"),
        ('["forced"]', '[["forced"]]', "options", "a list of any of"),
        ("{ face = 5 }", "5", "boxes.fives", "in braces"),
        ("face = 5", "face = 7", "boxes.fives.face", "from 0 to 6"),
        ("face = 5", "face = 5, alike = [2]", "boxes.fives", "only one of"),
        ("face = 5", "face = 5, points = 3", "boxes.fives", "only one of"),
        ("points = 25", 'points = "sum(dice)"', "boxes.Two pairs.points", "whole number"),
        ("[2, 2]", "[3, 2]", "boxes.Two pairs.alike", "four dice can fill"),
        ("[[1, 2, 3, 4], [3, 4, 5, 6]]", "[1, 2, 3]", "boxes.Große Straße.straights", "lists of"),
        ('"two pairs"', '"lucky 7"', "boxes.lucky-7.after", "a box above"),
        ("sixes =", "Fives =", "boxes.fives", "twice"),
        ("sixes =", '"a#b" =', "boxes.a#b", "letters, digits"),
        ("[boxes]", "[boxes]\n" + "".join(f"b{at} = {{}}\n" for at in range(26)), "boxes", "1 to 30"),
    ],
)
def test_a_mistake_is_named_with_its_key_and_remedy(old, new, key, remedy):
    with pytest.raises(CardRefused) as refused:
        read_card(OWN.replace(old, new))
    assert refused.value.key == key and key in str(refused.value) and remedy in str(refused.value)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("title = \u201cOurs\u201d", "line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 20_001, "too long"),
    ],
    ids=["quotes", "deep", "long"],
)
def test_what_is_no_card_is_refused(text, why):
    with pytest.raises(Refused, match=why):
        read_card(text)
