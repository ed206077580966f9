"""https beside plain http, since a browser gives its camera only to a secure page."""

import ssl
import sys
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from cheroot.server import HTTPConnection
from flask import Flask

from companion.store.backups import draft_of
from companion.web.server import ListenError, Server, running
from hardware.network import urls

WHOLE_NETWORK = "0.0.0.0"
PORT_STEP = 443
"""Its port is this far above that of http, so that 8000 gives 8443, and a phone finds it again."""
INVITED = "phone-invited"
"""This file says that somebody at this machine has chosen to let a phone in."""


class _Connection(HTTPConnection):
    shaken_hands = False

    def communicate(self) -> bool:
        """cheroot would shake hands in the accepting thread, which one silent browser then holds up."""
        if self.shaken_hands:
            return bool(super().communicate())  # type: ignore[no-untyped-call]
        try:
            self.socket.do_handshake()
        except OSError:  # as every browser's first try ends, before its warning
            return False
        self.shaken_hands = True
        return True


class _SecureServer(Server):
    ConnectionClass = _Connection
    scheme = "https"
    socket: Any

    def __init__(self, host: str, port: int, app: Flask, context: ssl.SSLContext) -> None:
        super().__init__(host, port, app)
        self._context = context

    def prepare(self) -> None:
        super().prepare()
        self.socket = self._context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)

    def error_log(self, *args: Any, **options: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # which is only a phone that has gone away
            super().error_log(*args, **options)


class Https:
    """Nothing listens, and no certificate is made, until it is opened."""

    def __init__(self, app: Flask, folder: Path, host: str, http_port: int, may_widen: bool) -> None:
        self.host, self.http_port, self.port = host, http_port, 0
        self._app, self._folder, self._may_widen = app, folder, may_widen
        self._lock, self._serving = threading.Lock(), ExitStack()

    @property
    def addresses(self) -> list[str]:
        return [address.replace("http", "https", 1) for address in urls(self.host, self.port)]

    def open(self, invite: bool = False) -> None:
        """Once a phone is invited, the network reaches it even if plain http is for this machine alone."""
        from companion.web.certificate import secure_context  # it takes a Pi a second to load

        with self._lock:
            if invite and self._may_widen:
                with draft_of(self._folder / INVITED) as draft:
                    draft.touch()
            host = WHOLE_NETWORK if self._may_widen and (self._folder / INVITED).exists() else self.host
            if self.port and host == self.host:
                return
            context = secure_context(self._folder, [urlsplit(it).hostname or "" for it in urls(host, 0)])
            self._serving.close()
            self.port = 0
            try:
                self._listen(host, min(self.http_port + PORT_STEP, 65535), context)
            except ListenError:
                self._listen(host, 0, context)

    def _listen(self, host: str, port: int, context: ssl.SSLContext) -> None:
        self.port = self._serving.enter_context(running(_SecureServer(host, port, self._app, context)))
        self.host = host

    def close(self) -> None:
        with self._lock:
            self._serving.close()
