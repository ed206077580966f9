"""The album's file: JSON in gzip, whose checksum shows any damage."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from companion.store import StorageError
from companion.store.as_json import from_json, to_json
from companion.store.backups import sync
from companion.store.database import explained
from vision.album import KnownFace

VERSION = 1
NAME, DRAFT, SET_ASIDE = "album.json.gz", "album.json.gz.part", "album-set-aside.json.gz"
MOST_BYTES = 8_000_000


@dataclass(frozen=True)
class _Heading:
    version: int


@dataclass(frozen=True)
class _Contents(_Heading):
    known: tuple[KnownFace, ...]


def load(folder: Path) -> tuple[KnownFace, ...]:
    """A file that is of no use is set aside, and raises `StorageError`."""
    path = folder / NAME
    with explained(path):
        try:
            with gzip.open(path) as file:
                stored = json.loads(file.read(MOST_BYTES))
            if from_json(_Heading, stored).version == VERSION:
                return from_json(_Contents, stored).known
            why = "was written by a later release"
        except FileNotFoundError:
            return ()
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, RecursionError):
            why = "is damaged"
        path.replace(folder / SET_ASIDE)
    raise StorageError(f"{path} {why}, and is set aside as {SET_ASIDE}.")


def save(folder: Path, known: tuple[KnownFace, ...]) -> None:
    """The new file takes the old one's place whole, or not at all."""
    content = gzip.compress(json.dumps(to_json(_Contents(VERSION, known))).encode(), compresslevel=1)
    draft = folder / DRAFT
    with explained(folder / NAME):
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(content)
            sync(draft)
            draft.replace(folder / NAME)
            sync(folder)
        finally:
            draft.unlink(missing_ok=True)


def delete(folder: Path) -> None:
    with explained(folder / NAME):
        for name in (NAME, DRAFT, SET_ASIDE):
            (folder / name).unlink(missing_ok=True)
        sync(folder)
