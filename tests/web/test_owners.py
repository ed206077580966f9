"""Who gets which role, tokens for scripts, and how a household gets an owner back."""

import os
import re

import pytest

from companion.store import owner_code
from companion.web.security import COOKIE
from hardware import gestures
from tests.runtime.helpers import Screen
from tests.store.test_folder import command
from tests.web.helpers import BANK_PIN, KEEP_PIN, joined_as, running, serving, until


def roles(table):
    return [device["role"] for device in table.client().get("devices")["devices"]]


def join(table, code, status=200):
    client = table.client("192.0.2.7")
    client.post("join", status, code=code)
    return client


def script(table, role):
    token = table.client().post("devices/token", 201, name="Lights", role=role)["token"]
    client = table.client("192.0.2.9")
    client.http.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    return client, token


def test_the_first_device_is_an_owner_and_later_ones_players_and_a_script_is_not_the_first(table, screen):
    script(table, "watcher")
    code = screen.post("devices/code")["code"]
    first, second = join(table, code), join(table, code)
    assert roles(table) == ["watcher", "owner", "player"]
    assert [it.http.get("/api/state").headers["X-Role"] for it in (first, second)] == ["owner", "player"]


def test_a_phone_that_comes_as_the_camera_is_no_owner_and_no_later_join_makes_one(tmp_path):
    with serving(tmp_path) as table:
        join(table, table.client().post("camera/phone")["code"])
        join(table, table.client().post("devices/code")["code"])
        asking = table.client("192.0.2.8")
        asking.post("join/ask")
        table.press("keep")
        until(lambda: asking.post("join/wait")["joined"])
        assert roles(table) == ["player"] * 3


def test_an_owner_names_the_role_of_a_code_or_an_answer_and_a_code_makes_one_owner(table, screen):
    join(table, screen.post("devices/code", role="watcher")["code"])
    join(table, code := screen.post("devices/code", role="owner")["code"])
    join(table, code, 403)
    asking = table.client("192.0.2.8")
    asking.post("join/ask")
    assert screen.state["asking"]["role"] == "player"
    screen.post("devices/answer", 400, allow=True, role="king")
    screen.post("devices/answer", allow=True, role="watcher")
    asking.post("join/wait")
    assert roles(table) == ["watcher", "owner", "watcher"]


def test_the_last_owner_stays_unless_this_machine_says_otherwise(table, screen):
    owner, _, _ = joined_as(table, "owner"), joined_as(table, "player"), script(table, "owner")
    assert "only owner" in owner.post("devices/1/role", 409, role="player")["error"]
    owner.post("devices/1/delete", 409)
    owner.post("devices/9/role", 404, role="player")
    owner.post("devices/2/role", role="owner")
    code = owner.post("devices/code", role="owner")["code"]
    owner.post("devices/1/role", role="watcher")
    owner.post("devices/owner", 403, code=code)
    screen.post("devices/2/delete")
    assert roles(table) == ["watcher", "owner"]


@pytest.mark.parametrize("route", ["events", "happenings"])
def test_a_stream_ends_when_its_devices_role_changes(tmp_path, route):
    with serving(tmp_path) as table:
        cookie = joined_as(table, "player").http.get_cookie(COOKIE).value
        headers = {"X-Forwarded-For": "192.0.2.7", "Cookie": f"{COOKIE}={cookie}"}
        with Screen(table.port, headers, route) as stream:
            assert stream.reply.headers["X-Role"] == "player"
            table.client().post("devices/1/role", role="watcher")
            table.client().start()
            assert not any(each.get("game") for each in stream)


def test_a_token_has_its_role_is_shown_once_and_is_removed_like_a_device(table, screen, tmp_path):
    client, token = script(table, "player")
    client.start()
    assert client.http.post("/api/buttons/keep").status_code == 422
    client.get("devices", 403)
    client.post("devices/owner", 403, code=owner_code.make(tmp_path))
    (listed,) = screen.get("devices")["devices"]
    assert (listed["name"], listed["script"]) == ("Lights", True) and token not in str(listed)
    assert not any(token.encode() in path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    screen.post("devices/token", 422, name=" ", role="player")
    screen.post("devices/1/delete")
    assert "token" in client.get("state", 401)["error"]


def test_only_both_buttons_held_make_an_owner_and_only_of_the_device_that_asks(table, screen, monkeypatch):
    monkeypatch.setattr(gestures, "BOTH_SECONDS", 0.05)
    player, guest = joined_as(table, "player"), joined_as(table, "player")
    assert player.post("devices/owner") == {"owner": False}
    for press in ("bank", "hold-keep"):
        table.press(press)
        assert player.post("devices/owner") == {"owner": False}
    for pin in (KEEP_PIN, BANK_PIN):
        table.pins.pin(pin).drive_low()
    until(lambda: table.live.gpio.buttons.both_held)
    guest.post("devices/owner", 409)
    assert player.post("devices/owner") == {"owner": True}
    assert roles(table) == ["owner", "player"]


def test_both_buttons_count_as_held_neither_at_once_nor_when_they_are_stuck():
    held = gestures.Gestures(1.0)
    held.change("keep", True, 0)
    assert not held.both_held(4)
    held.change("bank", True, 0.1)
    assert [held.both_held(now) for now in (2, 4, 11)] == [False, True, False]


def terminal_code(folder):
    return re.search(r"\d{4} \d{4}", command("owner", "--data-dir", folder).output)[0]


def test_the_terminals_code_makes_one_owner_whether_or_not_the_table_ran_meanwhile(tmp_path):
    assert "no games here" in command("owner", "--data-dir", tmp_path).output
    with running(tmp_path) as table:
        watcher = joined_as(table, "watcher")
        watcher.post("devices/owner", 403, code=table.client().post("devices/code")["code"])
        watcher.post("devices/owner", code=(code := terminal_code(tmp_path)))
        join(table, code, 403)
    code = terminal_code(tmp_path)
    with running(tmp_path) as table:
        join(table, code)
        code = terminal_code(tmp_path)
        os.utime(tmp_path / owner_code.NAME, (0, 0))
        join(table, code, 403)
        assert roles(table) == ["owner", "owner"]


def test_a_joined_device_has_no_more_guesses_than_a_stranger(table, tmp_path):
    player, code = joined_as(table, "player"), owner_code.make(tmp_path)
    for guess in ("", "1", "²" * 8, "x", "123456789"):
        player.post("devices/owner", 403, code=guess)
    player.post("devices/owner", 429, code=code)
