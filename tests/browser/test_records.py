from playwright.sync_api import expect

from tests.browser.helpers import accessibility_faults, press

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

    page.get_by_label("Import a .dice file").set_input_files(tmp_path / "ours.dice")
    expect(page.locator(".lead")).to_contain_text(f"{names[0]} wins")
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
    page.get_by_label("Import a .dice file").set_input_files(wrong)
    expect(page.get_by_role("alert")).to_contain_text("wrong.dice was not imported. Line 3")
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
