"""Plays each game to its end in Chromium on the demo camera, by Keep, Bank and Throw alone.

uv run python -m tests.benchmarks.demo_games [GAME]...

The games are shortened by their options. Together they take up to an hour.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from companion.rules import GAMES
from tests.browser.chromium import chromium
from tests.browser.helpers import HOST, Screens, layout_faults, press, shows
from tests.web.helpers import serving

LONGEST_SECONDS = 900
SHORT = {
    "farkle": {"target": 500},
    "greed": {"target": 500, "finish": "first"},
    "pig": {"target": 12},
    "big-pig": {"target": 20},
    "par": {"rounds": 1},
    "treasure-hunter": {"rounds": 1},
    "going-to-boston": {"rounds": 1},
    "hearts": {"target": 20},
    "horse": {"word": "H"},
    "rolling-riches": {"tokens": 2},
    "aces": {"dice": 1},
    "bluffers-dice": {"dice": 2},
    "mexico": {"lives": 1},
    "tally": {"points": "sum", "target": 20},
}


def next_press(state):
    """What a player does now: throws a second time in a turn if the dice allow, and otherwise banks."""
    game, table = state["game"], state["table"]
    rolled_once = game["dice"] and all(die["fresh"] for die in game["dice"]) and len(game["dice"]) > 2
    if table["question"]:
        return "bank"
    if rolled_once and game["choices"] and state["camera"]["can_throw"]:
        return "keep" if table["buttons"]["keep"] and not table["selected"] else "throw"
    return "bank" if table["buttons"]["bank"] else None


def play(page, client, name):
    """Returns what went wrong."""
    state = client.start(name, **SHORT.get(name, {}))
    began, done, faults = time.monotonic(), Counter(), set()
    thrown_at = None
    while not state["game"]["over"] and time.monotonic() < began + LONGEST_SECONDS:
        shows(page, state)
        action = next_press(state) if state["version"] != thrown_at else None
        if action:
            faults.update(layout_faults(page))
            done["questions" if state["table"]["question"] else action] += 1
        if action == "throw":
            thrown_at = state["version"]
            press(page, "Throw")
        elif action:
            page.locator(f".big.{action}").click()
        page.wait_for_timeout(700)
        state = client.state
    shows(page, state)
    outcome = page.locator(".victory h2").all_inner_texts()
    rolls = sum(move.startswith("roll") for move in client.moves())
    print(
        f"{name:20} {rolls:3} rolls, {dict(done)}, {time.monotonic() - began:.0f} s:",
        *outcome,
        *faults,
        flush=True,
    )
    return [*faults] + ([] if outcome else [f"{name} did not end"])


def main(names):
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), "demo", names=(HOST,)) as table,
        chromium() as browser,
        Screens(browser, table) as screens,
    ):
        screens.expect_failed_requests(404)  # a picture asked for just as the dice became secret
        page = screens.open()
        faults = [fault for name in names for fault in play(page, table.client(), name)] + screens.errors
    print(*faults or ["Every game ended."], sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or GAMES))
