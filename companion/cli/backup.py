"""`dice-companion backup`"""

from pathlib import Path

import click

from companion.cli.folder import folder_options, refusals
from companion.settings import load_settings
from companion.store import StorageError, backups
from companion.store.database import explained
from companion.store.folder import DATABASE


@click.command(epilog="Example: dice-companion backup /media/stick/dice.sqlite")
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def backup(file: Path, data_dir: Path | None, settings_file: Path | None) -> None:
    """Copy all games, players and house rules to FILE. The table may be running."""
    with refusals():
        database = load_settings(settings_file, data_dir=data_dir).storage.folder / DATABASE
        with explained(database):
            if not database.is_file():
                raise StorageError(f"{database}: there are no games here. Name their folder with --data-dir.")
            if file.exists():
                raise StorageError(f"{file} already exists. Give the backup a new name.")
        backups.copy(database, file)
    click.echo(f"Backed up to {file}")
