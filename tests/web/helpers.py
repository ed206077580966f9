"""A table for tests: behind Flask's test client, or on a real port."""

import time
from contextlib import contextmanager
from dataclasses import dataclass

from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.demo import DemoCamera
from companion.runtime.app import Table, open_table
from companion.settings import ButtonSettings, ServerSettings, Settings, StorageSettings
from companion.web.app import create_app, listening

KEEP_PIN, BANK_PIN = ButtonSettings().keep_pin, ButtonSettings().bank_pin
HOLD_SECONDS = 0.6


def until(condition, seconds=30, pause=0.01):
    """Waits for something that another thread brings about, and returns it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return result


class Client:
    """Talks to the app as a script would, from this machine or from `address`."""

    def __init__(self, app, address="127.0.0.1"):
        self.http = app.test_client()
        self.http.environ_base["REMOTE_ADDR"] = address

    def get(self, route, status=200):
        with self.http.get(f"/api/{route}") as reply:
            assert reply.status_code == status, reply.text
            return reply.json if reply.is_json else reply.data

    def post(self, route, status=200, /, **body):
        reply = self.http.post(f"/api/{route}", json=body)
        assert reply.status_code == status, reply.text
        return reply.json

    @property
    def state(self):
        return self.get("state")

    def start(self, game="pig", players=("Red", "Blue"), **options):
        return self.post("games", 201, game=game, players=players, options=options)

    def play(self, *moves):
        return [self.post("moves", move=move) for move in moves][-1]

    def moves(self):
        return self.get(f"games/{self.state['game']['id']}")["moves"]


def joined_as(table, role):
    """A device on another address."""
    client = table.client("192.0.2.7")
    client.post("join", code=table.live.pairing.new_code(role))
    return client


def copy_card(client, name, **changes):
    """What to send for a copy of a score card."""
    original = client.get(f"cards/{name}")
    return {"card": original["card"] | changes, "boxes": original["boxes"]}


@dataclass
class Running:
    live: Table
    app: object
    pins: MockFactory
    port: int = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def client(self, address="127.0.0.1"):
        return Client(self.app, address)

    def press(self, press):
        """Works a real button's pin, and waits until the press has been noticed."""
        button = press.removeprefix("hold-")
        pin = self.pins.pin(KEEP_PIN if button == "keep" else BANK_PIN)
        count = self._presses(button)
        time.sleep(0.1)  # any sooner after the last would be a bounce
        pin.drive_low()
        if press != button:
            until(lambda: self._presses(button) > count)
        pin.drive_high()
        until(lambda: self._presses(button) > count)

    def _presses(self, button):
        return self.live.gpio.report()["presses"][button]


@contextmanager
def running(folder, camera="none", names=(), **storage):
    """`camera` is "none", "demo" or a camera. The buttons are on mock pins."""
    settings = Settings(
        buttons=ButtonSettings(hold_seconds=HOLD_SECONDS),
        server=ServerSettings(names=names),
        storage=StorageSettings(str(folder), **storage),
    )
    if camera == "demo":
        camera = DemoCamera(seed=1)
    pins = MockFactory(pin_class=MockPWMPin)
    with open_table(settings, None if camera == "none" else camera, pins) as live:
        yield Running(live, create_app(live), pins)


@contextmanager
def serving(folder, camera="none", names=(), port=0, **storage):
    with (
        running(folder, camera, names, **storage) as table,
        listening(table.app, "127.0.0.1", port) as table.port,
    ):
        yield table
