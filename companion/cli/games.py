"""`dice-companion games`: the catalogue, or one game's rules and options."""

import json
import textwrap

import click

from companion.rules import GAMES, MAX_PLAYERS, Game, Refused, find_game
from companion.rules.options import Option, written


def _wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(
        text, 79, initial_indent=" " * indent, subsequent_indent=" " * indent, break_on_hyphens=False
    )


def heading(game: type[Game]) -> str:
    """Who a game is for, what it needs and what else it is called."""
    also = f" Also known as: {'; '.join(game.other_names)}." if game.other_names else ""
    needs = game.describe()["needs"]
    return f"{game.blurb} For {game.min_players} to {MAX_PLAYERS} players. {needs}.{also}"


def _option(option: Option) -> str:
    values = [f"{value}: {label}" for value, label in option.choices.items()] or [f"Takes {option.takes}."]
    lines = [_wrapped(text, 6) for text in (f"{option.label}. {option.help}", *values)]
    return "\n".join([f"  {option.name}={written(option.default)}", *lines])


def _sheet(game: type[Game]) -> str:
    options = "\n".join(
        ["House rules, as you would type them, with their usual values:", *map(_option, game.all_options())]
    )
    paragraphs = map(_wrapped, (heading(game), *game.describe()["rules"]))
    return "\n\n".join([f"{game.title} ({game.name})", *paragraphs, options])


def _catalogue() -> str:
    lines, width = [], max(map(len, GAMES)) + 4
    for family in dict.fromkeys(game.family for game in GAMES.values()):
        lines.append(family)
        for game in (game for game in GAMES.values() if game.family == family):
            lines.append(f"  {game.name}".ljust(width) + _wrapped(game.blurb, width).lstrip())
        lines.append("")
    return "\n".join([*lines, "For a game's rules and options: dice-companion games GAME"])


@click.command(epilog="Example: dice-companion games farkle")
@click.argument("words", metavar="[GAME]", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game.")
def games(words: tuple[str, ...], as_json: bool) -> None:
    """List the games, or give one game's rules and options. Its other names work too."""
    try:
        chosen = [find_game(" ".join(words))] if words else list(GAMES.values())
    except Refused as error:
        click.echo(str(error), err=True)
        raise SystemExit(1) from None
    if as_json:
        click.echo("\n".join(json.dumps(game.describe()) for game in chosen))
    else:
        click.echo(_sheet(chosen[0]) if words else _catalogue())
