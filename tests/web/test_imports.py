"""Games leave as files and come back whole."""

import json
import random
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.rules import GAMES, Refused, clean_name, new_game, read_transcript, write_transcript
from companion.rules.players import look_of
from companion.rules.transcript import Details
from tests.runtime.helpers import any_move
from tests.store.test_folder import command
from tests.web.helpers import running
from tests.web.test_history import rows

PIG = "game pig\nplayers Granpa, Blue\noption target=5\nroll 6\nbank\n"


def is_a_name(text):
    try:
        return clean_name(text) == text and bool(look_of(text))
    except Refused:
        return False


names = st.text(st.sampled_from("=+@,;#\":' aZé🎲\u2019<&"), min_size=1, max_size=6).filter(is_a_name)
dates = st.sampled_from(["2026-12-18", "1999-01-31T19:30:00+00:00", "2031-06-01T07:05:09-08:00"])


def played(name, players, seed, most=300):
    game, chance = new_game(name, players), random.Random(seed)
    while not game.over and game.length < most:
        game = game.play(any_move(game, chance))
    return game


def everything(screen):
    sheets = [screen.get(f"{name}.csv") for name in ("history", "turns", "players")]
    return screen.get("games"), screen.get("players"), screen.get("games/1/export.json"), sheets


@settings(
    max_examples=12, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(
    players=st.lists(names, min_size=3, max_size=3, unique_by=look_of), date=dates, seed=st.integers(0, 99)
)
def test_any_names_and_date_come_back(tmp_path_factory, players, date, seed):
    check_that_it_comes_back(tmp_path_factory, "pig", players, date, seed)


@pytest.mark.parametrize(("seed", "name"), list(enumerate(GAMES)))
def test_any_game_comes_back_as_the_same_game_with_the_same_records(tmp_path_factory, name, seed):
    check_that_it_comes_back(tmp_path_factory, name, ["Smith, Jo", '=Zoë "Z" #1', "李"], "2026-12-18", seed)


def check_that_it_comes_back(tmp_path_factory, name, players, date, seed):
    game = played(name, players, seed)
    with running(tmp_path_factory.mktemp("first")) as table:
        screen = table.client()
        screen.post(
            "imports",
            201,
            transcript=write_transcript(game, Details(date, ((players[1], "hard"),), seed % 5 == 1)),
        )
        first, shown = everything(screen), screen.get("games/1")
        assert (shown["players"], shown["started"], shown["computers"]) == (
            players,
            date,
            [None, "hard", None],
        )
        files = [screen.get("games/1/transcript").decode(), json.dumps(screen.get("games/1/export.json"))]
        changes = Counter()
        for row in rows(screen.get("games/1/export.csv")):
            changes[row["player"]] += int(row["change"])
        cells = [f"'{player}" if player[0] in "=+@" else player for player in players]
        assert [changes[cell] for cell in cells] == list(game.scores)
        for file in files:
            screen.post("imports", 409, transcript=file)
    for file in files:
        with running(tmp_path_factory.mktemp("second")) as table:
            table.client().post("imports", 201, transcript=file)
            assert everything(table.client()) == first


def test_a_game_is_imported_twice_only_if_that_is_meant_and_under_todays_names(screen):
    screen.post("imports", 201, transcript=PIG)
    screen.post("players/1", name="Grandpa")
    assert "as game 1" in screen.post("imports", 409, transcript=PIG.upper())["error"]
    screen.post("imports", 201, transcript=PIG, again=True)
    screen.post("imports", 201, transcript=f"date 2020-02-29\n{PIG}")
    assert [(it["name"], it["wins"]) for it in screen.get("players")["players"]] == [
        ("Grandpa", 3),
        ("Blue", 0),
    ]


def test_the_preview_stores_nothing_and_a_slip_of_a_name_can_be_put_right(screen):
    screen.start(players=["Grandpa", "blue"])
    shown = screen.post("imports/preview", transcript=f"date 2026-12-18 7:30\n{PIG}")
    assert [(it["name"], it["known"], it["close"]) for it in shown["players"]] == [
        ("Granpa", False, ["Grandpa"]),
        ("blue", True, []),
    ]
    assert shown["started"].startswith("2026-12-18T07:30:00") and screen.get("games")["total"] == 1
    screen.post("imports", 201, transcript=PIG, renames={"Granpa": "Grandpa"})
    assert screen.get("games/2")["winners"] == ["Grandpa"]
    screen.post("imports", 422, transcript=PIG, renames={"Granpa": "Blue"})


def test_a_penalty_shows_in_the_column_that_adds_up(screen):
    screen.start("farkle", ["Al"], **{"three-busts": 500})
    screen.play(*["roll 2 2 3 3 4 6"] * 3)
    assert [row["change"] for row in rows(screen.get("games/1/export.csv"))] == ["0", "0", "-500"]
    (row,) = rows(screen.get("history.csv"))
    assert (row["player_id"], row["house_rules"]) == ("1", "three-busts=500")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{", "not a whole game"),
        ('{"name": "another program"}', "not a whole game"),
        ('{"format": 2}', "later release"),
        ('{"format": 1, "game": "pig", "players": ["A"], "options": {}, "moves": ["roll 7"]}', "1 to 6"),
        (
            '{"format": 1, "game": "pig", "players": ["A"], "options": {}, "moves": [], "started": "x"}',
            "not a date",
        ),
        (f"date 18/12/2026\n{PIG}", "year first"),
        (f"date 2026-02-30\n{PIG}", "not a date"),
        ("game pig\nplayers A, B\ncomputer easy C", "one of their names"),
    ],
)
def test_a_bad_file_is_refused_with_its_reason(screen, text, why):
    assert why in screen.post("imports", 422, transcript=text)["error"]
    assert screen.get("games")["total"] == 0 and screen.get("players")["players"] == []


def test_the_commands_import_and_export_beside_a_running_table(tmp_path, table, screen):
    (good := tmp_path / "good.dice").write_text(f"\ufeffDate: 2026-12-18\r\n{PIG}")
    (bad := tmp_path / "bad.dice").write_text("game ludo")
    assert "Granpa (new): 6" in command("import", good, "--dry-run", "--data-dir", tmp_path).output
    result = command("import", good, bad, good, "--json", "--data-dir", tmp_path)
    lines = list(map(json.loads, result.output.splitlines()))
    assert (result.exit_code, lines[0]["id"], "error" in lines[1], "--again" in lines[2]["error"]) == (
        1,
        1,
        True,
        True,
    )
    assert screen.start()["game"]["id"] == 2 and screen.get("games/1")["started"] == "2026-12-18"
    assert command("export", tmp_path / "out", "--data-dir", tmp_path).exit_code == 0
    assert read_transcript((tmp_path / "out" / "pig-1.dice").read_text()).game.winners == ("Granpa",)
    assert rows((tmp_path / "out" / "players.csv").read_bytes())[0]["wins"] == "1"
    assert "not empty" in command("export", tmp_path / "out", "--data-dir", tmp_path).output


def test_no_bin_and_no_change_of_names_lets_a_game_count_twice(screen):
    screen.start(players=["Grandpa", "Al"])
    screen.post("imports", 201, transcript=PIG, renames={"Granpa": "Grandpa"})
    screen.post("imports", 409, transcript=PIG)
    exported = screen.get("games/2/transcript").decode()
    screen.post("players/1", name="Pop")
    screen.start(players=["Grandpa", "Al"])
    screen.post("imports", 409, transcript=exported)
    screen.post("games/2/delete")
    assert screen.post("imports", 201, transcript=exported)["id"] == 2
    assert screen.get("games?bin=1")["total"] == 0
