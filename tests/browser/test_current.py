"""What a screen shows is so, and stays so."""

from playwright.sync_api import expect

from tests.browser.helpers import PHONE, press, put_on_table, random_game, settled, shows, tap_in

NEWS = "[...document.querySelectorAll('[role=log] p, [role=alert]')].map((it) => it.textContent)"


def scrolled(box):
    return box.evaluate("(box) => box.scrollTop")


def test_the_rules_sheet_gives_the_rules_in_force(screens, client):
    client.start("farkle", target=4000, **{"three-ones": 300})
    page = screens.open()
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("reach 4000")
    assert "10000" not in page.get_by_role("dialog").inner_text()
    assert "1000" not in page.get_by_role("dialog").inner_text()


def test_the_cups_and_the_count_stay_up_after_a_challenge(screens, client):
    client.start("bluffers-dice", dice=2)
    client.play("bid 2 4", "challenge", "roll 1 3")
    page = screens.open(size=PHONE)
    tap_in(page, 5, 6)
    expect(page.locator(".widget-cups")).to_contain_text("Red loses one die")
    expect(page.locator(".cups .die")).to_have_count(4)
    expect(page.locator(".cups .counted")).to_have_count(1)


def test_players_history_and_a_review_follow_a_game_that_is_played_elsewhere(screens, client):
    client.start("pig", target=10)
    client.play("roll 6", "bank", "roll 1")
    players, red, history, review = map(screens.open, ("players", "players/1", "history", "game/1"))
    expect(review.locator(".swings b").first).to_be_visible()
    before = review.locator(".review").inner_text()
    client.play("roll 5", "bank")
    expect(players.locator(".portrait").filter(has_text="Red")).to_contain_text("1 win in 1 game")
    expect(red.locator(".figures dd").first).to_have_text("1")
    expect(history.locator(".won")).to_contain_text("11")
    expect(review.locator(".lead")).to_contain_text("Red wins")
    expect(review.locator(".review")).not_to_have_text(before, use_inner_text=True)

    client.post("imports", 201, transcript="game horse\nplayers Red, Jo")  # which is no move
    expect(history.locator(".past-game")).to_have_count(2)
    client.post("players/1", name="Ann")
    expect(red.locator("h1 bdi")).to_have_text("Ann")


def test_history_keeps_its_length_and_its_place_on_a_move_and_on_back(screens, client):
    for _ in range(35):
        put_on_table(client, random_game("pig", ["Red", "Blue"], 0))
    page = screens.open("history")
    press(page, "Older games")
    last = page.locator(".past-game a").nth(34)
    last.scroll_into_view_if_needed()
    place = scrolled(page.locator("main"))
    client.play("roll 5", "bank")
    expect(page.locator(".past-game .result b").first).to_have_text("5")
    assert scrolled(page.locator("main")) == place > 0
    last.click()
    page.get_by_role("heading", name="Turns").wait_for()
    page.go_back()
    expect(page.locator(".past-game")).to_have_count(35)
    assert scrolled(page.locator("main")) == place


def test_turns_keeps_its_place_on_a_move_and_on_back(screens, client):
    client.start("pig")
    client.play(*["roll 2", "bank"] * 15)
    page = screens.open()
    press(page, "Turns")
    die = page.get_by_label("Correct the 2 of move 5", exact=True)
    die.scroll_into_view_if_needed()
    place = die.bounding_box()["y"]
    client.play("roll 3")
    page.get_by_label("Correct the 3 of move 31").wait_for()
    assert abs(die.bounding_box()["y"] - place) < 2
    die.click()
    press(page, "Back")
    assert abs(die.bounding_box()["y"] - place) < 2


def test_a_set_up_outlasts_a_reload_and_a_number_is_stepped_as_it_was_typed(screens):
    page = screens.open("setup/farkle")
    page.get_by_label("A new player").fill("Ann")
    page.keyboard.press("Enter")
    page.get_by_label("A new player").fill("Bo")
    target = page.get_by_role("textbox", name="Target")
    target.fill("3,000")
    page.reload()
    expect(page.locator(".seat bdi")).to_have_text(["Ann"])
    expect(page.get_by_label("A new player")).to_have_value("Bo")
    press(page, "Target: more")
    expect(target).to_have_value("4000")
    target.fill("3.000")
    press(page, "Target: more")
    expect(target).to_have_value("3.000")
    expect(target).to_have_attribute("aria-invalid", "true")


def test_a_refused_value_marks_its_field_in_the_words_on_the_screen(screens, client):
    screens.expect_failed_requests(422)
    client.start("pig")
    page = screens.open("setup/farkle", PHONE)
    press(page, "Show all 17 rules")
    box = page.get_by_role("textbox", name="Three busts in a row")
    box.fill("lots")
    page.locator("main").evaluate("(main) => main.scrollTo(0, 0)")
    press(page, "Start Farkle")
    expect(box).to_be_focused()
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_contain_text("“Three busts in a row” needs")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    box.fill("500")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_that_there_is_no_camera_is_said_once(screens, client):
    client.start("pig")
    page = screens.open()
    assert page.locator("body").inner_text().lower().count("no camera") == 1
    press(page, "Got it")
    page.reload()
    page.locator(".pad").wait_for()
    assert "no camera" not in page.locator("body").inner_text().lower()


def test_a_screen_reader_is_given_each_roll_and_each_refusal_once(screens, client):
    screens.expect_failed_requests(422)
    client.start("pig")
    page = screens.open()
    page.evaluate("""() => {
        window.alerts = new Set();
        new MutationObserver(() => document.querySelectorAll("[role=alert]").forEach((it) => alerts.add(it)))
            .observe(document.body, { subtree: true, childList: true });
    }""")
    tap_in(page, 4)
    settled(page)
    page.locator(".big.keep").click()
    settled(page)
    roll, refusal = (event["text"] for event in client.state["events"][-2:])
    assert sorted(page.evaluate(NEWS)) == sorted([roll, refusal])
    assert page.evaluate("alerts.size") == 1

    press(page, "Rules")  # the log is not behind the sheet
    shows(page, client.play("undo", "roll 4"))
    expect(page.get_by_role("log").get_by_text(roll)).to_have_count(2)
