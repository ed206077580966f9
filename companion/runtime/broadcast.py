"""Hands each state to every screen, and what happens to other programs. Nothing ever waits for them."""

import itertools
import secrets
import threading
from collections import deque
from typing import Any

from companion.play.reducer import Step
from companion.play.state import TableState
from companion.runtime import game_json, happenings, snapshot
from companion.runtime.feed import Feed
from companion.store.database import Database

BACKLOG = 32
"""A screen that falls further behind skips states, which costs nothing since each is complete."""
HAPPENINGS_KEPT = 1_000
EVENTS_SHOWN = 20


class Broadcast:
    """Any thread may `update` a part of what the screens show, or set a notice."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.boot = secrets.token_hex(4)
        self.states, self.happenings = Feed(BACKLOG), Feed(HAPPENINGS_KEPT)
        self.parts: dict[str, Any] = {"camera": {}, "asking": None, "hint": None, "building": None}
        self.notices: dict[str, str] = {}
        """What is wrong, by the part of the table that it is wrong with."""
        self._state = TableState()
        self._game: dict[str, Any] | None = None
        self._events: deque[dict[str, Any]] = deque(maxlen=EVENTS_SHOWN)
        self._event_ids = itertools.count(1)
        self.shown: dict[str, Any] = {}
        self._lock = threading.RLock()

    def follow(self, step: Step) -> None:
        with self._lock:
            before, self._state = self._state, step.state
            if (record := step.state.record) is not before.record:
                self._game = game_json.position(record) if record else None
            said = step.announcements
            self._events.extend(snapshot.announcement(each) | {"id": next(self._event_ids)} for each in said)
            if step.events or snapshot.may_differ(before, step.state):
                self._publish()
            for happening in happenings.of(step, before):
                self.happenings.add(happening)

    def update(self, **parts: Any) -> None:
        with self._lock:
            if self.parts != (parts := self.parts | parts):
                self.parts = parts
                self._publish()

    def set_notice(self, part: str, text: str | None) -> None:
        with self._lock:
            if self.notices.get(part) != text:
                self.notices = {key: each for key, each in (self.notices | {part: text}).items() if each}
                self._publish()

    def refresh(self) -> None:
        with self._lock:
            if self.shown.get("stored") != self._database.commits:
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
        if shown != self.shown:
            self.shown = shown
            self.states.add(shown | {"boot": self.boot, "serial": self.states.serial + 1})

    @property
    def text(self) -> bytes:
        return self.states.latest

    def wake(self) -> None:
        self.states.wake()
        self.happenings.wake()

    def close(self) -> None:
        self.states.close()
        self.happenings.close()
