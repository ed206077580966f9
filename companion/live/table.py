"""The live table: joins the camera, the buttons and the screens to the session, through the writer."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from companion.live import Conflict, view
from companion.live.broadcast import Broadcast
from companion.live.coaching import Coaching
from companion.live.crops import Crops
from companion.live.door import Door
from companion.live.eye import Eye
from companion.live.panel import Panel
from companion.live.session import Session
from companion.live.writer import Loop, Writer, share_one_heap
from companion.rules import Refused
from companion.settings import Settings
from companion.store import StorageError
from companion.store.backups import RollingBackups
from companion.store.database import Database
from companion.store.folder import open_folder
from companion.store.games import StoredGame
from companion.table import Push, Rest
from hardware.camera import Camera, Frame
from hardware.gpio import Pins
from hardware.press import Press

TICK_SECONDS = 0.2
THINK_SECONDS = 0.05
REQUESTS_KEPT = 512


class LiveTable:
    def __init__(self, settings: Settings, database: Database, camera: Camera | None) -> None:
        self.settings, self.database = settings, database
        self.writer, self.broadcast, self.panel = Writer(), Broadcast(), Panel()
        self.door, self.backups, self.eye = Door(database), RollingBackups(database), Eye(camera)
        self.session = Session(database, "demo" if self.eye.demo else "camera", self._heard)
        self.crops = Crops(self.session.keeper.picture, self.broadcast.boot)
        self.coaching = Coaching(settings.storage.data_dir / "coach", self.session, self.act)
        self._clock = Loop("clock", self.refresh, TICK_SECONDS)
        self._frames = Loop("frames", self._next_frame)
        self._thinking = Loop("coach", self.coaching.think, THINK_SECONDS)
        self._answered: dict[str | None, str | None] = {}
        self._shown: StoredGame | None = None
        self._position: dict[str, Any] | None = None

    def start(self, stack: ExitStack, pins: Pins | None) -> None:
        """Starts all that runs by itself, until `stack` closes."""
        storage, keeper = self.settings.storage, self.session.keeper
        stack.callback(keeper.close)
        if storage.record:
            keeper.record(storage.data_dir / "recordings", storage.recording_megabytes * 1_000_000)
        stack.enter_context(self.backups)
        stack.enter_context(self.writer)
        self.act(self._pick_up)
        self.panel.connect(stack, self.settings, self._pressed, pins)
        self.door.has_buttons = self.panel.buttons is not None
        stack.enter_context(self.coaching.coach)
        stack.enter_context(self._thinking)
        stack.enter_context(self._clock)
        if self.eye.feed:
            stack.enter_context(self._frames)
            stack.enter_context(self.eye.feed)
        stack.callback(self.broadcast.close)

    def _pick_up(self) -> None:
        self.session.pick_up()
        self.eye.meet(self.session.keeper.table)

    @property
    def healthy(self) -> bool:
        """Whether the writer and the camera still advance. A camera that is missing is no ill health."""
        feed = self.eye.feed
        return self._clock.advancing and (feed is None or (feed.healthy and self._frames.advancing))

    # Inputs, from any thread

    def act(self, job: Callable[[], object], version: int | None = None, request: str | None = None) -> bytes:
        """Runs a job on the writer's thread, and returns the state that it left, as JSON.

        A `request` id that was answered before gets the same verdict, and is not acted on again.
        """

        def run() -> bytes:
            if request in self._answered:
                if refusal := self._answered[request]:
                    raise Refused(refusal)
                return self.broadcast.text
            self.session.check(version)
            try:
                job()
                self._note(request, None)
            except Refused as refused:
                self._note(request, str(refused))
                raise
            except StorageError as error:
                self.session.say("refused", str(error))
                raise
            finally:
                self._publish()
            return self.broadcast.text

        return self.writer.call(run)

    def _note(self, request: str | None, refusal: str | None) -> None:
        if request is not None:
            self._answered[request] = refusal
            if len(self._answered) > REQUESTS_KEPT:
                del self._answered[next(iter(self._answered))]

    def refresh(self) -> None:
        """Publishes what has changed around the game, such as the camera's state."""
        self.writer.call(self._publish)

    def _pressed(self, press: Press) -> None:
        pressed = Push(press, time.monotonic())
        if self.door.press(press):
            self.panel.announce(["score"])
            return
        with suppress(Refused, StorageError, Conflict):  # the table has said why
            self.act(lambda: self.session.do(pressed))

    def _next_frame(self) -> None:
        frame = self.eye.take()
        self.writer.call(lambda: self._see(frame))

    def _see(self, frame: Frame | None) -> None:
        session = self.session
        try:
            if self.eye.interrupted(frame):
                session.do(Rest())
            changed = frame is not None and session.see(frame.image, frame.time, self.eye.is_behind(frame))
        except (StorageError, Refused) as error:
            session.say("refused", f"That throw was not scored. {error}")
            changed = True
        self.eye.keep(frame, session.keeper.table)
        if changed:
            self._publish()

    # Outputs, on the writer's thread

    def _heard(self, events: list[dict[str, Any]]) -> None:
        kinds = {event["kind"] for event in events}
        self.panel.announce(kinds)
        if (sitting := self.session.sitting) and kinds - {"refused", "notice"}:
            self.door.note_play(under_way=not sitting.game.over)
        if kinds & {"start", "win"}:
            self.backups.soon()
        if "start" in kinds:
            self.eye.meet(self.session.keeper.table)

    def _publish(self) -> None:
        session, now = self.session, self.session.keeper.table
        self.eye.follow(now)
        if session.sitting is not self._shown:
            self._position = view.position(session.sitting) if session.sitting else None
            self._shown = session.sitting
        seen = dict(now.view())
        reader = seen.pop("reader")
        throw, roll = self.crops.add_to(seen["throw"]), self.crops.add_to(seen["roll"])
        if roll and any(die["crop"] for die in roll["dice"]):
            self.crops.remember(now.entries[roll["index"]], roll["dice"])
        camera = self.eye.view()
        if camera["state"] != "working":
            reader = {"state": "off", "text": camera["message"]}
        self.broadcast.publish(
            {
                "version": session.version,
                "game": self._position,
                "table": seen | {"throw": throw, "roll": roll},
                "reader": reader,
                "camera": camera | {"area": session.area, "can_report": bool(camera["picture"] and roll)},
                "events": list(session.events),
                "notices": self._notices(),
                "asking": self.door.asking(),
                "coach": self.coaching.view(),
            }
        )

    def _notices(self) -> list[dict[str, Any]]:
        reading, thinking = self._frames.error, self._thinking.error
        texts = {
            "storage": self.session.notice,
            "backups": self.backups.trouble,
            "album": self.session.album.trouble,
            "buttons": self.panel.trouble,
            "demo": self.eye.demo_waits and "This game has real dice in it. The demo waits for Throw.",
            "reader": reading and f"The camera's pictures cannot be read ({reading}). Tap the dice in.",
            "coach": thinking and f"The coach has failed ({thinking}). Undo, or start another game.",
        }
        return [{"id": key, "text": text, "dismiss": key == "storage"} for key, text in texts.items() if text]


@contextmanager
def open_table(settings: Settings, camera: Camera | None, pins: Pins | None = None) -> Iterator[LiveTable]:
    """Runs a table on the settings' data folder. Without `pins`, it looks for the machine's own."""
    share_one_heap()
    with open_folder(settings.storage.data_dir) as database, ExitStack() as stack:
        live = LiveTable(settings, database, camera)
        live.start(stack, pins)
        yield live
