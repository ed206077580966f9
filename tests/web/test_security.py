import json
import random
import re
import socket
from contextlib import ExitStack

import pytest

from companion.web import security, server
from companion.web.routes import events
from tests.runtime.helpers import Screen, Script
from tests.web.helpers import running, serving, until

MOVE = {"move": "roll 2"}


@pytest.mark.parametrize(
    ("status", "sent"),
    [
        (400, {"json": MOVE, "headers": {"Host": "rebound.example"}}),
        (400, {"json": MOVE, "headers": {"Host": "127.0.0.1.example"}}),
        (403, {"json": MOVE, "headers": {"Origin": "http://other.example"}}),
        (403, {"json": MOVE, "headers": {"Origin": "http://localhost:81"}}),
        (403, {"json": MOVE, "headers": {"Origin": "null"}}),
        (415, {"data": json.dumps(MOVE), "content_type": "text/plain"}),
        (415, {"data": MOVE}),
        (400, {"data": "[" * 60_000, "content_type": "application/json"}),
        (400, {"data": b"\xff{", "content_type": "application/json"}),
        (400, {"json": ["roll 2"]}),
        (400, {"json": {"move": 2}}),
        (400, {"json": {"move": "\ud800"}}),
        (400, {"json": MOVE | {"version": True}}),
        (400, {"json": MOVE | {"verison": 1}}),
        (413, {"json": {"move": "roll 2" + " " * 70_000}}),
    ],
)
def test_a_bad_request_gets_its_reason_and_changes_nothing(screen, status, sent):
    before = screen.start()
    reply = screen.http.post("/api/moves", **sent)
    assert (reply.status_code, bool(reply.json["error"]), screen.state) == (status, True, before)


def test_only_a_scripts_press_may_come_without_a_body(screen):
    screen.start()
    screen.play("roll 4")
    for route, sent in (
        ("rematch", {}),
        ("buttons/bank", {"headers": {"Origin": "http://localhost"}}),
        ("buttons/bank", {"content_type": "text/plain"}),
    ):
        assert screen.http.post(f"/api/{route}", **sent).status_code == 415
    assert screen.http.post("/api/buttons/bank").json["game"]["scores"] == [4, 0]


def test_the_table_answers_to_any_address_and_to_its_own_names(tmp_path):
    with running(tmp_path, names=("Dice.Home",)) as table:
        for host in ("192.0.2.1:8000", "[::1]:8000", "LOCALHOST", "dice.home.", socket.gethostname()):
            reply = table.client().http.get("/api/state", headers={"Host": host, "Origin": f"http://{host}"})
            assert reply.status_code == 200


def test_every_reply_carries_the_content_security_policy(screen):
    for path in ("/", "/api/state", "/nowhere", "/static/../app.py"):
        with screen.http.get(path) as reply:
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
            assert "Access-Control-Allow-Origin" not in reply.headers
    assert reply.status_code == 404


def test_one_device_that_floods_the_table_is_refused_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(security, "RATE", 1e-9)
    monkeypatch.setattr(security, "BURST", 3)
    with running(tmp_path) as table:
        for status in (401, 401, 401, 429):
            table.client("192.0.2.66").get("state", status)
        table.client("192.0.2.7").get("state", 401)
        table.client().start()


def test_streams_past_the_limit_are_refused_and_idle_connections_starve_no_request(tmp_path, monkeypatch):
    monkeypatch.setattr(events, "PING_SECONDS", 1000)
    monkeypatch.setattr(server, "TIMEOUT_SECONDS", 1000)

    def status():
        with Screen(table.port) as screen:
            return screen.reply.status

    with serving(tmp_path) as table, ExitStack() as screens:
        for _ in range(security.MOST_STREAMS):
            assert screens.enter_context(Screen(table.port)).reply.status == 200
        for _ in range(server.THREADS):
            screens.enter_context(socket.create_connection(("127.0.0.1", table.port)))
        assert status() == 429
        with Script(table.port) as call:
            assert call("state")["game"] is None
        screens.close()
        until(lambda: status() == 200)


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 5000000\r\n\r\n" + b" " * 5_000_000,
        b"Content-Length: 99999999999\r\n\r\n",
        b"Content-Length: -5\r\n\r\n{}",
        b"Content-Length: 50\r\n\r\n{",
        b"Transfer-Encoding: chunked\r\n\r\nzz\r\n{}\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffffffff\r\n{}\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n20000\r\n" + b" " * 0x20000 + b"\r\n0\r\n\r\n",
        b"Cookie: dice_device=\xff\xfe\r\nContent-Length: 1\r\n\r\n1",
    ],
    ids=range(8),
)
def test_a_garbled_or_huge_body_is_refused_by_the_real_server(tmp_path, rest):
    with serving(tmp_path) as table, socket.create_connection(("127.0.0.1", table.port), 30) as link:
        link.sendall(
            b"POST /api/moves HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" + rest
        )
        link.shutdown(socket.SHUT_WR)
        assert link.recv(10) == b"HTTP/1.1 4"


GOOD = {
    "games": {
        "game": "farkle",
        "players": ["Al", {"name": "Bo", "colour": 2, "hints": False}],
        "options": {"target": 500},
    },
    "moves": {"move": "roll 1 1 5 2 3 4"},
    "select": {"move": "keep 1"},
    "answer": {"answer": 0},
    "faces": {"faces": [1, 2, 3, 4, 5, 5]},
    "hints": {"seat": 0, "on": False},
    "corrections": {"action": "replace", "index": 0, "move": "roll 1 2 2 3 3 4", "shift": False},
    "corrections/preview": {"action": "insert", "index": 1, "move": "keep 1", "version": None},
    "camera/area": {"area": [[0, 0], [1, 0], [1, 1]]},
    "house-rules": {"game": "pig", "name": "Ours", "options": {"target": 50}},
    "imports": {"transcript": "game pig\nplayers Al, Bo\nroll 3"},
    "imports/preview": {"transcript": "game pig\nplayers Al, Bo\nroll 3", "renames": {"Al": "Bo"}},
    "players/1/merge": {"into": 2},
    "players/1": {"name": "Al", "colour": 3, "listed": True},
    "doctor": {"mute": 1, "refocus": True, "cue": "read"},
    "join": {"code": "1", "name": "Phone"},
    "join/ask": {"name": "Phone"},
    "join/wait": {"ticket": "t"},
    "devices/answer": {"allow": True},
}
ODD = [
    *(
        None,
        True,
        False,
        0,
        1,
        -1,
        7,
        2**53,
        2**63,
        10**400,
        0.5,
        1e308,
        float("nan"),
        [],
        {},
        [[]],
        [0] * 2000,
    ),
    *(
        "",
        " ",
        "\0",
        "é" * 5000,
        "\ud800",
        "²",
        "٣",
        "9" * 5000,
        "undo",
        "bank",
        "delete",
        "roll 0",
        "bid 9 9",
        "%s{}",
    ),
]
ODD_IN_PATHS = [
    "1",
    "1",
    "1",
    "2",
    "0",
    "-1",
    "9" * 30,
    "٣",
    "%00",
    "..",
    "keep",
    "bank",
    "hold-keep",
    "hold-bank",
]


def mutated(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return chance.choice(ODD)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = mutated(copy[key], chance)
    return copy


def fuzz(table, rounds, seed=0):
    """Sends each route good requests with one part gone wrong. No refusal may change the game."""
    chance, screen = random.Random(seed), table.client()
    rules = [rule for rule in table.app.url_map.iter_rules() if rule.rule != "/api/events"]
    for _ in range(rounds):
        screen.post("games", 201, **GOOD["games"])
        screen.post("moves", **GOOD["moves"])
        for rule in chance.sample(rules, len(rules)):
            path, before = re.sub("<.*?>", chance.choice(ODD_IN_PATHS), rule.rule), screen.state
            if "POST" in rule.methods:
                good = GOOD.get(path.removeprefix("/api/"), {})
                reply = screen.http.post(
                    path, json=mutated(good, chance) if good or chance.random() < 0.3 else {}
                )
            else:
                name = chance.choice(["limit", "before", "unfinished", "plain"])
                reply = screen.http.get(f"{path}?{name}={chance.choice(ODD_IN_PATHS)}")
            with reply:
                assert reply.status_code < 500, path
                if reply.status_code >= 400:
                    assert reply.json["error"] and screen.state["game"] == before["game"], path


def test_no_request_gives_a_500(tmp_path):
    with serving(tmp_path) as table:
        fuzz(table, rounds=10)
