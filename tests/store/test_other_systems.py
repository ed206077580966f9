"""What Windows does differently, as far as Linux can stand in for it. `.ci/wine` tries the rest."""

import os
import subprocess
from pathlib import Path

import pytest

from companion.recording.folder import RecordingFile, numbered
from companion.recording.notes import End
from companion.store import backups
from companion.store.folder import DATABASE, InUse, open_folder
from tests.runtime.helpers import COMMAND


@pytest.fixture
def being_read(monkeypatch):
    """The files in this set cannot be deleted."""
    paths, unlink = set(), Path.unlink

    def refusing(path, missing_ok=False):
        if path in paths:
            raise PermissionError(13, "The file is being used by another process", str(path))
        unlink(path, missing_ok)

    monkeypatch.setattr(Path, "unlink", refusing)
    return paths


def test_a_folder_that_release_1_0_0_is_running_in_is_refused(tmp_path):
    fcntl = pytest.importorskip("fcntl")
    with (tmp_path / "lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(InUse), open_folder(tmp_path):
            pass


def test_an_old_backup_that_is_being_read_goes_the_next_time(tmp_path, being_read, monkeypatch):
    monkeypatch.setattr(backups, "RECENT", 2)
    being_read.add(oldest := tmp_path / "backups" / "00000001.sqlite")
    with open_folder(tmp_path):
        for _ in range(3):
            backups.roll(tmp_path / DATABASE, always=True)
        assert oldest.exists()
        being_read.clear()
        backups.roll(tmp_path / DATABASE, always=True)
    assert not oldest.exists()


def test_recording_goes_on_while_the_oldest_recording_is_being_replayed(tmp_path, being_read):
    for name in ("0001", "0002"):
        (tmp_path / f"{name}.dicerec").write_bytes(bytes(400))
    being_read.add(tmp_path / "0001.dicerec")
    file = RecordingFile(tmp_path, 1000)
    file.write(bytes(400))
    file.close(End(()))
    assert [path.stem for path in numbered(tmp_path)] == ["0001", "0003"]


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    (tmp_path / "game.dice").write_text("game pig\nplayers Zoë, 明\nroll 4\n", "utf-8")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([*COMMAND, "play", tmp_path / "game.dice"], env=env).decode()
    assert "Zoë" in said and "明" in said
