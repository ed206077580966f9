"""The tracker on simulated play, and what a still tray costs.

python -m tests.benchmarks.tracking [--throws 100] [--seed 9100] [--most-fps 4]
"""

import argparse
import resource
import statistics
import time
from collections import Counter
from itertools import count

import cv2

from tests.tracking.play import steps
from tests.tracking.watching import faces_of
from vision.reader import Reader
from vision.simulation import SimulatedTray
from vision.tracking import Tracker

THROWS_A_TRAY = 5
REST = 1.0  # seconds for which `steps` lets each throw lie


def play(throws, first_seed, most_fps):
    reader, tally, lags, cpu = Reader(), Counter(), [], 0.0
    for seed in range(first_seed, first_seed + throws // THROWS_A_TRAY):
        sim = SimulatedTray(seed, fps=(10, 15, 20, 30)[seed % 4], look="random", flaky=seed % 3 > 0)
        tracker, last = Tracker(reader), -1.0
        for step in steps(sim, seed, THROWS_A_TRAY):
            seen = []
            for shot in step.shots:
                if shot.time - last >= 0.999 / most_fps:
                    image, last, began = shot.image, shot.time, time.thread_time()
                    tray = tracker.update(image, shot.time)
                    cpu += time.thread_time() - began
                    tally["frames"] += 1
                    seen += [tray.throw] if tray.throw else []
            outcome = judge(step, seen)
            tally[outcome] += 1
            if outcome == "right and sure":
                lags.append(seen[0].time - sim.time + REST)
            elif outcome not in ("nothing", "not sure"):
                print(f"seed {seed}, {step.name} ending at {sim.time:.1f} s: {outcome}")
    kinds = ("right and sure", "not sure", "late or missed", "wrong but sure")
    print(", ".join(f"{tally[kind]} {kind}" for kind in kinds))
    print(f"median lag {statistics.median(lags):.2f} s, {1000 * cpu / tally['frames']:.2f} ms a frame")


def judge(step, seen):
    if not seen:
        return "nothing" if step.new is None else "late or missed"
    if not any(throw.sure for throw in seen):
        return "not sure"
    told = [(faces_of(throw.new), faces_of(throw.stayed)) for throw in seen]
    return "right and sure" if told == [(step.new, step.stayed)] else "wrong but sure"


def still(size, frames=9000):
    sim = SimulatedTray(1, fps=15, look="demo", flaky=True)
    sim.lay([1, 2, 3, 4, 5, 6])
    images, tracker, clock = [cv2.resize(shot.image, size) for shot in sim.wait(0.3)], Tracker(), count()
    peaks = []
    for _ in range(2):
        began = time.thread_time()
        for number in range(frames // 2):
            tracker.update(images[number % len(images)], next(clock) / 15)
        cost = 1000 * (time.thread_time() - began) / (frames // 2)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    print(
        f"still tray at {size[0]}x{size[1]}: {cost:.2f} ms a frame; "
        f"peak memory {peaks[0]:.0f} MB after {frames // 2} frames, {peaks[1]:.0f} MB after {frames}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=100)
    parser.add_argument("--seed", type=int, default=9100)
    parser.add_argument("--most-fps", type=float, default=30, help="skip frames, as a slow computer does")
    arguments = parser.parse_args()
    still((640, 480))
    still((1280, 960))
    if arguments.throws:
        play(arguments.throws, arguments.seed, arguments.most_fps)
