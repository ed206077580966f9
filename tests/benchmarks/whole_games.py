"""Whole games on the simulated tray, from pixels to transcript, against the players' own script.

uv run python -m tests.benchmarks.whole_games --throws 10000 --seed 5000 --jobs 2 --checkpoint run.jsonl
"""

import json
import multiprocessing
import time
import traceback
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from itertools import count
from pathlib import Path

import click
import cv2

from companion.rules import GAMES
from tests.benchmarks.games.film import Film
from tests.benchmarks.games.house_rules import options_of
from tests.benchmarks.games.playing import play, play_briskly
from tests.benchmarks.games.report import report


def result_of(seed, settings, film=None):
    """One game's line of the checkpoint."""
    cv2.setNumThreads(1)
    names, patient = settings["game"] or list(GAMES), settings["patient"]
    name = names[seed % len(names)]
    options = {} if settings["defaults"] else options_of(name, seed // len(names))
    playing = play if patient else play_briskly
    result = {"seed": seed, "game": name, "options": options, "settings": settings}
    try:
        family, keeper = playing(
            name, seed, settings["slower"], settings["look"], settings["most"], film, **options
        )
    except Exception:
        return result | {"error": traceback.format_exc()}
    if film:
        film.close(family.truth, family.faults)
    style = family.tray.thrown[0].pose.dice.style
    dice = "look: patterned dice" if style.grain != "plain" or style.frame else "look: dice of one colour"
    tallies = {} if patient else family.judge.tallies()
    tallies = {**tallies, **dict.fromkeys(("all", dice, f"game: {name}"), family.tally)}
    delays = _halves(keeper.delays) if settings["slower"] else None
    return result | {"tallies": tallies, "faults": family.faults, "delays": delays}


def _halves(delays):
    half = len(delays) // 2
    return {"half": half, "first": sum(delays[:half]), "second": sum(delays[-half:]), "worst": max(delays)}


def results_of(seeds, settings, jobs, film):
    """As each game ends. A seed is taken only when a process is free for it."""
    if jobs == 1:
        yield from (result_of(seed, settings, film) for seed in seeds)
        return
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        running = set()
        for seed in seeds:
            running.add(pool.submit(result_of, seed, settings))
            if len(running) == jobs:
                ended, running = wait(running, return_when=FIRST_COMPLETED)
                yield from (game.result() for game in ended)
        yield from (game.result() for game in running)


def resumed(checkpoint, settings):
    """The games that were played before. A last line that was cut short is dropped from the file."""
    if not checkpoint or not checkpoint.exists():
        return []
    whole = checkpoint.read_bytes().rpartition(b"\n")
    try:
        results = [json.loads(line) for line in whole[0].splitlines()]
        alike = all(result["settings"] == settings for result in results)
    except (ValueError, KeyError, TypeError):
        alike = False
    if not alike or (whole[2] and not whole[2].startswith(b"{")):
        raise click.UsageError(f"{checkpoint} is not a checkpoint of a run with these settings.")
    checkpoint.write_bytes(whole[0] + whole[1])
    return results


def show(result):
    for fault in result.get("faults") or filter(None, [result.get("error")]):
        click.echo(f"{result['game']}, seed {result['seed']}: {fault}")


@click.command(help=__doc__)
@click.argument("seeds", nargs=-1, type=click.IntRange(0))
@click.option("--throws", default=1000, show_default=True, help="Ignored if SEEDS are given.")
@click.option("--seed", "first_seed", default=5000, show_default=True, help="Of the first game.")
@click.option("--slower", default=0.0, help="Count each frame's work so many times over. 10 is a Pi 4.")
@click.option("--look", default="random", show_default=True, type=click.Choice(["random", "plain", "demo"]))
@click.option("--game", type=click.Choice(list(GAMES)), metavar="NAME", multiple=True, help="Only these.")
@click.option("--defaults", is_flag=True, help="Play with no house rules.")
@click.option("--patient", is_flag=True, help="Players who toss from the edge and wait, in a good room.")
@click.option("--most", type=click.IntRange(1), help="Throws in a game.  [default: 40, or 20 if patient]")
@click.option("--jobs", default=1, type=click.IntRange(1), help="Play so many games at once.")
@click.option("--checkpoint", type=Path, metavar="FILE", help="Add each game to it, and go on from it.")
@click.option("--film", type=Path, metavar="FILE", help="Write one seed's game as .mp4, or lossless .mkv.")
@click.option("--minutes", default=float("inf"), help="Start no game after so long.")
def main(seeds, throws, first_seed, jobs, checkpoint, film, minutes, **settings):
    if film and (len(seeds) != 1 or jobs > 1 or checkpoint):
        raise click.UsageError("--film takes one seed, and neither --jobs nor --checkpoint.")
    settings["game"] = list(settings["game"])
    settings["most"] = settings["most"] or (20 if settings["patient"] else 40)
    results, errors = resumed(checkpoint, settings), []
    deadline, played = time.monotonic() + 60 * minutes, {result["seed"] for result in results}

    def to_play():
        for seed in seeds or count(first_seed):
            enough = not seeds and sum(result["tallies"]["all"]["throws"] for result in results) >= throws
            if enough or len(errors) >= 10 or time.monotonic() > deadline:
                return
            if seed not in played:
                yield seed

    for result in results:
        show(result)
    for result in results_of(to_play(), settings, jobs, film and Film(film)):
        show(result)
        (errors if "error" in result else results).append(result)
        if checkpoint and "error" not in result:
            with checkpoint.open("a", encoding="utf-8") as file:
                file.write(json.dumps(result) + "\n")
    report(results)
    if errors:
        raise click.ClickException(f"These seeds broke off: {' '.join(str(game['seed']) for game in errors)}")


if __name__ == "__main__":
    main()
