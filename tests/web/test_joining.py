"""Other devices here are Flask's test client under another address: nothing leaves the process."""

import re

import pytest

from companion.runtime import Denied, TooMany
from companion.runtime.pairing import ASK_SECONDS, CODE_SECONDS, PLAY_SECONDS, Pairing
from companion.web.security import COOKIE, OPEN_TO_ALL, OWN_ADDRESS
from hardware.press import Press
from tests.runtime.helpers import Screen
from tests.web.helpers import running, serving, until

TABLET, STRANGER = "192.0.2.7", "192.0.2.66"


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def join(table):
    tablet = table.client(TABLET)
    tablet.post("join", code=table.client().post("devices/code")["code"], name="Tablet")
    return tablet


def test_a_stranger_gets_the_page_and_nothing_else(table, screen):
    before, stranger = screen.start(), table.client(STRANGER).http
    stranger.set_cookie(COOKIE, "made-up")
    closed = [rule for rule in table.app.url_map.iter_rules() if rule.endpoint not in OPEN_TO_ALL]
    assert len(closed) > 30
    for rule in closed:
        for method in rule.methods:
            assert stranger.open(re.sub("<.*?>", "1", rule.rule), method=method, json={}).status_code == 401
    with stranger.get("/") as page:
        assert page.status_code == 200
    assert screen.state == before


def test_this_machine_needs_no_pairing_at_any_of_its_addresses_unless_it_relays(table):
    table.client("::1").get("state")
    table.client("::ffff:127.0.0.1").get("state")
    assert table.client(TABLET).http.get("/api/state", environ_base={OWN_ADDRESS: TABLET}).status_code == 200
    assert table.client().http.get("/api/state", headers={"X-Forwarded-For": TABLET}).status_code == 401


def test_a_device_stays_paired_across_restarts_until_it_is_removed(tmp_path):
    with running(tmp_path) as table:
        cookie = join(table).http.get_cookie(COOKIE)
    assert cookie.http_only and cookie.value.encode() not in (tmp_path / "games.sqlite").read_bytes()
    with serving(tmp_path) as table:
        tablet = table.client(TABLET)
        tablet.http.set_cookie(COOKIE, cookie.value)
        code = tablet.post("devices/code")["code"]
        assert [(device["name"], device["this"]) for device in tablet.get("devices")["devices"]] == [
            ("Tablet", True)
        ]
        with Screen(table.port, {"X-Forwarded-For": TABLET, "Cookie": f"{COOKIE}={cookie.value}"}) as stream:
            assert stream.wait_for(0)["game"] is None
            table.client().post("devices/1/delete")
            table.client().start()
            assert list(stream) == []
        tablet.get("state", 401)
        tablet.post("join", 403, code=code)


def test_guessing_is_limited_even_when_the_guess_is_right(table, screen):
    code, stranger = screen.post("devices/code")["code"], table.client(STRANGER)
    for guess in range(5):
        stranger.post("join", 403, code=str(guess))
    stranger.post("join", 429, code=code)
    for _ in range(12):  # a whole family, and right codes are no guesses
        table.client(TABLET).post("join", code=code)


def test_codes_and_requests_expire_and_many_addresses_share_one_limit(table):
    clock = Clock()
    pairing = Pairing(table.live.database, print, clock)
    code, ticket = pairing.new_code(), pairing.ask("Phone", TABLET)
    clock.now = ASK_SECONDS
    assert not pairing.press(Press.KEEP)
    with pytest.raises(Denied):
        pairing.collect(ticket)
    clock.now = CODE_SECONDS
    for guess in range(30):
        with pytest.raises(Denied):
            pairing.join(code, "Phone", f"192.0.2.{guess}")
    with pytest.raises(TooMany):
        pairing.join(code, "Phone", "192.0.2.99")


def test_the_physical_button_lets_in_the_one_device_that_asks(table, screen):
    tablet, stranger = table.client(TABLET), table.client(STRANGER)
    ticket = tablet.post("join/ask", name="Tablet")["ticket"]
    stranger.post("join/ask", 409)
    until(lambda: screen.state["asking"])
    screen.post("buttons/bank", 422)
    assert not tablet.post("join/wait", ticket=ticket)["joined"]
    table.press("bank")
    until(lambda: not screen.state["asking"])
    stranger.post("join/wait", 403, ticket="guess")
    assert tablet.post("join/wait", ticket=ticket)["joined"]
    tablet.get("state")
    stranger.post("join/wait", 403, ticket=ticket)


def test_playing_on_lets_no_stranger_in(table, screen):
    screen.start()
    screen.play("roll 4")
    stranger = table.client(STRANGER)
    ticket = stranger.post("join/ask")["ticket"]
    table.press("bank")
    until(lambda: screen.state["game"]["scores"] == [4, 0])
    assert not stranger.post("join/wait", ticket=ticket)["joined"]
    screen.post("devices/answer", allow=False)
    stranger.post("join/wait", 403, ticket=ticket)


def test_in_mid_game_it_takes_a_hold_of_keep(table):
    clock = Clock()
    pairing = Pairing(table.live.database, print, clock)
    table.live.loop.followers.append(pairing.follow)
    table.client().start()
    for press, admits in ((Press.HOLD_BANK, False), (Press.HOLD_KEEP, True)):
        pairing.ask("Phone", TABLET)
        assert pairing.press(press) == admits
    clock.now = PLAY_SECONDS
    pairing.ask("Phone", TABLET)
    assert pairing.press(Press.KEEP)
