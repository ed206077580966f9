"""Letting other devices in: by a code, or by a press on the table's own button while they ask."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import TTLCache

from companion.play.commands import LoadGame
from companion.play.reducer import Step
from companion.runtime import Conflict, Denied, TooMany
from companion.runtime.rate_limit import RateLimit
from companion.store import devices
from companion.store.database import Database
from hardware.press import Press

CODE_DIGITS = 8
CODE_SECONDS = 600
MOST_CODES = 16
ASK_SECONDS = 60
PLAY_SECONDS = 120
"""For this long after a move, an ordinary press is taken to be meant for the game."""


@dataclass
class JoinRequest:
    name: str
    address: str
    ticket: str
    until: float
    allowed: bool = False


class Pairing:
    """`on_request` is told of the device that is asking to join, or None, whenever that changes."""

    def __init__(
        self,
        database: Database,
        on_request: Callable[[dict[str, str] | None], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.has_buttons = False
        self._database, self._on_request, self._clock = database, on_request, clock
        self._lock = threading.RLock()
        self._codes = TTLCache[str, bool](MOST_CODES, CODE_SECONDS, clock)
        self._request: JoinRequest | None = None
        self._playing_until = 0.0
        self._guesses, self._all_guesses = RateLimit(1 / 12, 5), RateLimit(1 / 2, 30)
        self._asks = RateLimit(1 / 120, 5)
        with database.read() as db:
            self._joined = devices.ids_by_hash(db)

    def device(self, token: str) -> int | None:
        """The id of the joined device that holds this token."""
        return self._joined.get(devices.token_hash(token))

    def remove(self, device_id: int) -> None:
        """Shuts a device out. It may have seen the codes that are still good, so those end too."""
        with self._lock:
            with self._database.write() as db:
                devices.remove(db, device_id)
                joined = devices.ids_by_hash(db)
            self._joined = joined
            self._codes.clear()

    def _admit(self, name: str) -> str:
        with self._database.write() as db:
            token = devices.add(db, name)
            joined = devices.ids_by_hash(db)
        self._joined = joined
        return token

    # By a code

    def new_code(self) -> str:
        digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        with self._lock:
            self._codes[digits] = True
        return digits

    def join(self, typed: str, name: str, address: str) -> str:
        """Returns the device's token. One code lets in a whole family, until it expires."""
        with self._lock:
            if not (self._guesses.allows(address) and self._all_guesses.allows()):
                raise TooMany("Too many wrong codes. Wait a minute, then try again.")
            if "".join(filter(str.isdigit, typed)) not in self._codes:
                self._guesses.spend(address)
                self._all_guesses.spend()
                raise Denied("That code is wrong or has expired. Show a new one on a screen that has joined.")
            return self._admit(name)

    # By the button

    def follow(self, step: Step) -> None:
        played = any(each.kind not in ("refused", "notice") for each in step.announcements)
        if step.state.record and (played or isinstance(step.command, LoadGame)):
            self._playing_until = 0.0 if step.state.game.over else self._clock() + PLAY_SECONDS
            self._tell()

    def _tell(self) -> None:
        self._on_request(self.asking())

    @property
    def _mid_game(self) -> bool:
        return self._clock() < self._playing_until

    @property
    def how(self) -> str:
        if not self.has_buttons:
            return "This table has no buttons. Allow it on a screen that has joined, or use a code."
        if self._mid_game:
            return "A game is being played, so hold the table's Keep button down."
        return "Press either button on the table."

    def _waiting(self) -> JoinRequest | None:
        request = self._request
        return request if request and self._clock() < request.until else None

    def asking(self) -> dict[str, str] | None:
        request = self._waiting()
        return {"name": request.name, "how": self.how} if request and not request.allowed else None

    def ask(self, name: str, address: str) -> str:
        """Returns a ticket. Only one device asks at a time, so that a press cannot let in another."""
        with self._lock:
            if (other := self._waiting()) and other.address != address:
                raise Conflict(
                    f'Another device, "{other.name}", is asking to join. '
                    "If you do not know it, press nothing, and try again in a minute."
                )
            if not self._asks.spend(address):
                raise TooMany("This device has asked too often. Wait two minutes, or join with a code.")
            self._request = JoinRequest(name, address, secrets.token_urlsafe(), self._clock() + ASK_SECONDS)
            expiry = threading.Timer(ASK_SECONDS + 0.1, self._tell)
            expiry.daemon = True
            expiry.start()
            self._tell()
            return self._request.ticket

    def press(self, press: Press) -> bool:
        """Whether this press let a device in, and so is no move. Playing on never lets a stranger in."""
        with self._lock:
            if not self.asking() or (self._mid_game and press != Press.HOLD_KEEP):
                return False
            self.answer(True)
            return True

    def answer(self, allow: bool) -> None:
        with self._lock:
            if not (request := self._waiting()):
                raise Conflict("No device is asking to join now.")
            request.allowed, request.until = allow, self._clock() + (10 if allow else 0)
            self._tell()

    def collect(self, ticket: str) -> str | None:
        """The token of the device with this ticket, or None while it still waits."""
        with self._lock:
            request = self._waiting()
            if not request or not secrets.compare_digest(ticket.encode(), request.ticket.encode()):
                raise Denied("Nobody let this device in. Ask again, or join with a code.")
            if not request.allowed:
                return None
            self._request = None
            return self._admit(request.name)
