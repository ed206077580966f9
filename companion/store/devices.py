"""The devices that have joined. Only a hash of each one's token is stored, so a backup lets nobody in."""

import hashlib
import secrets
from collections.abc import Iterator
from itertools import count
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from companion.rules import Refused, clean_name
from companion.rules.players import MAX_NAME, name_key
from companion.store import NotFound
from companion.store.database import now

MOST = 200

Role = Literal["watcher", "player", "owner"]
ROLES: tuple[Role, ...] = ("watcher", "player", "owner")
"""Each may do all that those before it may."""


class Device(NamedTuple):
    id: int
    role: Role
    script: bool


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


def add(db: Connection, wanted: str, role: Role, script: bool = False) -> str:
    """Returns the new device's token. It gets a number after its name if another has that name."""
    if len(by_hash(db)) >= MOST:
        raise Refused(f"{MOST} devices have joined already. An owner can remove one.")
    token, taken = secrets.token_urlsafe(32), _taken(db)
    name = next(name for name in _numbered(wanted) if name_key(name) not in taken)
    db.execute(
        "INSERT INTO devices (token_hash, name, joined, role, script) VALUES (?, ?, ?, ?, ?)",
        (token_hash(token), name, now(), role, script),
    )
    return token


def by_hash(db: Connection) -> dict[str, Device]:
    rows = db.execute("SELECT token_hash, id, role, script FROM devices")
    return {hashed: Device(id, role, bool(script)) for hashed, id, role, script in rows}


def joined(db: Connection) -> list[dict[str, Any]]:
    rows = db.execute("SELECT id, name, joined, role, script FROM devices ORDER BY id")
    return [dict(row, script=bool(row["script"])) for row in rows]


def rename(db: Connection, device_id: int, typed: str) -> None:
    name = device_name(typed)
    if name_key(name) in _taken(db, but=device_id):
        raise Refused(f"Another device is already called {name}. Choose a different name.")
    if not db.execute("UPDATE devices SET name = ? WHERE id = ?", (name, device_id)).rowcount:
        raise NotFound("That device has been removed.")


def set_role(db: Connection, device_id: int, role: Role) -> None:
    if not db.execute("UPDATE devices SET role = ? WHERE id = ?", (role, device_id)).rowcount:
        raise NotFound("That device has been removed.")


def remove(db: Connection, device_id: int) -> None:
    if not db.execute("DELETE FROM devices WHERE id = ?", (device_id,)).rowcount:
        raise NotFound("That device has already been removed.")
