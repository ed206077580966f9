from concurrent.futures import ThreadPoolExecutor

from tests.runtime.helpers import Screen
from tests.web.helpers import running, serving, until


def test_the_public_routes(screen):
    assert screen.state["game"] is None and screen.state["reader"]["state"] == "off"
    assert "Start one" in screen.post("moves", 422, move="roll 1")["error"]
    version = screen.start("farkle", target=4000)["version"]
    screen.post("moves", move="roll 5 5 5 2 3 6", version=version)
    screen.post("moves", 409, move="keep 5", version=version)
    screen.post("moves", 422, move="keep 2")
    screen.post("buttons/keep")
    screen.play("roll 1 5 4")
    game = screen.post("buttons/bank")["game"]
    fields = {"id": 1, "game": "farkle", "scores": [650, 0], "turn": "Blue", "over": False, "winners": []}
    for shown in (game, screen.get("games/1"), screen.get("games")["games"][0]):
        assert shown.items() >= fields.items()
    assert screen.get("games/1/transcript").decode().splitlines()[2:] == [
        *(
            "option target=4000",
            f"date {screen.get('games/1')['started']}",
            "roll 2 3 5 5 5 6",
            "keep 5 5 5",
            "roll 1 4 5",
            "bank",
        )
    ]


def test_a_game_that_cannot_start_changes_nothing(screen):
    before = screen.start()
    for wrong in (
        {"game": "ludo"},
        {"players": ["Al", "al"]},
        {"options": {"target": 0}},
        {"players": ["A"] * 13},
    ):
        screen.post("games", 422, **{"game": "pig", "players": ["Al", "Bo"], **wrong})
    assert screen.state == before and len(screen.get("setup")["players"]) == 2


def test_a_restart_resumes_the_game_and_undo_reaches_past_the_win(tmp_path):
    with running(tmp_path) as table:
        table.client().start(target=5)
        before = table.client().play("roll 6", "bank")
    with running(tmp_path) as table:
        screen = table.client()
        assert (screen.state["game"], screen.state["version"]) == (before["game"], before["version"])
        assert screen.state["events"] == []
        assert screen.play("undo")["game"]["turn_points"] == 6
        assert screen.get("players")["players"][0]["wins"] == 0


def test_a_tap_that_is_sent_again_acts_once(screen):
    screen.start()
    version = screen.state["version"]
    for _ in range(2):
        screen.post("moves", 422, move="bank", request="first")
        screen.post("moves", move="roll 3", request="second", version=version)
    assert screen.moves() == ["roll 3"]


def test_of_screens_that_tap_at_once_only_one_moves(table, screen):
    version = screen.start()["version"]

    def tap(_):
        return table.client().http.post("/api/moves", json={"move": "roll 2", "version": version}).status_code

    with ThreadPoolExecutor(8) as screens:
        assert sorted(screens.map(tap, range(8))) == [200] + [409] * 7


def test_fast_taps_on_keep_all_count_and_leave_the_version(screen):
    screen.start("farkle")
    version = screen.play("roll 5 5 5 2 3 6")["version"]
    lit = [screen.post("buttons/keep", version=version)["table"]["highlight"] for _ in range(3)]
    assert lit == ["keep 5 5 5", "keep 5 5", "keep 5"]


def test_each_event_has_its_own_number_and_a_correction_says_only_the_change(screen):
    screen.start()
    told = screen.play("roll 4", "bank", "roll 6", "bank")["events"]
    change = {"action": "replace", "index": 0, "move": "roll 5"}
    preview = screen.post("corrections/preview", **change)
    assert (preview["before"], preview["after"], screen.state["events"]) == ([4, 6], [5, 6], told)
    events = screen.post("corrections", **change, version=preview["version"])["events"]
    assert [event["id"] for event in events] == list(range(1, len(told) + 2))
    assert events[-1]["text"] == "The roll is now 5. Red now has 5."
    screen.post("corrections", 409, **change, version=preview["version"])


def test_a_rematch_keeps_players_and_options_and_a_new_game_inherits_neither(table, screen):
    screen.start(target=5)
    screen.play("roll 6", "bank")
    table.press("hold-keep")
    until(lambda: screen.state["game"]["id"] == 2)
    game = screen.post("rematch", 201)["game"]
    assert (game["id"], game["players"], game["house_rules"]) == (3, ["Red", "Blue"], {"target": 5})
    assert screen.start()["game"]["house_rules"] == {}


def test_house_rules_belong_to_one_game(screen):
    screen.post("house-rules", game="Yahtzee", name="Ours", options={"jokers": False})
    screen.post("house-rules", 422, game="pig", name="Ours", options={"jokers": True})
    (saved,) = screen.post(
        "house-rules", game="Yahtzee", name="Ours", options={"jokers": True}, replace=True
    )["house_rules"]
    assert (saved["game"], saved["options"]["jokers"]) == ("combination-station", True)
    assert screen.post(f"house-rules/{saved['id']}/delete")["house_rules"] == []


def test_a_stream_gives_the_state_at_once_then_every_change_and_pings_between(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.web.routes.events.PING_SECONDS", 0.05)
    with serving(tmp_path) as table, Screen(table.port) as stream:
        states, screen = iter(stream), table.client()
        assert next(states) == screen.state
        sent = [screen.start(), screen.play("roll 2"), screen.play("roll 3")]
        assert [next(states) for _ in sent] == sent
        assert b"event: ping\n" in (stream.reply.readline() for _ in range(3))
