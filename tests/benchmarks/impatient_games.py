"""Plays every game to its end by touch, through double taps, stalls, lost replies and a second screen.

uv run python -m tests.benchmarks.impatient_games    # several minutes
"""

import tempfile
from pathlib import Path

from companion.rules import GAMES
from tests.browser import impatient
from tests.browser.chromium import chromium
from tests.browser.helpers import HOST, PHONE, Screens
from tests.browser.wifi import WiFi
from tests.web.helpers import serving

SHORTER = {"target": lambda usual: usual // 4, "rounds": lambda usual: min(usual, 3), "tokens": lambda _: 3}
AN_END = {"tally": {"points": "sum", "target": 50}}
MOST_STEPS = 2000


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), names=(HOST,)) as table,
        WiFi(table.port) as wifi,
        chromium() as browser,
        Screens(browser, table) as screens,
    ):
        phone, tablet = screens.open(size=PHONE, port=wifi.port, has_touch=True), screens.open()
        for name, rules in GAMES.items():
            options = {
                it.name: SHORTER[it.name](it.default) for it in rules.own_options if it.name in SHORTER
            }
            options |= AN_END.get(name, {})
            game = impatient.play(table.client(), wifi, phone, tablet, name, MOST_STEPS, **options)
            print(f"{name:22} {game.length:4} moves, all as meant. {game.prompt}", flush=True)


if __name__ == "__main__":
    main()
