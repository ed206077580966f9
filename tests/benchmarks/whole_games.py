"""Whole games on the simulated tray, from pixels to transcript, against the players' own script.

uv run python -m tests.benchmarks.whole_games --throws 1000 --seed 5000 [--slower 10]
"""

import random
import statistics
import time
from collections import Counter
from itertools import count

import click

from companion.rules import GAMES
from tests.table.family import Family, Habits
from tests.table.scene import PixelKeeper, Scene
from vision.simulation import SimulatedTray

THROWS_A_GAME = 20


class SlowKeeper(PixelKeeper):
    """Each frame's work takes `slower` times its CPU time on the tray's clock.

    As at a live table, only the newest frame waits while the keeper is busy.
    """

    def __init__(self, slower):
        super().__init__()
        self.slower, self.free_at, self.newest, self.delays = slower, 0.0, None, []

    def watch(self, shot):
        step = None
        if self.newest and self.free_at < shot.time:
            step = self._work(self.newest)
        self.newest = shot
        return step

    def _work(self, shot):
        image = shot.image
        start = time.thread_time()
        step = self.see(image, shot.time)
        self.free_at = max(self.free_at, shot.time) + self.slower * (time.thread_time() - start)
        self.delays.append(self.free_at - shot.time)
        return step


def play(name, seed, slower, look, throws=THROWS_A_GAME):
    """A game on a tray, dice and camera of its own, up to its end or its share of the throws."""
    rng = random.Random(seed)
    tray = SimulatedTray(seed, fps=rng.choice((10, 15, 20, 30)), look=look, flaky=True)
    keeper = SlowKeeper(slower) if slower else PixelKeeper(remember=False)
    keeper.see(next(tray.wait(0.5)).image, 0.0)  # Loading the reader is no part of a frame's work.
    scene = Scene(tray, keeper, name, ("Red", "Blue", "Green")[: rng.randint(2, 3)])
    scene.wait(1.0)
    family = Family(scene, seed, Habits(rest=(1.0, 1.0)) if slower else Habits())
    family.play(throws)
    return family, keeper


def report(title, tally):
    asked = tally["needed questions"] + tally["needless questions"]
    click.echo(
        f"{title}: {tally['throws']} throws in {tally['games']} games\n"
        f"  scored wrongly in silence: {tally['wrong']}\n"
        f"  lost: {tally['lost']}; read only after the throw's rest was over: {tally['late']}\n"
        f"  questions in 100 throws: {100 * asked / max(tally['throws'], 1):.1f}"
        f" ({tally['needed questions']} about a cocked die or a forgotten Bank,"
        f" {tally['needless questions']} others in {tally['troubled']} games)"
    )


@click.command(help=__doc__)
@click.option("--throws", default=1000, show_default=True)
@click.option("--seed", "first_seed", default=5000, show_default=True, help="Of the first game.")
@click.option("--slower", default=0.0, help="Count each frame's work so many times over. 10 is a Pi 4.")
@click.option("--look", default="random", show_default=True, type=click.Choice(["random", "plain", "demo"]))
@click.option("--game", "only", help="Play this game alone.")
@click.option("--minutes", default=30.0, show_default=True, help="Start no game after so long.")
def main(throws, first_seed, slower, look, only, minutes):
    names, deadline = list(GAMES), time.monotonic() + 60 * minutes
    tally, patterned, halves, worst = Counter(), Counter(), ([], []), 0.0
    for seed in count(first_seed):
        if tally["throws"] >= throws or time.monotonic() > deadline:
            break
        name = only or names[seed % len(names)]
        family, keeper = play(name, seed, slower, look)
        played = family.tally + Counter(games=1, troubled=int(family.tally["needless questions"] > 0))
        tally += played
        style = family.tray.thrown[0].pose.dice.style
        if style.grain != "plain" or style.frame:
            patterned += played
        for fault in family.faults:
            click.echo(f"{name}, seed {seed}: {fault}")
        if slower:
            middle = len(keeper.delays) // 2
            halves[0].extend(keeper.delays[:middle])
            halves[1].extend(keeper.delays[middle:])
            worst = max(worst, *keeper.delays)
    report("all dice", tally)
    report("dice of one colour", tally - patterned)
    report("marbled, speckled, grained or panelled dice", patterned)
    if slower:
        first, second = (statistics.mean(half) for half in halves)
        click.echo(
            f"delay from frame to decision: {first:.3f} s in the games' first halves,"
            f" {second:.3f} s in their second, {worst:.3f} s at worst"
        )


if __name__ == "__main__":
    main()
