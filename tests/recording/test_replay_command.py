import json

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.recording.camera import RecordingCamera
from tests.recording.test_fixtures import FIXTURES
from vision.tray import Tray

PIG = FIXTURES / "pig.dicerec"
SET_UP = ("--game", "pig", "--players", "Red,Blue")
MOVES = ["roll 5", "roll 4", "bank", "roll 1", "roll 6", "bank"]


def replay(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)


def test_a_clip_and_a_presses_file_play_a_game(tmp_path):
    clip = tmp_path / "a clip.avi"
    writer = cv2.VideoWriter(str(clip), cv2.VideoWriter.fourcc(*"MJPG"), 10, (400, 304))
    with RecordingCamera(PIG) as camera:
        for frame in camera:
            writer.write(frame.image)
    writer.release()
    result = replay(clip, *SET_UP, "--option", "target=15", "--presses", FIXTURES / "pig.presses", "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        "file": str(clip),
        "game": "pig",
        "scores": [15, 0],
        "turn": None,
        "over": True,
        "winners": ["Red"],
        "refused": None,
        "moves": MOVES,
        "question": None,
        "remarks": [],
        "as_expected": None,
    }


def test_a_recording_knows_its_game_and_is_told_to_people():
    result = replay(PIG)
    assert result.exit_code == 0
    assert "Red banks 9" in result.stdout
    assert "Red wins with 15" in result.stdout


def test_with_a_game_a_recordings_own_presses_are_left_out_and_late_presses_still_count(tmp_path):
    (tmp_path / "late").write_text("5000 bank")
    line = json.loads(replay(PIG, *SET_UP, "--presses", tmp_path / "late", "--json").stdout)
    assert line["moves"] == ["roll 5", "roll 4", "roll 1", "roll 6", "bank"]


def test_a_recording_that_is_cut_short_keeps_the_game_so_far(tmp_path):
    (cut := tmp_path / "cut.dicerec").write_bytes(PIG.read_bytes()[:100_000])
    result = replay(cut, "--json")
    line = json.loads(result.stdout)
    assert (result.exit_code, line["moves"]) == (1, MOVES[:3])
    assert "cut short" in line["error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("none.mp4", *SET_UP), "no such clip"),
        (("none.dicerec",), "No such file"),
        (("none.dicerec", *SET_UP), "No such file"),
        ((PIG, "--game", "pgi", "--players", "A,B"), "pig"),
        ((PIG, "--game", "pig", "--players", "A,a"), "A"),
        ((PIG, *SET_UP, "--option", "targt=3"), "target"),
        ((PIG, *SET_UP, "--option", "target"), "not an option"),
        ((PIG, *SET_UP, "--option", "target=3", "--option", "target=4"), "two different values"),
        ((PIG, "--presses", "none.txt"), "none.txt"),
    ],
)
def test_bad_input_gets_its_cause(arguments, cause):
    result = replay(*arguments, "--json")
    assert result.exit_code == 1
    assert set(line := json.loads(result.stdout)) == {"file", "error"}
    assert cause in line["error"]


@pytest.mark.parametrize("arguments", [("a.mp4",), ("a.mp4", "--game", "pig"), (PIG, "--option", "target=3")])
def test_footage_with_no_game_is_wrong_usage(arguments):
    assert replay(*arguments).exit_code == 2


@pytest.mark.parametrize(("flags", "read"), [((), False), (("--reread",), True)])
def test_a_live_tables_recording_is_read_anew_only_if_that_is_asked(monkeypatch, flags, read):
    monkeypatch.setattr("companion.game_tracker.Tracker.update", lambda _, __, time, *___: Tray(time))
    line = json.loads(replay(FIXTURES / "version-2.dicerec", *flags, "--json").stdout)
    assert (line["moves"] == [], line["as_expected"]) == (read, not read)
