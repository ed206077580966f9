"""The cost of keeping the last throws at hand, and of recording.

uv run python -m tests.benchmarks.recording
"""

import multiprocessing
import re
import tempfile
import time
from pathlib import Path

from companion.play.commands import LoadGame
from companion.play.game_record import GameRecord
from companion.recording.camera import RecordingCamera
from companion.rules import new_game
from tests.play.keeper import PixelKeeper
from tests.recording.helpers import RecordingKeeper
from vision.simulation import SimulatedTray

SIZE, FPS, THROWS, STILL = (1280, 720), 20, 12, 30
HEARTS = LoadGame(GameRecord.new(new_game("hearts", ["Red", "Blue"])))


def cost(keeper, shots):
    """Milliseconds of CPU for each frame."""
    spent = frames = 0
    for shot in shots:
        _ = shot.image  # drawing it is no part of the table's work
        start = time.thread_time()
        keeper.watch(shot)
        spent, frames = spent + time.thread_time() - start, frames + 1
    return 1000 * spent / frames


def throws(tray):
    for _ in range(THROWS):
        yield from tray.scoop()
        yield from tray.throw([2, 3, 4, 4, 5, 6], rest=1.0)


def measure(title, keeper, path=None):
    tray = SimulatedTray(1, FPS, SIZE, "demo", flaky=True)
    keeper.do(HEARTS)
    cost(keeper, tray.wait(1))
    playing, still = cost(keeper, throws(tray)), cost(keeper, tray.wait(STILL))
    keeper.do(LoadGame(None))
    size = f", {path.stat().st_size / THROWS / 1e6:.1f} MB a throw" if path else ""
    print(f"{title}: {playing:.1f} ms a frame in play, {still:.2f} ms on a still tray{size}")


def measure_memory(path):
    """In a process of its own, since the simulation takes more than the table does."""
    keeper = RecordingKeeper()
    keeper.do(HEARTS)
    for lap in range(1, 5):
        with RecordingCamera(path) as camera:
            cost(keeper, camera)
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
        print(f"peak memory after {lap * THROWS} throws: {peak / 1024:.0f} MB", flush=True)


if __name__ == "__main__":
    measure("tracker and table alone", PixelKeeper())
    measure("with the last throws at hand", RecordingKeeper())
    with tempfile.TemporaryDirectory() as scratch:
        measure("recording", RecordingKeeper(Path(scratch)), Path(scratch, "0001.dicerec"))
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.map(measure_memory, Path(scratch).iterdir())
