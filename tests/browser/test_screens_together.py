from playwright.sync_api import expect

from tests.browser.helpers import (
    PHONE,
    accessibility_faults,
    address,
    layout_faults,
    look_again,
    press,
    shows,
    spoken,
    tap_in,
)
from tests.web.helpers import until

ANOTHER_DEVICE = {"extra_http_headers": {"X-Forwarded-For": "192.0.2.7"}}
SLEEP = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_screens_show_one_game_and_one_that_lost_the_network_catches_up(screens, client):
    screens.expect_failed_requests("ERR_INTERNET_DISCONNECTED")
    client.start("pig")
    tablet, phone = screens.open(), screens.open(size=PHONE)
    tap_in(tablet, 5)
    expect(phone.locator(".turn-points b")).to_have_text("5")

    phone.context.set_offline(True)
    expect(phone.locator(".banner")).to_contain_text("Out of touch")
    tap_in(tablet, 6)
    expect(tablet.locator(".turn-points b")).to_have_text("11")
    phone.get_by_role("button", name="Bank 5").click()
    expect(phone.locator(".tray")).to_contain_text("did nothing")

    phone.context.set_offline(False)
    expect(phone.locator(".banner")).to_have_count(0)
    assert spoken(phone) == []
    look_again(phone)
    phone.get_by_role("button", name="Bank 11").click()
    expect(tablet.locator(".points").first).to_have_text("11 points")
    assert client.moves() == ["roll 5", "roll 6", "bank"]


def test_a_screen_that_slept_catches_up(screens, client):
    client.start("pig")
    page = screens.open()
    page.evaluate(SLEEP, True)
    client.play("roll 4", "bank")
    page.evaluate(SLEEP, False)
    expect(page.locator("h1")).to_have_text("Blue to play")
    shows(page, client.play("roll 2"))


def test_a_screen_whose_stream_has_silently_died_cannot_make_a_stale_move(screens, client):
    screens.expect_failed_requests(409)
    client.start("pig")
    client.play("roll 4")
    page = screens.open()
    page.add_init_script("window.EventSource = class extends EventTarget { close() {} }")
    page.reload()
    bank = page.get_by_role("button", name="Bank 4")
    bank.wait_for()
    client.play("bank", "roll 6")
    bank.click()
    expect(page.locator(".tray")).to_contain_text("had just moved on")
    assert client.moves() == ["roll 4", "bank", "roll 6"]


def test_a_device_joins_by_a_press_of_the_button_and_is_removed(screens, table, client):
    screens.expect_failed_requests(401)
    client.start("pig")
    joined, stranger = screens.open("settings"), screens.open(**ANOTHER_DEVICE)
    expect(stranger.get_by_role("heading", name="Join the game")).to_be_visible()
    assert "Red" not in stranger.locator("body").inner_text()
    assert accessibility_faults(stranger) == []
    press(stranger, "Ask to join")
    expect(joined.locator(".banner")).to_contain_text("asks to join")
    table.press("hold-keep")  # in mid-game a tap is a move
    expect(stranger.locator("h1")).to_have_text("Red to play")

    press(joined, "Remove Computer")
    assert accessibility_faults(joined) == []
    press(joined, "Remove it")
    until(lambda: not client.get("devices")["devices"])
    client.play("roll 2")
    expect(stranger.get_by_role("heading", name="Join the game")).to_be_visible()


def test_a_device_joins_by_the_code_that_another_shows(screens, table, monkeypatch):
    screens.expect_failed_requests(401, 403)
    monkeypatch.setattr("companion.web.routes.joining.is_loopback", lambda host: False)
    joined, stranger = screens.open("settings"), screens.open(**ANOTHER_DEVICE)
    press(joined, "Join another device")
    code = joined.locator(".code").inner_text().replace(" ", "")
    assert joined.get_by_alt_text("QR code").evaluate("(image) => image.decode().then(() => true)")

    stranger.get_by_label("Code").fill(code[:-1])
    press(stranger, "Join")
    expect(stranger.get_by_role("alert")).to_contain_text("code")
    stranger.goto(address(table, f"join/{code}"))
    expect(stranger.locator("h1")).to_have_text("What shall we play?")
    assert code not in stranger.url


def test_a_device_that_asks_and_then_types_the_code_joins_once_and_is_renamed(screens, table, client):
    screens.expect_failed_requests(401, 403, 422)
    joined = screens.open("settings")
    first, second = (screens.open(size=PHONE, color_scheme=it, **ANOTHER_DEVICE) for it in ("light", "dark"))
    code = table.live.pairing.new_code()
    for phone in (first, second):
        press(phone, "Ask to join")
        expect(joined.locator(".banner")).to_contain_text("asks to join")
        phone.get_by_label("Code").fill("1234")
        press(phone, "Join")
        expect(phone.get_by_label("Code")).to_have_attribute("aria-invalid", "true")
        assert layout_faults(phone) + accessibility_faults(phone) == []
        phone.get_by_label("Code").fill(code)
        press(phone, "Join")
        expect(phone.locator("h1")).to_have_text("What shall we play?")
        expect(phone.get_by_role("alert")).to_have_count(0)
        expect(joined.locator(".banner")).to_have_count(0)

    expect(joined.get_by_text("Last here")).to_have_count(2)
    press(joined, "Rename Computer 2")
    joined.get_by_role("textbox", name="Name").fill("Computer")
    press(joined, "Rename")
    expect(joined.get_by_role("textbox", name="Name")).to_have_attribute("aria-invalid", "true")
    joined.get_by_role("textbox", name="Name").fill("Kitchen")
    press(joined, "Rename")
    until(lambda: [it["name"] for it in client.get("devices")["devices"]] == ["Computer", "Kitchen"])
