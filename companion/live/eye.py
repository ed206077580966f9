"""The camera as the live table knows it: its frames, its state, and the latest picture that may be shown."""

import logging
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from companion.rules import Refused
from companion.table import Table
from hardware.camera import Camera, CameraState, Frame
from hardware.camera.feed import Feed, Status
from vision.reading import Image, Reading

if TYPE_CHECKING:  # the demo brings the renderer with it, which a real table never loads
    from companion.demo import DemoCamera

log = logging.getLogger(__name__)

NO_CAMERA = {"name": "none", "state": "none", "message": "There is no camera, so tap the dice in."}


class Sight(NamedTuple):
    image: Image
    reading: Reading


class Eye:
    def __init__(self, camera: Camera | None) -> None:
        self.feed = Feed(camera, self._report) if camera else None
        self.demo = cast("DemoCamera", camera) if camera and camera.name == "demo" else None
        self.sight: Sight | None = None
        """None while the camera is at fault, and while the players' dice are secret."""
        self.demo_waits = False
        self.frames = self._index = 0
        self._size = (0, 0)
        self._seeing = self._faulty = False

    def _report(self, status: Status) -> None:
        working = status.state is CameraState.WORKING
        if self._faulty or not working:
            log.warning("%s", status.message)
        self._faulty = not working

    def take(self) -> Frame | None:
        return self.feed.take(timeout=0.2) if self.feed else None

    def meet(self, table: Table) -> None:
        """A game has come onto the table. Footage plays from its start, and the demo spoils no real game."""
        sources = {entry.source for entry in table.entries if entry.move.kind == "roll"} - {"computer"}
        real = bool(sources) and "demo" not in sources
        self.demo_waits = bool(self.demo and real and not table.playing.over)
        if self.feed:
            self.feed.rewind()

    def throw(self, table: Table) -> None:
        if not self.demo:
            raise Refused("Only the demo camera throws. Throw your own dice.")
        self.demo_waits = False
        self.demo.follow(table)
        if why := self.demo.throw():
            raise Refused(why)

    def refocus(self) -> None:
        if self.feed:
            self.feed.refocus()

    def interrupted(self, frame: Frame | None) -> bool:
        """Whether the camera has just gone blind or come back, so that what lies there next is no throw."""
        if frame:
            self._seeing = True
            return frame.after_gap
        if (
            self._seeing
            and self.feed
            and self.feed.status.state not in (CameraState.WORKING, CameraState.ENDED)
        ):
            self._seeing, self.sight = False, None
            return True
        return False

    def is_behind(self, frame: Frame) -> bool:
        """Whether frames have come and gone while the last was being worked on."""
        return frame.index > self._index + 1

    def keep(self, frame: Frame | None, table: Table) -> None:
        if frame:
            self._size = frame.image.shape[1], frame.image.shape[0]
            self.sight = None if table.secret else Sight(frame.image, table.tray.reading)
            self.frames, self._index = self.frames + 1, frame.index

    def follow(self, table: Table) -> None:
        if table.secret:
            self.sight = None
        if self.demo:
            self.demo.follow(Table() if self.demo_waits else table)

    def view(self) -> dict[str, Any]:
        status = NO_CAMERA
        if self.feed:
            now = self.feed.status
            status = {"name": self.feed.camera.name, "state": now.state.value, "message": now.message}
        return {
            **status,
            "width": self._size[0],
            "height": self._size[1],
            "can_throw": self.demo_waits or bool(self.demo and self.demo.can_throw),
            "picture": self.sight is not None,
        }
