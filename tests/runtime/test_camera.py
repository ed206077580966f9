from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.recording.camera import RecordingCamera
from companion.recording.file import read_recording
from companion.recording.presses import load_presses
from companion.replay import Replay
from companion.rules import read_transcript
from hardware.camera.fake import FakeCamera
from hardware.signals import Cue
from tests.runtime.helpers import filming
from tests.web.helpers import running, until
from vision.simulation import SimulatedTray

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture
def tray():
    return SimulatedTray(seed=1, size=(480, 360))


def shape(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape[:2]


@pytest.mark.parametrize("name", ["pig", "farkle"])
def test_a_fixture_with_presses_on_mock_pins_reaches_the_state(tmp_path, name):
    expected = read_transcript((FIXTURES / f"{name}.dice").read_text()).game
    presses = dict(load_presses(FIXTURES / f"{name}.presses"))
    with filming(tmp_path) as (table, show), RecordingCamera(FIXTURES / f"{name}.dicerec") as recording:
        screen = table.client()
        screen.start(name, expected.players, **expected.house_rules)
        for frame in recording:
            show([frame])
            if frame.index in presses:
                version = screen.state["version"]
                table.press(presses[frame.index])
                until(lambda version=version: screen.state["version"] > version)
        until(lambda: screen.state["game"]["length"] >= expected.length)
        assert any(expected.scores) and screen.state["game"].items() >= expected.summary().items()
        assert screen.moves() == list(map(str, expected.moves()))


def test_the_demo_throws_into_a_real_game_only_when_asked(tmp_path):
    with running(tmp_path) as table:
        table.client().start("chicago")
        table.client().play("roll 1 1")
        table.client().post("throw", 422)
    with running(tmp_path, "demo") as table:
        screen = table.client()
        until(lambda: table.live.vision.frames > 10)
        assert screen.moves() == ["roll 1 1"] and "may be a real one" in screen.state["notices"][0]["text"]
        assert screen.post("throw")["notices"] == []
        until(lambda: screen.state["game"]["length"] == 2)
        assert screen.get("fairness")["dice"] == 0


def test_a_failing_reader_is_shown_and_dice_can_still_be_tapped_in(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.game_tracker.GameTracker.read", lambda *_: 1 / 0)
    with running(tmp_path, FakeCamera()) as table:
        screen = table.client()
        assert "Tap the dice in" in until(lambda: screen.state["notices"])[0]["text"]
        screen.start()
        assert screen.play("roll 4", "bank")["game"]["scores"] == [4, 0] and table.live.healthy


def test_a_throw_is_scored_pictured_corrected_reported_and_recorded(tmp_path, tray):
    with filming(tmp_path, record=True) as (table, show):
        screen = table.client()
        screen.start("big-pig")
        show(tray.wait(0.4))
        show(tray.throw([2, 5]))
        roll = until(lambda: screen.state["table"]["roll"])
        assert screen.moves() == ["roll 2 5"]
        assert shape(screen.get(roll["dice"][0]["crop"].removeprefix("/api/"))) == (112, 112)
        for picture in ("camera/picture.jpg", f"camera/throws/{roll['id']}.jpg", "doctor/frame"):
            assert shape(screen.get(picture)) == (360, 480)
        assert len(screen.get("camera/advice")["advice"]) == 4

        screen.post("faces", faces=[2, 6])
        assert (tmp_path / "misreads" / screen.post("misread")["saved"]).is_file()
        screen.play("roll 3 4")
        table.press("bank")
        until(lambda: screen.state["game"]["scores"] == [15, 0])
        first = screen.get("games/1")["turns"][0]["moves"][0]
        assert first["corrected"] and all(die["crop"] for die in first["dice"])
        assert screen.get("fairness")["counts"] == [0, 1, 0, 0, 0, 1]
        assert screen.post("fairness/reset")["since"]
        screen.post("corrections", action="replace", index=0, move="roll 2 5")
        assert screen.get("fairness")["dice"] == 0
        show(tray.scoop())
        show(tray.throw([3, 3]))
        assert screen.get("fairness")["counts"] == [0, 0, 2, 0, 0, 0]
        moves = screen.moves()
    replay = Replay()
    replay.run(read_recording(next((tmp_path / "recordings").iterdir())))
    assert list(map(str, replay.moves)) == moves


def test_nothing_of_the_dice_leaves_the_table_before_a_challenge(tmp_path, tray):
    with filming(tmp_path) as (table, show):
        screen = table.client()
        screen.start("pig")
        show(tray.wait(0.4))
        show(tray.throw([4]))
        roll = until(lambda: screen.state["table"]["roll"])
        pictures = ["camera/picture.jpg", "camera/picture.jpg?plain=1", "camera/advice", "doctor/frame"]
        stills = [f"camera/throws/{roll['id']}.jpg", roll["dice"][0]["crop"].removeprefix("/api/")]

        def hidden():
            for route in pictures + stills:
                screen.get(route, 404)
            screen.post("misread", 422)
            state = screen.state
            return not (state["camera"]["picture"] or state["table"]["throw"] or state["table"]["roll"])

        screen.start("bluffers-dice", dice=1)
        assert hidden()
        show(tray.throw([6]))
        screen.play("bid 1 4")
        assert hidden()
        screen.play("challenge")
        screen.get("camera/picture.jpg", 404)  # the last frame was taken while the dice were secret
        show(tray.wait(0.2))
        for route in pictures:
            screen.get(route)
        screen.play("undo")
        assert hidden()


def test_a_throw_outside_the_area_of_play_is_none_and_the_area_is_kept(tmp_path, tray):
    corner = [[0, 0], [0.12, 0], [0.12, 0.12], [0, 0.12]]
    with filming(tmp_path) as (table, show):
        screen = table.client()
        screen.start("pig")
        screen.post("camera/area", 422, area=[[0, 0], [0.5, 0.5], [1, 1]])
        screen.post("camera/area", area=corner)
        show(tray.wait(0.4))
        show(tray.throw([4]))
        assert screen.moves() == []
    with running(tmp_path) as table:
        assert table.client().state["camera"]["area"] == corner


def test_the_buzzer_tells_read_bank_bust_and_refusal_apart(tmp_path, monkeypatch):
    with running(tmp_path) as table:
        played = []
        monkeypatch.setattr(table.live.gpio.signals, "play", played.append)
        table.client().start("pig")
        table.client().play("roll 4", "bank", "roll 1")
        table.press("bank")
        until(lambda: len(played) == 4)
    assert played == [Cue.READ, Cue.BANK, Cue.BUST, Cue.REFUSED]


def test_the_doctor_can_try_the_buttons_without_making_a_move(tmp_path):
    with running(tmp_path) as table:
        screen = table.client()
        screen.start("pig")
        screen.play("roll 4")
        screen.post("doctor", mute=30)
        table.press("bank")
        assert screen.get("doctor")["buttons"]["presses"] == {"keep": 0, "bank": 1}
        assert screen.moves() == ["roll 4"]
