import random
import sqlite3
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store import StorageError, backups, schema
from companion.store.checks import damage
from companion.store.folder import DATABASE, open_folder
from tests.released import RELEASED
from tests.web.helpers import running, until


def command(*words):
    result = CliRunner().invoke(main, list(map(str, words)))
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def folder(tmp_path):
    """Has a game of Pig at 4 to 0, and one backup of that."""
    folder = tmp_path / ("Zoë's dice #1" if sys.platform == "win32" else "Zoë's dice #1?")
    with running(folder) as table:
        table.client().start()
        table.client().play("roll 4", "bank")
        until(lambda: backups.newest_first(folder))
    backups.roll(folder / DATABASE)
    return folder


def resumed(folder):
    with running(folder) as table:
        return table.client().state


def test_what_version_1_stored_still_opens(tmp_path):
    sql(tmp_path / DATABASE, (RELEASED / "database.sql").read_text("utf-8"))
    with running(tmp_path) as table:
        screen, tablet = table.client(), table.client("192.0.2.7")
        state = screen.state
        assert (state["game"]["scores"], state["game"]["turn"], state["notices"]) == ([650, 0], "Blue", [])
        assert state["camera"]["area"] == [[0, 0], [1, 0], [1, 1]]
        assert screen.get("games/1")["winners"] == ["Zoë"]
        assert screen.get("players/1")["games"][0]["best_turn"] == 11
        assert screen.get("setup")["house_rules"][0]["options"]["target"] == 4000
        tablet.http.set_cookie("dice_device", "the tablet")
        tablet.play("roll 1 2 2 3 3 4")


def test_a_migration_runs_once_after_a_backup_and_one_that_fails_changes_nothing(folder, monkeypatch):
    released = schema.MIGRATIONS
    add = "ALTER TABLE games ADD COLUMN place TEXT"
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, f"{add}; SELECT nonsense"])
    with pytest.raises(StorageError):
        resumed(folder)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, add])
    for _ in range(2):
        assert resumed(folder)["game"]["scores"] == [4, 0]
    with closing(sqlite3.connect(backups.newest_first(folder)[1])) as backup:
        assert schema.version_of(backup) == len(released)


def test_a_later_releases_database_is_refused_and_left_alone(folder):
    sql(folder / DATABASE, "PRAGMA user_version = 99")
    before = (folder / DATABASE).read_bytes()
    with pytest.raises(StorageError, match="later release"):
        resumed(folder)
    assert (folder / DATABASE).read_bytes() == before


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: random.Random(0).randbytes(len(data)),
    "a page lost": lambda data: data[:8192] + bytes(4096) + data[12288:],
    "its schema garbled": lambda data: data.replace(b"CREATE TABLE seats", b"CR\xffATE TABLE seats"),
}


@pytest.mark.parametrize("harm", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_last_good_backup_restored(folder, harm):
    version = resumed(folder)["version"]
    (folder / "backups" / "00000099.sqlite").write_bytes(b"a bad backup")
    for number in (1, 2):
        damaged = DAMAGE[harm]((folder / DATABASE).read_bytes())
        (folder / DATABASE).write_bytes(damaged)
        state = resumed(folder)
        assert state["game"]["scores"] == [4, 0] and state["version"] > version
        assert "is restored" in state["notices"][0]["text"]
        assert (folder / f"damaged-{number}" / DATABASE).read_bytes() == damaged
    with running(folder) as table:
        assert table.client().state["notices"]
        assert table.client().post("notices/dismiss")["notices"] == []


def test_with_no_backup_it_starts_afresh_and_says_so(tmp_path):
    (tmp_path / DATABASE).write_bytes(b"not a database" * 100)
    assert "no good backup" in resumed(tmp_path)["notices"][0]["text"]


def test_backups_roll_and_damage_pushes_no_good_one_out(folder):
    for _ in range(backups.RECENT + 2):
        backups.roll(folder / DATABASE, always=True)
    kept = backups.newest_first(folder)
    (folder / DATABASE).write_bytes(DAMAGE["a page lost"]((folder / DATABASE).read_bytes()))
    with pytest.raises(StorageError):
        backups.roll(folder / DATABASE, always=True)
    assert sorted((folder / "backups").iterdir(), reverse=True) == kept
    assert [damage(backup) for backup in kept] == [None] * backups.RECENT


def test_a_backup_is_of_one_moment_though_moves_are_made_during_it(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "PAGES_A_STEP", 4)
    with running(folder) as table, monkeypatch.context() as meanwhile:
        meanwhile.setattr(backups, "sync", lambda _: table.client().play("roll 2"))
        (tmp_path / DATABASE).touch()
        backups.copy(folder / DATABASE, tmp_path / DATABASE)
        assert table.client().state["game"]["length"] > 4
    assert resumed(tmp_path)["game"]["length"] == 2


def test_on_a_full_disk_the_move_is_refused_and_play_goes_on_once_there_is_room(folder):
    resource = pytest.importorskip("resource")
    with running(folder) as table:
        screen, limits = table.client(), resource.getrlimit(resource.RLIMIT_FSIZE)
        before = screen.play("roll 2")
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            reply = screen.http.post("/api/moves", json={"move": "roll 3"})
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert reply.status_code == 507 and "full" in reply.json["error"]
        assert (screen.state["game"], screen.state["version"]) == (before["game"], before["version"])
        assert screen.state["events"][-1]["kind"] == "refused"
        screen.play("roll 5", "bank")
    assert resumed(folder)["game"]["scores"] == [4, 7]


def test_every_commit_waits_for_the_disk(tmp_path):
    with open_folder(tmp_path) as database, database.write() as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")] == [
            "wal",
            2,
        ]


def test_backup_while_running_then_restore(folder, tmp_path):
    saved = tmp_path / "my backup.sqlite"
    with running(folder) as table:
        table.client().play("roll 6", "bank")
        assert command("backup", saved, "--data-dir", folder).exit_code == 0
        assert "already exists" in command("backup", saved, "--data-dir", folder).output
        assert "already running" in command("restore", saved, "--data-dir", folder).output
        table.client().play("roll 2", "bank")
    for place in (folder, tmp_path / "new machine"):
        assert command("restore", saved, "--data-dir", place).exit_code == 0
        assert resumed(place)["game"]["scores"] == [4, 6]
    assert resumed(folder / "replaced-1")["game"]["scores"] == [6, 6]


def test_a_bad_backup_or_restore_changes_nothing(folder, tmp_path):
    (tmp_path / "text").write_text("not a backup")
    sql(tmp_path / "other", "CREATE TABLE theirs (x)")
    for name in ("text", "other", "gone", ""):
        result = command("restore", tmp_path / name, "--data-dir", folder)
        assert result.exit_code == 1 and str(tmp_path / name) in result.output
    assert "no games here" in command("backup", tmp_path / "b", "--data-dir", tmp_path / "gone").output
    assert command("backup", tmp_path / "gone" / "b", "--data-dir", folder).exit_code == 1
    assert resumed(folder)["game"]["scores"] == [4, 0] and not list(folder.glob("replaced*"))
