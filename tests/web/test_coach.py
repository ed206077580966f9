import threading

import pytest

from companion.runtime import coach_worker
from tests.web.helpers import running, until

ROBO = {"name": "Robo", "computer": "easy"}


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    monkeypatch.setattr(coach_worker, "PACE_SECONDS", 0)


def test_a_computer_plays_its_seat_and_undo_goes_back_to_the_last_human_move(screen):
    screen.start("chicago", ["Red", ROBO])
    screen.play("roll 1 1")
    until(lambda: screen.state["game"]["turn"] == "Red")
    assert [turn["moves"][0]["source"] for turn in screen.get("games/1")["turns"]] == ["tap", "computer"]
    assert screen.play("undo")["game"]["length"] == 0
    assert [player["name"] for player in screen.get("setup")["players"]] == ["Red"]
    assert screen.post("rematch", 201)["game"]["standings"][1]["computer"] == "easy"


def test_a_computer_waits_to_be_seen_takes_no_tap_and_goes_on_after_a_restart(tmp_path, monkeypatch):
    with monkeypatch.context() as slowly, running(tmp_path) as table:
        slowly.setattr(coach_worker, "PACE_SECONDS", 1000)
        table.client().start("chicago", [ROBO, "Red"])
        assert "computer" in table.client().post("moves", 422, move="roll 1 1")["error"]
    with running(tmp_path) as table:
        until(lambda: table.client().state["game"]["length"] == 1)


def test_hints_are_for_the_players_who_asked_and_the_game_is_reviewed(screen):
    def hint():
        return screen.state["coach"]["hint"] or {}

    screen.start("pig", [{"name": "Kid", "hints": True}, "Dad"], target=10)
    screen.play("roll 2")
    assert until(lambda: hint().get("best")) == "roll"
    assert screen.play("bank", "roll 6", "roll 6")["coach"]["hint"] is None
    screen.post("hint")
    assert until(lambda: hint().get("best")) == "bank"
    assert screen.play("undo", "roll 6")["coach"]["hint"] is None
    screen.post("hints", seat=1, on=True)
    assert until(lambda: hint().get("best")) == "bank"
    assert screen.play("bank")["coach"]["hint"] is None
    review = screen.get("games/1/review")
    assert review["ready"] and review["moments"][0]["name"] == "Kid"


def test_a_slow_coach_holds_up_no_move_and_its_late_hint_is_not_shown(table, screen, monkeypatch):
    asked, answer = threading.Event(), threading.Semaphore(0)

    def advise(game):
        asked.set()
        answer.acquire(timeout=30)
        return {"best": None, "after": game.length}

    monkeypatch.setattr(table.live.coach, "advise", advise)
    screen.start("chicago", [{"name": "Kid", "hints": True}, "Dad"])
    assert asked.wait(30)
    screen.play("roll 1 1", "roll 2 2")
    asked.clear()
    answer.release()
    assert asked.wait(30) and screen.state["coach"]["hint"] is None
    answer.release()
    assert until(lambda: screen.state["coach"]["hint"]) == {"best": None, "after": 2}
