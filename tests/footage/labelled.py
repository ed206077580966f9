"""Holds the product against labelled footage. `docs/contribute/testing.md` describes the labels."""

import json
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from companion.cli import main

SLACK = 3  # frames by which a label's bounds may be out


@dataclass(frozen=True)
class Labelled:
    path: Path
    label: dict


def find(folder, key):
    """The files of every `labels.jsonl` under the folder whose labels have this key."""
    return [
        Labelled(labels.parent / label["file"], label)
        for labels in sorted(folder.rglob("labels.jsonl"))
        for label in map(json.loads, labels.read_text("utf-8").splitlines())
        if key in label
    ]


def run(*words):
    result = CliRunner().invoke(main, [*map(str, words), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


def judge_clip(clip):
    """The throws that were missed, and the lines that match none."""
    lines, missed = run("watch", clip.path), []
    for throw in clip.label["throws"]:
        at_rest = range(throw["still_from"] - SLACK, throw["still_until"] + SLACK + 1)
        right = [line for line in lines if line["frame"] in at_rest and line["faces"] == throw["faces"]]
        if right:
            lines.remove(right[0])
        else:
            missed.append(throw)
    return missed, lines


def judge_film(film):
    """ "clean", "asked" or "silent". Nobody answers a question, so a film counts up to its first fault."""
    label, presses = film.label, film.path.with_suffix(".presses")
    (line,) = run("replay", film.path, "--game", label["game"], "--players", "Red,Blue", "--presses", presses)
    moves, truth, stops = line["moves"], label["moves"], label["still_from"]
    asked = [remark["frame"] for remark in line["remarks"] if remark["kind"] == "question"]
    # The labels hold the rolls, and the keeps that a roll follows.
    rolls = [at for at, move in enumerate(moves) if move.startswith("roll")]
    made = [
        move for at, move in enumerate(moves) if at in rolls or (at + 1 in rolls and move.startswith("keep"))
    ]
    if label.get("bank_forgotten") and made == truth[:-1]:
        early = any(frame < stops[-1] - label["fps"] for frame in asked)
        return "asked" if early else "clean" if asked else "silent"
    if made == truth and not label.get("bank_forgotten"):
        return "asked" if asked else "clean"
    right = next(at for at in range(len(truth) + 1) if made[: at + 1] != truth[: at + 1] or at == len(truth))
    next_throw = stops[1 + sum(move.startswith("roll") for move in truth[:right]) :][:1]
    return "asked" if any(not next_throw or frame < next_throw[0] for frame in asked) else "silent"
