"""Plays labelled clips to a running scorekeeper in their own time, and tallies what it scores.

How the frames get there is left to the benchmark: see `network_camera.py`. Each throw is judged twice: as it
is `read`, by every die in view as in `watch`, and as it is `scored`, by the roll in the game's log. The clips
are of no game, and some are edited, so a throw that is read rightly may still leave the game waiting.
"""

import math
import random
import statistics
import time
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import cv2

from companion.play.commands import TrayReport
from companion.play.events import Announcement, LogChanged
from hardware.camera.footage import open_footage
from hardware.camera.jpeg import shrunk
from tests.footage.labelled import SLACK, find

QUALITY = (cv2.IMWRITE_JPEG_QUALITY, 80)
HOLD_SECONDS = 1.5
"""For how long a clip's first and last pictures are held."""
RETURN_SECONDS = 2
"""A throw that stops this soon after an outage is counted as made during it."""
GAMES = {1: "pig", 2: "big-pig", 5: "combination-station"}
"""By the number of dice that each begins with."""
THROWN = {("dice_roll.mp4", 83): [2]}
"""A label names every die in view. At these, some lay there already."""
OUTCOMES = ("once", "not sure", "missed", "in the outage", "twice", "wrong but sure")


@dataclass(frozen=True)
class Link:
    name: str
    jitter: float = 0
    lost: float = 0
    outage: float = 0
    """Seconds, from just before the first throw stops. Play goes on meanwhile."""


LINKS = (Link("clean"), Link("jitter", jitter=0.2, lost=0.1), Link("outage", outage=10))


@dataclass(frozen=True)
class Shot:
    index: int
    time: float
    """When it was taken."""
    jpeg: bytes | None
    """None during an outage."""


class Clip:
    """With an outage, it is repeated until it has been seen whole afterwards."""

    def __init__(self, labelled, link):
        self.name, self.fps, self.link = labelled.path.name, labelled.label["fps"], link
        with open_footage(labelled.path) as footage:
            once = [
                cv2.imencode(".jpg", shrunk(frame.image, 1280), QUALITY)[1].tobytes() for frame in footage
            ]
        hold = round(HOLD_SECONDS * self.fps)
        once = [*once[:1] * hold, *once, *once[-1:] * hold]
        cut = hold + labelled.label["throws"][0]["still_from"] - 2 * SLACK
        self.outage = range(cut, cut + round(link.outage * self.fps))
        self.blind = range(cut, self.outage.stop + round(RETURN_SECONDS * self.fps)) if link.outage else ()
        rounds = 1 + math.ceil(self.blind.stop / len(once)) if link.outage else 1
        self.jpegs = once * rounds
        self.throws = [
            {
                "read": throw["faces"],
                "scored": THROWN.get((self.name, throw["still_from"]), throw["faces"]),
                **{key: start + hold + throw[key] for key in ("still_from", "still_until")},
            }
            for start in range(0, len(self.jpegs), len(once))
            for throw in labelled.label["throws"]
        ]


def clips(folder, link=LINKS[0]):
    return (Clip(labelled, link) for labelled in find(folder, "throws"))


class Referee:
    """Keeps a game on `table` that is due the dice of the next throw. Nobody answers a question."""

    def __init__(self, table, clip):
        self.clip, self.index = clip, 0
        self.lags = []
        """Seconds from the first frame of the dice at rest to each right score."""
        self._client, self._game = table.client(), None
        self._heard, self._taken_at = {"read": [], "scored": []}, {}
        table.live.loop.followers.append(self._follow)
        self.reach(0)

    def play(self, seed=0):
        """Yields each frame that the link does not lose, in order and when it arrives."""
        clip, chance, began = self.clip, random.Random(seed), time.monotonic()
        for index, jpeg in enumerate(clip.jpegs):
            self._taken_at[index] = taken = began + index / clip.fps
            delay, lost = chance.uniform(0, clip.link.jitter), chance.random() < clip.link.lost
            if not lost:
                time.sleep(max(taken + delay - time.monotonic(), 0))
                self.reach(index)
                yield Shot(index, taken - began, None if index in clip.outage else jpeg)

    def reach(self, index):
        """`play` calls this. So must whatever else plays the clip, as it comes to each frame."""
        self.index, throws = index, self.clip.throws
        self._taken_at.setdefault(index, time.monotonic())
        game = GAMES[len(throws[0]["scored"])], 0
        for before, throw in pairwise(throws):
            if index >= (before["still_until"] + throw["still_from"]) / 2:
                game = GAMES[len(throw["scored"])], throw["still_from"]
        if game != self._game:
            self._game = game
            self._client.start(game[0])

    def _follow(self, step):
        if isinstance(step.command, TrayReport) and (throw := step.command.tray.throw):
            self._hear("read", list(throw.faces) if throw.sure and throw.reading.sure else None)
        for event in step.events:
            if isinstance(event, LogChanged):
                for entry in event.after.entries[event.unchanged :]:
                    if entry.move.kind == "roll":
                        self._hear("scored", sorted(entry.move.faces))
            elif isinstance(event, Announcement) and event.kind == "question":
                self._hear("scored", None)

    def _hear(self, how, faces):
        self._heard[how].append((self.index, time.monotonic(), faces))

    def tally(self):
        """Counts each throw under ("read", outcome) and ("scored", outcome), and prints what went wrong."""
        throws, tally = self.clip.throws, Counter()
        starts = [throw["still_from"] - SLACK for throw in throws[1:]]
        for throw, start, end in zip(throws, [0, *starts], [*starts, math.inf], strict=True):
            for how, everything in self._heard.items():
                heard = [(when, faces) for index, when, faces in everything if start <= index < end]
                outcome = _outcome(throw[how], [faces for _, faces in heard])
                if outcome == "missed" and throw["still_from"] in self.clip.blind:
                    outcome = "in the outage"
                elif outcome != "once":
                    print(f"  {self.clip.name}, {throw[how]} at {throw['still_from']}, {how}: {outcome}")
                elif how == "scored" and (at_rest := self._taken_at.get(throw["still_from"])):
                    self.lags.append(next(when for when, faces in heard if faces) - at_rest)
                tally[how, outcome] += 1
        return tally


def _outcome(truth, heard):
    sure = [faces for faces in heard if faces]
    if any(faces != truth for faces in sure):
        return "wrong but sure"
    return "twice" if sure[1:] else "once" if sure else "not sure" if heard else "missed"


def summary(tally, lags):
    lines = [
        f"  {how}: " + ", ".join(f"{tally[how, outcome]} {outcome}" for outcome in OUTCOMES)
        for how in ("read", "scored")
    ]
    lag = f"  from rest to the score: median {statistics.median(lags):.2f} s, worst {max(lags):.2f} s"
    return "\n".join([f"{tally.total() // 2} throws", *lines, lag])
