"""The server with 10,000 stored games: `uv run python -m tests.benchmarks.server`"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from companion.play.game_record import Entry, Seat
from companion.rules import GAMES, new_game
from companion.store import games
from companion.store.folder import DATABASE, open_folder
from tests.runtime.helpers import Process, Screen, Script, any_move

FAMILY = ["Ada", "Ben", "Cleo", "Dev", "Eli", "Fay"]
SAMPLES = 200


def fill(folder, total=10_000):
    """Stores 200 random games of all kinds, and then copies of them. Returns the count of moves."""
    chance = random.Random(0)
    with open_folder(folder) as database, database.write() as db:
        for _ in range(SAMPLES):
            game = new_game(chance.choice(list(GAMES)), chance.sample(FAMILY, chance.randint(2, 4)))
            while not game.over and game.length < 1_000:
                game = game.play(any_move(game, chance))
            entries = [Entry(move, "camera") for move in game.moves()]
            games.add(db, game, [Seat(name) for name in game.players], entries)
        for table in ("games", "seats", "moves"):
            key, *rest = (column["name"] for column in db.execute(f"PRAGMA table_info({table})"))
            copy = f"INSERT INTO {table} SELECT {key} + ?, {', '.join(rest)} FROM {table} WHERE {key} <= ?"
            db.executemany(copy, [(shift, SAMPLES) for shift in range(SAMPLES, total, SAMPLES)])
        return db.execute("SELECT count(*) FROM moves").fetchone()[0]


def report(name, seconds, limit):
    """Prints the figures, and returns whether even the slowest was within the limit."""
    median, worst = statistics.median(seconds), max(seconds)
    verdict = "ok" if worst <= limit else "OVER"
    print(
        f"{name:44} median {median * 1000:6.1f} ms, worst of {len(seconds)} {worst * 1000:6.1f} ms,"
        f" limit {limit * 1000:.0f}: {verdict}",
        flush=True,
    )
    return worst <= limit


def timed(job, times):
    seconds = []
    for _ in range(times):
        began = time.monotonic()
        job()
        seconds.append(time.monotonic() - began)
    return seconds


def first_page(folder):
    with Process(folder) as table, Script(table.port()) as call:
        call.fetch("/")
        call("state")
        return time.monotonic() - table.started


def move_to_screen(call, port, name, players):
    chance, seconds, game = random.Random(1), [], new_game(name, players)
    call("games", {"game": name, "players": players})
    with Screen(port) as screen:
        while not game.over and game.length < 300:
            move = any_move(game, chance)
            game = game.play(move)
            seconds += timed(lambda move=move: screen.wait_for(call("moves", {"move": move})["version"]), 1)
    return seconds


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        moves = fill(folder)
        print(f"10,000 games, {moves:,} moves, {(folder / DATABASE).stat().st_size / 1e6:.0f} MB")
        met = [report("Start to first page", [first_page(folder) for _ in range(5)], 2)]
        with Process(folder) as table, Script(port := table.port()) as call:
            for route in (
                "games",
                "games?unfinished=1",
                "games/5000",
                "setup",
                "players",
                "players/1",
                "fairness",
            ):
                met.append(report(f"GET /api/{route}", timed(lambda route=route: call(route), 10), 0.3))
            for game, players in (("farkle", FAMILY[:2]), ("combination-station", list("ABCDEFGHIJKL"))):
                seconds = move_to_screen(call, port, game, players)
                met.append(report(f"Move to stream, {game}, {len(players)}", seconds, 0.1))
    raise SystemExit(not all(met))


if __name__ == "__main__":
    main()
