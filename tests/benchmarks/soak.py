"""The fault trials at full length: `uv run python -m tests.benchmarks.soak [TRIAL...]`"""

import argparse
import logging
import random
import tempfile
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import cv2

from tests.benchmarks.server import report
from tests.runtime import trials
from tests.runtime.helpers import Screen, Script, filming
from tests.web.helpers import serving
from tests.web.test_security import fuzz
from vision.simulation import SimulatedTray

HOURS = 8
SECONDS_A_THROW = 15
FPS = 10
RECORDING_MEGABYTES = 50


def kills(folder):
    print(f"200 kills: {trials.kills(folder, 200):,} moves answered, none lost or doubled, resumed each time")
    return True


def camera(folder):
    with ThreadPoolExecutor(len(trials.FAULTS)) as tables:
        waits = tables.map(lambda fault: trials.camera_fault(folder / fault, fault, 20), trials.FAULTS)
        met = [report(f"Reading again, camera {fault}", next(waits), 5) for fault in trials.FAULTS]
    return all(met)


def screens(folder):
    by_move, by_press = trials.crowd(folder, rounds=40)
    return report("20 screens, 10 stalled: a move", by_move, 0.1) & report("A press", by_press, 0.1)


def sigterm(folder):
    seconds = [trials.sigterm(folder, camera=camera) for camera in ("none", "demo") * 5]
    return report("SIGTERM to a clean exit", seconds, 2)


def routes(folder):
    with serving(folder) as table:
        fuzz(table, rounds=500, seed=1)
    print("500 rounds of wrong requests to every route: no 500")
    return True


def _megabytes_resident():
    return int(Path("/proc/self/status").read_text().partition("VmRSS:")[2].split()[0]) / 1024


def _megabytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def _film():
    """Eight throws of six dice, each from an empty tray to an empty tray, as JPEGs."""
    tray, chance = SimulatedTray(seed=5, fps=FPS), random.Random(5)
    return [
        [
            cv2.imencode(".jpg", shot.image)[1]
            for action in (tray.wait(0.3), tray.throw(chance.choices(range(1, 7), k=6)), tray.scoop())
            for shot in action
        ]
        for _ in range(8)
    ]


def evening(folder):
    """Hearts by camera, recorded, with two screens. The quiet seconds between throws are skipped."""
    with ProcessPoolExecutor(1) as studio:  # the renderer's memory is not the table's
        film = studio.submit(_film).result()
    memory, disk, rolls = [], [], 0
    an_hour = 3600 // SECONDS_A_THROW
    with (
        filming(folder, record=True, recording_megabytes=RECORDING_MEGABYTES) as (table, show),
        Screen(table.port) as first,
        Screen(table.port) as second,
    ):
        watchers = [threading.Thread(target=_watch, args=(table, screen)) for screen in (first, second)]
        for watcher in watchers:
            watcher.start()
        table.client().start("hearts", ["Red", "Blue", "Green"])
        for throw in range(HOURS * an_hour):
            show(
                SimpleNamespace(
                    image=cv2.imdecode(jpeg, cv2.IMREAD_COLOR), time=throw * SECONDS_A_THROW + at / FPS
                )
                for at, jpeg in enumerate(film[throw % len(film)])
            )
            with Script(table.port) as call:
                call.fetch("/api/camera/picture.jpg")
                state = call("state")
                if state["table"]["question"]:
                    state = call("buttons/bank", {})
                if state["game"]["over"] or state["game"]["length"] >= 90:
                    rolls += state["game"]["length"]
                    state = call("rematch", {})
            if (throw + 1) % an_hour == 0:
                memory.append(_megabytes_resident())
                disk.append(_megabytes_in(folder))
                scored = rolls + state["game"]["length"]
                print(
                    f"Hour {len(memory)}: {scored} of {throw + 1} throws scored,"
                    f" {memory[-1]:.0f} MB of memory, {disk[-1]:.0f} MB of disk",
                    flush=True,
                )
        table.live.screens.close()
        for watcher in watchers:
            watcher.join()
    return max(memory) < 200 and memory[-1] < memory[1] + 10 and max(disk) < RECORDING_MEGABYTES + 15


def _watch(table, screen):
    """Reads a stream, and connects again when it ends, as a browser does."""
    all(screen)
    while not table.live.screens.states.closed:
        with Screen(table.port) as again:
            all(again)


# The evening comes first, since it measures the memory of this process.
TRIALS = {trial.__name__: trial for trial in (evening, kills, camera, screens, sigterm, routes)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"of {', '.join(TRIALS)}; all by default")
    chosen = parser.parse_args().trials or list(TRIALS)
    if not set(chosen) <= set(TRIALS):
        parser.error(f"the trials are {', '.join(TRIALS)}")
    logging.disable(logging.WARNING)
    cv2.setNumThreads(1)
    missed = []
    for name in filter(chosen.__contains__, TRIALS):
        with tempfile.TemporaryDirectory() as folder:
            if not TRIALS[name](Path(folder)):
                missed.append(name)
    raise SystemExit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
