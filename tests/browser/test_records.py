from playwright.sync_api import expect

from tests.browser.helpers import accessibility_faults, press, shows

GAME = ["roll 6", "bank", "roll 3", "roll 1", "roll 5", "bank"]


def test_a_game_is_exported_deleted_and_imported_again(screens, client, tmp_path):
    names = ['Zoë, "the Boss"', "=Bo #2"]
    client.start("pig", names, target=10)
    client.play(*GAME)
    page = screens.open("history")
    page.locator(".past-game a").click()
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator(".review .swings")).to_have_count(2)
    assert accessibility_faults(page) == []
    for kind in ("CSV", "JSON", ".dice"):
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Export {kind}").click()
        assert download.value.suggested_filename.endswith(kind.lower())
    download.value.save_as(tmp_path / "ours.dice")

    press(page, "Delete")
    assert client.get("games")["total"] == 1
    press(page, "Delete it")
    expect(page.locator(".empty")).to_contain_text("No games yet")

    page.get_by_label("Import .dice or .json files").set_input_files(tmp_path / "ours.dice")
    expect(page.get_by_role("dialog")).to_contain_text(f"{names[0]} wins")
    assert client.get("games")["total"] == 0
    press(page, "Import 1 game")
    expect(page.locator(".past-game")).to_have_count(1)
    (stored,) = client.get("games")["games"]
    assert (stored["players"], client.get(f"games/{stored['id']}")["moves"]) == (names, GAME)


def test_a_wrong_import_names_its_line_and_an_unfinished_game_resumes(screens, client, tmp_path):
    screens.expect_failed_requests(422)
    client.start("pig")
    client.play("roll 4")
    client.start("horse")
    page = screens.open("history")
    wrong = tmp_path / "wrong.dice"
    wrong.write_text("game pig\r\nplayers A, B\r\nroll 7\r\n", encoding="utf-8-sig")
    page.get_by_label("Import .dice or .json files").set_input_files(wrong)
    expect(page.get_by_role("alert")).to_contain_text("Line 3")
    press(page, "Cancel")
    expect(page.locator(".past-game")).to_have_count(2)
    assert accessibility_faults(page) == []
    press(page, "Resume")
    expect(page.locator(".turn-points b")).to_have_text("4")


def test_a_renamed_player_keeps_their_figures(screens, client):
    client.start("pig", target=10)
    client.play(*GAME)
    page = screens.open("players", color_scheme="dark")
    page.get_by_role("link", name="Red").click()
    press(page, "Name and colour")
    page.get_by_role("textbox", name="Name").fill("Ann")
    press(page, "Rename")
    expect(page.locator("h1 bdi")).to_have_text("Ann")
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "5.5", "6"])
    expect(page.locator(".rival")).to_contain_text("Blue1 won, 0 lost")
    assert accessibility_faults(page) == []


def test_several_files_are_previewed_and_a_slip_of_a_name_is_put_right(screens, client, tmp_path):
    client.start("pig", ["Grandpa", "Al"], target=10)
    client.play(*GAME)
    (tmp_path / "same.dice").write_bytes(client.get("games/1/transcript"))
    (tmp_path / "old.dice").write_text("game pig\ndate 2020-05-01\nplayers Granpa, Al\nroll 4\nbank")
    page = screens.open("history")
    page.get_by_label("Import .dice or .json files").set_input_files(sorted(tmp_path.glob("*.dice")))
    expect(page.get_by_role("dialog")).to_contain_text("in History already")
    assert accessibility_faults(page) == []
    press(page, "Did you mean Grandpa?")
    expect(page.get_by_role("dialog")).to_contain_text("Written as Granpa")
    press(page, "Import 1 game")
    expect(page.locator(".past-game").first).to_contain_text("2020")
    assert client.get("games/2")["players"] == ["Grandpa", "Al"]


def test_a_deleted_game_is_brought_back_from_the_bin(screens, client):
    client.start("pig")
    client.post("games/1/delete")
    page = screens.open("history")
    press(page, "Bin")
    page.get_by_role("button", name="Empty the bin").wait_for()
    assert accessibility_faults(page) == []
    press(page, "Bring back")
    expect(page.locator(".empty")).to_contain_text("The bin is empty")
    assert client.get("games")["total"] == 1


def test_a_close_name_is_asked_about_and_two_players_are_merged_parted_and_removed(screens, client):
    screens.expect_failed_requests(422)
    client.start("pig", ["Grandpa", "Al"], target=10)
    client.play(*GAME)
    page = screens.open("setup/pig")
    press(page, "Remove Grandpa")
    page.get_by_label("A new player\u2019s name").fill("Granpa")
    press(page, "Add")
    press(page, "No, Granpa is new")
    press(page, "Start Pig")
    page.wait_for_url("**/#/play")
    page.get_by_role("link", name="Players").click()
    page.get_by_role("link", name="Granpa").click()
    press(page, "Merge")
    press(page, "Al")
    expect(page.get_by_role("alert")).to_contain_text("both played in game 2")
    press(page, "Grandpa")
    page.get_by_role("button", name="Merge them").wait_for()
    assert accessibility_faults(page) == []
    press(page, "Merge them")
    expect(page.locator("h1 bdi")).to_have_text("Grandpa")
    assert client.state["game"]["players"] == ["Al", "Grandpa"]
    press(page, "Undo the merge with Granpa")
    expect(page.locator(".field")).to_have_count(0)
    press(page, "Remove")
    press(page, "Remove them")
    press(page, "Bring back Grandpa")
    expect(page.locator(".portrait")).to_have_count(3)


def test_a_finished_game_is_corrected_while_play_goes_on_at_the_table(screens, client):
    client.start("pig", ['Jo, "Jr"', "Al"], target=10)
    client.play(*GAME)
    client.start("pig")
    page = screens.open("game/1")
    press(page, "Put a score right")
    page.get_by_role("textbox", name="Points").fill("7")
    press(page, "Use these points")
    expect(page.get_by_role("dialog").locator("td")).to_have_text(["11", "18"])
    shows(page, client.play("roll 4"))
    press(page, "Make the change")
    expect(page.locator(".turns")).to_contain_text('Jo, "Jr" gets 7 points by hand')
    assert client.get("games/1")["moves"] == [*GAME[:-1], 'adjust "Jo, ""Jr""" 7', "bank"]
    press(page, "Undo the correction")
    expect(page.locator(".result b")).to_have_text(["11", "0"])

    press(page, "Correct a move")
    press(page, "Correct the 6 of move 1")
    press(page, "It is a 2")
    expect(page.get_by_role("dialog")).to_contain_text("leaves the game unfinished, with Al to play")
    press(page, "Make the change")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert (client.get("games/1")["scores"], client.moves()) == ([7, 0], ["roll 4"])


def test_scores_without_dice_tiles_and_changes_of_seat_are_corrected(screens, client):
    for moves in (
        "game pig\nplayers A, B\npoints 5\nadjust B -3\npoints 8\njoin C\nleave B\nfinish",
        "game yatzy\nplayers A\nscore pair 12\nfinish",
        "game shut-the-box\nplayers A\nroll 3 4\nshut 7\nroll 1 1\nshut 2\nroll 1 1",
    ):
        client.post("imports", 201, transcript=moves)
    page = screens.open("game/1")
    expect(page.locator(".result")).to_have_text(["AA5won", "BB5has left", "CC0"])

    def correct(move, *taps, points=None):
        press(page, "Correct a move")
        press(page, move)
        if points:
            page.get_by_role("textbox", name="Points").fill(points)
        for name in (*taps, "Make the change"):
            press(page, name)
        expect(page.get_by_role("dialog")).to_have_count(0)

    correct("Change move 1", "Use these points", points="15")
    correct("Change move 2", "Use these points", points="4")
    correct("Delete move 4")
    assert client.get("games/1")["moves"] == ["points 15", "adjust B -4", "points 8", "leave B", "finish"]
    page.evaluate("location.hash = '#/game/2'")
    correct("Change move 1", "10")
    page.evaluate("location.hash = '#/game/3'")
    correct("Change move 2", "Shut 3 and 4")
    assert (client.get("games/2")["scores"], client.get("games/3")["moves"][1]) == ([10], "shut 3 4")


def test_an_import_makes_plain_that_two_names_are_one_player(screens, tmp_path):
    (tmp_path / "typed.dice").write_text("game pig\nplayers Red, Blue and Green")
    page = screens.open("history")
    page.get_by_label("Import .dice or .json files").set_input_files(tmp_path / "typed.dice")
    expect(page.get_by_role("dialog")).to_contain_text("2 players")
    expect(page.locator(".remark")).to_contain_text('"Blue and Green" is one player')
    assert accessibility_faults(page) == []
