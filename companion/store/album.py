"""The album's file: JSON in gzip, whose checksum shows any damage."""

import gzip
import zlib
from pathlib import Path

import msgspec

from companion.store import StorageError
from companion.store.backups import draft_of, sync_folder
from companion.store.database import explained
from vision.album import KnownFace

VERSION = 1
NAME, DRAFT, SET_ASIDE = "album.json.gz", "album.json.gz.part", "album-set-aside.json.gz"
MOST_BYTES = 8_000_000


class _Versioned(msgspec.Struct):
    version: int


class _Contents(_Versioned):
    known: tuple[KnownFace, ...]


def load(folder: Path) -> tuple[KnownFace, ...]:
    """A file that is of no use is set aside, and raises `StorageError`."""
    path = folder / NAME
    with explained(path):
        try:
            with gzip.open(path) as file:
                stored = file.read(MOST_BYTES)
            if msgspec.json.decode(stored, type=_Versioned).version == VERSION:
                return msgspec.json.decode(stored, type=_Contents).known
            why = "was written by a later release"
        except FileNotFoundError:
            return ()
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
            why = "is damaged"
        path.replace(folder / SET_ASIDE)
    raise StorageError(f"{path} {why}, and is set aside as {SET_ASIDE}.")


def save(folder: Path, known: tuple[KnownFace, ...]) -> None:
    """The new file takes the old one's place whole, or not at all."""
    content = gzip.compress(msgspec.json.encode(_Contents(VERSION, known)), compresslevel=1)
    with draft_of(folder / NAME) as draft:
        draft.write_bytes(content)


def delete(folder: Path) -> None:
    with explained(folder / NAME):
        for name in (NAME, DRAFT, SET_ASIDE):
            (folder / name).unlink(missing_ok=True)
        sync_folder(folder)
