"""Wires the game loop to the camera, the buttons, the coach, the store and the screens."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from companion.play.commands import DeviceCommand, LoadGame, PressButton
from companion.play.reducer import Step
from companion.play.state import CameraInput, TableState
from companion.runtime import cameras
from companion.runtime.broadcast import Broadcast
from companion.runtime.coach_worker import CoachWorker
from companion.runtime.game_loop import GameLoop
from companion.runtime.gpio import GpioDevices
from companion.runtime.pairing import Pairing
from companion.runtime.photo_reader import PhotoReader
from companion.runtime.upkeep import Upkeep
from companion.runtime.vision_worker import VisionWorker, source_of
from companion.settings import Settings
from companion.store import NotFound, StorageError, games
from companion.store.database import Database, recall
from companion.store.folder import open_folder
from hardware.camera import Camera
from hardware.gpio import Pins
from hardware.press import Press
from hardware.signals import Cue

if TYPE_CHECKING:
    from companion.runtime.mqtt.client import MqttClient

STUCK_SECONDS = 20
DEMO_PAUSED = "This game may be a real one, so the demo throws nothing into it until you press Throw."


class Table:
    def __init__(self, settings: Settings, database: Database, camera: Camera | None) -> None:
        self.settings, self.database, self.screens = settings, database, Broadcast(database)
        with database.read() as db:
            version, area = recall(db, "version", 0), recall(db, "area")
        self.loop = GameLoop(database, TableState(None, version, camera=CameraInput(source_of(camera), area)))
        self.vision = VisionWorker(camera, settings.storage, self.loop, self.screens)
        self.photos = PhotoReader(self.vision.pictures)
        self.coach_worker = CoachWorker(settings.storage.folder / "coach", self.loop, self.screens)
        self.coach = self.coach_worker.coach
        self.gpio = GpioDevices(partial(self.screens.set_notice, "buttons"))
        self.pairing = Pairing(database, lambda asking: self.screens.update(asking=asking))
        self.upkeep = Upkeep(database, self.screens)
        parts = self.screens, self.gpio, self.vision, self.coach_worker, self.pairing, self.upkeep
        self.loop.followers += [*(part.follow for part in parts), self._follow]
        self.mqtt: MqttClient | None = None
        self.chosen_camera: str | None = None
        """The source that a screen has chosen since the start."""
        self._coming_camera = camera
        self._choosing = threading.Lock()

    def start(self, stack: ExitStack, pins: Pins | None) -> None:
        """Starts all that runs by itself, until `stack` closes."""
        stack.callback(self.loop.close)
        stack.callback(self.pairing.close)
        self._restore()
        for part in (self.upkeep, self.vision, self.coach, self.coach_worker, self.vision.feed):
            stack.enter_context(part)
        if self.settings.mqtt.broker:
            from companion.runtime.mqtt.client import MqttClient  # most households never load paho

            self.mqtt = stack.enter_context(MqttClient(self.settings.mqtt, self.screens, self.loop.submit))
        self.gpio.connect(stack, self.settings, self._pressed, pins)
        self.pairing.buttons = self.gpio.buttons
        stack.callback(self.screens.close)

    @property
    def state(self) -> TableState:
        return self.loop.state

    @property
    def healthy(self) -> bool:
        """Whether no thread has hung. A missing camera is no ill health: a restart would not mend it."""
        now = time.monotonic()
        busy = max(now - (part.busy_since or now) for part in (self.loop, self.vision))
        return busy < STUCK_SECONDS and self.vision.feed.healthy

    def choose_camera(self, source: str, remember: bool = True) -> None:
        """Goes on with another camera, and may start with it next time. The demo is not remembered."""
        with self._choosing:
            if source == self.vision.feed.name:
                return
            self._coming_camera = camera = cameras.camera_for(source, self.settings, wait=True)
            self.vision.use(camera)
            self.chosen_camera = source if remember else self.chosen_camera
            if remember and source != "demo":
                cameras.remember_choice(self.settings.storage.folder, source, self.settings.camera.source)

    def _restore(self) -> None:
        """Goes on from where the table was when it last stopped."""
        with self.database.read() as db:
            notices, current, record = [recall(db, "notice")], recall(db, "current"), None
            try:
                self.vision.load_album()
            except StorageError as error:
                notices.append(f"{error} The scorekeeper will learn your dice again.")
            try:
                record = None if current is None else games.load(db, current)
            except (StorageError, NotFound) as error:
                notices.append(f"The last game cannot go on. {error}")
        self.screens.set_notice("storage", " ".join(filter(None, notices)) or None)
        self.loop.call(LoadGame(record, "restored"))

    def _pressed(self, press: Press, made_at: float) -> None:
        if self.pairing.press(press):
            self.gpio.play(Cue.BANK)
        else:
            self.loop.submit(PressButton(press, made_at))

    def _follow(self, step: Step) -> None:
        if step.command == DeviceCommand("dismiss-notice"):
            self.screens.set_notice("storage", None)
        paused = False
        if step.state.camera.source == "demo":
            from companion.demo import DemoCamera  # with the renderer, which a real camera never loads

            if isinstance(demo := self._coming_camera, DemoCamera):
                demo.follow(step)
                paused = demo.paused and not step.state.game.over
        self.screens.set_notice("demo", DEMO_PAUSED if paused else None)


@contextmanager
def open_table(settings: Settings, camera: Camera | None, pins: Pins | None = None) -> Iterator[Table]:
    """Runs a table on the settings' data folder. Without `pins`, it looks for the machine's own."""
    with open_folder(settings.storage.folder) as database, ExitStack() as stack:
        table = Table(settings, database, camera)
        table.start(stack, pins)
        yield table
