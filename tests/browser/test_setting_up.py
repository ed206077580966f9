from playwright.sync_api import expect

from companion.rules import GAMES
from companion.runtime import coach_worker
from tests.browser.helpers import accessibility_faults, look_again, press, spoken, stamps, tap_in
from tests.web.helpers import until

AWKWARD = ["Zoë 🎲", "<img src=x onerror=alert(1)>", '=1+1, "Jo" #2']


def add_player(page, name):
    page.get_by_label("A new player").fill(name)
    page.keyboard.press("Enter")


def test_a_game_is_set_up_played_to_its_winner_and_undone_past_the_win(screens, client):
    page = screens.open("")
    assert page.evaluate("isSecureContext") is False
    assert accessibility_faults(page) == []
    page.get_by_role("link", name="Pig Roll as often").first.click()
    add_player(page, "Ann")
    add_player(page, "Bo")
    press(page, "Move Bo up")
    page.get_by_role("textbox", name="Target").fill("10")
    assert accessibility_faults(page) == []
    press(page, "Start Pig")

    expect(page.locator("h1")).to_have_text("Bo to play")
    tap_in(page, 4, 1, 6, 5)
    page.get_by_role("button", name="Bank 11").click()
    expect(page.locator(".victory")).to_contain_text("Ann wins")
    assert stamps(page) == ["Bust!"]
    assert accessibility_faults(page) == []

    press(page, "Undo")
    expect(page.locator("h1")).to_have_text("Ann to play")
    expect(page.locator(".turn-points b")).to_have_text("11")
    page.keyboard.press("b")
    press(page, "Rematch")
    expect(page.locator(".points")).to_have_text(["0 points", "0 points"])
    assert client.state["game"]["options"]["target"] == 10


def test_house_rules_are_saved_for_one_game_and_leak_into_no_other(screens, client):
    client.start("pig")
    page = screens.open("setup/pig")
    page.get_by_role("textbox", name="Target").fill("50")
    page.get_by_label("A name for these house rules").fill("Quick")
    press(page, "Save these rules")
    expect(page.get_by_role("button", name="Quick", exact=True)).to_have_attribute("aria-pressed", "true")

    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="Big Pig Pig with").click()
    expect(page.get_by_role("textbox", name="Target")).to_have_value("100")
    expect(page.get_by_role("button", name="Quick")).to_have_count(0)
    press(page, "Start Big Pig")  # the third tap
    expect(page.locator(".about")).to_contain_text("Big Pig")
    assert client.state["game"]["players"] == ["Red", "Blue"]
    assert client.get("games")["total"] == 2

    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="Pig Roll as often").first.click()
    expect(page.get_by_role("textbox", name="Target")).to_have_value("100")
    press(page, "Quick")
    expect(page.get_by_role("textbox", name="Target")).to_have_value("50")


def test_what_is_refused_at_set_up_says_why_and_starts_nothing(screens, client):
    screens.expect_failed_requests(422)
    page = screens.open("start")
    page.get_by_label("Find a game").fill("liars dice")
    expect(page.locator(".game-line h3").first).to_have_text("Bluffer's Dice")
    page.locator(".game-line").first.click()
    add_player(page, "x" * 31)
    expect(page.get_by_role("alert")).to_contain_text("30 letters at most")
    add_player(page, "Ann")
    add_player(page, "ANN")
    expect(page.get_by_role("alert")).to_contain_text("already playing")
    add_player(page, "Bo")
    page.locator(".stepper input").fill("lots")
    press(page, "Start Bluffer's Dice")
    expect(page.get_by_role("alert")).to_contain_text("lots")
    assert client.state["game"] is None


def test_names_stay_text_on_the_page_and_in_speech(screens):
    page = screens.open("setup/pig")
    for name in AWKWARD:
        add_player(page, name)
    press(page, "Start Pig")
    expect(page.locator(".score-name")).to_have_text(AWKWARD)
    tap_in(page, 1)
    expect(page.locator("h1")).to_contain_text(AWKWARD[1])
    assert AWKWARD[1] in spoken(page)[-1]
    expect(page.locator("main img")).to_have_count(0)


def test_a_computer_plays_its_seat_and_one_player_has_hints(screens, client, monkeypatch):
    monkeypatch.setattr(coach_worker, "PACE_SECONDS", 0.01)
    page = screens.open("setup/pig")
    add_player(page, "Ann")
    press(page, "Hints for Ann")
    press(page, "Add a computer player")
    page.get_by_label("How well Pip plays").select_option("hard")
    page.get_by_role("textbox", name="Target").fill("40")
    press(page, "Start Pig")
    tap_in(page, 2)
    expect(page.locator(".hint")).to_contain_text("Roll")
    press(page, "Hint")
    expect(page.locator(".weighed")).to_have_count(2)
    assert accessibility_faults(page) == []
    page.get_by_role("switch", name="Hints for Ann").click()
    page.keyboard.press("Escape")
    expect(page.locator(".hint")).to_have_count(0)
    tap_in(page, 1)
    until(lambda: len(client.moves()) > 2)
    assert client.state["game"]["standings"][1]["computer"] == "hard"


def test_the_search_finds_games_and_well_known_rules_by_the_names_on_the_box(screens, client):
    page = screens.open("start")
    expect(page.locator("main h2").first).to_have_text("Best known")
    assert {game.title for game in GAMES.values()} <= set(page.locator(".game-line h3").all_inner_texts())
    for typed, title in {
        "kniffel": "Kniffel",
        "Perudo": "Liar's Dice, lose one die (as in Perudo)",
        "5,000": "Five Thousand",
        "catan": "Just the dice",
        "kingdom come": "Tavern dice (as in Kingdom Come)",
    }.items():
        page.get_by_label("Find a game").fill(typed)
        expect(page.locator("main h3")).to_have_text([title])
    page.locator(".game-line").click()
    expect(page.locator(".start-bar p")).to_have_text(title)
    expect(page.get_by_text("Low straight: 500")).to_be_visible()
    add_player(page, "Ann")
    press(page, "Start Farkle")
    page.wait_for_url("**/#/play")
    assert client.state["game"]["options"] == GAMES["farkle"].read_options(
        {"target": 4000, "multiples": "double", "low-straight": 500, "high-straight": 750, "straight": 1500}
    )


def test_what_was_played_last_is_offered_with_its_rules_which_reach_no_other_game(screens, client):
    client.start("Boxed Farkle")
    client.start("pig", target=50, **{"finish-round": True})
    page = screens.open("start")
    last = page.locator("section", has_text="Played last").get_by_role("link")
    expect(last).to_contain_text(["Target: 50", "Boxed Farkle"])
    last.first.click()
    expect(page.locator(".start-bar p")).to_have_text("2 rules changed")
    press(page, "Start Pig")
    page.wait_for_url("**/#/play")
    assert client.state["game"]["house_rules"] == {"target": 50, "finish-round": True}

    for name, rules in {
        "Farkle Boxed Farkle": "Boxed Farkle",
        "Farkle Keep the dice": "Standard rules",
    }.items():
        look_again(page)
        page.get_by_role("link", name="New game").click()
        page.get_by_role("link", name=name).first.click()
        expect(page.locator(".start-bar p")).to_have_text(rules)
