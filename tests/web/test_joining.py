"""Other devices here are Flask's test client under another address: nothing leaves the process."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.runtime import Denied, TooMany
from companion.runtime.pairing import ASK_SECONDS, PLAY_SECONDS, Pairing, Visitor
from companion.store import visits
from companion.store.owner_code import CODE_SECONDS
from companion.web.roles import OPEN_TO_ALL
from companion.web.routes.joining import MARK
from companion.web.security import COOKIE, OWN_ADDRESS
from hardware.press import Press
from tests.runtime.helpers import Screen
from tests.web.helpers import running, serving, until

TABLET, STRANGER = "192.0.2.7", "192.0.2.66"
PHONE = Visitor("its mark", TABLET)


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
    code, ticket = pairing.new_code(), pairing.ask("Phone", PHONE)
    clock.now = ASK_SECONDS
    assert not pairing.press(Press.KEEP)
    with pytest.raises(Denied):
        pairing.collect(PHONE._replace(ticket=ticket))
    clock.now = CODE_SECONDS
    for guess in range(30):
        with pytest.raises(Denied):
            pairing.join(code, "Phone", PHONE._replace(address=f"192.0.2.{guess}"))
    with pytest.raises(TooMany):
        pairing.join(code, "Phone", PHONE._replace(address="192.0.2.99"))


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
        pairing.ask("Phone", PHONE)
        assert pairing.press(press) == admits
    clock.now = PLAY_SECONDS
    pairing.ask("Phone", PHONE)
    assert pairing.press(Press.KEEP)


def names(screen):
    return [device["name"] for device in screen.get("devices")["devices"]]


def before_its_replies(table, client):
    """The same browser, for a request that crosses another or follows a lost reply."""
    twin = table.client(TABLET)
    twin.http.set_cookie(MARK, client.http.get_cookie(MARK).value)
    return twin


@pytest.mark.parametrize("allowed", [False, True])
def test_a_code_ends_the_devices_request_and_it_joins_once(table, screen, allowed):
    tablet, code = table.client(TABLET), screen.post("devices/code")["code"]
    ticket = tablet.post("join/ask", name="Tablet")["ticket"]
    twin = before_its_replies(table, tablet)
    if allowed:
        screen.post("devices/answer", allow=True)
    tablet.post("join", code=code, name="Tablet")
    assert screen.state["asking"] is None
    screen.post("devices/answer", 409, allow=True)
    for client in (tablet, twin):
        client.post("join/ask")
        assert screen.state["asking"] is None
        assert client.post("join/wait", ticket=ticket)["joined"]
        client.get("state")
    assert names(screen) == ["Tablet"]


def test_a_request_is_ended_by_its_ticket_or_its_address_and_by_nobody_else(table, screen):
    code = screen.post("devices/code")["code"]
    for address, has_ticket, ends in (
        (STRANGER, False, False),
        (STRANGER, True, True),
        (TABLET, False, True),
    ):
        ticket = table.client(TABLET).post("join/ask")["ticket"]
        table.client(address).post("join", code=code, ticket=ticket if has_ticket else None)
        assert (screen.state["asking"] is None) == ends


def test_taps_that_cross_add_one_device_and_a_removed_one_stays_out(table, screen):
    tablet, code = table.client(TABLET), screen.post("devices/code")["code"]
    tablet.http.get("/").close()
    twins = [before_its_replies(table, tablet) for _ in range(4)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda twin: twin.post("join", code=code, name="Tablet"), twins))
    assert [twin.get("devices")["devices"][0]["this"] for twin in twins] == [True] * 4
    assert names(screen) == ["Tablet"]
    screen.post("devices/1/delete")
    tablet.post("join/wait", 403)
    tablet.post("join", 403, code=code)


def test_a_reload_while_asking_goes_on_with_the_same_request(table, screen):
    tablet = table.client(TABLET)
    tablet.post("join/wait", 403)
    ticket = tablet.post("join/ask", name="Tablet")["ticket"]
    assert {tablet.post("join/ask", name="Tablet")["ticket"] for _ in range(9)} == {ticket}
    assert not tablet.post("join/wait")["joined"]
    screen.post("devices/answer", allow=True)
    tablet.post("join/ask", name="Tablet")
    table.client(TABLET).post("join/wait", 403)
    twin = before_its_replies(table, tablet)
    assert tablet.post("join/wait")["joined"] and twin.post("join/wait", ticket=ticket)["joined"]
    assert names(screen) == ["Tablet"]


def test_each_device_has_a_name_of_its_own_and_can_be_renamed(table, screen):
    code = screen.post("devices/code")["code"]
    for name in ("Android phone", "Android phone", "android phone", "x" * 30, "x" * 30):
        table.client(TABLET).post("join", code=code, name=name)
    assert names(screen) == ["Android phone", "Android phone 2", "android phone 3", "x" * 30, "x" * 28 + " 2"]
    assert screen.post("devices/2/rename", name=" Mum's  phone ")["devices"][1]["name"] == "Mum's phone"
    screen.post("devices/2/rename", name="MUM'S phone")
    for name, why in ((" ", "Type a"), ("x" * 31, "too long"), ("mum's PHONE", "already"), ("a\0", "shown")):
        error = screen.post("devices/1/rename", 422, name=name)["error"]
        assert why in error and "device" in error and "player" not in error
    screen.post("devices/9/rename", 404, name="Gone")


def test_a_last_visit_outlasts_a_restart_and_changes_no_database(tmp_path, monkeypatch):
    with running(tmp_path) as table:
        tablet = join(table)
        commits, saved = table.live.database.commits, (tmp_path / visits.NAME).read_bytes()
        monkeypatch.setattr(visits, "now", lambda: "2031-01-02T03:04:05+00:00")
        tablet.get("state")
        assert (table.live.database.commits, (tmp_path / visits.NAME).read_bytes()) == (commits, saved)
    with running(tmp_path) as table:
        assert table.client().get("devices")["devices"][0]["seen"] == "2031-01-02T03:04:05+00:00"
    (tmp_path / visits.NAME).write_text("[damaged")
    with running(tmp_path) as table:
        assert table.client().get("devices")["devices"][0]["seen"] is None


def test_a_last_visit_is_saved_now_and_then_in_case_of_a_power_cut(tmp_path, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(visits, "now", lambda: str(clock.now))
    kept = visits.Visits(tmp_path, clock)
    for clock.now in (0, visits.SAVE_SECONDS, visits.SAVE_SECONDS + 1):
        kept.note("tablet")
    assert visits.Visits(tmp_path).last("tablet") == str(visits.SAVE_SECONDS)


def test_a_visit_that_cannot_be_saved_fails_no_request(table, tmp_path):
    (tmp_path / visits.NAME).with_suffix(".part").mkdir()
    assert join(table).get("devices")["devices"][0]["seen"]


def test_an_answer_is_for_the_device_that_was_shown(table, screen):
    first = table.client("192.0.2.7")
    first.post("join/ask", name="Grandma")
    shown = screen.state["asking"]["id"]
    first.post("join", code=table.live.pairing.new_code())
    table.client("192.0.2.8").post("join/ask", name="Neighbour")
    screen.post("devices/answer", 409, allow=True, id=shown)
    assert screen.state["asking"]["name"] == "Neighbour"
