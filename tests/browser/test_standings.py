"""Tonight, History's filters and sharing. The host name is no secure context, as on a home network."""

from PIL import Image
from playwright.sync_api import expect

from tests.browser.helpers import PHONE, TELEVISION, address, press

NAMES = ["<b>../Zoë", "סבתא רחל!", "🦄 Lily"]
FAKE_SHARING = """
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ files = [], text }) => {
        shared.push([window.event?.type, text ?? [files[0].name, files[0].type]]);
        if (text) throw new DOMException("Share canceled", "AbortError");
    };
"""


def win(client, *players):
    client.start("pig", players, target=5)
    client.play("roll 6", "bank")


def test_tonight_keeps_itself_current_on_a_television_and_between_games(screens, client):
    television = screens.open("television", TELEVISION)
    expect(television.locator("h2")).to_have_text("The standings come with the first win.")
    win(client, "Al", "Bo")
    page = screens.open()
    expect(page.locator(".tonight")).to_contain_text("Tonight: Al leads")
    win(client, "Bo", "Al")
    expect(television.locator("h1")).to_have_text("Tonight: Al and Bo share the lead")
    client.play("undo")
    expect(television.locator("h1")).to_have_text("Tonight: Al leads")
    expect(television.locator(".now")).to_have_text("Now: Pig, Bo to play")
    expect(page.locator(".tonight")).to_have_count(0)


def test_a_season_and_history_are_narrowed(screens, client):
    screens.expect_failed_requests(400)
    client.post("imports", 201, transcript="game pig\ndate 2020-02-02\nplayers Cy, Al\npoints 100")
    win(client, "Al", "Bo")
    page = screens.open("standings")
    press(page, "Dates")
    page.get_by_label("To", exact=True).fill("2020-12-31")
    expect(page.locator(".leader h2")).to_have_text("Cy won")
    expect(page.locator(".rating")).to_have_text(["1091", "909"])
    page.get_by_label("From").fill("2021-01-01")
    expect(page.get_by_role("alert")).to_have_text("The first day must not be after the last.")

    page.goto(address(screens.table, "history"))
    page.get_by_label("Player", exact=True).select_option(label="Cy")
    expect(page.locator(".past-game")).to_have_count(1)
    page.get_by_label("From").fill("2021-01-01")
    expect(page.locator(".empty")).to_contain_text("No such games")
    press(page, "Show all")
    expect(page.locator(".past-game")).to_have_count(2)
    expect(page.get_by_label("From")).to_have_value("")


def test_over_plain_http_a_result_is_saved_and_copied(screens, client):
    win(client, *NAMES)
    page = screens.open(size=PHONE)
    press(page, "Share")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save picture").click()
    assert download.value.suggested_filename == "dice-game-1.png"
    with Image.open(download.value.path()) as picture:
        assert (picture.width, picture.convert("RGB").getpixel((540, 410))) == (1080, (255, 197, 61))
    expect(page.get_by_role("button", name="Share text")).to_have_count(0)

    press(page, "Copy text")
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    page.get_by_label("As text").evaluate(
        "(box) => box.addEventListener('paste', (it) => (window.pasted = it.clipboardData.getData('text')))"
    )
    page.get_by_label("As text").press("ControlOrMeta+v")
    first, _, _, *rows = page.evaluate("window.pasted").splitlines()
    assert first == f"🎲 {NAMES[0]} wins"
    assert rows == [f"{NAMES[0]}: 6 👑", f"\u200e\u2068{NAMES[1]}\u2069\u200e: 0", f"{NAMES[2]}: 0"]


def test_a_devices_own_sharing_begins_within_the_tap(screens, client):
    win(client, "Al", "Bo")
    page = screens.new_page()
    page.add_init_script(FAKE_SHARING)
    page.goto(address(screens.table, "standings"))
    for name in ("Share", "Share picture", "Share text"):
        press(page, name)
    picture, (event, text) = page.evaluate("window.shared")
    assert picture == [
        "click",
        [f"dice-standings-{client.get('standings?span=tonight')['to']}.png", "image/png"],
    ]
    assert (event, text.splitlines()[-2:]) == (
        "click",
        ["1. Al: 1 win (1 game) 👑", "2. Bo: 0 wins (1 game)"],
    )
    expect(page.get_by_role("alert")).to_have_count(0)
