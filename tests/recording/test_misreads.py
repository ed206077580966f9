"""A misread is saved only once it has been put right, and with the frames that show it."""

from datetime import datetime

import pytest

from companion.play.commands import CameraGap, Correct, SetFaces
from companion.recording import RecordingError
from companion.recording.file import read_recording
from companion.recording.misreads import was_put_right
from companion.replay import Replay
from tests.play.scene import Scene
from tests.recording.helpers import RecordingKeeper
from tests.runtime.helpers import filming
from tests.web.helpers import running
from vision.simulation import SimulatedTray
from vision.tracking import Tracker
from vision.tray import Tray


def watched(game="pig"):
    return Scene.in_pixels(game, keeper=RecordingKeeper())


def replayed(path):
    replay = Replay()
    replay.run(read_recording(path))
    return [", ".join(map(str, moves)) for moves in (replay.moves, replay.expected)]


def refused(scene, tmp_path, why):
    with pytest.raises(RecordingError, match=why):
        scene.keeper.save_misread(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_reading_that_nobody_put_right_is_not_saved_as_the_truth(tmp_path):
    scene = watched()
    scene.throw(4)
    assert not was_put_right(scene.table)
    refused(scene, tmp_path, "First put the throw right")
    scene.do(Correct("insert", 1, "bank"))
    assert not was_put_right(scene.table)
    refused(scene, tmp_path, "First put the throw right")
    scene.do(SetFaces((5,)))
    scene.tap("undo")
    assert not was_put_right(scene.table)
    refused(scene, tmp_path, "First put the throw right")


@pytest.mark.parametrize(
    ("fix", "truth"),
    [
        (SetFaces((5,)), "roll 5"),
        (SetFaces((1,)), "roll 1"),  # which ends the turn
        (Correct("delete", 0), ""),
        (Correct("insert", 0, "roll 2"), "roll 2, roll 4"),
    ],
)
def test_each_fix_is_offered_until_the_next_throw_is_read(tmp_path, fix, truth):
    scene = watched()
    scene.throw(4)
    scene.do(fix)
    assert was_put_right(scene.table)
    assert replayed(scene.keeper.save_misread(tmp_path)) == ["roll 4", truth]
    scene.scoop()
    assert was_put_right(scene.table)
    scene.throw(3)
    assert not was_put_right(scene.table)


def test_a_changed_keep_is_a_fix(tmp_path):
    scene = watched("farkle")
    scene.throw(1, 5, 2, 3, 3, 4)
    scene.lift(5, 2, 3, 3, 4)
    scene.throw(1, 2, 3, 4, 4)
    assert not was_put_right(scene.table)
    scene.do(Correct("replace", 1, "keep 5"))
    assert was_put_right(scene.table)
    assert "keep 5, roll 1 2 3 4 4" in replayed(scene.keeper.save_misread(tmp_path))[1]


@pytest.mark.parametrize("before", [0, 4])
def test_a_throw_that_the_camera_never_saw_is_saved_with_its_frames(tmp_path, monkeypatch, before):
    scene = watched()
    for _ in range(before):
        scene.throw(2)
        scene.scoop()
    with monkeypatch.context() as blind:
        blind.setattr(Tracker, "update", lambda _, image, time, *how: Tray(time))
        scene.throw(6)
        scene.wait(5)
    scene.tap("roll 6", "bank")
    assert was_put_right(scene.table)
    assert replayed(scene.keeper.save_misread(tmp_path)) == ["roll 2, " * before + "roll 6, bank"] * 2


def test_a_fix_of_a_throw_that_is_no_longer_at_hand_is_not_offered_or_saved(tmp_path):
    scene = watched()
    for face in (2, 3, 4, 5):
        scene.scoop()
        scene.throw(face)
    scene.do(Correct("replace", 0, "roll 6"))
    assert not was_put_right(scene.table)
    refused(scene, tmp_path, "Only the last three")


def test_a_roll_tapped_in_while_the_camera_was_blind_is_no_misread(tmp_path):
    scene = watched()
    scene.do(CameraGap())
    scene.tap("roll 4")
    scene.wait(0.5)
    refused(scene, tmp_path, "no pictures of that throw")


def test_with_no_camera_nothing_is_misread(tmp_path):
    with running(tmp_path) as table:
        screen = table.client()
        screen.post("misread", 422)
        screen.start()
        screen.play("roll 4")
        assert not was_put_right(table.live.state)
        assert "no camera" in screen.post("misread", 422)["error"]
        assert screen.get("misreads") == {"misreads": []}


def test_a_misread_that_does_not_fit_leaves_no_half_of_itself(tmp_path, monkeypatch):
    scene = watched()
    scene.tap("roll 4")
    monkeypatch.setattr("companion.recording.misreads.MISREADS_LIMIT", 0)
    refused(scene, tmp_path, "could not be saved")


def test_saved_misreads_are_listed_fetched_and_deleted(tmp_path):
    tray = SimulatedTray(1, size=(480, 360))
    with filming(tmp_path) as (table, show):
        screen = table.client()
        screen.start()
        show(tray.wait(0.4))
        show(tray.throw([4]))
        screen.post("misread", 422)
        screen.post("faces", faces=[5])
        first, second = (screen.post("misread")["saved"] for _ in range(2))
        (tmp_path / "misreads" / "notes.txt").touch()
        listed = screen.get("misreads")["misreads"]
        assert [each["name"] for each in listed] == [second, first]
        assert datetime.fromisoformat(listed[0]["saved"]).tzinfo
        with screen.http.get(f"/api/misreads/{second}") as reply:
            assert reply.headers["Content-Disposition"] == f"attachment; filename={second}"
            assert reply.headers["Cache-Control"] == "no-store"
            assert reply.data == (tmp_path / "misreads" / second).read_bytes()
            assert len(reply.data) == listed[0]["bytes"]
        assert screen.post(f"misreads/{second}/delete") == {"misreads": listed[1:]}
        for name in (second, "notes.txt", "..", "..%2Fgames.sqlite"):
            screen.get(f"misreads/{name}", 404)
            screen.post(f"misreads/{name}/delete", 404)
