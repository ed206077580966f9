"""`backup` and `restore`, from one computer to another."""

import shutil

import pytest

from companion.settings import load_settings
from companion.store import album, backups
from companion.store.folder import DATABASE
from tests.released import RELEASED
from tests.store import trials
from tests.store.test_album_file import SAMPLE
from tests.store.test_folder import command, resumed, sql
from tests.web.helpers import running


@pytest.fixture
def old(tmp_path):
    """Has seven games, the last two only in the write-ahead log."""
    return trials.folders_to_harm(tmp_path)[1]


def test_one_backup_moves_the_games_the_dice_and_the_settings(old, tmp_path):
    shutil.copy(SAMPLE, old / album.NAME)
    (theirs := tmp_path / "old.toml").write_text(f"[camera]\nwidth = 960\n[storage]\ndata_dir = '{old}'")
    (ours := tmp_path / "new.toml").write_text(
        '# Ours\n[server]\nhost = "0.0.0.0"\n[storage]\ndata_dir = "new"'
    )
    assert "Backed up 7 games, up to 20" in command("backup", tmp_path / "b", "--settings", theirs).output
    assert "Restored 7 games, up to 20" in command("restore", tmp_path / "b", "--settings", ours).output
    settings = load_settings(ours)
    assert (settings.camera.width, settings.server.host, settings.storage.folder) == (
        960,
        "0.0.0.0",
        tmp_path / "new",
    )
    assert trials.opened(tmp_path / "new") == trials.opened(old) and "# Ours" in ours.read_text()
    assert album.load(tmp_path / "new") == album.load(old) != ()
    assert (
        "restored-settings.toml"
        in command("restore", tmp_path / "b", "--data-dir", tmp_path / "other").output
    )


def test_a_backup_writes_nothing_to_the_data_folder(old, tmp_path):
    def snapshot():
        return {
            path: (path.stat().st_mtime_ns, path.is_file() and path.read_bytes())
            for path in (old, *old.rglob("*"))
        }

    before = snapshot()
    assert "7 games" in command("backup", tmp_path / "b", "--data-dir", old).output
    assert snapshot() == before


def test_a_backup_of_a_broken_database_is_of_its_last_good_backup_and_says_what_that_lacks(old, tmp_path):
    (old / DATABASE).write_bytes(b"x" * 5000)
    (old / f"{DATABASE}-wal").unlink()
    said = command("backup", tmp_path / "b", "--data-dir", old).output
    assert "Backed up 4 games" in said and "all of finished game 5" in said


def test_the_replaced_history_takes_its_backups_along_and_never_comes_back(old):
    assert "Restored 21 games" in command("restore", RELEASED / DATABASE, "--data-dir", old).output
    assert not backups.newest_first(old) and backups.newest_first(old / "replaced-1")
    assert resumed(old)["notices"] == []
    (old / DATABASE).unlink()
    assert resumed(old)["game"]["id"] == 21


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        ("UPDATE moves SET move = 'roll 2' WHERE number = 0", "rows have changed"),
        ("UPDATE files SET content = x'00'", "settings, cards or dice are damaged"),
        ("PRAGMA user_version = 9", "later release"),
    ],
)
def test_a_damaged_or_later_backup_is_refused_and_the_present_games_stay(old, tmp_path, harm, why):
    shutil.copy(SAMPLE, old / album.NAME)
    command("backup", tmp_path / "b", "--data-dir", old)
    sql(tmp_path / "b", harm)
    with running(tmp_path / "here") as table:
        table.client().start("farkle")
    result = command("restore", tmp_path / "b", "--data-dir", tmp_path / "here")
    assert result.exit_code == 1 and why in result.output
    assert resumed(tmp_path / "here")["game"]["game"] == "farkle"
