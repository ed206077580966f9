"""Every route, tried with every role. The expectations are written apart from `companion.web.roles`."""

import re

import pytest

from tests.web.helpers import copy_card, joined_as, running, serving

WHO = ("stranger", "watcher", "player", "owner")
LEAST = {
    "stranger": """
        GET /
        GET /static/<filename>
        POST /api/join
        POST /api/join/ask
        POST /api/join/wait
    """,
    "watcher": """
        GET /api/state
        GET /api/events
        GET /api/happenings
        GET /api/camera/throws/<throw>.jpg
        GET /api/camera/crops/<name>
        GET /api/catalogue
        GET /api/catalogue/<game>
        GET /api/fairness
        GET /api/games
        GET /api/games/<game_id>
        GET /api/games/<game_id>/export.<ending>
        GET /api/games/<game_id>/review
        GET /api/games/<game_id>/rules
        GET /api/games/<game_id>/transcript
        GET /api/<name>.csv
        GET /api/players
        GET /api/players/<player_id>
        GET /api/standings
        POST /api/devices/owner
    """,
    "player": """
        GET /api/setup
        GET /api/players/named
        POST /api/players/<player_id>
        POST /api/house-rules
        GET /api/cards/<name>
        POST /api/cards
        POST /api/cards/preview
        POST /api/games
        POST /api/games/<game_id>/resume
        POST /api/rematch
        POST /api/moves
        POST /api/buttons/<button>
        POST /api/select
        POST /api/answer
        POST /api/faces
        POST /api/throw
        POST /api/hint
        POST /api/hints
        GET /api/corrections/choices/<index>
        POST /api/corrections
        POST /api/corrections/preview
        POST /api/games/<game_id>/undo-correction
        GET /api/cameras
        GET /api/camera/advice
        GET /api/camera/dice
        GET /api/camera/picture.jpg
        POST /api/camera/area
        POST /api/camera/choose
        POST /api/camera/frames
        POST /api/camera/phone
        POST /api/camera/photo
        POST /api/camera/refocus
        POST /api/misread
    """,
    "owner": """
        GET /api/devices
        POST /api/devices/answer
        POST /api/devices/code
        POST /api/devices/token
        POST /api/devices/<device_id>/delete
        POST /api/devices/<device_id>/rename
        POST /api/devices/<device_id>/role
        POST /api/games/<game_id>/delete
        POST /api/games/<game_id>/undelete
        POST /api/bin/empty
        POST /api/imports
        POST /api/imports/preview
        POST /api/players/<player_id>/merge
        POST /api/players/<player_id>/merge/preview
        POST /api/players/<player_id>/unmerge
        POST /api/house-rules/<rules_id>/delete
        POST /api/cards/<name>/delete
        POST /api/album/forget
        POST /api/fairness/reset
        POST /api/notices/dismiss
        GET /api/misreads
        GET /api/misreads/<name>
        POST /api/misreads/<name>/delete
        GET /api/recordings
        GET /api/recordings/<name>
        POST /api/recordings/<name>/delete
        GET /api/backup
        GET /api/backups
        POST /api/backups/<number>/delete
        POST /api/restore
        GET /api/settings
        POST /api/settings
        POST /api/restart
        POST /api/shut-down
        GET /api/checkup
        GET /api/checkup.txt
        GET /api/doctor
        GET /api/doctor/frame
        POST /api/doctor
    """,
}
EXPECTED = [(line.strip(), who) for who, lines in LEAST.items() for line in lines.strip().splitlines()]
EXAMPLES = {"<ending>": "csv", "<name>.csv": "turns.csv", "<button>": "keep", "<filename>": "icon.svg"}


def test_no_route_is_missing_from_the_table(table):
    served = [
        f"{method} {re.sub('<[^>]*:', '<', rule.rule)}"
        for rule in table.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    assert sorted(served) == sorted(route for route, _ in EXPECTED)


def status_of(client, route):
    """A POST has a broken body, so that one which is let through does nothing."""
    for place, example in EXAMPLES.items():
        route = route.replace(place, example)
    method, path = re.sub("<.*?>", "1", route).split()
    with client.http.open(path, method=method, data="{", content_type="application/json") as reply:
        assert reply.status_code != 403 or reply.json["error"].startswith("Only "), route
        return reply.status_code


@pytest.mark.parametrize("who", WHO)
def test_each_route_lets_in_its_least_role_and_those_above(table, screen, who):
    before = screen.start()["version"]
    client = table.client("192.0.2.66") if who == "stranger" else joined_as(table, who)
    refusal = 401 if who == "stranger" else 403
    statuses = {route: status_of(client, route) for route, _ in EXPECTED}
    assert {route: status for route, status in statuses.items() if status in (401, 403, 500)} == {
        route: refusal for route, least in EXPECTED if WHO.index(least) > WHO.index(who)
    }
    assert screen.state["version"] == before


def test_a_route_that_nobody_listed_is_for_owners(tmp_path):
    with running(tmp_path) as table:
        table.app.add_url_rule("/api/new", "new", dict)
        assert "Only an owner" in joined_as(table, "player").get("new", 403)["error"]
        assert joined_as(table, "owner").get("new") == {}


def test_where_the_body_decides_a_player_keeps_to_the_game_on_the_table(table, screen):
    player, owner = joined_as(table, "player"), joined_as(table, "owner")
    player.start(target=5)
    player.play("roll 6", "bank")
    player.start()
    player.start()
    player.play("roll 4")
    fix, rules = {"action": "replace", "index": 0, "move": "roll 5"}, {"game": "pig", "name": "Ours"}
    card = copy_card(player, "yatzy", title="Ours")
    for route, status, body in (
        ("corrections/preview", 200, fix | {"game": 3}),
        ("corrections", 200, fix | {"game": 3}),
        ("games/3/undo-correction", 200, {}),
        ("games/2/resume", 200, {}),
        ("players/1", 200, {"colour": 5, "listed": False}),
        ("house-rules", 200, rules | {"options": {"target": 50}}),
        ("cards", 201, card),
        ("camera/choose", 200, {"source": "phone"}),
    ):
        player.post(route, status, **body)
    player.get("corrections/choices/0?game=1", 403)
    for route, status, body in (
        ("corrections/preview", 200, fix | {"game": 1}),
        ("corrections", 200, fix | {"game": 1}),
        ("games/1/undo-correction", 200, {}),
        ("games/1/resume", 200, {}),
        ("players/1", 200, {"name": "Rose"}),
        ("players/2", 200, {"removed": True}),
        ("players/2", 200, {"removed": False}),
        ("house-rules", 200, rules | {"options": {"target": 60}, "replace": True}),
        ("cards", 201, card | {"replaces": screen.get("catalogue")["games"][0]["name"]}),
        ("camera/choose", 200, {"source": "none"}),
    ):
        before = screen.state["stored"]
        assert "Only an owner may" in player.post(route, 403, **body)["error"]
        assert screen.state["stored"] == before
        owner.post(route, status, **body)


def test_a_player_gets_no_code_from_the_phones_invitation_even_by_repeating_an_owners_request(tmp_path):
    with serving(tmp_path) as table:
        player = joined_as(table, "player")
        assert table.client().post("camera/phone", request="1")["code"]
        player.post("camera/phone", 422, request="1")
        link = f"https://localhost:{table.app.extensions['https'].port}/#/phone"
        assert player.post("camera/phone") == {"link": link, "reachable": True}
