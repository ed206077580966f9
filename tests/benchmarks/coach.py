"""The coach's figures: `python -m tests.benchmarks.coach [PART...] [--games N]`. Exits 1 if one is missed."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean, stdev

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from companion.coach import Coach, fairness
from companion.coach.computer import next_move
from companion.coach.fair_dice import LEVEL, NEEDED, is_unfair
from companion.coach.review import review
from companion.coach.solvers import solved_as
from companion.coach.solvers.base import ROLL, throws
from companion.coach.solvers.cards.estimate import fit
from companion.coach.solvers.cards.solver import CardSolver
from companion.coach.solvers.cards.states import States
from companion.coach.tables import TableKey
from companion.rules import Move, own_card
from companion.rules.cards.card import Box
from companion.rules.cards.file import write_card
from companion.rules.cards.game import CardGame
from tests.coach.helpers import (
    WITH_CHOICES,
    advised_score,
    bank_at_300,
    hint,
    hold_at_20,
    play_out,
    solver,
    start,
    win_share,
)

SOLVED = [(name, {}) for name in WITH_CHOICES if name != "bluffers-dice"]
SOLVED += [
    ("combination-station", {"jokers": True}),
    ("yatzy", {"forced": True}),
    ("maxi-yatzy", {"saved-rolls": False}),
    ("shut-the-box", {"tiles": 12}),
    ("farkle", {"dice": 5, "low-straight": 1500, "high-straight": 1500, "least-bank": 350, "roll-hot": True}),
]
EVERY_RULE = {"four-and-pair": 1500, "two-triples": 2500, "three-ones": 100_000, "target": 20_000}
LARGEST = [("big-pig", {"target": 300, "finish-round": True}), ("greed", EVERY_RULE)]
PUBLISHED = {"combination-station": 245.8707745, "yatzy": 248.43999, "yacht": 166.95507}
FOLDER = tempfile.TemporaryDirectory()  # for the tables that one part builds and the next one uses
BUILD = """import sys
from companion.coach.tables import TableKey
sys.stdout.buffer.write(TableKey(*sys.argv[1:]).build(lambda _: None))"""
PEAK = "; import sys; print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)"


def titled(name, options):
    return " ".join([name, *(f"{option}={value}" for option, value in options.items())])


def with_boxes(card, boxes, **changes):
    """A household's card that is this one with more boxes."""
    more = [Box(f"more-{at}", f"More {at}", alike=(2 + at % 3,), served=at) for at in range(boxes)]
    return own_card(write_card(replace(card, boxes=(*card.boxes, *more)[:boxes], **changes)))(["Red", "Blue"])


def games_of(listed):
    return {titled(name, options): start(name, **options) for name, options in listed}


def largest_cards():
    jokers, maxi = start("combination-station", jokers=True).card, start("maxi-yatzy").card
    return {
        "the largest exact card": with_boxes(jokers, 17),
        "the largest card": with_boxes(maxi, 30, dice=8, rolls=6),
    }


def tables(_):
    """Each table is built as the server builds it, in a process of its own."""
    yield from build(games_of(SOLVED + LARGEST), 30)


def largest(_):
    yield from build(largest_cards(), 180)
    yield from time_hints(largest_cards(), [3])


def build(games, most_seconds):
    for title, game in games.items():
        before = os.times()
        command = [sys.executable, "-c", BUILD + PEAK, *TableKey.of(game)]
        built = subprocess.run(command, capture_output=True, check=True)
        seconds, peak = sum(os.times()[2:4]) - sum(before[2:4]), int(built.stderr) / 1024
        figures = f"{seconds:.1f} s, peak {peak:.0f} MB, file {len(built.stdout) / 2**20:.2f} MB"
        TableKey.of(game).save(Path(FOLDER.name), built.stdout)
        yield seconds <= most_seconds and peak < 300, f"{title}: {figures}"


def advice(_):
    yield from time_hints(games_of([*SOLVED, ("farkle", {"finish": "final-round"}), ("bluffers-dice", {})]))


def time_hints(games, sizes=(2, 2, 2, 3, 4, 12)):
    """Every position of some games, in a coach that has just loaded its table and has seen none of them."""
    with Coach(Path(FOLDER.name)) as coach:
        for title, game in games.items():
            coach.prepare(game, wait=True)
            other = TableKey.of(game).load(Path(FOLDER.name)) if solved_as(game) else None
            times, reviews = [], []
            for seed, players in enumerate(sizes):
                end = game.with_players(start("pig", players).players)
                while not end.over:
                    end = end.play(next_move(end, "normal", seed, other))
                times += [cpu_ms(coach.advise, moment) for moment in end.history()]
                reviews.append(cpu_ms(coach.review, end))
            figures = f"mean {fmean(times):.2f} ms, worst {max(times):.1f} ms; review {max(reviews):.0f} ms"
            yield max(times) <= 100, f"{title}: {figures}"


def cpu_ms(call, game):
    began = time.thread_time()
    call(game)
    return 1000 * (time.thread_time() - began)


def means(games):
    for name, options in SOLVED:
        if not solver(start(name, **options)).exact or name == "generala":  # its mean leaves out served wins
            continue
        card = isinstance(start(name), CardGame)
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


def published(_):
    for name, mean in PUBLISHED.items():
        solved = hint(start(name))["expected"]
        yield abs(solved - mean) < 1e-5, f"{name}: solved {solved:.7f}, published {mean}"


def estimates(games):
    """What play by an estimate gives away on a card that is also solved, and how true its own mean is."""
    game = start("yatzy", 1)
    rough = CardSolver({"card": solver(game).table["card"], **fit(States(game.card), lambda _: None)})
    costs = []
    for seed in range(games // 50):
        end = game
        while not end.over:
            end = end.play(next_move(end, "hard", seed, rough))
        costs.append(review(end, solver(game))["players"][0]["cost"])
    figures = f"{fmean(costs):.2f} ± {stdev(costs) / len(costs) ** 0.5:.2f} points a card over {len(costs)}"
    yield fmean(costs) < 3, f"yatzy, estimated at {rough.analyse(game).mean:.1f}: loses {figures}"
    for options in ({}, {"saved-rolls": False}):
        game = start("maxi-yatzy", 1, **options)
        scores, predicted = [advised_score(game, seed) for seed in range(games // 10)], hint(game)["expected"]
        figures = f"{fmean(scores):.1f} ± {stdev(scores) / len(scores) ** 0.5:.1f} over {len(scores)}"
        near = abs(fmean(scores) / predicted - 1) < 0.1
        yield near, f"{titled('maxi-yatzy', options)}: estimated {predicted:.1f}, played {figures}"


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
        long = name in ("farkle", "greed", "par") or isinstance(start(name), CardGame)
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
    every = (tables, advice, largest, published, estimates, means, flat, rivals, strengths, dice)
    parts = {part.__name__: part for part in every}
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
