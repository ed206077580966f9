"""`dice-companion owner`"""

from pathlib import Path

import click

from companion.cli.folder import data_folder, folder_options, refusals
from companion.store import StorageError, owner_code
from companion.store.database import explained
from companion.store.folder import holds_games


@click.command(epilog="Example: sudo dice-companion owner")
@folder_options
def owner(data_dir: Path | None, settings_path: Path | None) -> None:
    """Print a code that makes one device an owner.

    It is for a household that has lost its owner's device. The scorekeeper may be running or not.
    """
    with refusals():
        folder = data_folder(settings_path, data_dir)
        with explained(folder):
            if not holds_games(folder):
                raise StorageError(f"{folder}: there are no games here. Name their folder with --data-dir.")
        digits = owner_code.make(folder)
    click.echo(
        f"Within {owner_code.CODE_SECONDS // 60} minutes, type {digits[:4]} {digits[4:]} on the device "
        "that is to be an owner.\nIf it has joined already, do that under Settings, Become an owner."
    )
