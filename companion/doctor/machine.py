"""Storage, clock, network and power."""

import os
import shutil
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from companion.doctor import Finding, Level
from companion.settings import ServerSettings
from companion.store import StorageError
from companion.store.folder import DATABASE, diagnosis, holds_games
from hardware import network, system

LEAST_FREE_MB = 100


def check_storage(folder: Path, in_use: bool) -> Finding:
    """A folder in use may belong to the service's user. That table checked it when it started."""
    upwards = folder.absolute(), *folder.absolute().parents
    there = next((path for path in upwards if os.access(path, os.F_OK)), folder)  # a drive may be missing
    try:
        free = shutil.disk_usage(there).free / 1e6
        if free < LEAST_FREE_MB:
            text = f"Only {free:.0f} MB is free for {folder}. Delete recordings or other files."
            return Finding("storage", Level.FAULT, text)
        text = f"{folder} has {free / 1000:.1f} GB free"
        if in_use and not os.access(there, os.W_OK):
            return Finding("storage", Level.OK, f"{text}. Run this with sudo to have its games checked too.")
        text += f", and a write takes {_write_ms(there):.0f} ms."
        if not holds_games(folder):
            return Finding("storage", Level.OK, f"{text} No game is stored yet.")
        if why := diagnosis(folder):
            return Finding(
                "storage", Level.FAULT, f"{folder / DATABASE} {why}. Restart the scorekeeper to mend it."
            )
    except OSError as error:
        text = f"{folder} cannot be written ({error.strerror}). Check its disk, or run this as its owner."
        return Finding("storage", Level.FAULT, text)
    except StorageError as error:
        return Finding("storage", Level.FAULT, str(error))
    return Finding("storage", Level.OK, f"{text} The stored games are undamaged.")


def _write_ms(folder: Path) -> float:
    """Not with `tempfile`: where Windows refuses, that tries other names almost without end."""
    path = folder / f"doctor-{uuid4().hex}"
    try:
        with path.open("xb", buffering=0) as file:
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            return 1000 * (time.perf_counter() - began)
    finally:
        path.unlink(missing_ok=True)


def check_clock() -> Finding:
    now = f"It is {datetime.now().astimezone():%d %B %Y, %H:%M %Z}"
    if time.time() < Path(__file__).stat().st_mtime - 86_400:
        text = f"{now}, which is before this was installed. Connect to the internet, or set the date."
        return Finding("clock", Level.FAULT, text)
    if system.clock_is_unset():
        text = (
            f"{now}, not yet set from the internet. If that is wrong, only the dates in History will be off."
        )
        return Finding("clock", Level.NOTE, text)
    return Finding("clock", Level.OK, f"{now}.")


def check_network(server: ServerSettings) -> Finding:
    if network.is_loopback(server.host):
        text = 'Only this machine can open the page. For tablets, set host = "0.0.0.0" or use --host 0.0.0.0.'
        return Finding("network", Level.NOTE, text)
    if not network.own_addresses():
        text = "This machine has no network address. Plug in a cable, or join Wi-Fi (on a Pi: sudo nmtui)."
        return Finding("network", Level.FAULT, text)
    return Finding("network", Level.OK, f"Tablets open {' or '.join(network.urls(server.host, server.port))}")


def check_power() -> Iterator[Finding]:
    """Only a Pi can tell. A weak supply stalls the camera and damages the card."""
    if dropped := system.voltage_has_dropped():
        yield Finding("power", Level.FAULT, "The voltage has dropped too low. Use the Pi's own supply.")
    elif dropped is not None:
        yield Finding("power", Level.OK, "The power has been steady since the Pi started.")
