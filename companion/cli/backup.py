"""`dice-companion backup`"""

from pathlib import Path

import click

from companion.cli.folder import data_folder, folder_options, refusals
from companion.runtime import saved_settings
from companion.settings import settings_file
from companion.store import transfer


@click.command(epilog="Example: dice-companion backup /media/stick/dice.sqlite")
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def backup(file: Path, data_dir: Path | None, settings_path: Path | None) -> None:
    """Copy the games, players, house rules, cards, settings and remembered dice to FILE.

    The scorekeeper may be running. Passwords are left out.
    """
    with refusals():
        folder = data_folder(settings_path, data_dir)
        contents = transfer.back_up(
            folder, file, saved_settings.for_a_backup(settings_path or settings_file())
        )
    click.echo(" ".join([f"Backed up {contents.described}, to {file}", *contents.remarks]))
