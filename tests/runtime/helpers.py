"""A camera that a test works frame by frame, a table in a process of its own, and a screen."""

import http.client
import json
import queue
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from hardware.camera import Camera, Frame
from tests.web.helpers import serving, until

COMMAND = (sys.executable, "-c", "from companion.cli import main; main()")


class HandCamera(Camera):
    """Gives a frame only when the table has dealt with the last, so that load cannot change a result."""

    def __init__(self):
        self.frames = queue.SimpleQueue()
        self.vision = None

    def open(self):
        pass

    def read(self):
        return self.frames.get()

    def close(self):
        pass

    def show(self, shots):
        for shot in shots:
            seen = self.vision.frames
            self.frames.put(Frame(shot.image, shot.time, seen))
            until(lambda seen=seen: self.vision.frames > seen, pause=0.0005)


@contextmanager
def filming(folder, **settings):
    """Yields a table, and the function that shows it frames."""
    camera = HandCamera()
    with serving(folder, camera, **settings) as table:
        camera.vision = table.live.vision
        try:
            yield table, camera.show
        finally:
            camera.frames.put(None)


class Script:
    """A program that uses the table's routes over one connection."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def fetch(self, path, body=None):
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        self.connection.request(method, path, data, {"Content-Type": "application/json"})
        reply = self.connection.getresponse()
        content = reply.read()
        assert reply.status < 300, (reply.status, content)
        return content

    def __call__(self, route, body=None):
        return json.loads(self.fetch(f"/api/{route}", body))


class Screen:
    """An open stream of events. One that is never read is a stalled screen."""

    def __init__(self, port, headers=None, route="events"):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        self.connection.sock = socket.socket()
        self.connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
        self.connection.sock.settimeout(30)
        self.connection.sock.connect(("127.0.0.1", port))
        self.connection.request("GET", f"/api/{route}", headers=headers or {})
        self.reply = self.connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reply.close()
        self.connection.close()

    def __iter__(self):
        for line in self.reply:
            if line.startswith(b"data: "):
                yield json.loads(line[6:])

    def wait_for(self, version):
        return next(state for state in self if state["version"] >= version)


class Process:
    """`dice-companion serve` on a free port of loopback."""

    def __init__(self, folder, *flags, camera="none", env=None):
        self.started = time.monotonic()
        arguments = ["serve", "--camera", camera, "--port", "0", "--data-dir", str(folder), *flags]
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env
        )
        self.output = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def wait_for(self, pattern):
        for line in self.process.stdout:
            self.output += line
            if found := re.search(pattern, line):
                return found
        raise AssertionError(f"the table ended: {self.output}")

    def port(self):
        return int(self.wait_for(r"open at http://127.0.0.1:(\d+)")[1])

    def stop(self):
        """Sends SIGTERM, and returns the exit status and the seconds that it took."""
        asked = time.monotonic()
        self.process.terminate()
        self.output += self.process.stdout.read()
        return self.process.wait(), time.monotonic() - asked


def any_move(game, chance):
    moves = [str(choice.move) for choice in game.choices()]
    if game.dice_due:
        moves.append("roll " + " ".join(chance.choices("123456", k=game.dice_due)))
    return chance.choice(moves)
