"""`dice-companion advise`: the coach's word on a written game."""

import json
from pathlib import Path
from typing import Any, NoReturn

import click
import platformdirs
from tqdm import tqdm

from companion.cli.own_cards import cards_option
from companion.cli.play import describe, load
from companion.coach import Coach
from companion.rules import Refused

SHOWN = 8  # moves


@click.command(epilog="Example: dice-companion advise friday.dice --json")
@click.argument("transcript")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--review", is_flag=True, help="Review the game so far: luck, and what the choices cost.")
@click.option(
    "--cache-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: platformdirs.user_cache_path("dice-companion", appauthor=False) / "coach",
    help="Where the coach's odds files are kept. By default, in your cache folder.",
)
@cards_option
def advise(transcript: str, as_json: bool, review: bool, cache_dir: Path, data_dir: Path | None) -> None:
    """Advise the player who is due at the end of a written game (a .dice file).

    The first time it meets a game or a house rule, the coach takes a few seconds to work out the odds.
    """
    try:
        played = load(transcript, data_dir)
    except Refused as error:
        _refuse(transcript, str(error), as_json)
    if played.refused or not played.game:
        assert played.refused
        _refuse(transcript, f"Line {played.refused.line}: {played.refused.why}", as_json)
    layout = "{desc} {percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(total=1, desc="Odds", bar_format=layout, disable=None, leave=False, delay=0.5) as bar:

        def show_progress() -> None:
            if building := coach.building:
                bar.update(building["share"] - bar.n)

        with Coach(cache_dir, show_progress) as coach:
            said = (coach.review if review else coach.advise)(played.game, wait=True)
    if as_json:
        click.echo(json.dumps({"file": transcript, **said}))
    else:
        click.echo("\n".join([describe(played.game), "", *(_review(said) if review else _hint(said))]))


def _refuse(path: str, why: str, as_json: bool) -> NoReturn:
    if as_json:
        click.echo(
            json.dumps({"file": path, "best": None, "expected": None, "win_chance": None, "error": why})
        )
    else:
        click.echo(f"{click.format_filename(path)}: {why}", err=True)
    raise SystemExit(1)


def _hint(hint: dict[str, Any]) -> list[str]:
    options = hint["options"][:SHOWN] if len(hint["options"]) > 1 else []
    width = max((len(option["label"]) for option in options), default=0)
    rows = [f"  {option['label']:<{width}}  {option['worth']:>8}" for option in options]
    return [f"{hint['text']} {hint['detail']}".rstrip(), *rows]


def _review(review: dict[str, Any]) -> list[str]:
    return [review["text"], *(f"  {part['text']}" for part in review["players"] + review["moments"])]
