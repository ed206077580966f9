"""What the commands that work on the data folder share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from companion.settings import SettingsError
from companion.store import StorageError


def folder_options(command: Callable[..., None]) -> Callable[..., None]:
    path = click.Path(path_type=Path)
    command = click.option("--settings", "settings_path", type=path, help="A settings file.")(command)
    return click.option("--data-dir", type=path, help="Where the games are kept.")(command)


@contextmanager
def refusals(*others: type[Exception]) -> Iterator[None]:
    """Ends the command with the error's message, and no traceback."""
    expected: tuple[type[Exception], ...] = (SettingsError, StorageError, *others)
    try:
        yield
    except expected as error:
        raise click.ClickException(str(error)) from error
