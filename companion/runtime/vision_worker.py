"""The thread that reads the camera's frames, reports them to the game, and records both."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from companion.game_tracker import GameTracker
from companion.play.commands import (
    CameraGap,
    Command,
    DeviceCommand,
    LoadGame,
    SetArea,
    SetCamera,
    TrayReport,
)
from companion.play.events import LogChanged
from companion.play.game_record import Source
from companion.recording.recorder import Recorder
from companion.runtime.adviser import Adviser
from companion.runtime.broadcast import Broadcast
from companion.runtime.game_loop import GameLoop
from companion.runtime.pictures import Pictures
from companion.runtime.worker import Worker
from companion.settings import StorageSettings
from companion.store import StorageError, album
from hardware.camera import STALL_SECONDS, Camera, CameraState, Frame
from hardware.camera.feed import Feed
from vision.reading import Image, Reading


def source_of(camera: Camera | None) -> Source:
    return "tap" if camera is None else "demo" if camera.name == "demo" else "camera"


class LatestFrame(NamedTuple):
    image: Image
    reading: Reading


class VisionWorker(Worker):
    def __init__(
        self, camera: Camera | None, storage: StorageSettings, loop: GameLoop, screens: Broadcast
    ) -> None:
        super().__init__("tracker")
        self.feed = Feed(camera, self.wake)
        self.tracker, self.pictures, self.adviser = GameTracker(), Pictures(), Adviser()
        folder, limit = storage.folder / "recordings" if storage.record else None, storage.recording_megabytes
        self.recorder = Recorder(
            self.tracker.album, folder, limit * 10**6, partial(screens.set_notice, "recording")
        )
        self.latest: LatestFrame | None = None
        """None while the camera is at fault, and while the players' dice are secret."""
        self.frames = self._index = 0
        self._size = (0, 0)
        """Of this camera's last frame."""
        self._loop, self._screens, self._folder = loop, screens, storage.folder
        self._reading = threading.Lock()
        self._demo = False
        self._show_status()

    def load_album(self) -> None:
        """The demo's dice are nobody's, so it neither reads the album's file nor adds to it."""
        self._demo = source_of(self.feed.camera) == "demo"
        self.tracker.album.restore(())
        if not self._demo:
            self.tracker.album.restore(album.load(self._folder))

    def use(self, camera: Camera | None) -> None:
        """Changes the camera between two frames. Any thread may."""
        with self._reading:
            self._follow_steps(None)
            self._loop.call(SetCamera(source_of(camera)))
            self.feed.use(camera)
            self.latest, self._size = None, (0, 0)
            try:
                self.load_album()
            except StorageError as error:
                self._screens.set_notice("album", f"{error} The scorekeeper will learn your dice again.")
            self._show_status()

    @contextmanager
    def between_frames(self) -> Iterator[Recorder]:
        """Lends the recorder, up to date, to another thread. No frame is read meanwhile."""
        with self._reading:
            self._follow_steps(None)
            yield self.recorder

    def work(self) -> float | None:
        with self._reading:
            self._follow_steps(None)
            self._take_a_frame()
        return STALL_SECONDS  # for the feed to notice a camera that has fallen silent

    def _take_a_frame(self) -> None:
        frame, camera = self.feed.take(), self.feed.camera
        try:
            blind = self.feed.status.state not in (CameraState.WORKING, CameraState.ENDED)
            if frame.after_gap if frame else (blind and self.latest):
                self.latest = None
                self._send(CameraGap(over=bool(frame and camera and camera.live and any(self._size))))
            if frame and not self.tracker.state.secret:
                self._read(frame)
        finally:
            self._show_status()
            self.frames += frame is not None

    def failed(self, error: Exception) -> None:
        why = f"The camera's pictures could not be read ({type(error).__name__}). Tap the dice in."
        self._screens.set_notice("tracker", why)

    def finish(self) -> None:
        self._follow_steps(None)
        self.recorder.close()

    def _read(self, frame: Frame) -> None:
        size = frame.image.shape[1::-1]
        turned = any(self._size) and (size[0] > size[1]) != (self._size[0] > self._size[1])
        if turned and self._loop.state.camera.area:
            self._send(SetArea(None))  # a phone was turned, so the outline is no longer that of the tray
        behind, self._index, self._size = frame.index > self._index + 1, frame.index, size
        if frame.assumed and self.tracker.in_mid_roll:
            return  # the dice stopped dead or the sender was cut off, and only its next frame can tell
        self.latest = LatestFrame(frame.image, self.latest.reading if self.latest else Reading())
        report = self.tracker.read(frame.image, frame.time, behind)
        self.latest = LatestFrame(frame.image, report.tray.reading)
        if report.tray.throw:
            self.pictures.add(report.tray.throw, frame.image)
            self._screens.set_notice("tracker", None)
        self._send(report, frame)

    def _send(self, command: Command, frame: Frame | None = None) -> None:
        """Waits for the game, so that the next frame is read knowing what this one brought about."""
        try:
            self._loop.call(command)
        finally:
            self._follow_steps(frame)

    def _follow_steps(self, frame: Frame | None) -> None:
        while self.steps:
            step = self.steps.popleft()
            reading = self.tracker.follow(step)
            self.recorder.follow(step, frame)
            frame = None if isinstance(step.command, TrayReport) else frame
            self.pictures.frame(step.state.pending.picture)  # so that a question's picture stays
            if step.state.secret:
                self.latest = None
            if reading:
                if reading.throw and self.latest:
                    self.pictures.add(reading.throw, self.latest.image)
                self._loop.submit(reading)
            if isinstance(step.command, LoadGame) and step.command.how != "restored":
                self.feed.rewind()
            if step.command == DeviceCommand("refocus"):
                self.feed.refocus()
            if step.command == DeviceCommand("forget-dice") or any(
                isinstance(e, LogChanged) for e in step.events
            ):
                self._save_album(forget=isinstance(step.command, DeviceCommand))

    def _save_album(self, forget: bool) -> None:
        """Writes only if something worth keeping has changed. A failure is tried again the next time."""
        learnt = self.tracker.album
        try:
            if forget:
                album.delete(self._folder)
            elif learnt.unsaved and not self._demo:
                album.save(self._folder, learnt.known)
            learnt.unsaved = False
            self._screens.set_notice("album", None)
        except StorageError as error:
            self._screens.set_notice(
                "album", f"What the camera has learnt of your dice is not saved. {error}"
            )

    def _show_status(self) -> None:
        now = self.feed.status
        status = {"name": self.feed.name, "state": now.state.value, "message": now.message}
        width, height = self._size
        view = {"width": width, "height": height, "area": self._loop.state.camera.area}
        self._screens.update(camera=status | view | {"picture": bool(self.latest)})
