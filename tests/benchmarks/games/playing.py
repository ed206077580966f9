"""One game on a tray, dice and camera of its own, up to its end or its share of the throws."""

import random
import time

from tests.benchmarks.games.household import Household
from tests.benchmarks.games.judge import Judge
from tests.benchmarks.games.players import BriskFamily
from tests.play.family import Family, Habits
from tests.play.keeper import PixelKeeper
from tests.play.scene import Scene
from tests.recording.helpers import RecordingKeeper
from vision.simulation import SimulatedTray

PLAYERS = ("Red", "Blue", "Green", "Gold")


class SlowKeeper(RecordingKeeper):
    """Each frame's work takes `slower` times its CPU time on the tray's clock.

    As at a live table, only the newest frame waits while the keeper is busy.
    """

    def __init__(self, slower):
        super().__init__()
        self.behind = False
        self.slower, self.free_at, self.newest, self.delays = slower, 0.0, None, []

    def watch(self, shot):
        step = None
        if self.newest and self.free_at < shot.time:
            step = self._work(self.newest)
        self.behind = self.newest is not None and step is None
        self.newest = shot
        return step

    def _work(self, shot):
        _ = shot.image  # drawing it is no part of the table's work
        start = time.thread_time()
        step = super().watch(shot, self.behind)
        self.free_at = max(self.free_at, shot.time) + self.slower * (time.thread_time() - start)
        self.delays.append(self.free_at - shot.time)
        return step


class WatchedScene(Scene):
    """A judge and a film, if there are any, get all that happens."""

    def __init__(self, tray, keeper, game, players, judge=None, film=None, **options):
        self.judge, self.film = judge, film
        super().__init__(tray, keeper, game, players, **options)

    def act(self, shots):
        for shot in shots:
            if self.film:
                self.film.add(shot, self.tray.fps)
            if step := self.keeper.watch(shot):
                self._pass_on(None, step)

    def do(self, given):
        step = self.keeper.do(given)
        self._pass_on(given, step)
        return step

    def _pass_on(self, given, step):
        self.events += step.events
        if self.judge:
            self.judge.watch(self.table, step.events, self.tray.time)
        if self.film:
            self.film.note(given, step.events, self.tray.time, self.tray.fps)


def play(name, seed, slower, look, throws=20, film=None, **options):
    """Patient players in a good room: they toss from the edge, and wait for the table after each throw."""
    rng = random.Random(seed)
    tray = SimulatedTray(seed, fps=rng.choice((10, 15, 20, 30)), look=look, flaky=True)
    scene = _set_up(tray, name, rng.randint(2, 3), slower, None, film, options)
    family = Family(scene, seed, Habits(rest=(1.0, 1.0)) if slower else Habits())
    family.play(throws)
    return family, scene.keeper


def play_briskly(name, seed, slower, look, throws=40, film=None, **options):
    """Players with habits and a room of their own, who do not wait."""
    household, judge = Household.drawn(random.Random(f"household {seed}")), Judge()
    tray = SimulatedTray(seed, household.fps, look=look, flaky=True, room=household.room, quick=True)
    scene = _set_up(tray, name, len(household.sides), slower, judge, film, options)
    family = BriskFamily(scene, seed, household, judge)
    family.play(throws)
    return family, scene.keeper


def _set_up(tray, name, players, slower, judge, film, options):
    keeper = SlowKeeper(slower) if slower else PixelKeeper()
    keeper.tracker.read(next(tray.wait(0.5)).image, 0.0)  # Loading the reader is no part of a frame's work.
    scene = WatchedScene(tray, keeper, name, PLAYERS[:players], judge, film, **options)
    scene.wait(1.0)
    return scene
