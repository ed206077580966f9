"""The app on cheroot, set up so that open streams neither starve requests nor hold up the exit."""

import contextlib
import errno
import logging
import socket
import sys
import threading
import weakref
from collections.abc import Iterator
from typing import Any

from cheroot import wsgi
from flask import Flask

from companion.web.security import MOST_BACKUP_BYTES, MOST_STREAMS, OWN_ADDRESS

THREADS = MOST_STREAMS + 32
TIMEOUT_SECONDS = 10
SEND_BUFFER_BYTES = 64 * 1024
"""Linux would queue megabytes of old states for a stalled screen, which it must then wade through."""
MOST_HEADER_BYTES = 64 * 1024
MOST_BODY_BYTES = 32 * 1024 * 1024
"""The most of a body that cheroot may hold in memory. Only a backup may be larger."""


class ListenError(Exception):
    """The scorekeeper cannot listen where it was asked to. The message gives the cause and the remedy."""


class _Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        self.env[OWN_ADDRESS] = self.req.conn.socket.getsockname()[0]
        self.env["wsgi.url_scheme"] = self.req.server.scheme
        if self.req.chunked_read:
            self.req.rfile.maxlen = MOST_BODY_BYTES
        elif self.req.rfile.remaining > MOST_BODY_BYTES:
            self.req.close_connection = True  # or cheroot would read the rest of a refused one in one piece
        super().respond()
        # Closing on a sender in mid-body resets the connection, and it would never read the refusal.
        while getattr(self.req.rfile, "remaining", 0) > 0 and self.req.rfile.read(MOST_HEADER_BYTES):
            pass


class Server(wsgi.Server):
    scheme = "http"
    socket: Any
    keep_alive_conn_limit = 200
    max_request_header_size = MOST_HEADER_BYTES
    max_request_body_size = MOST_BACKUP_BYTES
    """Past this, cheroot hangs up without reading on."""
    expiration_interval = 0.01 if sys.platform == "win32" else 0.2
    """On Windows each request waits for up to this long, which would cost a phone its frames."""

    def __init__(self, host: str, port: int, app: Flask) -> None:
        super().__init__((host, port), app, THREADS, request_queue_size=128, timeout=TIMEOUT_SECONDS)
        vars(logging)["statistics"].clear()  # cheroot's list there would keep each closed table in memory
        self.gateway = _Gateway
        self.failure: OSError | None = None
        self._sockets: weakref.WeakSet[socket.socket] = weakref.WeakSet()

    def bind_socket(self, socket_: Any, bind_addr: Any) -> Any:  # type: ignore[override]
        try:
            socket_.bind(bind_addr)
        except OSError as error:
            self.failure = error  # cheroot raises another, without the number
            socket_.close()
            raise
        return socket_

    def prepare(self) -> None:
        super().prepare()
        if sys.platform != "win32":  # cheroot leaves this out for port 0, whose port a restart takes again
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)

    def process_conn(self, conn: Any) -> None:
        if conn.socket in self._sockets:
            super().process_conn(conn)
            return
        self._sockets.add(conn.socket)
        with contextlib.suppress(OSError):
            conn.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
        # Browsers open connections in advance. Each would hold a thread while it says nothing.
        self.put_conn(conn)

    def hang_up(self) -> None:
        """Frees the threads that are stuck on a stalled screen."""
        for connection in list(self._sockets):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


@contextlib.contextmanager
def running(server: Server) -> Iterator[int]:
    """Serves in the background, and yields the port: a free one, if 0 was asked for."""
    host, port = server.bind_addr
    try:
        server.prepare()
    except (OSError, UnicodeError) as error:
        raise ListenError(_explain(server.failure, host, port)) from error
    threading.Thread(target=server.serve, name="http", daemon=True).start()
    try:
        yield server.bind_addr[1]
    finally:
        patience = threading.Timer(0.25, server.hang_up)
        patience.start()
        server.stop()
        patience.cancel()


def _explain(error: OSError | None, host: str, port: int) -> str:
    if error and error.errno == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
    if error and error.errno == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    return (
        f"{host} is not an address of this machine. Use --host 127.0.0.1, or 0.0.0.0 to let other devices in."
    )
