"""Storage, clock, network and power."""

import ipaddress
import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from companion.doctor import Finding, Level
from companion.settings import ServerSettings
from companion.store import StorageError
from companion.store.folder import DATABASE, diagnosis, holds_games
from hardware.network import own_addresses

LEAST_FREE_MB = 100
UNDER_VOLTAGE = 0x10001
"""The bits of `vcgencmd get_throttled` for now and for since the boot."""


def check_storage(folder: Path, in_use: bool) -> Finding:
    """A folder in use may belong to the service's user. That table checked it when it started."""
    there = next(path for path in (folder.absolute(), *folder.absolute().parents) if os.access(path, os.F_OK))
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
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        began = time.perf_counter()
        file.write(bytes(4096))
        os.fsync(file.fileno())
        return 1000 * (time.perf_counter() - began)


def check_clock() -> Finding:
    now = f"It is {datetime.now().astimezone():%d %B %Y, %H:%M %Z}"
    if time.time() < Path(__file__).stat().st_mtime - 86_400:
        text = f"{now}, which is before this was installed. Connect to the internet, or run sudo date --set."
        return Finding("clock", Level.FAULT, text)
    if _output("timedatectl", "show", "--property=NTPSynchronized", "--value") == "no":
        text = (
            f"{now}, not yet set from the internet. If that is wrong, only the dates in History will be off."
        )
        return Finding("clock", Level.NOTE, text)
    return Finding("clock", Level.OK, f"{now}.")


def check_network(server: ServerSettings) -> Finding:
    try:
        host = ipaddress.ip_address("127.0.0.1" if server.host == "localhost" else server.host)
    except ValueError:
        return Finding("network", Level.OK, f"Tablets open http://{server.host}:{server.port}")
    if host.is_loopback:
        text = 'Only this machine can open the page. For tablets, set host = "0.0.0.0" or use --host 0.0.0.0.'
        return Finding("network", Level.NOTE, text)
    addresses = own_addresses()
    if not addresses:
        text = "This machine has no network address. Plug in a cable, or join Wi-Fi with sudo nmtui."
        return Finding("network", Level.FAULT, text)
    if host.is_unspecified:
        names = [f"{socket.gethostname().partition('.')[0]}.local", *addresses]
    else:
        names = [f"[{host}]" if host.version == 6 else str(host)]
    links = " or ".join(f"http://{name}:{server.port}" for name in names)
    return Finding("network", Level.OK, f"Tablets open {links}")


def check_power() -> Iterator[Finding]:
    """Only a Pi can tell. A weak supply stalls the camera and damages the card."""
    if flags := re.fullmatch(r"throttled=(0x[0-9a-f]+)", _output("vcgencmd", "get_throttled")):
        if int(flags[1], 16) & UNDER_VOLTAGE:
            yield Finding("power", Level.FAULT, "The voltage has dropped too low. Use the Pi's own supply.")
        else:
            yield Finding("power", Level.OK, "The power has been steady since the Pi started.")


def _output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=3).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""
