"""Letting other devices in, each with a role: by a code, or by the scorekeeper's own buttons."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import NamedTuple

from cachetools import TTLCache

from companion.play.commands import LoadGame
from companion.play.reducer import Step
from companion.runtime import Conflict, Denied, TooMany
from companion.runtime.rate_limit import RateLimit
from companion.store import devices, owner_code
from companion.store.database import Database
from companion.store.devices import Device, Role
from companion.store.owner_code import CODE_SECONDS
from companion.store.visits import Visits
from hardware.buttons import Buttons
from hardware.press import Press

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
    role: Role | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def is_from(self, visitor: Visitor) -> bool:
        return _same(visitor.mark, self.visitor.mark) or _same(visitor.ticket, self.visitor.ticket)


def _has_an_owner(joined: dict[str, Device]) -> bool:
    return any(device.role == "owner" and not device.script for device in joined.values())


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
        self.buttons: Buttons | None = None
        self._database, self._on_request, self._clock = database, on_request, clock
        self._lock = threading.RLock()
        self._codes = TTLCache[str, Role | None](MOST_CODES, CODE_SECONDS, clock)
        self._would_own = TTLCache[int, bool](1, ASK_SECONDS, clock)
        """The one device that is waiting for both buttons to be held."""
        self._request: JoinRequest | None = None
        self._tokens = TTLCache[str, str](devices.MOST, CODE_SECONDS, clock)
        """Of those that have just joined, by their marks: a reply may be lost, or cross another request."""
        self._visits = Visits(database.path.parent, clock)
        self._playing_until = 0.0
        self._guesses, self._all_guesses = RateLimit(1 / 12, 5), RateLimit(1 / 2, 30)
        self._asks = RateLimit(1 / 120, 5)
        with database.read() as db:
            self._joined = devices.by_hash(db)

    def close(self) -> None:
        self._visits.keep_only(self._joined)
        self._visits.save()

    def device(self, token: str) -> Device | None:
        """The joined device that holds this token, which counts as a visit of its."""
        device = self._joined.get(hashed := devices.token_hash(token))
        if device:
            self._visits.note(hashed)
        return device

    def last_visits(self) -> dict[int, str | None]:
        return {device.id: self._visits.last(hashed) for hashed, device in self._joined.items()}

    @property
    def usual_role(self) -> Role:
        """Of the next to join, unless an owner says otherwise. A script is not the first device."""
        return "owner" if all(device.script for device in self._joined.values()) else "player"

    @contextmanager
    def _changing(self, keep_an_owner: bool = False) -> Iterator[Connection]:
        with self._lock:
            with self._database.write() as db:
                yield db
                joined = devices.by_hash(db)
                if keep_an_owner and _has_an_owner(self._joined) and not _has_an_owner(joined):
                    raise Conflict("That device is the only owner. Make another one an owner first.")
            self._joined = joined

    def remove(self, device_id: int, keep_an_owner: bool = True) -> None:
        """Shuts a device out. It may have seen the codes that are still good, so those end too."""
        with self._lock:
            with self._changing(keep_an_owner) as db:
                devices.remove(db, device_id)
            self._codes.clear()

    def set_role(self, device_id: int, role: Role, keep_an_owner: bool = True) -> None:
        """The codes end, so that none which it has seen gives it its old role back."""
        with self._lock:
            with self._changing(keep_an_owner) as db:
                devices.set_role(db, device_id, role)
            self._codes.clear()

    def new_token(self, name: str, role: Role) -> str:
        """For a script."""
        with self._changing() as db:
            return devices.add(db, name, role, script=True)

    def token_of(self, visitor: Visitor) -> str | None:
        """If it has joined already."""
        with self._lock:
            token = self._tokens.get(visitor.mark)
            return token if token and self.device(token) else None

    def _admit(self, name: str, visitor: Visitor, role: Role | None) -> str:
        """The one way in. It ends the device's request, if it has one."""
        with self._changing() as db:
            token = devices.add(db, name, role or self.usual_role)
        self._tokens[visitor.mark] = token
        self._visits.note(devices.token_hash(token))
        if (request := self._request) and (
            request.is_from(visitor) or request.visitor.address == visitor.address
        ):
            self._request = None
        self._tell()
        return token

    # By a code

    def new_code(self, role: Role | None = None) -> str:
        digits = owner_code.random_code()
        with self._lock:
            self._codes[digits] = role
        return digits

    def join(self, typed: str, name: str, visitor: Visitor) -> str:
        """Returns the device's token."""
        with self._lock:
            return self.token_of(visitor) or self._admit(
                name, visitor, self._use_code(typed, visitor.address)
            )

    def _use_code(self, typed: str, address: str) -> Role | None:
        """One code lets in a whole family until it expires, but it makes only one owner."""
        if not (self._guesses.allows(address) and self._all_guesses.allows()):
            raise TooMany("Too many wrong codes. Wait a minute, then try again.")
        digits = "".join(filter(str.isdigit, typed))
        if digits in self._codes:
            return self._codes.pop(digits) if self._codes[digits] == "owner" else self._codes[digits]
        if owner_code.use(self._database.path.parent, digits):
            return "owner"
        self._guesses.spend(address)
        self._all_guesses.spend()
        raise Denied("That code is wrong or too old. Get a new one from an owner's screen.")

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
        if not self.buttons:
            return "Let it in from an owner's screen."
        if self._mid_game:
            return "Hold down the scorekeeper's Keep button."
        return "Press either of the scorekeeper's buttons."

    def _waiting(self) -> JoinRequest | None:
        request = self._request
        return request if request and self._clock() < request.until else None

    def asking(self) -> dict[str, str] | None:
        request = self._waiting()
        if not request or request.allowed:
            return None
        return {"id": request.id, "name": request.name, "role": self.usual_role}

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

    def answer(self, allow: bool, request_id: str | None = None, role: Role | None = None) -> None:
        with self._lock:
            if not (request := self._waiting()) or request_id not in (None, request.id):
                raise Conflict("That device is no longer asking to join.")
            request.allowed, request.until = allow, self._clock() + (10 if allow else 0)
            request.role = role
            self._tell()

    def collect(self, visitor: Visitor) -> str | None:
        """The device's token, or None while it still waits."""
        with self._lock:
            if token := self.token_of(visitor):
                return token
            if not (request := self._waiting()) or not request.is_from(visitor):
                raise Denied("Nobody let this device in. Ask again, or join with a code.")
            return self._admit(request.name, visitor, request.role) if request.allowed else None

    # For a household that has lost its owner

    def own_by_code(self, device_id: int, typed: str, address: str) -> None:
        with self._lock:
            if self._use_code(typed, address) != "owner":
                raise Denied("That code does not make an owner.")
            self.set_role(device_id, "owner")

    def own_by_buttons(self, device_id: int, address: str) -> bool:
        """The device asks again and again, until both buttons are held. Only one asks at a time."""
        with self._lock:
            if not self.buttons:
                raise Conflict("This scorekeeper has no buttons. Use a code.")
            if device_id not in self._would_own:
                if self._would_own:
                    raise Conflict(
                        "Another device is asking to be an owner. Press nothing, and try again in a minute."
                    )
                if not self._asks.spend(address):
                    raise TooMany("This device has asked too often. Wait two minutes, or use a code.")
                self._would_own[device_id] = True
            elif self.buttons.both_held:
                self.set_role(device_id, "owner")
                self._would_own.clear()
                return True
            return False
