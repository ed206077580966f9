"""The only thread that changes the game. It takes commands from one queue, in the order that they came."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import NamedTuple

from companion.play.commands import AnnounceRefusal, Command, TrayReport
from companion.play.events import RematchWanted
from companion.play.messages import Say, TableRefusal, message_of
from companion.play.reducer import Step, reduce
from companion.play.state import TableState
from companion.rules import Refused
from companion.runtime import Conflict
from companion.runtime.persistence import Rematch, StoreCommand, apply_and_store
from companion.runtime.snapshot import highlight_of, view_of
from companion.store import StorageError
from companion.store.database import Database

log = logging.getLogger(__name__)


class Seen(NamedTuple):
    """The moment of the game that a command is meant for. What is None does not matter."""

    version: int | None = None
    view: str | None = None
    highlight: str | None = None

    def require(self, state: TableState) -> None:
        if (
            self.version not in (None, state.version)
            or self.view not in (None, view_of(state))
            or (self.highlight and self.highlight != highlight_of(state))
        ):
            raise Conflict("The game had just moved on, so that did nothing. Look again first.")


class GameLoop:
    def __init__(self, database: Database, state: TableState) -> None:
        self.state = state
        """The one copy of the game. Any thread may read it."""
        self.followers: list[Callable[[Step], object]] = []
        """Each is given every step once it is stored, on this thread, and must not wait."""
        self.busy_since: float | None = None
        self._database = database
        self._thread = ThreadPoolExecutor(1, "game")

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def submit(self, command: Command | StoreCommand, seen: Seen = Seen()) -> Future[None]:
        try:
            return self._thread.submit(self._take, command, seen)
        except RuntimeError:
            raise Conflict("The scorekeeper is stopping.") from None

    def call(self, command: Command | StoreCommand, seen: Seen = Seen()) -> None:
        """Waits until the command has been applied. Raises if it was refused, or could not be stored."""
        try:
            self.submit(command, seen).result()
        except CancelledError:
            raise Conflict("The scorekeeper is stopping.") from None

    def _take(self, command: Command | StoreCommand, seen: Seen) -> None:
        seen.require(self.state)
        self.busy_since = time.monotonic()
        try:
            self._apply(command)
        finally:
            self.busy_since = None

    def _apply(self, command: Command | StoreCommand) -> None:
        try:
            step = apply_and_store(self._database, self.state, command)
        except (StorageError, Refused) as error:
            why = (
                Say.THROW_NOT_STORED(why=str(error)) if isinstance(command, TrayReport) else message_of(error)
            )
            if isinstance(error, StorageError) or not isinstance(command, StoreCommand):
                self._publish(reduce(self.state, AnnounceRefusal(why)))
            raise
        self._publish(step)
        if step.refusal:
            raise TableRefusal(step.refusal)
        if any(isinstance(event, RematchWanted) for event in step.events):
            self._apply(Rematch())

    def _publish(self, step: Step) -> None:
        self.state = step.state
        for follow in self.followers:
            try:
                follow(step)
            except Exception:  # The move is stored, and the other followers must still hear of it.
                log.exception("%s failed", follow)
