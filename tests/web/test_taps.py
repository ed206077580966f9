"""Every POST acts once, and not after its deadline."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.helpers import until


def post(screen, route, seconds=60, run=None, **body):
    this_run, now = screen.http.get("/api/state").headers["X-Clock"].split()
    headers = {"X-Deadline": f"{run or this_run} {float(now) + seconds}"}
    return screen.http.post(f"/api/{route}", json=body, headers=headers)


@pytest.mark.parametrize("late", [{"seconds": -1}, {"run": "earlier"}])
def test_no_route_acts_after_its_deadline(table, screen, late):
    screen.start()
    before = screen.state
    bodies = {
        "moves": {"move": "roll 3"},
        "rematch": {},
        "games/1/delete": {},
        "imports": {"transcript": "game pig\nplayers Jo"},
        "house-rules": {"game": "pig", "options": {"target": 5}},
        "fairness/reset": {},
    }
    assert {post(screen, route, **late, **body).status_code for route, body in bodies.items()} == {410}
    assert screen.state == before


def test_a_request_that_acted_is_answered_alike_even_after_its_deadline(screen):
    game = {"transcript": "game pig\nplayers Jo", "again": True, "request": "a"}
    first, again = post(screen, "imports", **game), post(screen, "imports", seconds=-1, **game)
    assert (again.status_code, again.json) == (201, first.json)
    assert screen.get("games")["total"] == 1


def test_a_request_that_comes_again_while_it_is_at_work_waits_for_the_one_reply(table, screen):
    screen.start()
    at_work, go_on = threading.Event(), threading.Event()
    table.live.loop.followers.append(lambda _: (at_work.set(), go_on.wait(30)))
    with ThreadPoolExecutor(2) as screens:
        first = screens.submit(post, table.client(), "moves", move="roll 3", request="a")
        until(at_work.is_set)
        again = screens.submit(post, table.client(), "moves", move="roll 3", request="a")
        go_on.set()
    assert first.result().json == again.result().json
    assert screen.moves() == ["roll 3"]


def test_a_script_may_try_a_stale_request_again_under_its_id(screen):
    version = screen.start()["version"]
    screen.post("moves", 409, move="roll 3", request="a", version=version - 1)
    screen.post("moves", move="roll 3", request="a", version=version)
    assert screen.moves() == ["roll 3"]
