"""Who the players are, what counts in their records, and the bin."""

import shutil

import pytest

from companion.runtime import coach_worker
from companion.store import history
from tests.released import RELEASED
from tests.web.helpers import running, until
from tests.web.test_history import rows


def win(screen, *players):
    screen.start(players=players, target=5)
    screen.play("roll 6", "bank")


def records(screen, kind="players"):
    return {player["name"]: (player["played"], player["wins"]) for player in screen.get("players")[kind]}


@pytest.mark.parametrize("other", ["O\u2019Neil", "o'neil", "O'Ne\u200bil", "\uff2f'Neil"])
def test_names_that_look_alike_are_one_player(screen, other):
    win(screen, "O'Neil", "Al")
    win(screen, other, "Al")
    assert records(screen)["O'Neil"] == (2, 2)
    screen.post("games", 422, game="pig", players=["O'Neil", other])
    assert {row["player"] for row in rows(screen.get("history.csv"))} == {"O'Neil", "Al"}


def test_a_name_that_is_close_to_a_known_one_is_pointed_out(screen):
    win(screen, "Grandpa", "Tom")
    assert [it["name"] for it in screen.get("players/named?name=granpa")["close"]] == ["Grandpa"]
    assert screen.get("players/named?name=Tim") == {"same": None, "close": []}


def test_two_players_are_merged_in_mid_game_and_parted_again(screen):
    win(screen, "Granpa", "Al")
    win(screen, "Grandpa", "Al")
    screen.start("farkle", ["Granpa", "Al"])
    screen.play("roll 1 5 5 2 3 3")
    screen.post("select", move="keep 1")
    before = records(screen)
    assert screen.post("players/1/merge/preview", into=3)["from"]["seated"] == 2 and records(screen) == before
    screen.post("players/1/merge", into=3)
    assert records(screen) == {"Al": (2, 0), "Grandpa": (2, 2)}
    assert (screen.state["game"]["turn"], screen.state["table"]["buttons"]["bank"]) == ("Grandpa", "Bank 100")
    screen.post("players/1/unmerge")
    assert (records(screen), screen.state["game"]["turn"]) == (before, "Granpa")


def test_players_who_sat_in_one_game_are_not_merged_and_no_game_gets_a_name_twice(screen):
    win(screen, "Al", "Bo")
    for route in ("players/1/merge/preview", "players/1/merge"):
        assert "both played in game 1 (Pig, 20" in screen.post(route, 422, into=2)["error"]
    screen.post("players/1/merge", 422, into=1)
    screen.start(players=["Al", {"name": "Robo", "computer": "easy"}])
    assert "game 2" in screen.post("players/1", 422, name="robo")["error"]


def test_a_player_is_removed_and_brought_back_and_one_with_no_games_frees_the_name(screen):
    win(screen, "Al", "Bo")
    screen.start(players=["Typo", "Bo"])
    screen.post("games/2/delete")
    screen.post("bin/empty")
    for number in (1, 3):
        screen.post(f"players/{number}", removed=True)
    assert (list(records(screen)), [it["name"] for it in screen.get("setup")["players"]]) == (["Bo"], ["Bo"])
    assert screen.get("games/1")["winners"] == ["Al"]
    screen.post("players/1", removed=False)
    screen.post("players/2", name="Typo")
    assert (records(screen), records(screen, "removed")) == ({"Al": (1, 1), "Typo": (1, 0)}, {})


def test_demo_games_and_abandoned_ones_set_no_record(screen):
    screen.post("imports", 201, transcript="game pig\nplayers Al, Bo\noption target=5\ndemo\nroll 6\nbank")
    screen.start(players=["Al", "Bo"])
    screen.play("roll 6", "roll 6", "bank")
    assert records(screen)["Al"] == (0, 0)
    win(screen, "Al", "Bo")
    assert [screen.get("players/1")["games"][0][name] for name in ("wins", "best_turn")] == [1, 6]


def test_each_strength_of_a_computer_has_its_own_record_and_no_person_inherits_one(screen, monkeypatch):
    monkeypatch.setattr(coach_worker, "PACE_SECONDS", 1000)
    for robo in ({"name": "Robo", "computer": "easy"}, {"name": "Robo", "computer": "hard"}, "Robo"):
        win(screen, "Al", robo)
    assert [(it["computer"], it["played"]) for it in screen.get("players")["computers"]] == [
        ("easy", 1),
        ("hard", 1),
    ]
    assert records(screen) == {"Al": (3, 3), "Robo": (1, 0)}


def test_a_released_databases_computer_is_no_person(tmp_path):
    shutil.copy(RELEASED / "games.sqlite", tmp_path)
    with running(tmp_path) as table:
        assert "Robo" not in records(table.client()) and records(table.client(), "computers")["Robo"][0] == 1


def test_a_deleted_game_waits_in_the_bin_and_its_recording_goes_when_it_does(tmp_path, monkeypatch):
    with running(tmp_path, record=True) as table:
        screen = table.client()
        for _ in range(3):
            win(screen, "Al", "Bo")
        screen.post("games/3/delete")
        assert records(screen)["Al"] == (2, 2) and screen.get("games?bin=1")["total"] == 1
        screen.post("games/3/undelete")
        assert records(screen)["Al"] == (3, 3)
        screen.post("games/2/delete")
        monkeypatch.setattr(history, "now", lambda: "2020-01-01T00:00:00+00:00")
        screen.post("games/1/delete")
    with running(tmp_path) as table:
        until(lambda: not (tmp_path / "recordings" / "0001.dicerec").exists())
        assert [game["id"] for game in table.client().get("games?bin=1")["games"]] == [2]
        assert (tmp_path / "recordings" / "0002.dicerec").exists()


def test_saving_house_rules_replaces_none_unasked(screen):
    assert [screen.post("house-rules", game="pig", options={"target": n})["name"] for n in (50, 60)] == [
        "Our rules",
        "Our rules 2",
    ]
    screen.post("house-rules", 409, game="pig", name="Our rules", options={"target": 70})
    assert [it["options"]["target"] for it in screen.get("setup")["house_rules"]] == [50, 60]
