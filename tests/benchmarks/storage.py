"""The long trials of the data folder: uv run python -m tests.benchmarks.storage [TRIAL]..."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from companion.store import backups
from tests.benchmarks.server import fill
from tests.runtime.helpers import Process, Script
from tests.store import trials


def busy_backups(place, rounds=5):
    """Each win starts a backup of 10,000 games, and moves are timed until it is done."""
    fill(place)
    times = []
    with Process(place) as table, Script(table.port()) as call:
        for _ in range(rounds):
            before = backups.newest_first(place)[:1]
            call("games", {"game": "pig", "players": ["Red"], "options": {"target": 5}})
            moves = iter(["roll 6", "bank", "undo"])
            while backups.newest_first(place)[:1] == before:
                began = time.monotonic()
                call("moves", {"move": next(moves, "roll 1")})
                times.append(1000 * (time.monotonic() - began))
                time.sleep(0.02)
    return f"{len(times)} moves, median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


TRIALS = {
    "damage": lambda place: dict(trials.damage(place, 1000, seed=1)),
    "play": lambda place: (
        f"600 kills, {trials.kills_in_play(place, 600)} answered changes, none lost or doubled"
    ),
    "restore": lambda place: (
        f"400 kills left each of the two histories so often: {dict(trials.kills_in_restores(place, 400))}"
    ),
    "backups": busy_backups,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TRIALS:
        with tempfile.TemporaryDirectory() as folder:
            print(f"{name}: {TRIALS[name](Path(folder))}", flush=True)
