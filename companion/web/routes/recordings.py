"""The recordings of games and the saved misreads, to download or delete."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort
from msgspec import Struct

from companion.recording.folder import numbered
from companion.store.database import explained
from companion.web.bodies import body
from companion.web.current import table
from companion.web.downloads import download

routes = Blueprint("recordings", __name__)


def _files(kind: str) -> list[Path]:
    return numbered(table().settings.storage.folder / kind)


def _named(kind: str, name: str) -> Path:
    named = (path for path in _files(kind) if path.name == name)
    return next(named, None) or abort(404, "That file is no longer there.")


@routes.get("/misreads", defaults={"kind": "misreads"})
@routes.get("/recordings", defaults={"kind": "recordings"})
def listed(kind: str) -> dict[str, Any]:
    files, writing = [], table().vision.recorder.writing
    for path in reversed(_files(kind)):
        with suppress(FileNotFoundError):  # another screen has just deleted it
            file = path.stat()
            saved = datetime.fromtimestamp(file.st_mtime, UTC).isoformat(timespec="seconds")
            files.append({"name": path.name, "saved": saved, "bytes": file.st_size, "open": path == writing})
    return {kind: files}


@routes.get("/misreads/<name>", defaults={"kind": "misreads"})
@routes.get("/recordings/<name>", defaults={"kind": "recordings"})
def fetch(kind: str, name: str) -> Response:
    with explained(path := _named(kind, name)), table().vision.between_frames() as recorder:
        return download(path, path.stat().st_size, recorder.ending() if path == recorder.writing else b"")


@routes.post("/misreads/<name>/delete", defaults={"kind": "misreads"})
@routes.post("/recordings/<name>/delete", defaults={"kind": "recordings"})
def delete(kind: str, name: str) -> dict[str, Any]:
    """If it is being written, recording goes on with the next game."""
    body(Struct)
    with explained(path := _named(kind, name)):
        with table().vision.between_frames() as recorder:
            if path == recorder.writing:
                recorder.close()
        path.unlink(missing_ok=True)
    return listed(kind)
