"""One queue, one copy of the game, and threads that hold up neither it nor each other."""

import threading
import time
from contextlib import contextmanager

import pytest

from companion.game_tracker import GameTracker
from companion.play.commands import CameraGap
from companion.recording.file import read_recording
from companion.recording.notes import FrameStarted
from companion.replay import Replay
from companion.runtime import coach_worker
from companion.store import StorageError, backups, games
from hardware import gestures
from hardware.camera import Frame
from hardware.camera.fake import FakeCamera
from tests.runtime.helpers import filming
from tests.web.helpers import BANK_PIN, running, until
from vision.simulation import SimulatedTray


@pytest.fixture
def tray():
    return SimulatedTray(seed=1, fps=10, size=(480, 360))


@contextmanager
def held_up(table):
    """The game loop takes no command meanwhile."""
    freed = threading.Event()
    table.live.loop.followers.append(lambda _: freed.wait(30))
    table.live.loop.submit(CameraGap())
    try:
        yield
    finally:
        freed.set()
        table.live.loop.call(CameraGap())


@contextmanager
def slow_tracker(monkeypatch):
    """Yields an event that is set once the tracker is on a frame, which it finishes only after the block."""
    began, freed, read = threading.Event(), threading.Event(), GameTracker.read
    with monkeypatch.context() as patch:
        patch.setattr(GameTracker, "read", lambda *given: (began.set(), freed.wait(30), read(*given))[-1])
        try:
            yield began
        finally:
            freed.set()


@pytest.mark.parametrize(("pause", "moves"), [(0, ["bid 1 2"]), (0.9, ["bid 1 2", "challenge"])])
def test_a_press_has_the_time_at_which_it_was_made(tmp_path, monkeypatch, pause, moves):
    monkeypatch.setattr("companion.play.buttons.DOUBLE_TAP", 0.8 if pause else 5)
    with running(tmp_path) as table:
        screen = table.client()
        screen.start("bluffers-dice")
        with held_up(table):
            table.press("bank")
            time.sleep(pause)
            table.press("bank")
        assert screen.moves() == moves


def test_a_frame_that_takes_long_holds_up_no_press(tmp_path, monkeypatch):
    with running(tmp_path, FakeCamera()) as table, slow_tracker(monkeypatch) as began:
        assert began.wait(30)
        screen = table.client()
        screen.start()
        screen.play("roll 4")
        table.press("bank")
        until(lambda: screen.state["game"]["scores"] == [4, 0])


def test_a_recording_has_the_order_in_which_the_tracker_heard_of_the_game(tmp_path, monkeypatch, tray):
    corner = [[0, 0], [0.5, 0], [0.5, 0.5]]
    with filming(tmp_path, record=True) as (table, show):
        screen = table.client()
        screen.start()
        show(tray.wait(0.3))
        with slow_tracker(monkeypatch) as began:
            shot, frames = next(tray.wait(0.1)), table.live.vision.frames
            table.live.vision.feed.camera.frames.put(Frame(shot.image, shot.time, frames))
            assert began.wait(30)
            screen.post("camera/area", area=corner)
        until(lambda: table.live.vision.frames > frames)
        show(tray.wait(0.1))
    (path,) = (tmp_path / "recordings").iterdir()
    assert FrameStarted() in read_recording(path)
    areas, read = [], GameTracker.read
    monkeypatch.setattr(
        GameTracker, "read", lambda it, *a, **k: areas.append(it.state.camera.area) or read(it, *a, **k)
    )
    Replay(reread=True).run(read_recording(path))
    assert [bool(area) for area in areas[-3:]] == [False, False, True]


def test_a_reading_that_comes_after_the_turn_has_passed_is_nobodys_throw(tmp_path, monkeypatch, tray):
    with filming(tmp_path) as (table, show):
        screen = table.client()
        screen.start()
        show(tray.wait(0.3))
        show(tray.throw([4]))
        with slow_tracker(monkeypatch) as began:
            shot = next(tray.wait(0.1))
            table.live.vision.feed.camera.frames.put(Frame(shot.image, shot.time, 0))
            assert began.wait(30)
            screen.post("buttons/hold-keep")
            screen.play("bank")
        assert "moved on" in until(lambda: screen.state["table"]["notice"])
        screen.post("buttons/hold-keep")
        until(lambda: screen.moves() == ["roll 4", "bank", "roll 4"])


def test_a_die_that_was_corrected_on_the_dashboard_is_not_misread_in_silence_again(tmp_path, tray):
    with filming(tmp_path) as (table, show):
        screen = table.client()
        screen.start()
        show(tray.wait(0.3))
        for face in (4, 3):
            show([*tray.scoop(), *tray.throw([face], rest=1.0)])
        screen.post("corrections", action="replace", index=0, move="roll 5")
        screen.play("bank", "undo")
        show([*tray.scoop(), *tray.throw([4], rest=1.0)])
        assert screen.state["table"]["question"]["answers"][0]["params"] == {"face": 5}


def test_a_throw_that_cannot_be_stored_is_told_and_the_recording_stays_true(tmp_path, monkeypatch, tray):
    def full(*_):
        raise StorageError("The disk is full.")

    with filming(tmp_path, record=True) as (table, show):
        screen = table.client()
        screen.start()
        show(tray.wait(0.3))
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(games, "save", full)
            show(tray.throw([4]))
        assert (screen.moves(), screen.state["table"]["notice"]) == (
            [],
            "That throw was not scored. The disk is full.",
        )
        screen.post("buttons/hold-keep")
        until(lambda: screen.moves() == ["roll 4"])
    (replay := Replay()).run(read_recording(tmp_path / "recordings" / "0001.dicerec"))
    assert list(map(str, replay.moves)) == list(map(str, replay.expected)) == ["roll 4"]


def test_corrections_are_finished_and_undone_after_a_restart_and_replay_so(tmp_path):
    moves = ["roll 3 4 5 6 6", "bank", "roll 1 1 2 2 3", "bank"]
    with running(tmp_path) as table:
        table.client().start("par")
        table.client().play(*moves)
        table.client().post("corrections", action="replace", index=0, move="roll 4 4 5 6 6")
    with running(tmp_path, record=True) as table:
        assert table.client().state["game"]["moves_waiting"] == 2
        assert table.client().play("roll 1 1 2 3 4")["game"]["scores"] == [2, -15]
    with running(tmp_path, record=True) as table:
        assert table.client().play("undo")["game"]["scores"] == [0, -15]
        assert table.client().moves() == moves
    for path in (tmp_path / "recordings").iterdir():
        (replay := Replay()).run(read_recording(path))
        assert replay.moves == replay.expected


def test_a_rename_keeps_the_selected_keep(tmp_path):
    with running(tmp_path) as table:
        screen = table.client()
        screen.start("farkle")
        screen.play("roll 1 5 5 2 3 3")
        screen.post("select", move="keep 1")
        screen.post("players/2", name="Bea")
        assert (screen.state["game"]["players"], screen.state["table"]["buttons"]["bank"]) == (
            ["Red", "Bea"],
            "Bank 100",
        )


def test_the_demo_never_throws_unasked_into_a_resumed_game_even_one_that_it_has_thrown_in(tmp_path):
    with running(tmp_path, "demo") as table:
        table.client().start("chicago")
        until(lambda: table.client().moves())
    with running(tmp_path) as table:
        length = table.client().play("roll 1 1")["game"]["length"]
    with running(tmp_path, "demo") as table:
        until(lambda: table.live.vision.frames > 70)
        assert table.client().state["game"]["length"] == length


def test_a_request_id_belongs_to_one_request_and_an_empty_one_to_none(tmp_path):
    with running(tmp_path) as table:
        screen = table.client()
        screen.start()
        screen.post("moves", move="roll 3", request="a")
        for route, body in (("moves", {"move": "roll 4"}), ("buttons/bank", {})):
            assert screen.post(route, 422, request="a", **body)["message"]["kind"] == "request_id_used"
        screen.post("games", 422, game="nope", players=["Al"], request="b")
        screen.post("moves", 422, move="undo", request="b")
        screen.post("buttons/hold-keep", 422)
        for _ in range(2):
            screen.post("moves", move="roll 2", request="")
        assert screen.moves() == ["roll 3", "roll 2", "roll 2"]


def notices(screen):
    return {notice["id"] for notice in screen.state["notices"]}


def test_a_stuck_button_a_failed_backup_and_a_failed_coach_are_told_until_they_mend(tmp_path, monkeypatch):
    monkeypatch.setattr(gestures, "STUCK_SECONDS", 0.05)
    monkeypatch.setattr(coach_worker, "PACE_SECONDS", 0)
    with running(tmp_path) as table:
        screen = table.client()
        with monkeypatch.context() as broken:
            broken.setattr(backups, "roll", lambda _: 1 / 0)
            broken.setattr(table.live.coach, "move", lambda *_: 1 / 0)
            table.pins.pin(BANK_PIN).drive_low()
            screen.start("chicago", [{"name": "Robo", "computer": "easy"}, "Red"])
            table.live.upkeep.back_up_soon()
            until(lambda: notices(screen) == {"buttons", "backups", "coach"})
        table.pins.pin(BANK_PIN).drive_high()
        screen.start(target=5)
        screen.play("roll 6", "bank")
        until(lambda: not notices(screen))
