"""What the commands that work on the data folder share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.settings import SERVICE_FILE, SettingsError, load_settings, settings_file
from companion.store import StorageError


def folder_options(command: Callable[..., None]) -> Callable[..., None]:
    path = click.Path(path_type=Path)
    command = click.option("--settings", "settings_path", type=path, help="A settings file.")(command)
    return click.option("--data-dir", type=path, help="Where the games are kept.")(command)


def data_folder(settings_path: Path | None, data_dir: Path | None) -> Path:
    """The service can write its own settings, so they must not lead a command under sudo anywhere else."""
    folder = load_settings(settings_path, data_dir=data_dir).storage.folder
    if (settings_path or settings_file()) == SERVICE_FILE and (service := SERVICE_FILE.parent.stat().st_uid):
        if SERVICE_FILE.is_symlink():
            raise SettingsError(f"{SERVICE_FILE} is a link. Put the settings themselves there.")
        if not data_dir and not (folder.is_dir() and folder.stat().st_uid == service):
            raise SettingsError(
                f"{folder} is not the service's own. If it is right, name it with --data-dir."
            )
    return folder


@contextmanager
def refusals(*others: type[Exception]) -> Iterator[None]:
    """Ends the command with the error's message, and no traceback."""
    expected: tuple[type[Exception], ...] = (SettingsError, StorageError, *others)
    try:
        yield
    except expected as error:
        raise click.ClickException(str(error)) from error
