"""The coach's figures: `python -m tests.benchmarks.coach [PART...] [--games N]`. Exits 1 if one is missed."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, stdev

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from companion.coach import Coach, fairness
from companion.coach.fair_dice import LEVEL, NEEDED, is_unfair
from companion.coach.solvers.base import ROLL, throws
from companion.coach.tables import TableKey
from companion.rules import GAMES, Move
from tests.coach.helpers import (
    advised_score,
    bank_at_300,
    hint,
    hold_at_20,
    play_out,
    solver,
    start,
    win_share,
)

WITH_CHOICES = [name for name, game in GAMES.items() if game.accepts]
SOLVED = [(name, {}) for name in WITH_CHOICES if name != "bluffers-dice"]
SOLVED.append(("combination-station", {"jokers": True}))
EVERY_RULE = {"four-and-pair": 1500, "two-triples": 2500, "three-ones": 100_000, "target": 20_000}
LARGEST = [("big-pig", {"target": 300, "finish-round": True}), ("greed", EVERY_RULE)]
BUILD = """import sys
from companion.coach.tables import TableKey
sys.stdout.buffer.write(TableKey(*sys.argv[1:]).build(lambda _: None))"""
PEAK = "; import sys; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)"


def titled(name, options):
    return " ".join([name, *(f"{option}={value}" for option, value in options.items())])


def tables(_):
    """Each table is built as the server builds it, in a process of its own."""
    for name, options in SOLVED + LARGEST:
        before = os.times()
        command = [sys.executable, "-c", BUILD + PEAK, *TableKey.of(start(name, **options))]
        built = subprocess.run(command, capture_output=True, check=True)
        seconds, peak = sum(os.times()[2:4]) - sum(before[2:4]), int(built.stderr) / 1024
        figures = f"{seconds:.1f} s, peak {peak:.0f} MB, file {len(built.stdout) / 2**20:.2f} MB"
        yield seconds <= 30 and peak < 300, f"{titled(name, options)}: {figures}"


def advice(_):
    """Every position of some games, in a coach that has just loaded its table and has seen none of them."""
    with tempfile.TemporaryDirectory() as folder, Coach(Path(folder)) as coach:
        for name, options in [*SOLVED, ("farkle", {"finish": "final-round"}), ("bluffers-dice", {})]:
            coach.prepare(start(name, **options), wait=True)
            times, reviews = [], []
            for seed, players in enumerate([2, 2, 2, 3, 4, 12]):
                end = play_out(start(name, players, **options), ["normal"] * players, seed)
                times += [cpu_ms(coach.advise, game) for game in end.history()]
                reviews.append(cpu_ms(coach.review, end))
            figures = f"mean {fmean(times):.2f} ms, worst {max(times):.1f} ms; review {max(reviews):.0f} ms"
            yield max(times) <= 20, f"{titled(name, options)}: {figures}"


def cpu_ms(call, game):
    began = time.thread_time()
    call(game)
    return 1000 * (time.thread_time() - began)


def means(games):
    for name, options in SOLVED:
        card = name == "combination-station"
        game = start(name, 1 if card else 2, **options, **({"target": 1000} if "pig" in name else {}))
        scores = [advised_score(game, seed) for seed in range(games // 10 if card else games)]
        error, predicted = stdev(scores) / len(scores) ** 0.5, hint(game)["expected"]
        figures = f"predicted {predicted:.3f}, played {fmean(scores):.3f} ± {error:.3f} over {len(scores)}"
        yield abs(fmean(scores) - predicted) < 3 * error, f"{titled(name, options)}: {figures}"
    for name in ("pig", "big-pig"):
        won = fmean(
            0 in play_out(start(name), ["hard"] * 2, seed).winning_seats for seed in range(games // 2)
        )
        error, predicted = (0.5 / games) ** 0.5, hint(start(name))["win_chance"]
        figures = f"predicted {predicted:.4f}, played {won:.4f} ± {error:.4f} over {games // 2}"
        yield abs(won - predicted) < 3 * error, f"{name}, the first wins: {figures}"


def flat(_, turns=10**11):
    """Greed with multiples=flat, to 0.01 of a point: turns in the same position are thrown as a crowd."""
    game, rng = (
        start("greed", 1, multiples="flat", finish="first", target=1_000_000),
        np.random.default_rng(0),
    )
    crowds, examples, scores = Counter({(0, 6): turns}), {(0, 6): game}, Counter()
    while crowds:
        rolls = throws((position := min(crowds))[1])
        counts = rng.multinomial(crowds.pop(position), [chance for _, chance in rolls]).tolist()
        for (faces, _), count in zip(rolls, counts, strict=True):
            after = examples[position].play(Move.roll(faces))
            while not after.ended and (best := solver(game).analyse(after).plays[0].move) != ROLL:
                after = after.play(best)
            if after.ended:
                scores[after.ended.points] += count
            elif count:
                examples[after.turn_points, after.dice_due] = after
                crowds[after.turn_points, after.dice_due] += count
    mean = sum(points * count for points, count in scores.items()) / turns
    error = sum((points - mean) ** 2 * count for points, count in scores.items()) ** 0.5 / turns
    predicted = hint(game)["expected"]
    yield abs(mean - predicted) < 3 * error, f"predicted {predicted:.4f}, played {mean:.4f} ± {error:.4f}"


def match(name, one, other, games):
    share, error = win_share(start(name), one, other, games), 0.5 / games**0.5
    sides = " against ".join(getattr(side, "__name__", side) for side in (one, other))
    return share - 2 * error > 0.5, f"{name}, {sides}: {share:.1%} ± {error:.1%} over {games}"


def rivals(games):
    yield match("pig", "hard", hold_at_20, games)
    yield match("farkle", "hard", bank_at_300, games)


def strengths(games):
    for name in WITH_CHOICES:
        long = name in ("farkle", "greed", "par", "combination-station")
        yield match(name, "hard", "normal", games // (10 if long else 2))
        yield match(name, "normal", "easy", games // (20 if long else 2))


def dice(games):
    rng, fair, loaded = np.random.default_rng(0), [1 / 6] * 6, [0.15] * 5 + [0.25]
    watched = rng.multinomial(50, fair, size=(games // 5, 200)).cumsum(axis=1).tolist()
    blamed = fmean(any(map(is_unfair, looks)) for looks in watched)
    yield blamed <= LEVEL, f"fair dice ever called unfair, looking every 50 up to 10,000: {blamed:.1%}"
    for rolls, wanted in ((NEEDED, 0.9), (1000, 0.99)):
        sets = rng.multinomial(rolls, loaded, games).tolist()
        caught = fmean(fairness(counts)["verdict"] == "unfair" for counts in sets)
        yield caught >= wanted, f"a six a quarter of the time, caught at {rolls} rolls: {caught:.1%}"


def main():
    parts = {part.__name__: part for part in (tables, advice, means, flat, rivals, strengths, dice)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=10_000)
    asked, missed = parser.parse_args(), False
    for name in asked.parts or parts:
        print(name)
        for met, line in parts[name](asked.games):
            print(f"  {line}{'' if met else '  MISSED'}", flush=True)
            missed |= not met
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
