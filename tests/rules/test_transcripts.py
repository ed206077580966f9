import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli import main
from companion.rules import GAMES, MAX_TRANSCRIPT, Refused, new_game, read_transcript, write_transcript
from tests.released import RELEASED

CLEAN = "game farkle\nplayers Red, Blue\noption target=4000\nroll 2 3 5 5 5 6\nkeep 5 5 5\nroll 1 4 5\nbank\n"
PIG = "game pig\nplayers A, B\n"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN,
        CLEAN.rstrip(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", '  # so, "then" \u2028 x\n\n\t'),
        CLEAN.upper().replace("RED, BLUE", "Red, Blue"),
        CLEAN.replace("5 5 5", "555").replace("1 4 5", "5,1, 4"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("game ", "Game: ").replace("players ", "Players:").replace("=4000", " = 4,000"),
        CLEAN.replace("Red, Blue", '"Red" ,Blue,'),
        "version 1\n" + CLEAN.replace("bank", "bank\nundo\nbank"),
    ],
)
def test_a_transcript_as_people_type_it_is_the_same_game(typed):
    played = read_transcript(typed)
    assert played.refused is None
    assert write_transcript(played.game) == CLEAN


@pytest.mark.parametrize(
    ("text", "line", "why"),
    [
        ("", 1, "no game here"),
        ("Friday night\n" + PIG, 1, "A title needs"),
        ("players A, B\ngame pig", 1, "Name the game first"),
        ("# hello\ngame frakle", 2, "Did you mean farkle"),
        ("game pig\nroll 3", 2, "Name the players"),
        ("game hearts\nplayers A B", 2, "2 to 12 players"),
        ("game pig\nplayers A; B", 2, "not semicolons"),
        ("game pig\nplayers A,, B", 2, "empty"),
        ('game pig\nplayers "A, B', 2, "straight quotes"),
        ("game pig\nplayers \u201cSmith, Jo\u201d", 2, "straight quotes"),
        ("version 2\n" + PIG, 1, "Upgrade"),
        (PIG + "players C", 3, "already"),
        (PIG + "option target", 3, "a name and a value"),
        (PIG + "option target=5\noption target=6", 4, "two different values"),
        (PIG + "opton target=5", 3, "Did you mean option?"),
        (PIG + "roll 3\noption target=5", 4, "above the first move"),
        (PIG + "roll 3\n\nbnak", 5, "Did you mean bank?"),
        pytest.param(PIG + "roll " + "1" * 5000, 3, "too long", id="long line"),
        (PIG + "roll three", 3, "as digits"),
        (PIG + "roll -3", 3, "as digits"),
        (PIG + "roll 3\nbank 3", 4, "stands alone"),
        ("game aces\nplayers A, B\nbid 34", 3, "a count and then a face"),
        ("game greed\nplayers A\noption target=125\noption first=seat\n\nroll 1", 3, "multiple of 50"),
        (
            "game farkle\nplayers A\noption opening=500\noption target=400",
            4,
            "Option opening: “Points to start”",
        ),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(text, line, why):
    refused = read_transcript(text).refused
    assert refused.line == line
    assert why in refused.why


def test_options_are_judged_together_whatever_their_order():
    assert read_transcript("game greed\noption target=125\noption finish=first\nplayers A").game.target == 125


def test_play_stops_in_the_state_before_the_refused_line():
    assert read_transcript(CLEAN + "bank\nroll 1 1 1 1 1 1\nbank").game == read_transcript(CLEAN).game


def test_a_huge_text_is_refused_unread():
    assert "too long" in read_transcript(PIG + "#" * MAX_TRANSCRIPT).refused.why


def test_the_frozen_version_1_sample_still_plays():
    played = read_transcript((RELEASED / "transcript.dice").read_text("utf-8"))
    assert played.refused is None
    assert played.game.players == ("Smith, Jo", "No. #1", 'The "Ace"', "Zoë")
    assert (played.game.scores, played.game.winners) == ((650, 1000, 0, 50), ("No. #1",))


@seeded
@given(st.lists(st.text(" ,;#\"'\\:=a\u201c\ufeff\u2028\n", max_size=6) | st.text(max_size=8), max_size=3))
def test_any_accepted_names_survive_export_and_import(names):
    try:
        game = new_game("pig", names)
    except Refused:
        return
    assert read_transcript(write_transcript(game).encode().decode("utf-8-sig")).game.players == game.players


WORDS = (
    'version game players option roll keep bank score bid challenge undo target dice first ones = , " # 1 5'
)
lines = st.lists(st.sampled_from([*WORDS.split(), "11111", "9" * 4500]) | st.text(max_size=3), max_size=4)


@seeded
@given(st.sampled_from(list(GAMES)), st.integers(0, 2), st.lists(lines.map(" ".join), max_size=4))
def test_no_text_breaks_the_reader(name, heading, rest):
    played = read_transcript("\n".join([f"game {name}", "players A, B"][:heading] + rest))
    assert played.game or played.refused
    assert len(json.dumps(played.summary())) < 1000


def test_play_prints_the_fixed_json_and_goes_on_past_bad_files(tmp_path):
    files = {
        "photo.dice": b"\xff\xd8\xff",
        "wrong.dice": b"game pig\nplayers A\nbank",
        "é 1.dice": CLEAN.encode(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    result = run("play", "--json", tmp_path / "absent", tmp_path, *(tmp_path / name for name in files))
    absent, folder, photo, wrong, good = map(json.loads, result.output.splitlines())
    assert result.exit_code == 1
    assert "No such file" in absent["error"]
    assert "Give the path" in folder["error"]
    assert "UTF-8" in photo["error"]
    assert (wrong["refused"]["line"], wrong["turn"]) == (3, "A")
    assert good == {
        "file": str(tmp_path / "é 1.dice"),
        "game": "farkle",
        "scores": [650, 0],
        "turn": "Blue",
        "over": False,
        "winners": [],
        "refused": None,
    }


def test_play_for_people(tmp_path):
    (path := tmp_path / "g.dice").write_text(CLEAN, "utf-8-sig")
    result = run("play", path, "--calls")
    assert result.exit_code == 0
    for words in ("Red banks 650", "650  3350 to go", "Blue: roll six dice."):
        assert words in result.output
    path.write_text(CLEAN + "bank")
    assert "g.dice, line 8: A roll comes first" in run("play", path).output
    assert run("play").exit_code == 2


def test_games_lists_all_and_explains_one():
    assert all(name in run("games").output for name in GAMES)
    assert len(run("games", "--json").output.splitlines()) == len(GAMES)
    sheet = " ".join(run("games", "Liar's", "Dice").output.split())
    assert all(paragraph in sheet for paragraph in GAMES["bluffers-dice"].describe()["rules"])
    assert "dice=5" in sheet
    missed = run("games", "pigg")
    assert (missed.exit_code, "Did you mean pig?" in missed.output) == (1, True)
