"""Gets tables ready in the background. They are built in a process of their own, so they hold up nothing."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from cachetools import LRUCache, TTLCache

from companion.coach.solvers.base import Solver
from companion.coach.tables import TableKey

IN_MEMORY = 3  # tables, of about 50 MB at most
MOST_WAITING = 4
RETRY_SECONDS = 60

log = logging.getLogger(__name__)


def build_in_child(key: TableKey, send: Callable[[float | bytes], None]) -> None:
    """Sends each share that is done, and then the table. It ends when the parent has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(3)
    with suppress(BrokenPipeError):
        send(key.build(lambda share: send(int(share * 50) / 50)))


class TableBuilder:
    def __init__(self, folder: Path, on_change: Callable[[], object]) -> None:
        self._folder, self._on_change = folder, on_change
        self._changed = threading.Condition()
        self._ready = LRUCache[TableKey, Solver](IN_MEMORY)
        self._failed = TTLCache[TableKey, bool](MOST_WAITING, RETRY_SECONDS)
        self._wanted: list[TableKey] = []  # the first is being built
        self._thread: threading.Thread | None = None
        self._child: BaseProcess | None = None
        self._closed = False
        self.building: dict[str, Any] | None = None
        self.trouble: str | None = None

    def get(self, key: TableKey, wait: bool = False) -> Solver | None:
        """The solver, if it is ready. If not, its table is built."""
        with self._changed:
            if not (key in self._ready or key in self._wanted or key in self._failed or self._closed):
                self._wanted[1:] = [key, *self._wanted[1:MOST_WAITING]]
                if self._thread is None:
                    self._thread = threading.Thread(target=self._work, name="coach tables", daemon=True)
                    self._thread.start()
            if wait:
                self._changed.wait_for(lambda: key not in self._wanted)
            return self._ready.get(key)

    def failed(self, key: TableKey) -> bool:
        """Whether its build failed a moment ago."""
        with self._changed:
            return key in self._failed

    def close(self) -> None:
        with self._changed:
            self._closed, thread = True, self._thread
            del self._wanted[1:]
            if self._child:
                self._child.kill()
        if thread:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._wanted or self._closed:
                    self._thread, self._wanted = None, []
                    self._changed.notify_all()
                    return
                key = self._wanted[0]
            title = key.new_game().title
            try:
                solver = key.load(self._folder) or self._build(key, title)
            except Exception as error:
                solver = None
                if not self._closed:
                    log.error("The coach's odds for %s were not worked out: %r", title, error)
            with self._changed:
                if solver:
                    self._ready[key], self.trouble = solver, None
                else:
                    self._failed[key] = True
                    self.trouble = f"The coach could not work out {title}, so it has no hints."
                del self._wanted[0]
                self.building = None
                self._changed.notify_all()
            self._on_change()

    def _build(self, key: TableKey, title: str) -> Solver | None:
        context = multiprocessing.get_context("spawn")
        replies, childs_end = context.Pipe(duplex=False)
        with self._changed, childs_end:
            child = context.Process(target=build_in_child, args=(key, childs_end.send), daemon=True)
            self._child = child
            child.start()
        try:
            reply: float | bytes = 0.0
            while isinstance(reply, float) and not self._closed:
                if self.building != (building := {"title": title, "share": reply}):
                    self.building = building
                    self._on_change()
                reply = replies.recv()
        finally:
            replies.close()
            child.join()
        if isinstance(reply, bytes) and (solver := key.solver(reply)):
            key.save(self._folder, reply)
            return solver
        return None
