"""Whatever befalls the data folder, no finished game goes in silence."""

import os
import shutil
import stat
import sys
from datetime import datetime, timedelta

import pytest

from companion.doctor.machine import check_storage
from companion.store import StorageError, backups, last_change
from companion.store.database import reading
from companion.store.folder import DATABASE
from tests.released import RELEASED
from tests.runtime.helpers import Process, Script
from tests.store import trials
from tests.store.test_folder import command, resumed, sql
from tests.web.helpers import running


def win(screen):
    screen.start(target=5)
    screen.play("roll 6", "bank")


@pytest.fixture
def folder(tmp_path):
    """Has two finished games and one that is under way, all backed up."""
    with running(tmp_path / "data") as table:
        win(table.client())
        win(table.client())
        table.client().start()
        table.client().play("roll 4")
    return tmp_path / "data"


def notice(folder):
    return " ".join(each["text"] for each in resumed(folder)["notices"])


def test_one_flipped_bit_cut_or_missing_file_loses_no_game_in_silence(tmp_path):
    outcomes = trials.damage(tmp_path, rounds=60)
    assert outcomes["named what is missing"] and outcomes["whole, with a notice"]


def test_kills_lose_and_double_no_answered_change(tmp_path):
    assert trials.kills_in_play(tmp_path, rounds=3) > 0


def test_a_restore_that_is_killed_leaves_one_history_or_the_other(tmp_path):
    assert trials.kills_in_restores(tmp_path, rounds=6).total() == 6


def test_a_finished_game_is_in_the_main_file_when_its_win_is_answered(tmp_path):
    with Process(tmp_path / "data") as table, Script(table.port()) as call:
        call("games", {"game": "pig", "players": ["Red"], "options": {"target": 5}})
        while not backups.newest_first(tmp_path / "data"):  # a reader holds the log back meanwhile
            call("state")
        for move in ("roll 6", "bank"):
            call("moves", {"move": move})
    shutil.copy(tmp_path / "data" / DATABASE, tmp_path / "copy")
    assert (
        "Restored 1 game, up to"
        in command("restore", tmp_path / "copy", "--data-dir", tmp_path / "new").output
    )
    assert resumed(tmp_path / "new")["game"]["over"]


def test_a_database_that_is_behind_its_backups_is_noticed_and_pushes_none_out(folder, tmp_path):
    shutil.copy(folder / DATABASE, tmp_path / "old")
    with running(folder) as table:
        win(table.client())
    shutil.copy(tmp_path / "old", folder / DATABASE)
    kept = backups.newest_first(folder)
    with pytest.raises(StorageError, match="behind"):
        backups.roll(folder / DATABASE)
    assert backups.newest_first(folder) == kept and "behind" in check_storage(folder, False).text
    assert "behind its newest backup" in notice(folder) and "Nothing is missing" in notice(folder)
    assert resumed(folder)["game"]["id"] == 4


def test_a_lost_log_is_named_game_by_game_and_no_id_is_used_again(tmp_path):
    _, pulled = trials.folders_to_harm(tmp_path)
    (pulled / f"{DATABASE}-wal").unlink()
    assert "lost its last changes" in check_storage(pulled, False).text
    with running(pulled) as table:
        text = table.client().state["notices"][0]["text"]
        assert [f"all of finished game {number} (Pig" in text for number in (5, 6, 7)] == [False, True, True]
        assert table.client().start()["game"]["id"] == 8


def test_short_runs_are_backed_up_and_idle_ones_add_no_backup(folder):
    for _ in range(2):
        with running(folder) as table:
            table.client().play("roll 2")
    kept = backups.newest_first(folder)
    resumed(folder)
    assert backups.newest_first(folder) == kept
    (folder / DATABASE).unlink()
    assert resumed(folder)["game"]["length"] == 3


def test_recent_daily_weekly_and_monthly_backups_are_kept_within_the_size(tmp_path, monkeypatch):
    kept, first = [], datetime(2025, 1, 1)
    for number in range(1500):
        (path := tmp_path / f"{number:08}.sqlite").write_bytes(b"ten bytes.")
        os.utime(path, (when := (first + timedelta(hours=8 * number)).timestamp(), when))
        kept = sorted(backups.worth_keeping([path, *kept]), reverse=True)

    def days_old(paths):
        return sorted((1499 - int(path.stem)) // 3 for path in paths)

    ages = days_old(kept)
    assert (
        len(kept) <= 29
        and set(range(6)) <= set(ages)
        and ages[-1] > 300
        and any(14 < age < 35 for age in ages)
    )
    monkeypatch.setattr(backups, "MOST_BYTES", 80)
    assert len(few := backups.worth_keeping(kept)) == 8 and days_old(few)[-1] > 30


ROW_DAMAGE = {
    "summary": "UPDATE games SET summary = 'x' WHERE id = 1",
    "winner": "UPDATE seats SET won = 0",
    "version": "UPDATE settings SET value = '\"x' WHERE name = 'version'",
    "a legal move": "UPDATE moves SET move = 'roll 5' WHERE game_id = 1 AND number = 0",
    "a name": "UPDATE players SET name = CAST(x'52ff64' AS TEXT) WHERE id = 1",
    "a checksum": "UPDATE checksums SET checksum = 1 WHERE part = 'moves'",
}


@pytest.mark.parametrize("harm", ROW_DAMAGE)
def test_damage_inside_a_row_reaches_no_backup_and_is_mended(folder, harm):
    before, version = trials.opened(folder), resumed(folder)["version"]
    sql(folder / DATABASE, ROW_DAMAGE[harm])
    with pytest.raises(StorageError):
        backups.roll(folder / DATABASE, always=True)
    assert trials.opened(folder) == (*before[:2], "Some stored rows were damaged. They are mended.")
    assert resumed(folder)["version"] > version


def test_with_no_backup_what_follows_from_the_log_is_rebuilt_and_the_rest_is_named(folder):
    shutil.rmtree(folder / "backups")
    sql(
        folder / DATABASE,
        "UPDATE games SET summary = '' WHERE id = 1; UPDATE moves SET move = 'x' WHERE game_id = 2",
    )
    with running(folder) as table:
        screen = table.client()
        assert screen.state["notices"][0]["text"].endswith("damaged. Game 2 is damaged and cannot be opened.")
        assert screen.get("games")["games"][2]["winners"] == ["Red"] and screen.get("turns.csv")
        screen.post("games/2/delete")


def test_a_row_that_is_damaged_while_the_table_runs_breaks_no_list(folder):
    with running(folder) as table:
        sql(folder / DATABASE, ROW_DAMAGE["summary"])
        assert table.client().get("games")["games"][2]["scores"] == [6, 0] and table.client().get(
            "history.csv"
        )


def test_a_released_database_with_a_bad_summary_and_version_is_mended_as_it_is_migrated(tmp_path):
    shutil.copy(RELEASED / DATABASE, tmp_path)
    sql(tmp_path / DATABASE, f"{ROW_DAMAGE['summary']}; {ROW_DAMAGE['version']}")
    sql(tmp_path / DATABASE, "UPDATE seats SET won = 0")
    (tmp_path / "backups").mkdir()
    shutil.copy(RELEASED / DATABASE, tmp_path / "backups" / "00000001.sqlite")
    state = resumed(tmp_path)
    assert state["game"]["id"] == 21 and state["version"] > 10**6 and "restored" not in notice(tmp_path)
    assert any(record["wins"] for player in trials.opened(tmp_path)[1] for record in player["games"])
    with reading(tmp_path / DATABASE) as db:
        assert '"length"' in db.execute("SELECT summary FROM games WHERE id = 1").fetchone()[0]


def test_a_restore_lets_no_removed_device_in_and_no_version_goes_down(folder):
    with running(folder) as table:
        tablet = table.client("192.0.2.7")
        tablet.post("join", code=table.client().post("devices/code")["code"])
        token = tablet.http.get_cookie("dice_device").value
    old, version = backups.newest_first(folder)[0], 0
    with running(folder) as table:
        table.client().post("devices/1/delete")
    for forget_the_last_change in (False, False, True):
        for path in (folder / DATABASE, *(set(backups.newest_first(folder)) - {old})):
            path.unlink()
        if forget_the_last_change:
            (folder / last_change.NAME).unlink()
        with running(folder) as table:
            (tablet := table.client("192.0.2.7")).http.set_cookie("dice_device", token)
            tablet.get("state", 401)
            assert forget_the_last_change or table.client().state["version"] > version
            version = table.client().play("roll 2")["version"]


def test_after_a_restart_in_mid_game_a_tap_lets_no_stranger_in(folder):
    with running(folder) as table:
        ticket = table.client("192.0.2.66").post("join/ask")["ticket"]
        table.press("bank")
        assert not table.client("192.0.2.66").post("join/wait", ticket=ticket)["joined"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows gives a file the permissions of its folder")
def test_in_a_folder_that_all_can_read_nothing_private_can_be(folder):
    (folder / "recordings").mkdir()
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)
    for place in (folder, folder.parent):
        with running(place, record=True) as table:
            win(table.client())
            modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in place.iterdir()}
        private = (DATABASE, f"{DATABASE}-wal", "recordings", "backups", last_change.NAME)
        assert [name for name in private if modes.get(name, 0) & 0o077] == []


@pytest.mark.parametrize(("version", "restored"), [(3, True), (1_000_003, False)])
def test_a_released_database_gives_way_to_a_later_backup_unless_it_was_itself_restored(
    tmp_path, version, restored
):
    (backup := tmp_path / "backups" / "00000001.sqlite").parent.mkdir()
    for path, count in ((tmp_path / DATABASE, version), (backup, version + 20)):
        shutil.copy(RELEASED / DATABASE, path)
        sql(path, f"UPDATE settings SET value = {count} WHERE name = 'version'")
    assert ("is restored" in notice(tmp_path)) == restored


FLIPS = {
    "a reference": lambda data: data.replace(b"REFERENCES games", b"REFERENCES gamer"),
    "a default": lambda data: data.replace(
        b"removed INTEGER NOT NULL DEFAULT 0", b"removed INTEGER NOT NULL DEFAULT 1"
    ),
    "read-only": lambda data: data[:18] + b"\6" + data[19:],
    "its version": lambda data: data[:63] + bytes([data[63] ^ 4]) + data[64:],
}


@pytest.mark.parametrize("flip", FLIPS)
def test_a_flipped_bit_in_the_schema_or_the_header_is_damage(folder, flip):
    (folder / DATABASE).write_bytes(FLIPS[flip]((folder / DATABASE).read_bytes()))
    assert "is restored. Nothing is missing" in notice(folder)


def test_no_write_covers_up_a_name_that_was_damaged_while_the_table_ran(folder):
    with running(folder) as table:
        sql(folder / DATABASE, "UPDATE players SET name = 'Rdd' WHERE id = 1")
        table.client().play("roll 2")
        table.client().post("games", 507, game="pig", players=["Al"])
    assert "Red" in [player["name"] for player in trials.opened(folder)[1]]


def test_a_game_that_a_command_imports_beside_the_table_is_backed_up(folder, tmp_path):
    (tmp_path / "a.dice").write_text("game pig\nplayers Al, Bo")
    with running(folder):
        command("import", tmp_path / "a.dice", "--data-dir", folder)
    assert (
        "4 games"
        in command("restore", backups.newest_first(folder)[0], "--data-dir", tmp_path / "new").output
    )
