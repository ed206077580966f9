"""A small file beside the database that says how far it had got, so that a loss is noticed and named."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

import msgspec

from companion.store.schema import version_of

NAME = "last-change"
GAMES_NAMED = 50


class ChangedGame(msgspec.Struct, array_like=True):
    change: int
    id: int
    game: str
    started: str
    players: str
    over: int
    length: int


class JoinedDevice(msgspec.Struct, array_like=True):
    id: int
    token_hash: str
    name: str
    joined: str
    role: str = "owner"  # as in a file from before there were roles
    script: int = 0


class LastChange(msgspec.Struct):
    change: int
    version: int
    highest_id: int
    games: list[ChangedGame]
    """Those that changed last, the latest first."""
    devices: list[JoinedDevice]
    schema: int
    format: int = 1


def write(folder: Path, db: Connection, change: int, version: int, flush: bool) -> None:
    """In place, since it follows every move. If it is lost or stale, it only says less."""
    games = db.execute(
        """SELECT changed, id, game, started, (SELECT group_concat(name, ', ') FROM seats WHERE game_id = id),
            over, (SELECT coalesce(max(number) + 1, 0) FROM moves WHERE game_id = id)
        FROM checksums INDEXED BY games_by_change CROSS JOIN games ON id = game_id
        WHERE part = 'games' ORDER BY changed DESC LIMIT ?""",
        (GAMES_NAMED,),
    )
    highest = db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'").fetchone()[
        0
    ]
    devices = [JoinedDevice(*row) for row in db.execute("SELECT * FROM devices")]
    line = msgspec.json.encode(
        LastChange(change, version, highest, [ChangedGame(*row) for row in games], devices, version_of(db))
    )
    with suppress(OSError):
        (folder / NAME).touch(mode=0o600)
    with suppress(OSError), (folder / NAME).open("r+b", buffering=0) as file:
        file.write(b"%08x %b\n" % (zlib.crc32(line), line))
        if flush:
            os.fsync(file.fileno())


def read(folder: Path) -> LastChange | None:
    with suppress(OSError, ValueError), (folder / NAME).open("rb") as file:
        checksum, line = file.readline().rstrip(b"\n").split(b" ", 1)
        if int(checksum, 16) == zlib.crc32(line):
            return msgspec.json.decode(line, type=LastChange)
    return None
