"""The `dice-companion` command. Each subcommand is the function of its name in the module of its name."""

import importlib
import io
import keyword
import os
import sys
from typing import Any

import click

COMMANDS: tuple[str, ...] = (
    "serve",
    "read",
    "watch",
    "replay",
    "play",
    "games",
    "advise",
    "doctor",
    "backup",
    "restore",
)
COMMANDS += ("import", "export", "owner")


class Commands(click.Group):
    """Imports only the subcommand that is run: on a Pi, Flask and OpenCV take a second each to load."""

    def main(self, *args: Any, **options: Any) -> Any:
        """Files and pipes get UTF-8, where Windows would give them a code page that lacks most letters."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                encoding = stream.encoding if stream.isatty() else "utf-8"
                stream.reconfigure(encoding=encoding, errors="backslashreplace")
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name + "_" * keyword.iskeyword(cmd_name)
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{name}"), name)
        return command


# Our arrays are small, so numpy's worker threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@click.group(cls=Commands, epilog="Example: dice-companion serve --camera demo")
@click.version_option(package_name="dice-companion")
def main() -> None:
    """Keep the score of dice games, with a camera that reads your own dice."""
