"""The `dice-companion` command. Each subcommand is the function of its name in the module of its name."""

import importlib
import os

import click

COMMANDS = ("serve", "read", "watch", "replay", "play", "games", "advise", "doctor", "backup", "restore")


class Commands(click.Group):
    """Imports only the subcommand that is run: on a Pi, Flask and OpenCV take a second each to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


# Our arrays are small, so numpy's worker threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@click.group(cls=Commands, epilog="Example: dice-companion serve --camera demo")
@click.version_option(package_name="dice-companion")
def main() -> None:
    """Keep the score of dice games, with a camera that reads your own dice."""
