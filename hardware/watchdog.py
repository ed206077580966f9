"""Tells systemd that the scorekeeper is up and still playing. Outside systemd it does nothing."""

import contextlib
import os
import socket
import sys
from typing import Self

RESTART_SECONDS = 600
"""A Pi may take minutes to restore and check a long history."""


class Watchdog:
    def __init__(self) -> None:
        # A desktop session may leave its own socket in the environment, so only a watchdog counts.
        ours = "WATCHDOG_USEC" in os.environ and os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self.supervised = ours and bool(self._address)
        """Whether this is the installed service, which nobody is looking after."""
        self.interval = min(int(os.environ["WATCHDOG_USEC"]) / 4e6, 1.0) if ours else 1.0
        """Seconds between pings."""
        self._restarting = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._send(b"STOPPING=1")

    def ready(self) -> None:
        self._send(b"READY=1")
        if self._restarting:
            self._send(f"WATCHDOG_USEC={os.environ['WATCHDOG_USEC']}".encode())

    def restarting(self) -> None:
        """No pings will come until `ready`."""
        if self.supervised:
            self._restarting = True
            self._send(b"WATCHDOG_USEC=%d" % (RESTART_SECONDS * 10**6))

    def ping(self) -> None:
        """To be called only while the scorekeeper's loops advance: when pings stop, systemd restarts it."""
        if self.supervised:
            self._send(b"WATCHDOG=1")

    def _send(self, message: bytes) -> None:
        if sys.platform != "win32" and self._address:
            address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.sendto(message, socket.MSG_DONTWAIT, address)
