"""Standings and History's filters with 10,000 stored games: `uv run python -m tests.benchmarks.standings`"""

import random
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.store import players
from companion.store.folder import open_folder
from tests.benchmarks.server import FAMILY, fill, report, timed
from tests.runtime.helpers import Process, Script

STARTS, CHANGES = 3, 10
SEASONS = {"all games": "", "2000 to 2100": "from=2000-01-01&to=2100-01-01", "this year": "span=year"}
ASKED = {"tonight": "span=tonight", **SEASONS}


def spread(folder, people=40):
    """Gives the games to more people, in line-ups that seldom repeat, at ten games a day up to now."""
    chance, now = random.Random(0), datetime.now(UTC)
    with open_folder(folder) as database, database.write() as db:
        everybody = [players.enrol(db, f"Guest {number}", None, None) for number in range(people)]
        for game_id, seats in db.execute("SELECT game_id, count(*) FROM seats GROUP BY 1").fetchall():
            started = (now - timedelta(days=(10_000 - game_id) / 10)).isoformat(timespec="seconds")
            db.execute("UPDATE games SET started = ? WHERE id = ?", (started, game_id))
            db.executemany(
                "UPDATE seats SET player_id = ? WHERE game_id = ? AND seat = ?",
                [(it, game_id, seat) for seat, it in enumerate(chance.sample(everybody, seats))],
            )


def measure(folder):
    """Each answer that is timed is the first since the table started, or since a game was won."""
    seconds, filtered = {name: [] for name in ASKED}, []
    for start in range(STARTS):
        with Process(folder) as table, Script(table.port()) as call:
            names = list(ASKED)
            for _ in range(CHANGES):
                for name in names[start:] + names[:start]:
                    seconds[name] += timed(lambda name=name: call(f"standings?{ASKED[name]}"), 1)
                filtered += timed(lambda: call("games?from=2000-01-01&game=pig&player=1"), 1)
                call("games", {"game": "pig", "players": FAMILY[:2], "options": {"target": 5}})
                call("moves", {"move": "roll 6"})
                call("moves", {"move": "bank"})
            counted = call("standings")
    print(f"{counted['games']:,} games count, with {len(counted['players'])} players")
    met = [report(f"Standings, {name}", times, 0.1) for name, times in seconds.items()]
    return all([*met, report("History by date, game and player", filtered, 0.3)])


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fill(folder)
        print("All begun today")
        met = measure(folder)
        spread(folder)
        print("Over 1,000 days")
        met &= measure(folder)
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
