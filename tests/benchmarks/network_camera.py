"""Labelled clips, served as MJPEG to a running scorekeeper.

python -m tests.benchmarks.network_camera FOLDER [--link jitter] [--seeds 3]
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import cv2

from hardware.camera import CameraSetup
from hardware.camera.choice import choose_camera
from tests.benchmarks.fixed_clips import LINKS, Referee, clips, summary
from tests.hardware.mjpeg_server import MjpegServer
from tests.web.helpers import running, until


def play(clip, seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        MjpegServer() as server,
        running(folder, choose_camera(f"http://{server.place}", CameraSetup())) as table,
    ):
        until(lambda: server.show(clip.jpegs[0]) or table.live.vision.frames, pause=0.1)
        referee = Referee(table, clip)
        for shot in referee.play(seed):
            if shot.jpeg:
                server.show(shot.jpeg)
        return referee.tally(), referee.lags


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="it has the clips and their labels.jsonl")
    parser.add_argument("--link", choices=[link.name for link in LINKS])
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for link in (link for link in LINKS if arguments.link in (None, link.name)):
        runs = [play(clip, seed) for clip in clips(arguments.folder, link) for seed in range(arguments.seeds)]
        lags = [lag for _, lags in runs for lag in lags]
        print(f"{link.name}: {summary(sum((tally for tally, _ in runs), Counter()), lags)}")


if __name__ == "__main__":
    main()
