"""`dice-companion serve`"""

import gc
import logging
import os
import queue
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import cv2
import segno

from companion.cli.folder import folder_options, refusals
from companion.runtime.app import Table, open_table
from companion.runtime.cameras import camera_for, remembered_choice
from companion.settings import (
    Settings,
    SettingsError,
    load_settings,
    names_a_host,
    own_settings_file,
    settings_file,
)
from companion.web.app import create_app, listening
from companion.web.https import Https
from companion.web.launch import Chore, Launch
from companion.web.routes.joining import invitation
from companion.web.server import ListenError
from hardware import HardwareError
from hardware.camera import Camera
from hardware.network import EVERYWHERE, is_loopback, urls
from hardware.watchdog import Watchdog

STOP_SIGNALS = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGINT", "SIGBREAK")]


@click.command(epilog="Example: dice-companion serve --camera demo --host 0.0.0.0")
@click.option(
    "--camera",
    metavar="C",
    help="phone, pi, usb:N, an http:// or rtsp:// address, demo, none (dice are tapped in), a clip or a "
    "recording. The default is the one last chosen on the page, else pi, else a webcam, else demo.",
)
@click.option(
    "--host", help="Where to listen: 127.0.0.1 (the default), or 0.0.0.0 to let other devices join."
)
@click.option("--port", type=click.IntRange(0, 65535), help="The default is 8000. 0 takes any free port.")
@click.option("--record/--no-record", default=None, help="Record each game, to replay it later.")
@click.option(
    "--browser/--no-browser",
    default=None,
    help="Open the page in a browser. By default it does, from a terminal on a desktop.",
)
@folder_options
def serve(
    camera: str | None,
    host: str | None,
    port: int | None,
    record: bool | None,
    browser: bool | None,
    data_dir: Path | None,
    settings_path: Path | None,
) -> None:
    """Run the scorekeeper: camera, buttons and dashboard."""
    logging.basicConfig(format="%(message)s")
    cv2.setNumThreads(1)  # the pictures are small, and more threads would only spin
    orders: queue.SimpleQueue[Chore | None] = queue.SimpleQueue()  # unlike an Event, it is safe in a handler
    for stop in STOP_SIGNALS:
        signal.signal(stop, lambda *_: orders.put(None))
    flags: dict[str, Any] = {"source": camera, "host": host, "port": port}
    flags |= {"data_dir": data_dir, "record": record}
    given = frozenset(key for key, value in flags.items() if value is not None)
    launch = Launch(settings_path or settings_file() or own_settings_file(), given, orders.put)
    browser = _at_a_desktop() if browser is None else browser
    notice, had_https = None, False
    with refusals(HardwareError, ListenError), Watchdog() as watchdog:
        settings, may_widen = load_settings(settings_path, **flags), not (host or names_a_host(settings_path))
        while True:  # once more for each restart, on the same port and with the same camera
            source, server = settings.camera.source, settings.server
            source = camera or remembered_choice(settings.storage.folder, source) or source
            with (
                open_table(settings, _camera(source, settings, watchdog.supervised)) as table,
                listening(app := create_app(table, launch), server.host, server.port, may_widen) as bound,
            ):
                https: Https = app.extensions["https"]
                if had_https or source.lower() == "phone":
                    https.open()
                if notice:
                    table.screens.set_notice(
                        "storage", f"{notice} {table.screens.notices.get('storage', '')}".strip()
                    )
                gc.collect()  # after a restart, the last table and its pictures
                page = _greet(table, bound, https)
                if browser:
                    _open_in_a_browser(page, source.lower(), table)
                if not (chore := _next_order(orders, table, watchdog)):
                    return
                watchdog.restarting()
                had_https, browser = bool(https.port), False
            camera, notice = table.chosen_camera or camera, chore()
            try:
                settings = load_settings(settings_path, **flags | {"port": bound})
                may_widen = not (host or names_a_host(settings_path))
            except SettingsError as error:
                notice = f"{notice or ''} The settings stay as they were. {error}".strip()


def _next_order(orders: queue.SimpleQueue[Chore | None], table: Table, watchdog: Watchdog) -> Chore | None:
    """Waits until the table is to restart, around a chore, or to stop."""
    watchdog.ready()
    while True:
        if table.healthy:
            watchdog.ping()
        with suppress(queue.Empty):
            return orders.get(timeout=watchdog.interval)


def _open_in_a_browser(page: str, source: str, table: Table) -> None:
    page += "/#/camera" if source == "phone" or (source == "auto" and not table.state.record) else ""
    threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()


def _camera(source: str, settings: Settings, supervised: bool) -> Camera | None:
    # The installed service waits for a camera: made-up rolls must never land in a real game.
    found = camera_for(source, settings, wait=supervised)
    if found or source.lower() == "none":
        return found
    click.echo(
        "No camera was found, so this is the demo. The Camera screen lets you use a phone, or tap dice in."
    )
    return camera_for("demo", settings)


def _at_a_desktop() -> bool:
    has_a_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    return bool(has_a_screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def _greet(table: Table, port: int, https: Https) -> str:
    """Gives the address of the page on this machine."""
    host = table.settings.server.host
    for_others = urls(host, port)
    addresses = [f"http://127.0.0.1:{port}", *for_others] if host in EVERYWHERE else for_others
    click.echo(f"The scorekeeper is open at {' and '.join(addresses)}")
    if https.port:
        click.echo(f"For a phone as the camera, it is at {' and '.join(https.addresses)}")
        _invite_a_phone(invitation(table.pairing, https.host, https.addresses, "phone"))
    elif not is_loopback(host):
        invited = invitation(table.pairing, host, for_others)
        _show_code(invited, f"To join from another device, scan this or type {invited['code']}")
    else:
        click.echo("Only this machine can reach it. To let a tablet join, add --host 0.0.0.0.")
    if notice := table.screens.notices.get("storage"):
        click.echo(notice, err=True)
    return addresses[0]


def _invite_a_phone(invited: dict[str, Any]) -> None:
    if not invited["reachable"]:
        click.echo('Only this machine can reach it until you choose "Use a phone" on the Camera screen.')
        return
    _show_code(invited, f"Scan this with the phone, or on any device type {invited['code']}")
    click.echo(
        "The phone will warn that the connection is not private. Open the details, and go on to the page."
    )


def _show_code(invited: dict[str, Any], how: str) -> None:
    if sys.stdout.encoding.lower() == "utf-8":
        segno.make_qr(invited["link"]).terminal(compact=True, border=2)
    click.echo(f"{how}, within {invited['seconds'] // 60} minutes.")
