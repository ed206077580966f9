"""Switches each rule of the tracker off in turn, to see what it earns on films, clips and simulated games.

uv run python -m tests.benchmarks.tracker_rules --footage FOLDER

A cost is tried on every matching of one run, and the table counts the matchings that would then come out
otherwise. Any other rule changes what is read and when, so it gets a run of its own.
"""

import math
import multiprocessing
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch

import click

from companion.rules import GAMES
from tests.benchmarks.games.playing import play_briskly
from tests.footage.labelled import find, judge_clip, judge_film
from vision.tracking import Config, matching

COSTS = {
    **dict.fromkeys(("too_close", "rolling", "vanished", "untimely", "other_look", "turned"), 0),
    **dict.fromkeys(
        ("still_hidden", "rolled", "put_back", "long_gone", "emptied", "all_put_back", "knocked_over"), 0
    ),
    **dict.fromkeys(("shaken", "panned", "shifted", "untouched"), 500),
    **dict.fromkeys(("set_down_throw", "unclear_throw", "short_throw", "carried_with_a_cup", "unclear"), 0),
    "misread": Config.other_face,
    "tips_over": 0,
}
OTHERS = {
    **dict.fromkeys(("patience", "set_down", "sway", "withdrawn"), 0),
    **{"hand_away": math.inf, "most_reads": 2},
}


def outcome(found):
    """All that reaches the table."""
    return found.best.faces, bool(found.close and found.best.thrown)


def measure(item, changes):
    """The faults on one film, clip or seed, and with no `changes` the matchings that each cost decides."""
    tally = Counter()

    def match(new, missing, known, config):
        found = matching.match(new, missing, known, config)
        tally["matchings"] += 1
        for name, off in () if changes else COSTS.items():
            without = matching.match(new, missing, known, replace(config, **{name: off}))
            tally[name] += outcome(without) != outcome(found)
        return found

    with (
        patch("vision.tracking.tracker.Config", partial(Config, **changes)),
        patch("vision.tracking.tray_state.match", match),
    ):
        if isinstance(item, int):
            family, _ = play_briskly(list(GAMES)[item % len(GAMES)], item, 0, "random", 15)
            told = family.tally
            tally.update(
                silent=told["wrong"] + told["lost"], asked=told["needless questions"], of=told["throws"]
            )
        elif "throws" in item.label:
            missed, others = judge_clip(item)
            sure = sum(line["sure"] for line in others)
            tally.update(silent=max(sure, len(missed) - len(others) + sure), asked=len(others) - sure)
            tally["of"] = len(item.label["throws"])
        else:
            tally.update([judge_film(item), "of"])
    return tally


@click.command(help=__doc__)
@click.option(
    "--footage", "folders", multiple=True, type=Path, help="Labelled films and clips. May be repeated."
)
@click.option("--games", default=20, show_default=True, help="Simulated games of up to 15 throws.")
@click.option("--seed", default=7000, show_default=True)
@click.option("--jobs", default=1, show_default=True)
def main(folders, games, seed, jobs):
    kinds = {
        "films": [film for folder in folders for film in find(folder, "still_from")],
        "clips": [clip for folder in folders for clip in find(folder, "throws")],
        "games": range(seed, seed + games),
    }
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        for changes in ({}, *({name: off} for name, off in OTHERS.items())):
            work = partial(measure, changes=changes)
            tallies = {kind: sum(pool.map(work, items, 1), Counter()) for kind, items in kinds.items()}
            for name in () if changes else ("matchings", *COSTS):
                click.echo(f"{name:>14}: " + ", ".join(f"{kind} {it[name]}" for kind, it in tallies.items()))
            faults = (
                f"{kind} {it['silent']} silent, {it['asked']} asked of {it['of']}"
                for kind, it in tallies.items()
            )
            click.echo(f"{next(iter(changes), 'all rules'):>14}: {'; '.join(faults)}")


if __name__ == "__main__":
    main()
