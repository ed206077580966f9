"""Gets tables ready in the background. They are built in a process of their own, so they hold up nothing."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.coach.solvers.base import Solver
from companion.coach.tables import BUILT, Recipe
from companion.rules import GAMES

IN_MEMORY = 3  # tables, of 8 MB at most
MOST_WAITING = 4
RETRY_SECONDS = 60
BUILDER = "from companion.coach.tables import build_for_parent; build_for_parent()"

log = logging.getLogger(__name__)


class Workshop:
    def __init__(self, folder: Path, on_change: Callable[[], object]) -> None:
        self._folder, self._on_change = folder, on_change
        self._changed = threading.Condition()
        self._ready: dict[Recipe, Solver] = {}  # the latest to be used comes last
        self._wanted: list[Recipe] = []  # the first is in hand
        self._failed: dict[Recipe, float] = {}  # when
        self._worker: threading.Thread | None = None
        self._builder: subprocess.Popen[bytes] | None = None
        self._closed = False
        self.building: dict[str, Any] | None = None

    def get(self, recipe: Recipe, wait: bool = False) -> Solver | None:
        """The solver, if it is ready. If not, it is ordered."""
        with self._changed:
            if not (recipe in self._ready or recipe in self._wanted or self._closed or self.failed(recipe)):
                self._wanted[1:] = [recipe, *self._wanted[1:MOST_WAITING]]
                if self._worker is None:
                    self._worker = threading.Thread(target=self._work, name="coach", daemon=True)
                    self._worker.start()
            if wait:
                self._changed.wait_for(lambda: recipe not in self._wanted)
            if recipe in self._ready:
                self._ready[recipe] = self._ready.pop(recipe)
            return self._ready.get(recipe)

    def failed(self, recipe: Recipe) -> bool:
        """Whether its build failed a moment ago."""
        return recipe in self._failed and time.monotonic() - self._failed[recipe] < RETRY_SECONDS

    def close(self) -> None:
        with self._changed:
            self._closed, worker = True, self._worker
            del self._wanted[1:]
            if self._builder:
                self._builder.kill()
        if worker:
            worker.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._wanted:
                    self._worker = None
                    return
                recipe = self._wanted[0]
            try:
                solver = recipe.load(self._folder) or self._build(recipe)
            except Exception:
                log.exception("The coach's table for %s could not be built.", recipe.game)
                solver = None
            with self._changed:
                if solver:
                    self._ready = dict([*self._ready.items(), (recipe, solver)][-IN_MEMORY:])
                else:
                    self._failed[recipe] = time.monotonic()
                del self._wanted[0]
                self.building = None
                self._changed.notify_all()
            self._tell()

    def _build(self, recipe: Recipe) -> Solver | None:
        with self._changed:
            if self._closed:
                return None
            self._builder = subprocess.Popen(
                [sys.executable, "-P", "-c", BUILDER, *recipe],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
        with self._builder as builder:
            assert builder.stdout
            self._show(recipe, 0.0)
            while (line := builder.stdout.readline()) not in (BUILT, b""):
                self._show(recipe, float(line))
            sealed = builder.stdout.read()
        if solver := recipe.solver(sealed):
            recipe.save(self._folder, sealed)
        elif not self._closed:
            log.error(
                "The coach's table for %s was not built: exit status %s.", recipe.game, builder.returncode
            )
        return solver

    def _show(self, recipe: Recipe, share: float) -> None:
        self.building = {"title": GAMES[recipe.game].title, "share": share}
        self._tell()

    def _tell(self) -> None:
        if not self._closed:
            self._on_change()
