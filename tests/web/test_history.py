import csv
import io
import json

NAMES = ["=1+1", 'Zoë "Z", #1', "<b>🎲</b>", "'; DROP TABLE games; --"]


def rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_starting_a_game_keeps_the_unfinished_one(screen):
    screen.start()
    screen.play("roll 4")
    screen.start("farkle")
    assert screen.post("games/1/resume")["game"]["turn_points"] == 4
    assert screen.play("bank")["game"]["scores"] == [4, 0]


def test_history_pages_newest_first_whatever_the_clock_does(screen, monkeypatch):
    for year in (2031, 1970, 2040, 2026, 2000):
        monkeypatch.setattr("companion.store.games.now", lambda year=year: f"{year}-01-01T00:00:00+00:00")
        screen.start(target=5)
    screen.play("roll 6", "bank")
    pages = [
        screen.get("games?limit=3"),
        screen.get("games?limit=3&before=3"),
        screen.get("games?unfinished=1"),
    ]
    assert [([game["id"] for game in page["games"]], page["next"], page["total"]) for page in pages] == [
        ([5, 4, 3], 3, 5),
        ([2, 1], None, 5),
        ([4, 3, 2, 1], None, 4),
    ]


def test_a_deleted_game_leaves_the_table_and_the_statistics_and_its_id_is_never_used_again(screen):
    screen.start(target=5)
    screen.play("roll 6", "bank")
    assert screen.post("games/1/delete")["game"] is None
    screen.get("games/1", 404)
    screen.post("games/1/delete", 404)
    assert screen.get("players/1")["games"] == []
    assert screen.start()["game"]["id"] == 2


def test_the_list_of_turns_gives_the_race(screen):
    screen.start(first="roll")
    screen.play("roll 2", "roll 5", "roll 4", "bank", "roll 3", "roll 1", "roll 6")
    turns = screen.get("games/1")["turns"]
    assert [(turn["seat"], len(turn["moves"]), turn["points"], turn["scores"]) for turn in turns] == [
        (0, 1, None, [0, 0]),
        (1, 1, None, [0, 0]),
        (1, 2, 4, [0, 4]),
        (0, 2, 0, [0, 4]),
        (1, 1, None, [0, 4]),
    ]


def test_names_stay_text_through_export_and_import(screen):
    screen.start(players=NAMES, target=50)
    screen.play(*["roll 4", "bank"] * 4)
    copy = screen.post("imports", 201, transcript=screen.get("games/1/transcript").decode(), again=True)["id"]
    first, second = (screen.get(f"games/{number}/export.json") for number in (1, copy))
    assert first["players"] == NAMES and screen.state["game"]["id"] == 1
    assert all(first[key] == second[key] for key in ("players", "options", "moves", "scores"))
    assert "seed" not in json.dumps([first, screen.state])
    for export in ("games/1/export.csv", "history.csv"):
        assert [row["player"] for row in rows(screen.get(export))][:4] == ["'=1+1", *NAMES[1:]]


def test_a_wrong_import_names_its_line_and_stores_nothing(screen):
    reply = screen.post("imports", 422, transcript="game pig\nplayers Al, Bo\nroll 3\nroll 7\n")
    assert reply["line"] == 4 and reply["error"].startswith("Line 4: A die shows")
    screen.post("imports", 422, transcript="")
    assert "at most" in screen.post("imports", 422, transcript="roll 2\n" * 60_000)["error"]
    assert screen.get("games")["total"] == 0 and screen.get("players")["players"] == []


def test_statistics_count_busts_and_follow_undo_and_corrections(screen):
    screen.start(target=10)
    screen.play("roll 1", "roll 2", "bank", "roll 6", "roll 6", "bank")
    screen.start(players=["blue", "Red", "Green"], target=5)
    screen.play("roll 4", "bank", "roll 3", "bank", "undo", "undo", "undo", "undo", "roll 5", "bank")
    screen.post("corrections", action="replace", index=0, move="roll 6")
    red, blue = (screen.get(f"players/{number}")["games"][0] for number in (1, 2))
    figures = ("played", "wins", "turns", "mean_turn", "best_turn")
    assert [[record[key] for key in figures] for record in (red, blue)] == [[2, 1, 2, 6, 12], [2, 1, 2, 4, 6]]
    assert [(rival["name"], rival["played"], rival["wins"], rival["losses"]) for rival in red["rivals"]] == [
        ("Blue", 2, 1, 1),
        ("Green", 1, 0, 0),
    ]


def test_a_renamed_player_keeps_their_history_and_their_seat(screen):
    screen.start(target=5)
    screen.play("roll 6", "bank")
    screen.start()
    screen.play("roll 3")
    screen.post("players/1", 422, name="BLUE")
    assert screen.post("players/1", name=" Rosa ", colour=7)["games"][0]["wins"] == 1
    assert screen.get("games")["games"][1]["winners"] == ["Rosa"]
    seat = screen.play("bank")["game"]["standings"][0]
    assert (seat["name"], seat["colour"], seat["score"]) == ("Rosa", 7, 3)


def test_known_players_come_latest_first_and_never_share_a_colour_in_a_game(screen):
    screen.start()
    game = screen.start(players=["Blue", {"name": "Al", "colour": 1}])["game"]
    assert [seat["colour"] for seat in game["standings"]] == [1, 0]
    assert [player["name"] for player in screen.get("setup")["players"]] == ["Blue", "Al", "Red"]
    screen.post("players/2", listed=False)
    assert [player["name"] for player in screen.get("setup")["players"]] == ["Al", "Red"]
