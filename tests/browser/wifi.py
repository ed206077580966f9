"""A relay on loopback between a page and the scorekeeper, which fails as weak Wi-Fi does."""

import socket
import threading
import time
from contextlib import contextmanager, suppress


class WiFi:
    def __init__(self, port):
        self._to, self._listener = port, socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.replies_to_lose = 0
        self.sent = []
        """When the page sent how many bytes."""
        self._flowing, self._sockets = threading.Event(), [self._listener]
        self._flowing.set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._flowing.set()
        for each in self._sockets:
            _hang_up(each)
            each.close()

    @contextmanager
    def stalled(self):
        """Nothing passes and nothing closes. Afterwards all arrives, even what the page has given up on."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = self._listener.accept()[0], socket.socket()
                self._sockets += [near, far]
                far.connect(("127.0.0.1", self._to))
                posting = threading.Event()
                for each, carry in ((near, self._requests), (far, self._replies)):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=carry, args=(near, far, posting), daemon=True).start()

    def _requests(self, near, far, posting):
        with suppress(OSError):
            while data := near.recv(65536):
                self._flowing.wait()
                self.sent.append((time.monotonic(), len(data)))
                if data.startswith(b"POST"):
                    posting.set()
                far.sendall(data)
            far.shutdown(socket.SHUT_WR)

    def _replies(self, near, far, posting):
        with suppress(OSError):
            while data := far.recv(65536):
                self._flowing.wait()
                if posting.is_set() and self.replies_to_lose:
                    self.replies_to_lose -= 1
                    break
                posting.clear()
                near.sendall(data)
        _hang_up(near)
        _hang_up(far)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
