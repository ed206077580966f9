import tomllib

from playwright.sync_api import expect

from companion.rules import GAMES
from tests.browser.helpers import PHONE, accessibility_faults, layout_faults, look_again, press, settled
from tests.web.helpers import copy_card


def open_box(page, label):
    look_again(page)
    page.locator(".box-line", has=page.get_by_text(label, exact=True)).click()


def test_a_card_is_copied_changed_refused_saved_and_played_on_a_phone(screens, client, tmp_path):
    screens.expect_failed_requests(422)
    client.start("pig")
    page = screens.open("start", PHONE)
    press(page, "Make your own card")
    look_again(page)
    page.get_by_role("dialog").get_by_role("link", name="Generala").click()
    page.get_by_label("Title").fill("Yatzy")
    open_box(page, "Generala")
    page.get_by_label("Name").fill("Große <b>5!")
    press(page, "Done")
    open_box(page, "Full house")
    press(page, "Remove this box")
    press(page, "Add a box")
    page.get_by_label("Name").fill("Ones")
    press(page, "Alike")
    page.get_by_label("Groups").select_option(label="2 alike and 2 alike")
    page.get_by_label("Place on the card").select_option(label="Below Sixes")
    press(page, "Done")

    page.reload()
    press(page, "Save the card")
    expect(page.get_by_label("Name")).to_be_focused()
    expect(page.get_by_role("alert")).to_contain_text("on the card twice")
    assert (layout_faults(page), accessibility_faults(page)) == ([], [])
    page.get_by_label("Name").fill("Two pairs")
    press(page, "Done")
    expect(page.locator(".card-rules")).to_contain_text("only once Große <b>5! has scored")
    press(page, "Save the card")
    expect(page.get_by_label("Title")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Title").fill("Omas Würfel")
    press(page, "Save the card")
    press(page, "Start Omas Würfel")
    page.wait_for_url("**/#/play")

    (file,) = (tmp_path / "data" / "cards").iterdir()
    assert list(tomllib.loads(file.read_text("utf-8"))["boxes"].items())[6:] == [
        ("two-pairs", {"alike": [2, 2]}),
        (
            "straight",
            {"straights": [[1, 2, 3, 4, 5], [2, 3, 4, 5, 6], [1, 3, 4, 5, 6]], "points": 20, "served": 5},
        ),
        ("four-of-a-kind", {"alike": [4], "points": 40, "served": 5}),
        ("große-b-5", {"label": "Große <b>5!", "alike": [5], "points": 50}),
        ("double-generala", {"alike": [5], "points": 100, "after": "große-b-5"}),
    ]
    assert client.play("score two pairs 22")["game"]["scores"] == [22, 0]


def test_the_form_changes_nothing_of_a_card_by_itself(screens, client):
    page = screens.open("start")
    for name in ("combination-station", "maxi-yatzy"):
        page.evaluate(f"location.hash = '#/card/{name}'")
        press(page, "Save the card")
        page.wait_for_url(f"**/#/setup/our-{name}")
        assert client.get(f"cards/our-{name}")["boxes"] == client.get(f"cards/{name}")["boxes"]
        assert client.get(f"catalogue/our-{name}")["rules"] == GAMES[name].describe()["rules"]


def test_a_game_keeps_its_rules_when_its_card_is_edited_and_deleted(screens, client, tmp_path):
    client.post("cards", 201, **copy_card(client, "yacht", title="Ours"))
    client.start("ours")
    (tmp_path / "data" / "cards" / "bad.toml").write_text('title = "Bad"\ndice = 12')
    page = screens.open("setup/ours")
    page.get_by_role("link", name="Edit this card").click()
    press(page, "Rolls: more")
    press(page, "Save the card")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("up to four times")
    page.keyboard.press("Escape")
    look_again(page)
    page.get_by_role("link", name="Edit this card").click()
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text("keep the card that they had")
    press(page, "Delete it")
    expect(page.locator(".remark")).to_contain_text('bad.toml: "dice" needs')
    settled(page)
    expect(page.locator(".game-line", has_text="Ours")).to_have_count(0)
    for screen in ("play", "game/1"):
        page.evaluate(f"location.hash = '#/{screen}'")
        press(page, "Rules")
        expect(page.get_by_role("dialog")).to_contain_text("up to three times")
        page.keyboard.press("Escape")
