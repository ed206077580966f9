"""The only thread that changes the game. It takes commands from one queue, in the order that they came."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import NamedTuple

from cachetools import FIFOCache

from companion.play.commands import AnnounceRefusal, Command, TrayReport
from companion.play.events import RematchWanted
from companion.play.messages import Message, Say, TableRefusal, message_of
from companion.play.reducer import Step, reduce
from companion.play.state import TableState
from companion.rules import Refused
from companion.runtime import Conflict
from companion.runtime.persistence import Rematch, StoreCommand, apply_and_store
from companion.store import StorageError
from companion.store.database import Database

log = logging.getLogger(__name__)

REQUESTS_KEPT = 512


class Request(NamedTuple):
    """What makes a tap from a screen act once, and only on the game that the screen showed."""

    version: int | None = None
    id: str | None = None
    content: object = None


class GameLoop:
    def __init__(self, database: Database, state: TableState) -> None:
        self.state = state
        """The one copy of the game. Any thread may read it."""
        self.followers: list[Callable[[Step], object]] = []
        """Each is given every step once it is stored, on this thread, and must not wait."""
        self.busy_since: float | None = None
        self._database = database
        self._thread = ThreadPoolExecutor(1, "game")
        self._answered = FIFOCache[str, tuple[object, Message | None]](REQUESTS_KEPT)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def submit(self, command: Command | StoreCommand, request: Request = Request()) -> Future[None]:
        try:
            return self._thread.submit(self._take, command, request)
        except RuntimeError:
            raise Conflict("The table is stopping.") from None

    def call(self, command: Command | StoreCommand, request: Request = Request()) -> None:
        """Waits until the command has been applied. Raises if it was refused, or could not be stored."""
        try:
            self.submit(command, request).result()
        except CancelledError:
            raise Conflict("The table is stopping.") from None

    def _take(self, command: Command | StoreCommand, request: Request) -> None:
        if request.id and request.id in self._answered:
            content, refusal = self._answered[request.id]
            refusal = refusal if content == request.content else Say.REQUEST_ID_USED()
        else:
            require_version(self.state, request.version)
            self.busy_since = time.monotonic()
            try:
                refusal = self._apply(command)
            finally:
                self.busy_since = None
            if request.id:
                self._answered[request.id] = request.content, refusal
        if refusal:
            raise TableRefusal(refusal)

    def _apply(self, command: Command | StoreCommand) -> Message | None:
        """Returns the refusal, if there is one."""
        try:
            step = apply_and_store(self._database, self.state, command)
        except (StorageError, Refused) as error:
            why = (
                Say.THROW_NOT_STORED(why=str(error)) if isinstance(command, TrayReport) else message_of(error)
            )
            if isinstance(error, StorageError) or not isinstance(command, StoreCommand):
                self._publish(reduce(self.state, AnnounceRefusal(why)))
            if isinstance(error, StorageError):
                raise
            return why
        self._publish(step)
        rematch = any(isinstance(event, RematchWanted) for event in step.events)
        return self._apply(Rematch()) if rematch else step.refusal

    def _publish(self, step: Step) -> None:
        self.state = step.state
        for follow in self.followers:
            try:
                follow(step)
            except Exception:  # The move is stored, and the other followers must still hear of it.
                log.exception("%s failed", follow)


def require_version(state: TableState, version: int | None) -> None:
    if version not in (None, state.version):
        raise Conflict("The game has moved on since this screen last showed it. Look again first.")
