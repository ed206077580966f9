"""The backups that people make and restore: one SQLite file, with the settings, cards and album inside."""

import gzip
import io
import re
import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from companion.store import StorageError, album, backups, cards, checks, folder, last_change, mending
from companion.store.database import Database, connect, explained, remember
from companion.store.folder import DATABASE, InUse

SETTINGS = "settings.toml"
MOST_BYTES = 2_000_000_000
MOST_UNZIPPED = 32_000_000
"""Of the settings, cards and album together."""
_CARD = re.compile(rf"{cards.FOLDER}/[^./\\\0][^/\\\0]*\.toml", re.IGNORECASE)


class Unusable(StorageError):
    """The file is no backup that can be restored."""


class Contents(NamedTuple):
    games: int
    latest: str | None
    """When the last of them started."""
    remarks: list[str]
    settings: bytes | None = None
    aside: Path | None = None

    @property
    def described(self) -> str:
        games = f"{self.games} game{'s' * (self.games != 1)}"
        return f"{games}, up to {self.latest[:10]}" if self.latest else games


class Unpacked(NamedTuple):
    database: Path
    files: dict[str, bytes]
    contents: Contents


def back_up(source: Path, target: Path, settings: bytes | None) -> Contents:
    """Writes nothing to the data folder, whose disk may be full, read-only or failing."""
    if target.exists():
        raise StorageError(f"{target} already exists. Give the backup a new name.")
    with explained(source):
        if (source / folder.RESTORING).exists():
            raise StorageError(f"{source}: a restore was cut short. Start the scorekeeper once to finish it.")
        if not folder.holds_games(source):
            raise StorageError(f"{source}: there are no games here. Name their folder with --data-dir.")
    with backups.draft_of(target) as draft, _readable(source, target.parent) as database:
        remarks = []
        if why := folder.fault(database, source):
            if (backup := backups.newest_good(source)) is None:
                raise StorageError(f"{source / DATABASE} {why}, and there is no good backup beside it.")
            database, remarks = backup, [f"{source / DATABASE} {why}, so this is a copy of {backup}."]
        backups.copy(database, draft)
        change, last = checks.last_change_in(draft), last_change.read(source)
        remarks += folder.migrate_and_mend(draft, backups.newest_first(source))
        with closing(connect(draft, "rw")) as db:
            if last and last.change > change and database != source / DATABASE:
                remarks.append(mending.losses(db, last, change))
            db.executescript("PRAGMA journal_mode = DELETE; CREATE TABLE files (name TEXT, content BLOB)")
            own = [(f"{cards.FOLDER}/{path.name}", path) for path in cards.files(source) if path.is_file()]
            own.append((album.NAME, source / album.NAME))
            files = {name: path.read_bytes() for name, path in own if path.exists()} | {SETTINGS: settings}
            for name, content in files.items():
                if content is not None:
                    db.execute("INSERT INTO files VALUES (?, ?)", (name, gzip.compress(content)))
        return _contents(draft, remarks)


@contextmanager
def _readable(source: Path, scratch: Path) -> Iterator[Path]:
    """SQLite writes beside a database even to read it, unless a table has it open. So read a copy."""
    with ExitStack() as stack:
        try:
            if (source / "lock").exists():
                stack.enter_context(folder.claimed(source))
        except InUse:
            yield source / DATABASE
            return
        yield stack.enter_context(_copy_of(source / DATABASE, scratch))


@contextmanager
def _copy_of(database: Path, scratch: Path) -> Iterator[Path]:
    """With its write-ahead log. A file that cannot be read is missing from the copy."""
    with tempfile.TemporaryDirectory(dir=scratch) as copies:
        for path in (database, database.with_name(f"{database.name}-wal")):
            try:
                content = path.read_bytes()
            except OSError:
                continue
            Path(copies, path.name).write_bytes(content)
        yield Path(copies, database.name)


def restore(backup: Path, data: Path) -> Contents:
    """Puts a backup in the place of what the folder holds, which is set aside."""
    with explained(backup):
        if not backup.is_file():
            raise StorageError(
                f"{backup}: there is no such file. Name one that `dice-companion backup` made."
            )
        if backup.stat().st_size > MOST_BYTES:
            raise StorageError(f"{backup} is too large for a backup, which has at most 2 GB.")
        backup.open("rb").close()  # for the system to say why not
    with folder.claimed(data), explained(data), _copy_of(backup, data) as source:
        return put_in_place(unpack(source, str(backup)), data)


def unpack(copy: Path, called: str) -> Unpacked:
    """Checks a copy of a backup, and brings it up to date. It writes only in the copy's own folder."""
    try:
        with copy.open("rb") as file:
            is_sqlite = file.read(16) == b"SQLite format 3\0"
        why = checks.damage(copy) if is_sqlite else "it is not a backup"
    except checks.LaterRelease:
        raise Unusable(f"{called} is from a later release. Upgrade dice-companion to restore it.") from None
    if why:
        raise Unusable(f"{called} cannot be restored: {why}. Try another backup.")
    if (files := _take_files(copy)) is None:
        raise Unusable(
            f"{called} cannot be restored: its settings, cards or dice are damaged. Try another backup."
        )
    contents = _contents(copy, folder.migrate_and_mend(copy))
    return Unpacked(copy, files, contents._replace(settings=files.get(SETTINGS)))


def put_in_place(unpacked: Unpacked, data: Path) -> Contents:
    """The folder must be claimed. Its cards, or its album, stay if the backup has none."""
    with explained(data):
        folder.finish_restore(data)
        aside, new_album = folder.unused_name(data, "replaced"), data / f"{album.NAME}.restoring"
        new_album.unlink(missing_ok=True)
        with backups.draft_of(data / folder.RESTORING) as draft:
            backups.copy(unpacked.database, draft)
            with closing(Database(draft)) as database, database.write() as db:
                mending.go_on_from(db, last_change.read(data))
                remember(db, notice=None, replaced_to=aside.name)
            with closing(connect(draft, "rw")) as db:
                db.execute("PRAGMA journal_mode = DELETE")
            _stage_cards(unpacked.files, data / folder.NEW_CARDS)
            if album.NAME in unpacked.files:
                with backups.draft_of(new_album) as album_draft:
                    album_draft.write_bytes(unpacked.files[album.NAME])
        folder.finish_restore(data)
    return unpacked.contents._replace(aside=aside if aside.exists() else None)


def replaced(data: Path) -> dict[int, Path]:
    """What each restore has set aside, by its number, the latest first."""
    named = (re.fullmatch("replaced-([0-9]+)", path.parent.name) for path in data.glob(f"*/{DATABASE}"))
    return dict(sorted(((int(name[1]), data / name[0]) for name in named if name), reverse=True))


def _stage_cards(files: dict[str, bytes], staged: Path) -> None:
    shutil.rmtree(staged, ignore_errors=True)
    for name in filter(_CARD.fullmatch, files):
        staged.mkdir(exist_ok=True)
        with backups.draft_of(staged / name.partition("/")[2]) as draft:
            draft.write_bytes(files[name])


def _take_files(copy: Path) -> dict[str, bytes] | None:
    """None if they are damaged."""
    files, room = {}, MOST_UNZIPPED
    with (
        suppress(OSError, EOFError, TypeError, zlib.error, sqlite3.Error),
        closing(connect(copy, "rw")) as db,
    ):
        db.execute("CREATE TABLE IF NOT EXISTS files (name TEXT, content BLOB)")
        for name, content in db.execute("SELECT name, content FROM files"):
            files[name] = gzip.GzipFile(fileobj=io.BytesIO(content)).read(room)
            room -= len(files[name])
            if not (room and (name in (album.NAME, SETTINGS) or _CARD.fullmatch(name))):
                return None
        db.execute("DROP TABLE files")
        return files
    return None


def _contents(path: Path, remarks: list[str]) -> Contents:
    with closing(connect(path, "rw")) as db:
        games, latest = db.execute(
            "SELECT count(*), max(started) FROM games WHERE deleted IS NULL"
        ).fetchone()
    return Contents(games, latest, remarks)
