"""The devices that have joined. Only a hash of each one's token is stored, so a backup lets nobody in."""

import hashlib
import secrets
from sqlite3 import Connection
from typing import Any

from companion.rules import Refused
from companion.store import NotFound
from companion.store.database import now

MOST = 200


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def add(db: Connection, name: str) -> str:
    """Returns the new device's token."""
    if len(ids_by_hash(db)) >= MOST:
        raise Refused(f"{MOST} devices have joined already. Remove one on a joined screen.")
    token = secrets.token_urlsafe(32)
    db.execute(
        "INSERT INTO devices (token_hash, name, joined) VALUES (?, ?, ?)", (token_hash(token), name, now())
    )
    return token


def ids_by_hash(db: Connection) -> dict[str, int]:
    return dict(db.execute("SELECT token_hash, id FROM devices").fetchall())


def joined(db: Connection) -> list[dict[str, Any]]:
    return [dict(row) for row in db.execute("SELECT id, name, joined FROM devices ORDER BY id")]


def remove(db: Connection, device_id: int) -> None:
    if not db.execute("DELETE FROM devices WHERE id = ?", (device_id,)).rowcount:
        raise NotFound("That device has already been removed.")
