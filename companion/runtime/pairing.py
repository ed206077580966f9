"""Letting other devices in: by a code, or by a press on the scorekeeper's own button while they ask."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from companion.play.commands import LoadGame
from companion.play.reducer import Step
from companion.runtime import Conflict, Denied, TooMany
from companion.runtime.rate_limit import RateLimit
from companion.store import devices
from companion.store.database import Database
from companion.store.visits import Visits
from hardware.press import Press

CODE_DIGITS = 8
CODE_SECONDS = 600
MOST_CODES = 16
ASK_SECONDS = 60
PLAY_SECONDS = 120
"""For this long after a move, an ordinary press is taken to be meant for the game."""


class Visitor(NamedTuple):
    """A device that has yet to join, or to hear that it has."""

    mark: str
    """A secret that its browser sends with each request. Several devices may share an address."""
    address: str
    ticket: str = ""


@dataclass
class JoinRequest:
    name: str
    visitor: Visitor
    until: float
    allowed: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def is_from(self, visitor: Visitor) -> bool:
        return _same(visitor.mark, self.visitor.mark) or _same(visitor.ticket, self.visitor.ticket)


def _same(secret: str, other: str) -> bool:
    return secrets.compare_digest(secret.encode(), other.encode())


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
        self._tokens = TTLCache[str, str](devices.MOST, CODE_SECONDS, clock)
        """Of those that have just joined, by their marks: a reply may be lost, or cross another request."""
        self._visits = Visits(database.path.parent, clock)
        self._playing_until = 0.0
        self._guesses, self._all_guesses = RateLimit(1 / 12, 5), RateLimit(1 / 2, 30)
        self._asks = RateLimit(1 / 120, 5)
        with database.read() as db:
            self._joined = devices.ids_by_hash(db)

    def close(self) -> None:
        self._visits.keep_only(self._joined)
        self._visits.save()

    def device(self, token: str) -> int | None:
        """The id of the joined device that holds this token, which counts as a visit of its."""
        device_id = self._joined.get(hashed := devices.token_hash(token))
        if device_id:
            self._visits.note(hashed)
        return device_id

    def role(self, token: str) -> devices.Role | None:
        return "owner" if self.device(token) else None

    def last_visits(self) -> dict[int, str | None]:
        return {device_id: self._visits.last(hashed) for hashed, device_id in self._joined.items()}

    def remove(self, device_id: int) -> None:
        """Shuts a device out. It may have seen the codes that are still good, so those end too."""
        with self._lock:
            with self._database.write() as db:
                devices.remove(db, device_id)
                joined = devices.ids_by_hash(db)
            self._joined = joined
            self._codes.clear()

    def token_of(self, visitor: Visitor) -> str | None:
        """If it has joined already."""
        with self._lock:
            token = self._tokens.get(visitor.mark)
            return token if token and self.device(token) else None

    def _admit(self, name: str, visitor: Visitor) -> str:
        """The one way in. It ends the device's request, if it has one."""
        with self._database.write() as db:
            token = devices.add(db, name)
            joined = devices.ids_by_hash(db)
        self._joined, self._tokens[visitor.mark] = joined, token
        self._visits.note(devices.token_hash(token))
        if (request := self._request) and (
            request.is_from(visitor) or request.visitor.address == visitor.address
        ):
            self._request = None
            self._tell()
        return token

    # By a code

    def new_code(self) -> str:
        digits = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        with self._lock:
            self._codes[digits] = True
        return digits

    def join(self, typed: str, name: str, visitor: Visitor) -> str:
        """Returns the device's token. One code lets in a whole family, until it expires."""
        with self._lock:
            if token := self.token_of(visitor):
                return token
            if not (self._guesses.allows(visitor.address) and self._all_guesses.allows()):
                raise TooMany("Too many wrong codes. Wait a minute, then try again.")
            if "".join(filter(str.isdigit, typed)) not in self._codes:
                self._guesses.spend(visitor.address)
                self._all_guesses.spend()
                raise Denied("That code is wrong or too old. Get a new one from a screen that has joined.")
            return self._admit(name, visitor)

    # By the button

    def follow(self, step: Step) -> None:
        played = any(each.kind not in ("refused", "notice") for each in step.announcements)
        if step.state.record and (played or isinstance(step.command, LoadGame)):
            self._playing_until = 0.0 if step.state.game.over else self._clock() + PLAY_SECONDS

    def _tell(self) -> None:
        self._on_request(self.asking())

    @property
    def _mid_game(self) -> bool:
        return self._clock() < self._playing_until

    @property
    def how(self) -> str:
        if not self.has_buttons:
            return "Let it in from a screen that has joined."
        if self._mid_game:
            return "Hold down the scorekeeper's Keep button."
        return "Press either of the scorekeeper's buttons."

    def _waiting(self) -> JoinRequest | None:
        request = self._request
        return request if request and self._clock() < request.until else None

    def asking(self) -> dict[str, str] | None:
        request = self._waiting()
        return {"id": request.id, "name": request.name} if request and not request.allowed else None

    def ask(self, name: str, visitor: Visitor) -> str:
        """Returns a ticket. Only one device asks at a time, so that a press cannot let in another."""
        with self._lock:
            if self.token_of(visitor):
                return ""
            if (other := self._waiting()) and other.is_from(visitor):
                return other.visitor.ticket
            if other and other.visitor.address != visitor.address:
                raise Conflict(
                    f'Another device, "{other.name}", is asking to join. '
                    "If you do not know it, press nothing, and try again in a minute."
                )
            if not self._asks.spend(visitor.address):
                raise TooMany("This device has asked too often. Wait two minutes, or join with a code.")
            visitor = visitor._replace(ticket=secrets.token_urlsafe())
            self._request = JoinRequest(name, visitor, self._clock() + ASK_SECONDS)
            expiry = threading.Timer(ASK_SECONDS + 0.1, self._tell)
            expiry.daemon = True
            expiry.start()
            self._tell()
            return visitor.ticket

    def press(self, press: Press) -> bool:
        """Whether this press let a device in, and so is no move. Playing on never lets a stranger in."""
        with self._lock:
            if not self.asking() or (self._mid_game and press != Press.HOLD_KEEP):
                return False
            self.answer(True)
            return True

    def answer(self, allow: bool, request_id: str | None = None) -> None:
        with self._lock:
            if not (request := self._waiting()) or request_id not in (None, request.id):
                raise Conflict("That device is no longer asking to join.")
            request.allowed, request.until = allow, self._clock() + (10 if allow else 0)
            self._tell()

    def collect(self, visitor: Visitor) -> str | None:
        """The device's token, or None while it still waits."""
        with self._lock:
            if token := self.token_of(visitor):
                return token
            if not (request := self._waiting()) or not request.is_from(visitor):
                raise Denied("Nobody let this device in. Ask again, or join with a code.")
            return self._admit(request.name, visitor) if request.allowed else None
