"""What a running table keeps of the family's dice."""

import errno
import shutil
from contextlib import contextmanager

import pytest

from companion.store import album, backups
from tests.album.helpers import doubt_every_face
from tests.runtime.helpers import filming
from tests.store.test_album_file import SAMPLE
from tests.web.helpers import running, until
from vision.simulation import SimulatedTray


@contextmanager
def playing(folder):
    """Yields a screen, and a function that throws a face, answers any question and says if there was one."""
    tray = SimulatedTray(seed=1, fps=10, size=(480, 360))
    with filming(folder) as (table, show):
        screen = table.client()
        if not screen.state["game"]:
            screen.start("pig")
        show(tray.wait(0.4))

        def asks_about(face):
            show(tray.scoop())
            show(tray.throw([face], rest=1.0))
            if asked := screen.state["table"]["question"] is not None:
                screen.post("faces", faces=[face])
            show(tray.wait(0.1))  # the album follows the game before the next frame
            assert screen.moves()[-1] == f"roll {face}"
            return asked

        yield screen, asks_about


@pytest.fixture
def unsure(monkeypatch):
    doubt_every_face(monkeypatch)


def stored(folder):
    return [each.face for each in album.load(folder)]


def test_an_answer_is_on_the_disk_at_once_and_holds_after_a_restart_until_it_is_forgotten(tmp_path, unsure):
    with playing(tmp_path) as (screen, asks_about):
        assert asks_about(4)
        assert stored(tmp_path) == [4]
    with playing(tmp_path) as (screen, asks_about):
        assert [asks_about(face) for face in (5, 4)] == [True, False]  # the 5 has the id that the 4 had
        screen.post("album/forget")
        until(lambda: not list(tmp_path.glob("album*")))
        assert asks_about(4)
    assert stored(tmp_path) == [4]


def test_an_undo_after_a_restart_takes_back_what_that_roll_taught(tmp_path, unsure):
    with playing(tmp_path) as (_, asks_about):
        assert asks_about(3) and asks_about(4)
    with running(tmp_path) as table:
        table.client().play("undo")
    assert stored(tmp_path) == [3]


def test_plain_dice_are_not_written_again_at_every_throw(tmp_path):
    with playing(tmp_path) as (_, asks_about):
        assert not any(asks_about(4) for _ in range(3))
    assert stored(tmp_path) == [4]


def test_a_damaged_album_is_told_and_the_table_learns_again(tmp_path, unsure):
    (tmp_path / album.NAME).write_bytes(SAMPLE.read_bytes()[:100])
    with playing(tmp_path) as (screen, asks_about):
        assert "is damaged" in screen.state["notices"][0]["text"]
        assert [asks_about(4), asks_about(4)] == [True, False]
        screen.post("album/forget")
    assert not list(tmp_path.glob("album*"))


def test_an_album_that_cannot_be_written_stops_no_move_and_is_written_later(tmp_path, unsure, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with playing(tmp_path) as (screen, asks_about):
        assert asks_about(3)
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(backups, "sync", full)
            assert asks_about(4)
        assert "No space" in screen.state["notices"][0]["text"]
        assert stored(tmp_path) == [3]
        screen.play("bank")
        until(lambda: screen.state["notices"] == [])
        assert stored(tmp_path) == [3, 4]


def test_the_demos_dice_stay_out_of_it(tmp_path):
    path = tmp_path / album.NAME
    shutil.copy(SAMPLE, path)
    with running(tmp_path, "demo") as table:
        screen = table.client()
        screen.start("chicago")
        until(lambda: table.live.vision.tracker.album.known)
        assert screen.play("undo")["notices"] == []
    assert path.read_bytes() == SAMPLE.read_bytes()
