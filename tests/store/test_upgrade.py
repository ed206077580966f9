"""Folders from before there were roles open whole, and roles outlast a restore and a recovery."""

import json
import shutil
import zlib
from contextlib import closing

import pytest

from companion.store import backups, checks, devices, last_change, schema, transfer
from companion.store.database import Database, reading
from companion.store.folder import DATABASE, migrate_and_mend, open_folder
from tests.released import RELEASED
from tests.store.test_folder import sql
from tests.web.helpers import joined_as, running

ADD_A_DEVICE = "INSERT INTO devices (token_hash, name, joined) VALUES ('hash', 'Tablet', '2026-01-01')"


def older_folder(folder, version):
    """With a device, a backup and, from version 2 on, the file of the last change in its form of then."""
    folder.mkdir()
    shutil.copy(RELEASED / DATABASE, folder)
    sql(folder / DATABASE, "DELETE FROM devices")
    sql(folder / DATABASE, ADD_A_DEVICE)
    if version == 2:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:2])
            migrate_and_mend(folder / DATABASE)
            with closing(Database(folder / DATABASE, in_data_folder=True)) as database:
                database.checkpoint()
        last = json.loads((folder / last_change.NAME).read_bytes()[9:])
        line = json.dumps(last | {"devices": [device[:4] for device in last["devices"]]}).encode()
        (folder / last_change.NAME).write_bytes(b"%08x %b\n" % (zlib.crc32(line), line))
    backups.roll(folder / DATABASE)
    return folder


def opened(folder):
    with open_folder(folder) as database, database.read() as db:
        tables = ("games", "seats", "moves", "players", "house_rules")
        rows = {name: list(map(tuple, db.execute(f"SELECT * FROM {name}"))) for name in tables}
        rows["devices"] = [(it["name"], it["role"]) for it in devices.joined(db)]
        (notice,) = db.execute("SELECT max(value) FROM settings WHERE name = 'notice'").fetchone()
    assert checks.damage(folder / DATABASE) is None
    return rows, notice or ""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return opened(older_folder(tmp_path_factory.mktemp("whole") / "data", 1))[0]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_folder_and_its_backup_open_whole_and_their_devices_are_owners(tmp_path, whole, version):
    folder = older_folder(tmp_path / "data", version)
    transfer.restore(backups.newest_first(folder)[0], tmp_path / "new")
    assert whole["devices"] == [("Tablet", "owner")] and whole["moves"]
    assert opened(folder)[0] == opened(tmp_path / "new")[0] == whole


def test_an_upgrade_counts_no_game_as_changed(tmp_path):
    folder = older_folder(tmp_path / "data", 2)
    before = last_change.read(folder).games
    opened(folder)
    assert last_change.read(folder).games == before


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_database_that_is_broken_gives_way_to_its_backup(tmp_path, whole, version):
    folder = older_folder(tmp_path / "data", version)
    (folder / DATABASE).write_bytes(b"no database")
    rows, notice = opened(folder)
    assert "is restored" in notice
    assert rows == (whole if version == 2 else whole | {"devices": []})  # version 1 has no last change


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE devices SET name = 'Tablex'",
        "UPDATE players SET colour = colour + 1",
        "UPDATE moves SET move = 'nonsense' WHERE number = 1",
        "UPDATE settings SET value = '9999' WHERE name = 'current'",
    ],
)
def test_damaged_rows_of_version_2_are_mended_from_a_backup_of_version_2(tmp_path, whole, harm):
    folder = older_folder(tmp_path / "data", 2)
    (folder / last_change.NAME).unlink()
    sql(folder / DATABASE, harm)
    rows, notice = opened(folder)
    assert rows == whole and "They are mended" in notice


def test_roles_outlast_damage_a_lost_database_and_the_restore_of_an_earlier_backup(tmp_path):
    folder = tmp_path / "data"
    with running(folder) as table:
        joined_as(table, "owner"), joined_as(table, "owner")
        transfer.back_up(folder, tmp_path / "saved", None)
        table.client().post("devices/2/role", role="watcher")
        table.client().post("devices/token", 201, name="Lights", role="player")
    for befall in (
        lambda: sql(folder / DATABASE, "UPDATE devices SET role = 'owner'"),
        (folder / DATABASE).unlink,
        lambda: transfer.restore(tmp_path / "saved", folder),
    ):
        befall()
        opened(folder)
        with reading(folder / DATABASE) as db:
            found = [(it["role"], it["script"]) for it in devices.joined(db)]
        assert found == [("owner", False), ("watcher", False), ("player", True)]
