"""Plays every game to its end by touch, through double taps, stalls, lost replies and a second screen.

uv run python -m tests.benchmarks.impatient_games    # about a quarter of an hour
"""

import statistics
import tempfile
from pathlib import Path

from companion.rules import GAMES
from tests.browser import impatient
from tests.browser.helpers import HOST, PHONE, Screens, chromium
from tests.browser.wifi import WiFi
from tests.web.helpers import serving

SHORTER = {"target": lambda usual: usual // 4, "rounds": lambda usual: min(usual, 3), "tokens": lambda _: 3}
MOST_STEPS = 2000

# From a finger's lifting to the end of the first frame in which its control looks taken.
TIME_TAPS = """() => {
    window.shown = [];
    let lifted = 0;
    addEventListener("pointerup", (event) => (lifted = performance.timeOrigin + event.timeStamp), true);
    const now = performance.now.bind(performance);
    addEventListener("click", () => {
        const began = lifted;
        if (!document.querySelector("[data-taken], .sending, .pad-words .plain, .waiting")) return;
        requestAnimationFrame(() => setTimeout(() => shown.push(performance.timeOrigin + now() - began)));
    });
}"""


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), names=(HOST,)) as table,
        WiFi(table.port) as wifi,
        chromium() as browser,
        Screens(browser, table) as screens,
    ):
        phone, tablet = screens.open(size=PHONE, port=wifi.port, has_touch=True), screens.open()
        phone.evaluate(TIME_TAPS)
        for name, rules in GAMES.items():
            options = {
                it.name: SHORTER[it.name](it.default) for it in rules.own_options if it.name in SHORTER
            }
            game = impatient.play(table.client(), wifi, phone, tablet, name, MOST_STEPS, **options)
            print(f"{name:22} {game.length:4} moves, all as meant. {game.prompt}", flush=True)
        shown = sorted(phone.evaluate("window.shown"))
    print(
        f"{len(shown)} taps showed in a median of {statistics.median(shown):.0f} ms; the slowest took "
        f"{shown[-1]:.0f} ms, and {sum(ms > 50 for ms in shown)} took over 50."
    )


if __name__ == "__main__":
    main()
