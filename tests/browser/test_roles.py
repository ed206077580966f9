"""The page shows each role only what it can use."""

import pytest
from playwright.sync_api import expect

from companion.store import owner_code
from tests.browser.helpers import (
    LONG_NAMES,
    PHONE,
    accessibility_faults,
    address,
    in_mid_turn,
    layout_faults,
    press,
    put_on_table,
    settled,
)
from tests.browser.scenes import at_every_size, catch_up


@pytest.fixture
def watcher(screens, table):
    screens.expect_failed_requests(401)
    code = table.live.pairing.new_code("watcher")
    page = screens.open(f"join/{code}", extra_http_headers={"X-Forwarded-For": "192.0.2.7"})
    expect(page.get_by_role("heading", name="No game is on")).to_be_visible()
    return page


def test_a_watcher_has_a_scoreboard_and_the_page_follows_a_change_of_role(watcher, table, client):
    for game, players in (("yatzy", 2), ("farkle", 6)):
        put_on_table(client, in_mid_turn(game, LONG_NAMES[:players]))
        catch_up(client, watcher)
        assert not any(at_every_size(watcher, layout_faults).values())
    expect(watcher.locator("main button, main a")).to_have_count(0)
    for role, tabs in (("player", 6), ("watcher", 4)):
        client.post("devices/1/role", role=role)
        expect(watcher.locator("nav a")).to_have_count(tabs)
        # Any request that the role may not make would be an error in the console.
        for screen in ("start", "camera", "history", "players/1", "fairness", "settings", "game/1"):
            watcher.goto(address(table, screen))
            settled(watcher)
            expect(watcher.get_by_role("button", name="Delete")).to_have_count(0)
        expect(watcher.get_by_role("button", name="Correct a move")).to_have_count(0)


def test_a_device_becomes_an_owner_by_the_terminals_code_and_makes_a_token(watcher, table, client):
    watcher.set_viewport_size(PHONE)
    watcher.goto(address(table, "settings"))
    press(watcher, "Become an owner")
    watcher.get_by_label("Code").fill(owner_code.make(table.live.settings.storage.folder))
    press(watcher, "Use the code")
    press(watcher, "Make a token for a script")
    watcher.get_by_role("textbox", name="Name").fill("<b>Lights")
    press(watcher, "Make it")
    assert table.live.pairing.device(watcher.locator(".token").input_value()).role == "watcher"
    assert layout_faults(watcher) + accessibility_faults(watcher) == []
    press(watcher, "Done")
    watcher.get_by_label("Role of <b>Lights").select_option("player")
    settled(watcher)
    assert [it["role"] for it in client.get("devices")["devices"]] == ["owner", "player"]
