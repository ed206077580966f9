"""`dice-companion serve`"""

import logging
import queue
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click
import cv2
import segno

from companion.cli.folder import folder_options, refusals
from companion.recording import is_recording
from companion.recording.camera import RecordingCamera
from companion.runtime.app import Table, open_table
from companion.settings import Settings, load_settings
from companion.web.app import create_app
from companion.web.routes.joining import invitation
from companion.web.server import ListenError, listening
from hardware import HardwareError
from hardware.camera import Camera
from hardware.camera.choice import choose_camera
from hardware.network import EVERYWHERE
from hardware.watchdog import Watchdog


@click.command(epilog="Example: dice-companion serve --camera demo --host 0.0.0.0")
@click.option(
    "--camera",
    metavar="C",
    help="pi, usb:N, demo, none (dice are tapped in), a clip or a recording. "
    "The default, auto, is pi, else usb:0, else demo.",
)
@click.option(
    "--host", help="Where to listen: 127.0.0.1 (the default), or 0.0.0.0 to let other devices join."
)
@click.option("--port", type=click.IntRange(0, 65535), help="The default is 8000. 0 takes any free port.")
@click.option("--record/--no-record", default=None, help="Record each game, to replay it later.")
@folder_options
def serve(
    camera: str | None,
    host: str | None,
    port: int | None,
    record: bool | None,
    data_dir: Path | None,
    settings_path: Path | None,
) -> None:
    """Run the scorekeeper: camera, buttons and dashboard."""
    logging.basicConfig(format="%(message)s")
    cv2.setNumThreads(1)  # the pictures are small, and more threads would only spin
    stops: queue.SimpleQueue[int] = queue.SimpleQueue()  # unlike an Event, it is safe in a signal handler
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda number, _: stops.put(number))
    with refusals(HardwareError, ListenError), Watchdog() as watchdog:
        settings = load_settings(
            settings_path, source=camera, host=host, port=port, data_dir=data_dir, record=record
        )
        with (
            open_table(settings, _camera(settings, watchdog.supervised)) as table,
            listening(create_app(table), settings.server.host, settings.server.port) as bound,
        ):
            _greet(table, bound)
            watchdog.ready()
            while True:
                if table.healthy:
                    watchdog.ping()
                with suppress(queue.Empty):
                    stops.get(timeout=watchdog.interval)
                    return


def _camera(settings: Settings, supervised: bool) -> Camera | None:
    source = settings.camera.source
    if source.lower() == "none":
        return None
    if source.lower() == "demo":
        return _demo()
    if is_recording(source):
        return RecordingCamera(source)
    # The installed service waits for a camera: made-up rolls must never land in a real game.
    if found := choose_camera(source, settings.camera.setup(settings.storage.folder), wait=supervised):
        return found
    click.echo("No camera was found, so this is the demo. To tap dice in, use --camera none.")
    return _demo()


def _demo() -> Camera:
    from companion.demo import DemoCamera  # with the renderer, which a real table never loads

    return DemoCamera()


def _greet(table: Table, port: int) -> None:
    host = table.settings.server.host
    invited = invitation(table.pairing, host, port)
    own = [f"http://127.0.0.1:{port}"] if host in EVERYWHERE else []
    click.echo(f"The scorekeeper is open at {' and '.join([*own, *invited['addresses']])}")
    if invited["reachable"]:
        if sys.stdout.encoding.lower() == "utf-8":
            segno.make_qr(invited["link"]).terminal(compact=True, border=2)
        minutes = invited["seconds"] // 60
        click.echo(
            f"To join from another device, scan this or type {invited['code']}, within {minutes} minutes."
        )
    else:
        click.echo("Only this machine can reach it. To let a tablet join, add --host 0.0.0.0.")
    if notice := table.screens.notices.get("storage"):
        click.echo(notice, err=True)
