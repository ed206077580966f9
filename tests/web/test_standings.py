"""Tonight, a season and its ratings, and History's filters."""

import time
from datetime import date, timedelta

import numpy as np
import pytest

from companion.rules import new_game, write_transcript
from companion.store import days
from companion.store.ratings import ratings

TODAY = date(2026, 12, 18)


@pytest.fixture(autouse=True)
def fixed_day(monkeypatch):
    monkeypatch.setattr(days, "today", lambda: TODAY)


@pytest.fixture
def in_new_york(monkeypatch):
    if not hasattr(time, "tzset"):
        pytest.skip("this system cannot change a process's time zone")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "EST5EDT,M3.2.0,M11.1.0")
        time.tzset()
        yield
    time.tzset()


def store(screen, name, players, *moves, day=TODAY, **options):
    game = new_game(name, players, options)
    for move in moves:
        game = game.play(move)
    text = write_transcript(game).replace("\nplayers", f"\ndate {day}\nplayers", 1)
    return screen.post("imports", 201, transcript=text, again=True)["id"]


def win(screen, *players, day=TODAY):
    return store(screen, "pig", players, "roll 6", "bank", target=5, day=day)


def ranks(screen, query="span=tonight"):
    found = screen.get(f"standings?{query}")["players"]
    return [(it["place"], it["name"], it["wins"], it["played"], it["beaten"]) for it in found]


def listed(screen, query):
    found = screen.get(f"games?{query}")
    assert found["total"] == len(found["games"])
    return [game["id"] for game in found["games"]]


def test_most_wins_come_first_then_most_players_beaten_and_the_level_share_a_place(screen):
    win(screen, "Al", "Bo")
    win(screen, "Bo", "Al", "Cy", "Di")
    assert ranks(screen) == [(1, "Bo", 1, 2, 3), (2, "Al", 1, 2, 1), (3, "Cy", 0, 1, 0), (3, "Di", 0, 1, 0)]
    win(screen, "Al", *"BCDEFGHIJKL")
    assert ranks(screen)[0] == (1, "Al", 2, 3, 12)


def test_a_shared_win_is_a_win_for_each_and_the_lowest_score_may_win(screen):
    store(screen, "aces", ["Al", "Bo", "Cy"], "roll 1", "roll 1", "roll 1", dice=1, **{"last-ace": "loses"})
    assert ranks(screen) == [(1, "Al", 1, 1, 1), (1, "Bo", 1, 1, 1), (3, "Cy", 0, 1, 0)]
    store(screen, "threes", ["Al", "Bo"], "roll 6 6 6 6 5", "bank", "roll 1 1 1 1 2", "bank")
    assert ranks(screen)[0] == (1, "Bo", 2, 2, 2)


def test_whoever_leaves_has_lost_and_whoever_joins_may_win(screen):
    store(screen, "pig", ["Al", "Bo"], "points 50", "join Cy", "leave Al", "adjust Cy 9", "finish")
    assert ranks(screen) == [(1, "Cy", 1, 1, 2), (2, "Al", 0, 1, 0), (2, "Bo", 0, 1, 0)]


def test_solo_unfinished_and_deleted_games_do_not_count(screen):
    win(screen, "Al")
    store(screen, "pig", ["Al", "Bo"], "roll 6", "bank")
    screen.post(f"games/{(binned := win(screen, 'Al', 'Bo'))}/delete")
    empty = {"from": "2026-12-18", "to": "2026-12-18", "today": "2026-12-18", "games": 0, "players": []}
    assert screen.get("standings?span=tonight") == empty
    screen.post(f"games/{binned}/undelete")
    assert screen.get("standings")["games"] == 1


def test_a_game_with_no_points_is_nobodys_win(screen):
    store(screen, "tally", ["Al", "Bo", "Cy"], "leave Cy", "finish")
    assert ranks(screen) == []
    assert [(it["played"], it["wins"]) for it in screen.get("players")["players"]] == [(1, 0)] * 3
    store(screen, "tally", ["Al", "Bo"], "adjust Bo 3", "finish")
    assert ranks(screen)[0] == (1, "Bo", 1, 1, 1)
    assert [game["keeps_score"] for game in screen.get("games")["games"]] == [True, False]


def test_computers_are_ranked_and_merged_players_are_one(screen):
    win(screen, "Granpa", "Al")
    screen.start(players=["Grandpa", {"name": "Robo", "computer": "easy"}], target=5)
    screen.play("roll 6", "bank")
    screen.post("players/1/merge", into=3)
    assert ranks(screen, "") == [(1, "Grandpa", 2, 2, 2), (2, "Al", 0, 1, 0), (2, "Robo", 0, 1, 0)]
    assert listed(screen, "player=1") == listed(screen, "player=3") == [2, 1]


def test_an_evening_runs_from_six_to_six_in_local_time(in_new_york, screen):
    inside = ["2026-12-18", "2026-12-18 06:00", "2026-12-19T10:59:59Z", "2026-12-20T00:30+14:00"]
    inside += ["2026-12-17T23:30-12:00"]
    outside = ["2026-12-17", "2026-12-19", "2026-12-18T10:59:59Z", "2026-12-19 06:00"]
    ids = {day: win(screen, "Al", "Bo", day=day) for day in inside + outside}
    assert listed(screen, "from=2026-12-18&to=2026-12-18") == [ids[day] for day in reversed(inside)]
    assert screen.get("standings?span=tonight")["games"] == len(inside)
    in_summer = win(screen, "Al", "Bo", day="2026-07-01T10:00Z")
    assert listed(screen, "from=2026-07-01&to=2026-07-01") == [in_summer]


def test_the_last_evening_stays_until_a_game_is_won_today_and_a_future_one_is_never_tonight(screen):
    win(screen, "Al", "Bo", day=TODAY - timedelta(days=7))
    win(screen, "Cy", "Bo", day="2031-01-01")
    win(screen, "Di", "Bo", day="1970-01-01")
    win(screen, "Solo")
    assert screen.get("standings?span=tonight")["to"] == "2026-12-11" and ranks(screen)[0][1] == "Al"
    win(screen, "Bo", "Al")
    assert ranks(screen) == [(1, "Bo", 1, 1, 1), (2, "Al", 0, 1, 0)]


def test_a_season_is_any_span_of_days(screen):
    for day in ("1970-01-01", "2025-12-31", "2026-01-01", "2026-11-30", "2026-12-01", "2099-12-31"):
        win(screen, "Al", "Bo", day=day)
    spans = {"span=month": 1, "span=year": 3, "": 6, "to=2026-01-01": 3, "from=2026-11-30": 3}
    spans |= {"from=0001-01-01&to=9999-12-31": 6, "to=0001-01-01": 0, "from=9999-12-31": 0}
    assert {query: screen.get(f"standings?{query}")["games"] for query in spans} == spans


def test_a_win_against_a_strong_player_rates_higher(screen):
    for players in [("Strong", "Weak")] * 3 + [("Al", "Weak"), ("Bo", "Strong")]:
        win(screen, *players)
    rating = {it["name"]: it["rating"] for it in screen.get("standings")["players"]}
    assert rating["Bo"] > rating["Al"] > 1000 > rating["Weak"]


def test_ratings_give_the_odds_and_stay_finite():
    assert ratings(np.array([[0, 100_000], [10_000, 0]])) == [1200, 800]
    assert ratings(np.zeros((2, 2), int)) == [1000, 1000]
    chain = ratings(10_000 * np.eye(12, k=1, dtype=int))
    assert chain == sorted(set(chain), reverse=True) and abs(sum(chain) / 12 - 1000) < 1


def test_history_is_filtered_and_paged(screen):
    for day in range(1, 6):
        win(screen, "Al", "Bo" if day % 2 else "Cy", day=f"2026-03-0{day}")
    store(screen, "farkle", ["Al", "Bo"], day="2026-03-03")
    assert listed(screen, "game=farkle") == listed(screen, "player=2&unfinished=1") == [6]
    assert listed(screen, "game=pig&player=2&from=2026-03-02") == [5, 3]
    assert listed(screen, "game=greed") == []
    first = screen.get("games?player=2&limit=3")
    rest = screen.get(f"games?player=2&limit=3&before={first['next']}")
    assert ([it["id"] for it in first["games"] + rest["games"]], rest["total"]) == ([6, 5, 3, 1], 4)


def test_a_bad_filter_is_refused_with_the_reason(screen):
    for query, reason in {
        "games?from=18.12.2026": '"from" must be a date',
        "games?to=2026-02-30": '"to" must be a date',
        "games?from=20261218": '"from" must be a date',
        "games?game=chess": '"game" must be',
        "games?player=Al": '"player" must be a whole number',
        "games?player=9": "There is no player 9",
        "standings?from=2026-12-19&to=2026-12-18": "must not be after",
        "standings?span=week": '"span" must be',
        "standings?span=year&to=2026-12-18": '"span" must be',
    }.items():
        assert reason in screen.get(query, 400)["error"]
