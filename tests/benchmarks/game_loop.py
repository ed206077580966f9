"""How long a press and a correction take at a running table: uv run python -m tests.benchmarks.game_loop"""

import random
import statistics
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from companion.game_tracker import GameTracker
from companion.rules import new_game, write_transcript
from hardware.camera.fake import FakeCamera
from tests.runtime.helpers import Process, Screen, Script, any_move
from tests.web.helpers import BANK_PIN, serving

FRAME_SECONDS = 0.3


def slowed(read):
    """Each frame is read again and again, so that the tracker's thread is at real work all the time."""

    def slow_read(tracker, image, when, behind):
        end, scratch = time.monotonic() + FRAME_SECONDS, GameTracker()
        while (now := time.monotonic()) < end:
            read(scratch, image, now * 100, False)
        return read(tracker, image, when, behind)

    return slow_read


def presses(folder, rounds=40):
    """From the release of a button on a mock pin until the state is on a stream."""
    times = []
    with (
        patch.object(GameTracker, "read", slowed(GameTracker.read)),
        serving(folder, FakeCamera()) as table,
        Script(table.port) as call,
        Screen(table.port) as screen,
    ):
        call("games", {"game": "pig", "players": ["Red", "Blue"], "options": {"target": 10_000}})
        time.sleep(2)  # loading the reader is no part of a frame's work
        for _ in range(rounds):
            version, pin = call("moves", {"move": "roll 2"})["version"], table.pins.pin(BANK_PIN)
            pin.drive_low()
            time.sleep(0.1)
            began = time.monotonic()
            pin.drive_high()
            screen.wait_for(version + 1)
            times.append(time.monotonic() - began)
            time.sleep(0.1)
    return times


def corrections(folder, moves, rounds=7):
    """The first roll of a game of Farkle is corrected over HTTP, and that is undone."""
    chance = random.Random(1)
    game = new_game("farkle", ["Red", "Blue"], {"target": 10**6}).play("roll 1 2 2 3 4 6").play("bank")
    while game.length < moves:
        after = game.play(any_move(game, chance))
        game = after if after.scores[game.seat] < 10**6 - 10**4 else game
    times = []
    with Process(folder) as table, Script(table.port()) as call:
        call(f"games/{call('imports', {'transcript': write_transcript(game)})['id']}/resume", {})
        for _ in range(rounds):
            began = time.monotonic()
            state = call("corrections", {"action": "replace", "index": 0, "move": "roll 1 1 2 3 4 6"})
            times.append(time.monotonic() - began)
            assert (state["game"]["length"], state["game"]["scores"][0]) == (moves, game.scores[0] + 100)
            call("moves", {"move": "undo"})
    return times


def report(title, trial, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        times = trial(Path(folder), *arguments)
    print(f"{title}: median {1000 * statistics.median(times):.0f} ms, slowest {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    report(f"A press, while frames take {FRAME_SECONDS} s", presses)
    for count in (2_000, 20_000):
        report(f"Correcting the first roll of {count:,} moves", corrections, count)
