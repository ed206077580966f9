"""The devices that have joined. Only a hash of each one's token is stored, so a backup lets nobody in."""

import hashlib
import secrets
from collections.abc import Iterator
from itertools import count
from sqlite3 import Connection
from typing import Any, Literal

from companion.rules import Refused, clean_name
from companion.rules.players import MAX_NAME, name_key
from companion.store import NotFound
from companion.store.database import now

MOST = 200

Role = Literal["watcher", "player", "owner"]
ROLES: tuple[Role, ...] = ("watcher", "player", "owner")
"""Each may do all that those before it may."""


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def device_name(typed: str) -> str:
    """It is held to the same rules as a player's."""
    try:
        return clean_name(typed)
    except Refused:
        if not typed.strip():
            raise Refused("Type a name for the device.") from None
        if len(typed) > MAX_NAME:
            raise Refused(f"That name is too long for a device. Use at most {MAX_NAME} letters.") from None
        raise Refused("That name cannot be shown. Give the device one in ordinary letters.") from None


def _taken(db: Connection, but: int = 0) -> set[str]:
    return {name_key(name) for (name,) in db.execute("SELECT name FROM devices WHERE id != ?", (but,))}


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"


def add(db: Connection, wanted: str) -> str:
    """Returns the new device's token. It gets a number after its name if another has that name."""
    if len(ids_by_hash(db)) >= MOST:
        raise Refused(f"{MOST} devices have joined already. Remove one on a joined screen.")
    token, taken = secrets.token_urlsafe(32), _taken(db)
    name = next(name for name in _numbered(wanted) if name_key(name) not in taken)
    db.execute(
        "INSERT INTO devices (token_hash, name, joined) VALUES (?, ?, ?)", (token_hash(token), name, now())
    )
    return token


def ids_by_hash(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT token_hash, id FROM devices").fetchall())


def joined(db: Connection) -> list[dict[str, Any]]:
    return [dict(row) for row in db.execute("SELECT id, name, joined FROM devices ORDER BY id")]


def rename(db: Connection, device_id: int, typed: str) -> None:
    name = device_name(typed)
    if name_key(name) in _taken(db, but=device_id):
        raise Refused(f"Another device is already called {name}. Choose a different name.")
    if not db.execute("UPDATE devices SET name = ? WHERE id = ?", (name, device_id)).rowcount:
        raise NotFound("That device has been removed.")


def remove(db: Connection, device_id: int) -> None:
    if not db.execute("DELETE FROM devices WHERE id = ?", (device_id,)).rowcount:
        raise NotFound("That device has already been removed.")
