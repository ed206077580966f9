"""`dice-companion restore`"""

from pathlib import Path

import click

from companion.cli.folder import data_folder, folder_options, refusals
from companion.runtime import saved_settings
from companion.settings import SECTION_OF, SettingsError, own_settings_file, settings_file
from companion.store import StorageError, transfer
from companion.store.backups import draft_of


@click.command(epilog="Example: dice-companion restore /media/stick/dice.sqlite")
@click.argument("file", type=click.Path(path_type=Path))
@folder_options
def restore(file: Path, data_dir: Path | None, settings_path: Path | None) -> None:
    """Put the backup FILE in place of the games that are stored now, which are set aside.

    Stop the scorekeeper first.
    """
    with refusals():
        present = settings_path if settings_path and settings_path.exists() else None
        folder = data_folder(present, data_dir)
        contents = transfer.restore(file, folder)
        click.echo(" ".join([f"Restored {contents.described}, from {file}", *contents.remarks]))
        if contents.aside:
            click.echo(f"What was here is now in {contents.aside}")
        if contents.settings:
            # A folder that was named on its own may be another table's, so this user's settings stay.
            target = settings_path or (None if data_dir else settings_file() or own_settings_file())
            _restore_settings(contents.settings, target, folder)


def _restore_settings(content: bytes, target: Path | None, folder: Path) -> None:
    why = "since --data-dir was given without --settings"
    try:
        if target:
            saved_settings.restore(target, content, SECTION_OF.keys() - {"data_dir"})
            click.echo(f"Its settings are now in {target}")
            return
    except (OSError, StorageError, SettingsError) as error:
        why = f"since {target} could not take them ({error})"
    with draft_of(folder / "restored-settings.toml") as draft:
        draft.write_bytes(content)
    click.echo(f"Its settings are not in use, {why}. They are in {folder / 'restored-settings.toml'}")
