"""Changes of seat and scores without dice, through the store, the records and the exports."""

import pytest

from companion.store import transfer
from tests.rules.test_cards import OWN
from tests.web.helpers import running
from tests.web.test_history import rows
from tests.web.test_records import records

EVENING = (
    "adjust Blue 20",
    "roll 6",
    "join green",
    "bank",
    "skip",
    "points 30",
    "roll 4",
    "leave Red",
    "points 0",
)


def evening(screen):
    screen.start()
    screen.play(*EVENING, "adjust Green -2", "finish")


def test_a_game_with_changes_of_seat_goes_on_after_a_restart(tmp_path):
    with running(tmp_path) as table:
        table.client().start()
        before = table.client().play(*EVENING)["game"]
    assert [row["colour"] for row in before["standings"]] == [0, 1, 2]
    with running(tmp_path) as table:
        assert (table.client().state["game"], table.client().state["notices"]) == (before, [])


def test_records_count_turns_that_were_played_and_no_others(screen):
    evening(screen)
    assert records(screen) == {"Red": (1, 0), "Blue": (1, 0), "green": (1, 1)}
    figures = {row["player"]: (row["turns"], row["mean_turn"]) for row in rows(screen.get("players.csv"))}
    assert figures == {"Red": ("1", "6.0"), "Blue": ("1", "0.0"), "green": ("1", "30.0")}


@pytest.mark.parametrize(
    ("game", "moves"), [("pig", (*EVENING, "finish")), ("lcr", ("roll 444611", "join Green", "roll 666111"))]
)
def test_each_players_changes_add_up_to_their_total(screen, game, moves):
    screen.start(game)
    state = screen.play(*moves)["game"]
    for export in ("games/1/export.csv", "turns.csv"):
        turns = rows(screen.get(export))
        totals = [sum(int(it["change"]) for it in turns if it["player"] == name) for name in state["players"]]
        assert totals == state["scores"]


@pytest.mark.parametrize("export", ["transcript", "export.json"])
def test_an_export_comes_back_whole_and_once(screen, export):
    evening(screen)
    text = screen.http.get(f"/api/games/1/{export}").text
    screen.post("imports", 409, transcript=text)
    screen.post("imports", 201, transcript=text, again=True, renames={"green": "Jade", "Red": "Ruby"})
    copy = screen.get("games/2")
    assert (copy["players"], copy["scores"], copy["winners"]) == (
        ["Ruby", "Blue", "Jade"],
        [6, 20, 28],
        ["Jade"],
    )
    assert {"join Jade", "leave Ruby"} < set(copy["moves"])


def test_a_new_name_goes_into_stored_games_and_the_one_on_the_table(screen):
    evening(screen)
    screen.post("corrections", game=1, action="delete", index=9)
    screen.start(players=["Blue"])
    screen.play("join green", "leave green")
    screen.post("players/3", name="Smith, Jo")
    assert screen.play('join "Smith, Jo"')["game"]["players"] == ["Blue", "Smith, Jo"]
    screen.post("games/1/undo-correction")
    assert screen.get("games/1")["moves"][9] == 'adjust "Smith, Jo" -2'
    assert screen.post("games/2/resume")["game"]["length"] == 3


def test_a_damaged_game_does_not_stop_a_new_name(table, screen):
    evening(screen)
    screen.start()
    with table.live.database.write() as db:
        db.execute("UPDATE moves SET move = 'adjust Blue' WHERE game_id = 1 AND number = 0")
        db.execute("INSERT INTO corrections VALUES (1, 0, '{')")
    screen.post("players/2", name="Navy")
    assert screen.state["game"]["players"] == ["Red", "Navy"]


def test_whoever_joins_is_the_known_player_of_that_name(screen):
    screen.start(players=["O'Neil", "Al"])
    screen.start()
    assert screen.play("join O\u2019Neil")["game"]["players"] == ["Red", "Blue", "O'Neil"]
    assert screen.post("games/2/resume")["game"]["players"][2] == "O'Neil"
    assert "O'Neil is playing" in screen.post("moves", 422, move="join O\u2019Neil")["error"]
    assert screen.moves() == ["join O'Neil"]


def test_a_mistyped_name_that_is_undone_is_offered_no_more(screen):
    screen.start()
    screen.play("join Grene", "undo")
    assert [it["name"] for it in screen.get("setup")["players"]] == ["Red", "Blue"]
    assert screen.get("games")["games"][0]["players"] == ["Red", "Blue"]


def test_a_rematch_is_among_those_who_stayed(screen):
    evening(screen)
    assert screen.post("rematch", 201)["game"]["players"] == ["Blue", "green"]


def test_a_finished_game_is_corrected_while_another_is_played(screen):
    evening(screen)
    screen.start("farkle")
    table = screen.play("roll 1 2 3 4 6 6")
    change = {"game": 1, "action": "insert", "index": 10, "move": "adjust Blue 50"}
    assert screen.post("corrections/preview", **change)["winners"] == ["Blue"]
    after = screen.post("corrections", **change)
    assert (after["game"], after["version"]) == (table["game"], table["version"])
    assert records(screen)["Blue"] == (1, 1)
    screen.post("corrections", 422, **change | {"move": "adjust Nobody 5"})
    screen.post("games/1/undo-correction")
    assert records(screen)["Blue"] == (1, 0)
    screen.post("games/1/undo-correction", 422)


def test_the_best_turn_is_the_lowest_where_that_wins(screen):
    screen.start("threes", rounds=2)
    screen.play(*(move for roll in ("33331", "66666", "44444", "66666") for move in (f"roll {roll}", "bank")))
    assert screen.get("players/1")["games"][0]["best_turn"] == 1


def test_an_imports_preview_points_out_two_people_in_one_seat(screen):
    shown = screen.post("imports/preview", transcript="game pig\nplayers Red, Blue and Green")["players"]
    assert shown[0]["remark"] is None and '"Blue, Green"' in shown[1]["remark"]


def test_a_backup_holds_the_households_cards(tmp_path):
    for folder, text in (("old", OWN), ("new", "another")):
        with running(tmp_path / folder):
            (tmp_path / folder / "cards").mkdir()
            (tmp_path / folder / "cards" / "ours.toml").write_text(text, "utf-8")
    transfer.back_up(tmp_path / "old", tmp_path / "backup", None)
    aside = transfer.restore(tmp_path / "backup", tmp_path / "new").aside
    assert (tmp_path / "new/cards/ours.toml").read_text("utf-8") == OWN
    assert (aside / "cards/ours.toml").read_text("utf-8") == "another"


def test_a_score_is_put_right_before_the_playoff_that_it_led_to(screen):
    screen.start("ship-captain-crew")
    screen.play(*(move for cargo in ("11", "11", "66", "12") for move in (f"roll 654{cargo}", "bank")))
    at = screen.get("games/1")["adjust_at"]
    game = screen.post("corrections", game=1, action="insert", index=at, move="adjust Blue 5")["game"]
    assert (game["scores"], game["winners"]) == ([2, 7], ["Blue"])
