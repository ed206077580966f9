"""Downloading a backup, and restoring one."""

import shutil
import tempfile
from contextlib import ExitStack, suppress
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request
from msgspec import Struct

from companion.runtime import saved_settings
from companion.settings import VERSION, SettingsError, load_settings
from companion.store import StorageError, folder, transfer
from companion.store.database import explained
from companion.web.bodies import body, number_in_query
from companion.web.current import launch, table, take_turn_to_change
from companion.web.downloads import download
from companion.web.routes.settings import ON_THE_PAGE
from companion.web.security import MOST_BACKUP_BYTES

RESTORED_KEYS = ON_THE_PAGE - {"host", "names"}
"""Another machine's address could lock every screen out."""
LOGIN = {"username", "password"}
SPARE_BYTES = 20_000_000
"""Left free, for the game that goes on meanwhile."""

routes = Blueprint("backups", __name__)


@routes.get("/backups")
def listed() -> dict[str, Any]:
    replaced = [
        {"number": number, "at": datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat("T", "seconds")}
        for number, path in transfer.replaced(table().settings.storage.folder).items()
    ]
    return {"replaced": replaced, "most_bytes": MOST_BACKUP_BYTES}


def _replaced(number: int) -> Path:
    return transfer.replaced(table().settings.storage.folder).get(number) or abort(
        404, "Those games are no longer kept."
    )


@routes.post("/backups/<id:number>/delete")
def delete_replaced(number: int) -> dict[str, Any]:
    body(Struct)
    with (
        table().database.write(freeing=True),
        explained(path := _replaced(number)),
    ):  # for the screens to follow
        shutil.rmtree(path)
    return listed()


@routes.get("/backup")
def back_up() -> Response:
    """Of the present data, or of what a restore has `replaced`."""
    source, name, settings = table().settings.storage.folder, f"dice-{date.today()}.sqlite", None
    if (number := number_in_query("replaced")) is not None:
        source = _replaced(number)
        name = f"dice-before-restore-{number}.sqlite"
    else:
        with suppress(SettingsError):  # a slip in the file must not cost the games their backup
            settings = saved_settings.for_a_backup(launch().settings_file) or f"version = {VERSION}".encode()
    with ExitStack() as stack, explained(source):
        file = Path(stack.enter_context(tempfile.TemporaryDirectory()), name)
        transfer.back_up(source, file, settings)
        reply = download(file, file.stat().st_size)
        reply.call_on_close(stack.pop_all().close)
    return reply


@routes.post("/restore")
def restore() -> Response:
    """Only a backup that has passed every check stops the table."""
    data = table().settings.storage.folder
    incoming, size = data / folder.INCOMING, request.content_length
    if size is None:
        abort(411, "Send the backup with its length, in the header Content-Length.")
    take_turn_to_change()
    with ExitStack() as stack, explained(data):
        stack.callback(launch().changing.release)
        stack.callback(shutil.rmtree, incoming, ignore_errors=True)
        shutil.rmtree(incoming, ignore_errors=True)  # after a power cut
        if shutil.disk_usage(data).free < 3 * size + SPARE_BYTES:
            raise StorageError(
                "There is not enough room for this backup. Delete recordings, or what earlier restores kept."
            )
        incoming.mkdir(mode=0o700)
        with (incoming / "backup").open("wb") as file:
            shutil.copyfileobj(request.stream, file)
        unpacked = transfer.unpack(incoming / "backup", "This file")
        chore = partial(_put_in_place, unpacked, data, launch().settings_file, stack.pop_all())
    return launch().restart_after(jsonify(games=unpacked.contents.games), chore)


def _put_in_place(unpacked: transfer.Unpacked, data: Path, settings_file: Path, tidying: ExitStack) -> str:
    with tidying:
        try:
            with folder.claimed(data):
                contents = transfer.put_in_place(unpacked, data)
        except StorageError as error:
            return f"The backup could not be restored. {error}"
        said = [f"A backup is restored: {contents.described}.", *contents.remarks]
        try:
            if contents.settings:
                had_one = settings_file.exists() and load_settings(settings_file).mqtt.password
                saved_settings.restore(settings_file, contents.settings, RESTORED_KEYS, RESTORED_KEYS - LOGIN)
                if had_one and not load_settings(settings_file).mqtt.password:
                    said.append("It has another broker, or none, so the broker's password is forgotten.")
        except (SettingsError, StorageError) as error:
            said.append(f"Its settings are not in use. {error}")
        return " ".join(said)
