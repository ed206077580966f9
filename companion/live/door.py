"""Letting other devices in: by a code, or by a press on the table's own button while they ask."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from companion.live import Conflict, Denied, TooMany
from companion.live.allowance import Allowance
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
class Asker:
    name: str
    address: str
    ticket: str
    until: float
    allowed: bool = False


class Door:
    def __init__(self, database: Database, clock: Callable[[], float] = time.monotonic) -> None:
        self.has_buttons = False
        self._database, self._clock = database, clock
        self._lock = threading.RLock()
        self._codes: dict[str, float] = {}
        self._asker: Asker | None = None
        self._playing_until = 0.0
        self._guesses = Allowance(rate=1 / 12, burst=5, clock=clock)
        self._all_guesses = Allowance(rate=1 / 2, burst=30, clock=clock)
        self._asks = Allowance(rate=1 / 120, burst=5, clock=clock)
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
            self._joined, self._codes = joined, {}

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
            self._codes[digits] = self._clock() + CODE_SECONDS
            if len(self._codes) > MOST_CODES:
                del self._codes[next(iter(self._codes))]
        return digits

    def join(self, typed: str, name: str, address: str) -> str:
        """Returns the device's token. One code lets in a whole family, until it expires."""
        with self._lock:
            if not (self._guesses.spend(address) and self._all_guesses.spend()):
                raise TooMany("Too many wrong codes. Wait a minute, then try again.")
            digits = "".join(filter(str.isdigit, typed))
            if self._codes.get(digits, 0) <= self._clock():
                raise Denied("That code is wrong or has expired. Show a new one on a screen that has joined.")
            self._guesses.refund(address)
            self._all_guesses.refund()
            return self._admit(name)

    # By the button

    def note_play(self, under_way: bool) -> None:
        self._playing_until = self._clock() + PLAY_SECONDS if under_way else 0.0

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

    def _waiting(self) -> Asker | None:
        asker = self._asker
        return asker if asker and self._clock() < asker.until else None

    def asking(self) -> dict[str, str] | None:
        asker = self._waiting()
        return {"name": asker.name, "how": self.how} if asker and not asker.allowed else None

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
            self._asker = Asker(name, address, secrets.token_urlsafe(), self._clock() + ASK_SECONDS)
            return self._asker.ticket

    def press(self, press: Press) -> bool:
        """Whether this press let a device in, and so is no move. Playing on never lets a stranger in."""
        with self._lock:
            if not self.asking() or (self._mid_game and press != Press.HOLD_KEEP):
                return False
            self.answer(True)
            return True

    def answer(self, allow: bool) -> None:
        with self._lock:
            if not (asker := self._waiting()):
                raise Conflict("No device is asking to join now.")
            asker.allowed, asker.until = allow, self._clock() + (10 if allow else 0)

    def collect(self, ticket: str) -> str | None:
        """The token of the device with this ticket, or None while it still waits."""
        with self._lock:
            asker = self._waiting()
            if not asker or not secrets.compare_digest(ticket.encode(), asker.ticket.encode()):
                raise Denied("Nobody let this device in. Ask again, or join with a code.")
            if not asker.allowed:
                return None
            self._asker = None
            return self._admit(asker.name)
