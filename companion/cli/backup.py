"""`dice-companion backup`"""

from pathlib import Path

import click

from companion.cli.folder import describe, folder_options, refusals
from companion.settings import load_settings, settings_file
from companion.store import transfer


@click.command(epilog="Example: dice-companion backup /media/stick/dice.sqlite")
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def backup(file: Path, data_dir: Path | None, settings_path: Path | None) -> None:
    """Copy the games, players, house rules, cards, settings and remembered dice to FILE.

    The scorekeeper may be running.
    """
    with refusals():
        folder = load_settings(settings_path, data_dir=data_dir).storage.folder
        contents = transfer.back_up(folder, file, settings_path or settings_file())
    click.echo(" ".join([f"Backed up {describe(contents)}, to {file}", *contents.remarks]))
