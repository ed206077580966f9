"""`dice-companion restore`"""

from pathlib import Path

import click

from companion.cli.folder import folder_options, refusals
from companion.settings import load_settings
from companion.store import folder


@click.command(epilog="Example: dice-companion restore /media/stick/dice.sqlite")
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def restore(file: Path, data_dir: Path | None, settings_file: Path | None) -> None:
    """Put the backup FILE in place of the games that are stored now, which are set aside.

    Stop the table first.
    """
    with refusals():
        aside = folder.restore(file, load_settings(settings_file, data_dir=data_dir).storage.folder)
    click.echo(f"Restored {file}." + (f" The games that were here are now in {aside}" if aside else ""))
