"""Changes of seat, and scores without dice, from the Play screen."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, look_again, press, settled, shows, spoken, stamps


def test_players_join_leave_come_back_skip_and_finish(screens, client):
    screens.expect_failed_requests(422)
    client.start("pig", ["Red", "Gran"])
    client.start("pig")
    page = screens.open(size=PHONE)
    for change in ("Add Gran", "Leave, Blue", "Skip Red\u2019s turn", "Come back, Blue"):
        press(page, "Players")
        press(page, change)
    press(page, "Players")
    name = page.get_by_role("textbox")
    name.fill("red")
    name.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Red is playing already")
    name.fill('Jo, "<b>" #2')
    press(page, "Add")
    expect(page.locator(".score-name")).to_have_text(["Red", "Blue", "Gran", 'Jo, "<b>" #2'])
    press(page, "Players")
    press(page, "Finish the game now")
    expect(page.locator(".victory")).to_be_visible()
    joined = 'join "Jo, ""<b>"" #2"'
    assert client.moves() == ["join Gran", "leave Blue", "skip", "join Blue", joined, "finish"]
    assert spoken(page)[:2] == ["Gran joins the game.", "Blue leaves the game."]
    assert stamps(page)[:3] == ["Gran", "Blue", "Red"]


def test_a_score_is_changed_by_a_quick_amount_the_keypad_or_the_keyboard(screens, client):
    client.start("farkle")
    page = screens.open()
    for taps in (["+100"], ["3", "50", "Take away 350"]):
        look_again(page)
        page.locator(".score").last.click()
        for name in taps:
            press(page, name)
    press(page, "Players")
    press(page, "Points for Red")
    page.keyboard.type("500\n")
    expect(page.locator(".points")).to_have_text(["500 points", "\u2212250 points"])
    assert client.moves() == ["adjust Blue 100", "adjust Blue -350", "adjust Red 500"]

    shows(page, client.start("mexico", lives=1))
    expect(page.locator(".score .note")).to_have_text(["life"] * 2)
    press(page, "Players")
    expect(page.get_by_role("dialog").get_by_role("listitem").get_by_role("button")).to_have_text(
        ["Leave"] * 2
    )


def test_turns_are_entered_as_points_and_the_device_remembers_that(screens, client):
    client.start("farkle")
    page = screens.open(size=PHONE)
    for name in ("Score only", "3", "50"):
        press(page, name)
    page.get_by_role("button", name="Bank 350").click()
    expect(page.locator(".reason")).to_contain_text("Red: 350 points")
    page.reload()
    page.locator(".big.keep", has_text="Bust").dblclick()
    look_again(page)
    page.keyboard.type("19")
    page.keyboard.press("Backspace")
    page.keyboard.type("000\n")
    settled(page)
    assert client.moves() == ["points 350", "points 0", "points 1000"]

    page.keyboard.type("5")
    client.play("points 100")
    expect(page.get_by_role("alert")).to_contain_text("were not counted")
    expect(page.locator(".big.bank")).to_contain_text("Enter the points")


def test_a_box_is_filled_in_two_taps_and_never_for_the_next_player(screens, client):
    client.start("yatzy")
    page = screens.open(size=PHONE)
    press(page, "Large straight")
    expect(page.locator(".score-picker button")).to_have_text(["0", "20"])
    press(page, "20")
    press(page, "Chance")
    page.keyboard.type("23\n")
    press(page, "Pair")
    client.play("score ones 3")
    expect(page.get_by_role("dialog")).to_contain_text("moved on")
    assert client.moves() == ["score large-straight 20", "score chance 23", "score ones 3"]
