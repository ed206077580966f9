"""A tap does what the person saw, once."""

import pytest
from playwright.sync_api import expect

from companion.coach.hints import no_hint
from companion.rules import GAMES
from tests.browser import impatient
from tests.browser.helpers import PHONE, look_again, press, settled, shows, tap_in
from tests.browser.wifi import WiFi
from tests.web.helpers import until

NEVER_SLOW = """() => {
    const real = setTimeout;
    window.setTimeout = (act, ms, ...rest) => real(act, ms > 500 ? 100 * ms : ms, ...rest);
}"""


@pytest.fixture
def wifi(table):
    with WiFi(table.port) as wifi:
        yield wifi


@pytest.fixture
def phone(screens, wifi):
    screens.expect_failed_requests(*impatient.NOISE)
    return screens.open(size=PHONE, port=wifi.port, has_touch=True)


@pytest.mark.parametrize("names", [list(GAMES)[:15], list(GAMES)[15:]], ids=["first", "last"])
def test_every_game_stores_just_what_was_meant_under_every_trouble(screens, client, wifi, phone, names):
    tablet = screens.open()
    for name in names:
        impatient.play(client, wifi, phone, tablet, name, steps=len(impatient.TROUBLES))


def test_a_stalled_tap_shows_at_once_and_is_not_made_twice(client, wifi, phone):
    shows(phone, client.start("pig"))
    four = phone.get_by_label("Tap in a 4")
    with wifi.stalled():
        four.tap()
        assert four.get_attribute("data-taken") == ""
        assert phone.locator(".pad-words").get_by_role("img", name="4").is_visible()
        four.tap()  # before the page can know that the network has stalled
        expect(phone.get_by_role("alert")).to_contain_text("Waiting")
        four.tap()
    expect(phone.get_by_role("alert")).to_contain_text("only your first tap counted")
    assert client.moves() == ["roll 4"]


def test_three_undos_in_a_stall_take_back_one_move(client, wifi, phone):
    client.start("pig")
    shows(phone, client.play("roll 2", "roll 3", "roll 4"))
    with wifi.stalled():
        for _ in range(3):
            phone.get_by_role("button", name="Undo", exact=True).tap()
        phone.locator(".waiting").wait_for()
    settled(phone)
    assert client.moves() == ["roll 2", "roll 3"]


def test_a_tap_that_arrives_too_late_does_nothing_and_only_then_is_said_to_have_failed(
    screens, table, client, wifi, phone, monkeypatch
):
    screens.expect_failed_requests(410)
    shows(phone, client.start("pig"))
    taps = table.app.extensions["taps"]
    with wifi.stalled():
        phone.get_by_label("Tap in a 4").tap()
        phone.locator(".waiting").wait_for()
        monkeypatch.setattr(taps, "now", lambda real=taps.now: real() + 60)
    expect(phone.get_by_role("alert")).to_contain_text("did nothing")
    assert client.moves() == []
    tap_in(phone, 5)
    until(lambda: client.moves() == ["roll 5"])


def test_a_new_game_whose_reply_is_lost_starts_once(client, wifi, phone):
    shows(phone, client.start("pig"))
    phone.evaluate("location.hash = '#/setup/horse'")
    wifi.replies_to_lose = 2
    phone.get_by_role("button", name="Start Horse").dblclick()
    expect(phone.locator(".about")).to_contain_text("Horse")
    assert client.get("games")["total"] == 2


def test_quick_taps_on_a_good_network_all_count(screens, client):
    client.start("pig")
    page = screens.open()
    page.evaluate(NEVER_SLOW)
    page.evaluate("""() => {
        const faces = document.querySelectorAll(".pad .faces button");
        [2, 3, 3, 6, 5].forEach((face) => faces[face - 1].click());
        [1, 2].forEach(() => document.querySelector(".big.bank").click());
        faces[3].click();
    }""")
    settled(page)
    assert client.moves() == ["roll 2", "roll 3", "roll 3", "roll 6", "roll 5", "bank", "roll 4"]
    page.get_by_role("button", name="Undo", exact=True).click(click_count=3)
    settled(page)
    assert client.moves() == ["roll 2", "roll 3", "roll 3", "roll 6"]


def test_a_tap_is_refused_if_the_game_moved_on_while_the_finger_was_down(screens, client):
    client.start("pig")
    client.play("roll 4")
    page = screens.open()
    page.evaluate(NEVER_SLOW)  # nor does the press become a hold
    page.locator(".big.bank").hover()
    page.mouse.down()
    shows(page, client.play("bank", "roll 6"))
    page.mouse.up()
    expect(page.get_by_role("alert")).to_contain_text("had just moved on")
    assert client.moves() == ["roll 4", "bank", "roll 6"]


def test_bank_is_refused_if_another_screen_has_chosen_other_dice_unseen(client, wifi, phone):
    client.start("farkle")
    shows(phone, client.play("roll 1 5 2 3 3 4"))
    with wifi.stalled():
        client.post("select", move="keep 5")
        phone.get_by_role("button", name="Bank 150").tap()
    expect(phone.get_by_role("alert")).to_contain_text("had just moved on")
    assert client.moves() == ["roll 1 2 3 3 4 5"]


@pytest.mark.parametrize("hints", [True, False], ids=["hints on", "asked once"])
def test_the_rings_the_keep_button_and_the_pad_follow_a_hint(screens, table, client, monkeypatch, hints):
    real = no_hint("")
    advice = real | {"best": "keep 1", "text": "Keep 1, then roll five dice."}
    monkeypatch.setattr(table.live.coach, "advise", lambda game: advice if game.length == 1 else real)
    monkeypatch.setattr(table.live.coach, "prepare", lambda game: None)
    client.start("farkle", [{"name": "Kid", "hints": hints}])
    client.play("roll 1 5 2 3 3 4")
    page = screens.open()
    if not hints:
        page.locator(".big.keep").click()
        press(page, "Hint")
        expect(page.get_by_role("dialog")).to_contain_text("Keep 1, then")
        press(page, "Close")
    expect(page.locator(".hint")).to_contain_text("Keep 1, then")
    expect(page.locator(".lit .die-button")).to_have_accessible_name("1. Correct this die")
    expect(page.locator(".big.keep")).to_contain_text("Keep 1 for 100")
    tap_in(page, 2, 3, 4, 6, 5)
    settled(page)
    assert client.moves()[1:] == ["keep 1", "roll 2 3 4 5 6"]


def test_after_a_lost_tap_the_pad_takes_no_dice_until_the_player_has_paused(client, wifi, phone):
    shows(phone, client.start("chicago"))
    phone.keyboard.type("2")
    with impatient.in_no_time(phone):
        with wifi.stalled():
            phone.keyboard.type("34")
            phone.locator(".waiting").wait_for()
        settled(phone)
        phone.keyboard.type("11")
        expect(phone.get_by_role("alert")).to_contain_text("did not count")
    tap_in(phone, 4, 1)
    until(lambda: client.moves() == ["roll 2 3", "roll 1 4"])


def test_a_half_tapped_roll_is_neither_scored_over_nor_dropped_in_silence(screens, client):
    client.start("combination-station")
    client.play("roll 1 2 3 6 6")
    page = screens.open()
    tap_in(page, 2, 2)
    page.get_by_role("button", name="Full house").click()
    expect(page.get_by_role("alert")).to_contain_text("Finish tapping in")
    client.play("score sixes")
    expect(page.get_by_role("alert")).to_contain_text("were not counted")
    client.play("roll 1 1 1 1 1")
    expect(page.get_by_role("alert")).to_have_count(0)  # which is no longer news


def test_beside_a_card_one_button_only_keeps_and_the_other_only_scores(screens, client):
    client.start("combination-station")
    client.play("roll 2 3 6 6 6")
    page = screens.open()
    page.locator(".big.keep").dblclick()
    expect(page.locator(".chosen")).to_have_count(3)
    look_again(page)
    page.get_by_role("button", name="Score Three of a kind for 23").click()
    until(lambda: client.moves()[1:] == ["score three-of-a-kind"])


def test_a_double_tap_beside_a_sheet_only_closes_it(screens, client):
    client.start("pig")
    client.play("roll 4")
    page = screens.open()
    bank = page.locator(".big.bank").bounding_box()
    press(page, "Rules")
    with impatient.in_no_time(page):
        page.mouse.dblclick(bank["x"] + 20, bank["y"] + 20)
    settled(page)
    assert (page.get_by_role("dialog").count(), client.moves()) == (0, ["roll 4"])


def test_kept_dice_stay_ticked_for_the_next_roll_until_they_are_unticked(screens, client):
    client.start("combination-station", ["Red"])
    client.play("roll 1 2 3 6 6", "keep 6 6", "roll 1 2 6")
    page = screens.open()
    expect(page.locator(".chosen")).to_have_count(2)
    page.get_by_role("button", name="Keep this 6", pressed=False).click()
    tap_in(page, 4, 5)
    settled(page)
    assert client.moves()[3:] == ["keep 6 6 6", "roll 4 5"]

    shows(page, client.play("undo", "undo"))
    impatient.tick(page, ())
    expect(page.locator(".pad")).to_contain_text("Tap in 5 dice")


def test_a_double_tap_on_the_one_die_after_a_keep_is_one_roll(screens, client):
    client.start("yacht", ["Red"])
    client.play("roll 1 6 6 6 6")
    page = screens.open()
    impatient.tick(page, (6, 6, 6, 6))
    with impatient.in_no_time(page):
        for _ in range(2):
            page.get_by_label("Tap in a 3").click()
            settled(page)
    assert client.moves()[1:] == ["keep 6 6 6 6", "roll 3"]


def test_back_from_a_preview_forgets_the_declined_die(screens, client):
    client.start("big-pig", target=12)
    client.play("roll 2 3", "bank", "roll 3 4", "bank")
    page = screens.open()
    press(page, "Turns")
    press(page, "Correct the 2 of move 1")
    press(page, "It is a 1")
    expect(page.get_by_role("dialog")).to_contain_text("would be dropped")
    press(page, "Back")
    press(page, "Die 2, read as 3")
    press(page, "It is a 4")
    look_again(page)
    assert client.moves() == ["roll 2 4", "bank", "roll 3 4", "bank"]
