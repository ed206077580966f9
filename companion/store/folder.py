"""The data folder: claiming it, and opening its database even after damage."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from sqlite3 import Connection

from filelock import lock_descriptor

from companion.store import StorageError, backups, cards, checks, last_change, mending, schema
from companion.store.album import NAME as ALBUM
from companion.store.checksums import Part
from companion.store.database import RESERVE, Database, explained, reading, recall, remember

DATABASE = "games.sqlite"
RESTORING = "restoring.sqlite"
"""A restore that is ready. From when this exists it counts as done, and the next start finishes it."""
NEW_CARDS = f"{cards.FOLDER}.restoring"
INCOMING = "incoming"
"""Holds a backup from the page while it is checked."""
PRIVATE = (
    "*.sqlite*",
    last_change.NAME,
    ALBUM,
    "backups",
    "recordings",
    "misreads",
    "damaged-*",
    "replaced-*",
)


class InUse(StorageError):
    pass


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other tables out of the folder. The system lifts the claim however this process ends."""
    with ExitStack() as stack:
        with explained(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path = folder / "lock"
            # Reading is enough, also on a read-only disk, where a FileLock would fail.
            lock = stack.enter_context(path.open("rb" if path.exists() else "ab"))
            if not lock_descriptor(lock.fileno(), blocking=False):
                raise InUse(
                    f"{folder} is in use by a scorekeeper that is already running. "
                    "Stop that one, or choose another folder with --data-dir."
                )
        yield


@contextmanager
def open_folder(folder: Path) -> Iterator[Database]:
    with claimed(folder):
        with explained(folder / DATABASE):
            (folder / RESERVE).unlink(missing_ok=True)
            finish_restore(folder)
            for path in itertools.chain(*map(folder.glob, PRIVATE)):
                with suppress(OSError):  # not every disk has owners
                    path.chmod(path.stat().st_mode & 0o700)
            _recover(folder)
        with closing(Database(folder / DATABASE, in_data_folder=True)) as database:
            database.checkpoint()
            database.hold_reserve()
            yield database


@contextmanager
def open_beside_a_table(folder: Path) -> Iterator[Database]:
    """For a command that may run while a table does. That table has checked the database already."""
    with ExitStack() as stack:
        try:
            database = stack.enter_context(open_folder(folder))
        except InUse:
            database = stack.enter_context(closing(Database(folder / DATABASE, in_data_folder=True)))
        yield database
        database.checkpoint()


def holds_games(folder: Path) -> bool:
    return any((folder / name).exists() for name in (DATABASE, RESTORING)) or bool(
        backups.newest_first(folder)
    )


def fault(path: Path, folder: Path) -> str | None:
    """Why this copy of the folder's database must give way to a backup, if it must."""
    if not path.exists():
        return "is missing"
    try:
        if why := checks.broken(path):
            return f"is damaged ({why})"
    except checks.LaterRelease:
        last = last_change.read(folder)
        with reading(path) as db:  # a later release would have noted its own version
            if last and (schema.version_of(db) ^ last.schema).bit_count() == 1:
                return "is damaged (its version number has changed)"
        raise
    behind = backups.newest_good(folder, checks.progress(path)) and _progress_is_known(path)
    return "is behind its newest backup" if behind else None


def _progress_is_known(path: Path) -> bool:
    with reading(path) as db:
        if schema.version_of(db) > 1:
            return Part("settings") not in checks.damaged_parts(path)
        # In version 1, a restore left backups that are ahead of the history which took their place.
        return not _version_is_damaged(db) and recall(db, "version", 0) < mending.VERSION_LEAP


def _version_is_damaged(db: Connection) -> bool:
    return recall(db, "version") is None and bool(
        db.execute("SELECT 1 FROM settings WHERE name = 'version'").fetchone()
    )


def diagnosis(folder: Path) -> str | None:
    """Whatever the next start would find wrong with the database."""
    path, last = folder / DATABASE, last_change.read(folder)
    if (folder / RESTORING).exists():
        return "is being replaced by a restore that was cut short"
    if why := fault(path, folder):
        return why
    if checks.damaged_parts(path):
        return "has damaged rows"
    return "has lost its last changes" if last and last.change > checks.last_change_in(path) else None


def migrate_and_mend(path: Path, copies: Sequence[Path] = ()) -> list[str]:
    """Brings a database that is not broken up to date, and says what was wrong with its rows.

    Damaged rows are taken from `copies`, where those have them.
    """
    parts = checks.damaged_parts(path)
    with reading(path) as db:
        unchecked, lost_count = schema.version_of(db) == 1, _version_is_damaged(db)
    with closing(Database(path)) as database:
        if unchecked:
            return ["The count of moves was damaged, and is mended."] * lost_count + mending.mend_unchecked(
                database
            )
        if not parts:
            return []
        said = mending.mend(database, parts, copies)
    return ["Some stored rows were damaged.", *(said or ["They are mended."])]


def finish_restore(folder: Path) -> None:
    """Each step can be made again, so this may be cut short anywhere."""
    if not (ready := folder / RESTORING).exists():
        return
    if checks.damage(ready):
        _move(unused_name(folder, "damaged"), [ready])
        return
    with reading(ready) as db:
        aside = folder / recall(db, "replaced_to")
    brought = [name for name in (ALBUM, cards.FOLDER) if (folder / f"{name}.restoring").exists()]
    _move(
        aside,
        [*folder.glob(f"{DATABASE}*"), *(folder / name for name in ("backups", "recordings", *brought))],
    )
    for name in brought:
        (folder / f"{name}.restoring").replace(folder / name)
    ready.replace(folder / DATABASE)
    backups.sync_folder(folder)


def unused_name(folder: Path, reason: str) -> Path:
    return next(path for number in itertools.count(1) if not (path := folder / f"{reason}-{number}").exists())


def _recover(folder: Path) -> None:
    """Leaves a whole database of this release's schema, with a notice of anything that befell it."""
    path, last = folder / DATABASE, last_change.read(folder)
    if not (path.exists() or last or backups.newest_first(folder) or any(folder.glob(f"{DATABASE}-*"))):
        with backups.draft_of(path) as draft:
            Database(draft).close()
    if why := fault(path, folder):
        _replace_by_a_backup(folder, f"The database {why}.", last)
        return
    with reading(path) as db:
        outdated = schema.version_of(db) < len(schema.MIGRATIONS)
    if outdated and not checks.damaged_parts(path):
        backups.roll(path, always=True)
    change = checks.last_change_in(path)
    said = migrate_and_mend(path, backups.newest_first(folder))
    if said or (last and last.change > change):
        with closing(Database(path)) as database, database.write() as db:
            if last and last.change > change:
                said += ["The last changes to the database were lost.", mending.losses(db, last, change)]
            mending.go_on_from(db, last, _furthest(folder))
            remember(db, notice=" ".join(filter(None, [recall(db, "notice"), *said])))


def _replace_by_a_backup(folder: Path, found: str, last: last_change.LastChange | None) -> None:
    """In one step, with its notice: a power cut meanwhile leaves the same fault for the next start."""
    path, backup = folder / DATABASE, backups.newest_good(folder)
    change = checks.last_change_in(backup) if backup else -1
    aside, remains = unused_name(folder, "damaged"), list(folder.glob(f"{DATABASE}*"))
    with backups.draft_of(path) as draft:
        said = [found, "There was no good backup, so the history starts afresh."]
        if backup:
            backups.copy(backup, draft)
            made = datetime.fromtimestamp(backup.stat().st_mtime)
            said = [
                found,
                f"The backup of {made:%d %B %Y, %H:%M} is restored.",
                *migrate_and_mend(draft),
            ]
        with closing(Database(draft)) as database, database.write() as db:
            if last:
                said.append(mending.losses(db, last, change))
            else:
                said.append("Any later moves are missing, and devices must join again.")
                db.execute("DELETE FROM devices")
            mending.go_on_from(db, last, _furthest(folder))
            remember(
                db, notice=" ".join([*said, f"What was there is in {aside}." if remains else ""]).strip()
            )
        _move(aside, [part for part in remains if not part.name.startswith(draft.name)])


def _furthest(folder: Path) -> tuple[int, int]:
    return max(map(checks.progress, backups.newest_first(folder)), default=(0, 0))


def _move(aside: Path, paths: list[Path]) -> None:
    """The database goes before its journal, which holds its last moves: alone, it would pass for whole."""
    for path in sorted(paths):
        if path.exists():
            aside.mkdir(mode=0o700, exist_ok=True)
            path.rename(aside / path.name)
