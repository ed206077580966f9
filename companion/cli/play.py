"""`dice-companion play`: written games through the rules."""

import json
from pathlib import Path

import click

from companion.cli.own_cards import cards_option, own_cards
from companion.rules import MAX_TRANSCRIPT, Game, Playthrough, Refused, read_transcript


def load(path: str, data_dir: Path | None = None) -> Playthrough:
    """Play the transcript in this file. Raises `Refused` if the file cannot be read as text."""
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            return read_transcript(file.read(MAX_TRANSCRIPT + 1), own_cards(data_dir))
    except OSError as error:
        raise Refused(f"{error.strerror}. Give the path of a .dice file.") from None
    except UnicodeDecodeError:
        raise Refused("This is not UTF-8 text. Save the transcript as plain text in UTF-8.") from None


def describe(game: Game) -> str:
    """The scores and what comes next, for people."""
    width = max(map(len, game.players))
    lines = [f"{game.title}, after {game.length} {'move' if game.length == 1 else 'moves'}"]
    lines += [
        f"  {row['name']:<{width}} {row['score']:>6}  {row['note']}".rstrip() for row in game.standings()
    ]
    if game.turn_points:
        lines.append(f"  This turn: {game.turn_points} ({game.reason})")
    return "\n".join([*lines, f"  {game.prompt}"])


@click.command(epilog="Example: dice-companion play friday.dice --json")
@click.argument("transcripts", metavar="TRANSCRIPT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each transcript.")
@click.option("--calls", is_flag=True, help="Also print what the scorekeeper would say, move by move.")
@cards_option
def play(transcripts: tuple[str, ...], as_json: bool, calls: bool, data_dir: Path | None) -> None:
    """Play written games (.dice files) through the rules, and print how each stands."""
    if as_json and calls:
        raise click.UsageError("--calls is for people and --json for programs. Use one of them.")
    played = [_play_one(path, as_json, calls, data_dir) for path in transcripts]
    if not all(played):
        raise SystemExit(1)


def _play_one(path: str, as_json: bool, calls: bool, data_dir: Path | None) -> bool:
    shown = click.format_filename(path)
    try:
        played = load(path, data_dir)
    except Refused as error:
        click.echo(
            json.dumps({"file": path, "error": str(error)}) if as_json else f"{shown}: {error}",
            err=not as_json,
        )
        return False
    if as_json:
        click.echo(json.dumps({"file": path, **played.summary()}))
        return not played.refused
    if played.game:
        for game in played.game.history()[1:] if calls else ():
            click.echo(" ".join(event.text for event in game.events))
        click.echo(f"{shown}: {describe(played.game)}")
    if played.refused:
        click.echo(f"{shown}, line {played.refused.line}: {played.refused.why}", err=True)
    return not played.refused
