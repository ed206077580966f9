"""A real Mosquitto on a free port of loopback, and a subscriber to it."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.web.helpers import until

MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
BASE = "dice-companion/table"


class Broker:
    """It keeps nothing when it stops. With a `login`, it takes that name and password alone."""

    def __init__(self, folder, login=None):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.config = f"mqtt://127.0.0.1:{self.port}", folder / "mosquitto.conf"
        lines = [f"listener {self.port} 127.0.0.1", f"user {getpass.getuser()}", "log_dest none"]
        if login:
            subprocess.run(["mosquitto_passwd", "-b", "-c", folder / "logins", *login], check=True)
        lines.append(f"password_file {folder / 'logins'}" if login else "allow_anonymous true")
        self.config.write_text("\n".join([*lines, ""]))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = subprocess.Popen([MOSQUITTO, "-c", self.config])
        until(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Message(NamedTuple):
    topic: str
    payload: bytes
    retained: bool
    time: float


class Subscriber:
    """To every topic."""

    def __init__(self, broker):
        self.messages, self._broker = [], broker

    def __enter__(self):
        subscribed = []
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.on_message = lambda _, __, it: self.messages.append(
            Message(it.topic, it.payload, it.retain, time.perf_counter())
        )
        client.connect("127.0.0.1", self._broker.port)
        client.loop_start()
        until(lambda: subscribed)
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()
        del self.client

    def latest(self):
        return {it.topic: it.payload for it in list(self.messages)}

    def state(self):
        return json.loads(self.latest().get(f"{BASE}/state", "{}"))

    def events(self):
        return [json.loads(it.payload) for it in list(self.messages) if it.topic == f"{BASE}/event"]

    def wait_for(self, status):
        until(lambda: self.latest().get(f"{BASE}/status") == status.encode())
