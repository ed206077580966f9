"""Hands each state to every screen. Nothing ever waits for one of them."""

import itertools
import json
import secrets
import threading
from collections import deque
from typing import Any

from companion.play.reducer import Step
from companion.play.state import TableState
from companion.runtime import game_json, snapshot
from companion.store.database import Database

BACKLOG = 32
"""A screen that falls further behind skips states, which costs nothing since each is complete."""
EVENTS_SHOWN = 20


class Broadcast:
    """Any thread may `update` a part of what the screens show, or set a notice."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.boot = secrets.token_hex(4)
        self.serial, self.closed = 0, False
        self.parts: dict[str, Any] = {"camera": {}, "asking": None, "hint": None, "building": None}
        self.notices: dict[str, str] = {}
        """What is wrong, by the part of the table that it is wrong with."""
        self._state = TableState()
        self._game: dict[str, Any] | None = None
        self._events: deque[dict[str, Any]] = deque(maxlen=EVENTS_SHOWN)
        self._event_ids = itertools.count(1)
        self._shown: dict[str, Any] = {}
        self._texts: deque[bytes] = deque(maxlen=BACKLOG)
        self._changed = threading.Condition()

    def follow(self, step: Step) -> None:
        with self._changed:
            before, self._state = self._state, step.state
            if (record := step.state.record) is not before.record:
                self._game = game_json.position(record) if record else None
            said = step.announcements
            self._events.extend(snapshot.announcement(each) | {"id": next(self._event_ids)} for each in said)
            if step.events or snapshot.may_differ(before, step.state):
                self._publish()

    def update(self, **parts: Any) -> None:
        with self._changed:
            if self.parts != (parts := self.parts | parts):
                self.parts = parts
                self._publish()

    def set_notice(self, part: str, text: str | None) -> None:
        with self._changed:
            if self.notices.get(part) != text:
                self.notices = {key: each for key, each in (self.notices | {part: text}).items() if each}
                self._publish()

    def refresh(self) -> None:
        with self._changed:
            if self._shown.get("stored") != self._database.commits:
                self._publish()

    def _publish(self) -> None:
        state, parts, camera = self._state, self.parts, self.parts["camera"]
        reader = snapshot.reader(state)
        if camera.get("state") != "working":
            reader = {"state": "off", "text": camera.get("message")}
        elif "tracker" in self.notices:
            reader = {"state": "check", "text": self.notices["tracker"]}
        hint_for, hint = parts["hint"] or (None, None)
        shown = {
            "version": state.version,
            "stored": self._database.commits,  # a screen fetches its lists and figures anew when this changes
            "game": self._game,
            "table": snapshot.table(state, self.boot),
            "reader": reader,
            "camera": camera | snapshot.camera(state, camera),
            "events": list(self._events),
            "notices": [{"id": part, "text": text} for part, text in self.notices.items()],
            "asking": parts["asking"],
            "coach": {"hint": hint if hint_for is state.record else None, "building": parts["building"]},
        }
        if shown != self._shown:
            self._texts.append(
                json.dumps(
                    shown | {"boot": self.boot, "serial": self.serial + 1}, separators=(",", ":")
                ).encode()
            )
            self._shown, self.serial = shown, self.serial + 1
            self._changed.notify_all()

    @property
    def text(self) -> bytes:
        return self._texts[-1]

    def after(self, serial: int, timeout: float) -> tuple[int, list[bytes]]:
        """Waits for the states that follow this one. Returns them and the last one's serial."""
        with self._changed:
            if self.serial == serial and not self.closed:
                self._changed.wait(timeout)
            missed = self.serial - serial
            return self.serial, list(self._texts)[-missed:] if missed else []

    def wake(self) -> None:
        """Ends every wait now, even with no new state."""
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        self.closed = True
        self.wake()
