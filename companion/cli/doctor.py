"""`dice-companion doctor`: what is wrong with this scorekeeper, and what to do about it."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from companion.doctor import Finding, Level
from companion.settings import SettingsError, load_settings, settings_file

COLOURS = {Level.OK: "green", Level.NOTE: "yellow", Level.FAULT: "red"}
PATH = click.Path(path_type=Path, readable=False)


@click.command(epilog="Example: dice-companion doctor --picture tray.jpg")
@click.option("--settings", "file", metavar="FILE", type=PATH, help="The settings file.")
@click.option(
    "--camera", "source", metavar="C", help="The camera to check, if the scorekeeper is not running."
)
@click.option("--host", metavar="H", help="The address that the scorekeeper listens on.")
@click.option("--port", metavar="P", type=click.IntRange(1, 65535), help="The scorekeeper's port.")
@click.option(
    "--data-dir", metavar="D", type=PATH, help="The data folder, if the scorekeeper is not running."
)
@click.option(
    "--wait",
    metavar="SECONDS",
    type=click.IntRange(0, 600),
    default=15,
    show_default=True,
    help="How long to wait for each button's press; 0 asks for none.",
)
@click.option("--refocus", is_flag=True, help="Focus again on what is in the tray, and keep that focus.")
@click.option("--picture", metavar="FILE.jpg", type=PATH, help="Save what the camera sees and reads.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each finding.")
def doctor(as_json: bool, **options: Any) -> None:
    """Check the camera, light, buttons, storage and speed, and say what to fix.

    Put a few dice in the tray first. The scorekeeper may be running. Exits with 1 on a fault.
    """
    faults = 0
    for finding in _findings(**options):
        faults += finding.level is Level.FAULT
        if as_json:
            click.echo(json.dumps(asdict(finding)))
        else:
            level = click.style(f"{finding.level:6}", fg=COLOURS[finding.level])
            check = "program" if finding.check == "table" else finding.check  # scripts go by the old name
            click.echo(f"{level}{check:9}{finding.text}")
    if not as_json:
        click.echo(f"\n{faults} to fix." if faults else "\nNothing to fix.")
    if faults:
        raise SystemExit(1)


def _findings(
    file: Path | None, wait: int, refocus: bool, picture: Path | None, **flags: Any
) -> Iterator[Finding]:
    # Imported here, so that --help does not wait for OpenCV.
    from companion.doctor.checkup import checkup
    from companion.runtime.cameras import remembered_choice

    file = file or settings_file()
    try:
        settings = load_settings(file, **flags)
        if not flags["source"] and (
            chosen := remembered_choice(settings.storage.folder, settings.camera.source)
        ):
            settings = load_settings(file, **flags | {"source": chosen})
    except SettingsError as error:
        yield Finding("settings", Level.FAULT, str(error))
        return
    yield Finding(
        "settings", Level.OK, f"They are in {file}." if file else "There is no file, so defaults apply."
    )
    yield from checkup(settings, wait, lambda text: click.secho(text, bold=True, err=True), refocus, picture)
