"""`dice-companion games`: the catalogue, or one game's rules and options."""

import json
import textwrap
from collections.abc import Mapping
from pathlib import Path

import click

from companion.cli.own_cards import cards_option, own_cards
from companion.rules import GAMES, MAX_PLAYERS, Game, Refused, find_rules
from companion.rules.cards.file import write_card
from companion.rules.cards.game import card_of_game
from companion.rules.options import Option, Value, written
from companion.rules.presets import PRESETS


def _wrapped(text: str, indent: int = 0) -> str:
    return textwrap.fill(
        text, 79, initial_indent=" " * indent, subsequent_indent=" " * indent, break_on_hyphens=False
    )


def heading(game: type[Game], options: Mapping[str, Value] | None = None) -> str:
    """Who a game is for, what it needs and what else it is called."""
    also = f" Also known as: {'; '.join(game.other_names)}." if game.other_names else ""
    needs = game.describe(options)["needs"]
    return f"{game.blurb} For {game.min_players} to {MAX_PLAYERS} players. {needs}.{also}"


def as_options(options: Mapping[str, Value]) -> str:
    return " ".join(f"{name}={written(value)}" for name, value in options.items())


def _option(option: Option, value: Value) -> str:
    values = [f"{value}: {label}" for value, label in option.choices.items()] or [f"Takes {option.takes}."]
    lines = [_wrapped(text, 6) for text in (f"{option.label}. {option.help}", *values)]
    return "\n".join([f"  {option.name}={written(value)}", *lines])


def _sheet(game: type[Game], preset: Mapping[str, Value]) -> str:
    options = [_option(option, preset.get(option.name, option.default)) for option in game.all_options()]
    whose = "the values of this rule set" if preset else "their usual values"
    blocks = [
        f"{game.title} ({game.name})",
        *map(_wrapped, (heading(game, preset), *game.describe(preset)["rules"])),
        "\n".join([f"House rules, as you would type them, with {whose}:", *options]),
    ]
    if presets := [it for it in PRESETS if it.game == game.name]:
        lines = (_wrapped(f"{it.title}: {as_options(it.options) or 'the usual rules'}", 2) for it in presets)
        blocks.append("\n".join(["Well-known rule sets, which also work as the game's name:", *lines]))
    return "\n\n".join(blocks)


def _catalogue(games: list[type[Game]]) -> str:
    lines, width = [], max(len(game.name) for game in games) + 4
    for family in dict.fromkeys(game.family for game in games):
        lines.append(family)
        for game in (game for game in games if game.family == family):
            lines.append(f"  {game.name}".ljust(width) + _wrapped(game.blurb, width).lstrip())
        lines.append("")
    lines += ["Well-known rule sets", *(f"  {preset.title}" for preset in PRESETS), ""]
    return "\n".join([*lines, "For a game's rules and options: dice-companion games GAME"])


@click.command(epilog="Example: dice-companion games farkle")
@click.argument("words", metavar="[GAME]", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game.")
@click.option("--card", is_flag=True, help="Print the game's score card as a file, to start your own from.")
@cards_option
def games(words: tuple[str, ...], as_json: bool, card: bool, data_dir: Path | None) -> None:
    """List the games, or give one game's rules and options. Its other names work too."""
    if card and (as_json or not words):
        raise click.UsageError("--card needs a game and no --json, such as: games yatzy --card")
    if not words:
        every = [*GAMES.values(), *own_cards(data_dir)]
        click.echo("\n".join(json.dumps(game.describe()) for game in every) if as_json else _catalogue(every))
        return
    try:
        game, preset = find_rules(" ".join(words), own_cards(data_dir))
        if card:
            click.echo(write_card(card_of_game(game)), nl=False)
        else:
            click.echo(json.dumps(game.describe(preset)) if as_json else _sheet(game, preset))
    except Refused as error:
        click.echo(str(error), err=True)
        raise SystemExit(1) from None
