"""Labelled clips, sent to a running scorekeeper as a phone's frames.

python -m tests.benchmarks.phone_camera FOLDER [--by chromium] [--link jitter] [--seeds 3]

`posts` sends every frame to the route, `sparse` leaves out those that have not changed, and `chromium` plays
the clip as the camera of a browser that has joined over https.
"""

import argparse
import http.client
import tempfile
import time
from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from tests.benchmarks.fixed_clips import LINKS, Referee, clips, summary
from tests.browser.helpers import HOST
from tests.browser.phone import FPS, phones, scan_the_code
from tests.browser.wifi import WiFi
from tests.web.helpers import serving

LEAD_SECONDS, STILL_SECONDS = 4, 11
"""For how long the browser's film shows the first picture, and the last."""
POSITION = """() => new Promise((resolve) => document.querySelector("video").requestVideoFrameCallback(
    (_, frame) => resolve(frame.mediaTime + (performance.now() - frame.captureTime) / 1000)))"""
WEAK_WI_FI = """([jitter, lost]) => {
    const send = fetch;
    window.fetch = async (path, options) => {
        if (!path.includes("frames")) return send(path, options);
        await new Promise((resolve) => setTimeout(resolve, 1000 * jitter * Math.random()));
        if (Math.random() < lost) throw new TypeError("Failed to fetch");
        return send(path, options);
    };
}"""


def by_posts(table, clip, seed, sparse=False):
    table.client().post("camera/choose", source="phone")
    referee, sent = Referee(table, clip), None
    with closing(http.client.HTTPConnection("127.0.0.1", table.port)) as connection:
        for shot in referee.play(seed):
            if not shot.jpeg:
                connection.close()
                continue
            if sparse:
                small = cv2.imdecode(np.frombuffer(shot.jpeg, np.uint8), cv2.IMREAD_REDUCED_GRAYSCALE_8)
                if sent is not None and cv2.absdiff(small, sent).max() < 12:
                    continue
                sent = small
            path = f"/api/camera/frames?time={shot.time}"
            connection.request("POST", path, shot.jpeg, {"Content-Type": "image/jpeg"})
            with connection.getresponse() as reply:
                answer = reply.read()
                assert reply.status == 200, answer
    return referee, []


def by_chromium(table, clip, seed):
    """Also gives the Mbit/s of the busiest second, and of the still tray at the end."""
    seconds = np.arange(-LEAD_SECONDS, len(clip.jpegs) / clip.fps + STILL_SECONDS + 2, 1 / FPS)
    film = [clip.jpegs[index] for index in (seconds * clip.fps).astype(int).clip(0, len(clip.jpegs) - 1)]
    table.client().post("camera/phone")
    with (
        phones(table, film, table.live.settings.storage.folder) as screens,
        WiFi(table.app.extensions["https"].port) as wifi,
    ):
        page = scan_the_code(screens, wifi.port)
        page.get_by_text("This phone is the camera").wait_for()
        page.evaluate(WEAK_WI_FI, [clip.link.jitter, clip.link.lost])
        referee = Referee(table, clip)
        page.evaluate("location.hash = '#/play'")
        began = LEAD_SECONDS - page.evaluate(POSITION) + time.monotonic()

        def play(indexes):
            for index in indexes:
                time.sleep(max(began + index / clip.fps - time.monotonic(), 0))
                referee.reach(index)

        play(range(clip.outage.start))
        with wifi.stalled():
            play(clip.outage)
        play(range(clip.outage.stop, len(clip.jpegs)))
        time.sleep(STILL_SECONDS)
        end = time.monotonic()
    times, sizes = np.array(wifi.sent).T
    busiest = max(sizes[(times >= start) & (times < start + 1)].sum() for start in times)
    still = sizes[(times >= end - 10) & (times < end)].sum() / 10
    return referee, [(8e-6 * busiest, 8e-6 * still)]


SENDERS = {"posts": by_posts, "sparse": partial(by_posts, sparse=True), "chromium": by_chromium}


def measure(send, clips, seeds):
    tally, lags, rates = Counter(), [], []
    for clip in clips:
        for seed in range(seeds):
            with tempfile.TemporaryDirectory() as folder, serving(folder, names=(HOST,)) as table:
                referee, rate = send(table, clip, seed)
            tally, lags, rates = tally + referee.tally(), lags + referee.lags, rates + rate
    traffic = "\n  at most {:.1f} Mbit/s in any second, and {:.2f} on a still tray"
    return summary(tally, lags) + (traffic.format(*np.max(rates, axis=0)) if rates else "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="it has the clips and their labels.jsonl")
    parser.add_argument("--by", choices=SENDERS)
    parser.add_argument("--link", choices=[link.name for link in LINKS])
    parser.add_argument("--seeds", type=int, default=1)
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    for by in (by for by in SENDERS if arguments.by in (None, by)):
        for link in (link for link in LINKS if arguments.link in (None, link.name)):
            result = measure(SENDERS[by], clips(arguments.folder, link), arguments.seeds)
            print(f"{by}, {link.name}: {result}", flush=True)


if __name__ == "__main__":
    main()
