"""The dashboard's size and speed in Chromium, with 10,000 stored games. Takes about two minutes.

uv run python -m tests.benchmarks.dashboard
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks.server import fill, report
from tests.browser.chromium import chromium
from tests.browser.helpers import TABLET, TWELVE
from tests.browser.wifi import WiFi
from tests.runtime.helpers import Process, Script

LIMIT_BYTES = 300_000
MOVES, OPENINGS = 40, 10

# Resolves to the clock's seconds at the first frame painted after `selector` matches.
PAINTED = """window.painted = (selector) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now() / 1000)));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
});"""

OPEN = """async ([hash, selector]) => {
    const [done, began] = [painted(selector), Date.now() / 1000];
    location.hash = hash;
    return (await done) - began;
}"""


class Work:
    """The CPU time of the table and the browser together, which a busy machine does not inflate."""

    def __init__(self, browser, table):
        self.session = browser.new_browser_cdp_session()
        self.stat = Path(f"/proc/{table.process.pid}/stat")
        self.spent = []

    def _so_far(self):
        processes = self.session.send("SystemInfo.getProcessInfo")["processInfo"]
        ticks = sum(map(int, self.stat.read_text().rpartition(")")[2].split()[11:13]))
        return sum(process["cpuTime"] for process in processes) + ticks / os.sysconf("SC_CLK_TCK")

    @contextmanager
    def counted(self):
        before = self._so_far()
        yield
        self.spent.append(self._so_far() - before)

    def report(self, name, seconds, limit):
        within = report(name, seconds, limit)
        print(f"{'':44} median {statistics.median(self.spent) * 1000:6.0f} ms of CPU")
        self.spent.clear()
        return within


def first_load(page, url):
    """Headers and bodies of everything that an empty cache fetches."""
    finished = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(url)
    page.locator(".game-card").first.wait_for()
    page.evaluate("document.fonts.ready.then(() => true)")
    sizes = [request.sizes() for request in list(finished)]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    print(f"{'First load':44} {total / 1000:.0f} kB in {len(sizes)} requests, limit {LIMIT_BYTES // 1000}")
    return total < LIMIT_BYTES


def move_to_screen(page, work, script):
    """From before a script sends the move until the frame that shows it, on the fullest board."""
    script("games", {"game": "combination-station", "players": TWELVE})
    page.evaluate(OPEN, ["#/play", ".boxes"])
    seconds = []
    for turn in range(MOVES // 2):
        box = ("chance", "ones")[turn // len(TWELVE)]
        for move, selector in (("roll 1 2 3 3 6", ".offer"), (f"score {box}", ".cell.past")):
            page.evaluate("(selector) => { window.done = painted(selector); }", selector)
            with work.counted():
                began = time.time()
                script("moves", {"move": move})
                seconds.append(page.evaluate("window.done") - began)
            page.wait_for_timeout(500)  # the dice's tumble
    return work.report("A move reaches the screen", seconds, 0.1)


def tap_to_screen(page, work, script, port):
    """From a finger's lifting until the frame that shows the tap as taken, with the network stalled."""
    script("games", {"game": "combination-station", "players": TWELVE})
    script("moves", {"move": "roll 1 2 3 3 6"})
    seconds = []
    with WiFi(port) as wifi:
        page.goto(f"http://127.0.0.1:{wifi.port}/#/play")
        page.evaluate(
            "addEventListener('pointerup', (it) => (lifted = performance.timeOrigin + it.timeStamp))"
        )
        for _ in range(MOVES):
            page.locator(".big.keep").hover()
            page.evaluate("() => { window.done = painted('[data-taken]'); }")
            with wifi.stalled(), work.counted():
                page.locator(".big.keep").click()
                seconds.append(page.evaluate("async () => (await done) - lifted / 1000"))
            page.wait_for_timeout(1000)
    return work.report("A tap shows that it was taken", seconds, 0.05)


def opening(page, work, name, screen, selector):
    seconds = []
    for _ in range(OPENINGS):
        page.evaluate(OPEN, ["#/settings", ".keys"])
        page.wait_for_timeout(300)
        with work.counted():
            seconds.append(page.evaluate(OPEN, [f"#/{screen}", selector]))
    return work.report(f"{name} opens", seconds, 0.3)


def main():
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        with Process(folder) as table, Script(port := table.port()) as script, chromium() as browser:
            page = browser.new_page(viewport=TABLET)
            page.add_init_script(PAINTED)
            work = Work(browser, table)
            results = [
                first_load(page, f"http://127.0.0.1:{port}/#/start"),
                opening(page, work, "History", "history", ".past-game"),
                opening(page, work, "Players", "players", ".portrait"),
                opening(page, work, "One player's page", "players/1", ".figures"),
                move_to_screen(page, work, script),
                tap_to_screen(page, work, script, port),
            ]
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
