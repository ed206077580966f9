"""A household's own cards, for the commands that take a game's name."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.rules import Game

cards_option = click.option(
    "--data-dir", type=click.Path(path_type=Path), help="The data folder, if it has your own score cards."
)


def own_cards(data_dir: Path | None, settings_path: Path | None = None) -> Iterator[type[Game]]:
    """Loads nothing until a card is wanted. A file with a mistake is named on standard error."""
    from companion.settings import SettingsError, load_settings
    from companion.store import cards

    try:
        found = cards.load(load_settings(settings_path, data_dir=data_dir).storage.folder)
    except SettingsError as error:
        found = cards.OwnCards({}, [str(error)])
    for fault in found.faults:
        click.echo(fault, err=True)
    yield from found.games
