import json
import re

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from vision.overlay import SURE
from vision.simulation import SimulatedTray


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """A 4 lies there. A 2 and a 5 are thrown, and then the lens is covered."""
    path = tmp_path_factory.mktemp("clip") / "dés lancés.avi"
    sim = SimulatedTray(1, fps=10, size=(480, 360))
    sim.lay([4])
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (480, 360))
    for action in (sim.wait(0.3), sim.throw([5, 2], rest=3), sim.cover(1)):
        for shot in action:
            writer.write(shot.image)
    writer.release()
    return path


def watch(*words):
    return CliRunner().invoke(main, ["watch", *map(str, words)])


def test_json_has_one_line_a_throw_with_every_die_in_view(clip):
    result = watch(clip, "--json")
    (line,) = map(json.loads, result.stdout.splitlines())
    assert 8 < line.pop("frame") < 20
    assert (line, result.exit_code) == ({"faces": [2, 4, 5], "sure": True}, 0)
    assert result.stderr.count("too dark") == 1


def test_people_are_told_which_dice_are_new(clip):
    assert watch(clip).stdout.endswith(": 2 4 5 (new: 2 5)\n1 throw.\n")


def test_a_clip_that_is_cut_short_gives_its_throws_and_then_says_so(clip, tmp_path):
    cut = tmp_path / "cut.avi"
    cut.write_bytes(clip.read_bytes()[: clip.stat().st_size * 6 // 10])
    result = watch(cut, "--json")
    assert (json.loads(result.stdout)["faces"], result.exit_code) == ([2, 4, 5], 1)
    assert "cut.avi: cut short" in result.stderr


@pytest.mark.parametrize(("content", "cause"), [(None, "no such"), (b"", "empty"), (b"words", "not a video")])
def test_what_is_no_clip_is_refused_with_the_cause(tmp_path, content, cause):
    path = tmp_path / "bad.mp4"
    if content is not None:
        path.write_bytes(content)
    result = watch(path, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "bad.mp4" in result.stderr
    assert cause in result.stderr


def test_each_decision_is_explained_with_its_frame_and_json_stays_clean(clip):
    lines = watch(clip, "--explain").stdout.splitlines()
    assert re.fullmatch(r"  frame 0: the 4 at \d+, \d+ lies there from the start", lines[0])
    assert sum("rolled and was thrown" in line for line in lines) == 2
    result = watch(clip, "--explain", "--json")
    assert json.loads(result.stdout)["faces"] == [2, 4, 5]
    assert "thrown: 2 5; stayed: 4" in result.stderr


@pytest.mark.parametrize("command", [["watch"], ["replay", "--game", "big-pig", "--players", "Red,Blue"]])
def test_the_annotated_video_is_as_long_as_the_clip_and_has_the_dice_ringed(clip, tmp_path, command):
    path = tmp_path / "marqué.avi"
    result = CliRunner().invoke(main, [*command, str(clip), "--annotate", str(path), "--explain"])
    assert "rolled and was thrown" in result.stdout
    video, source = cv2.VideoCapture(str(path)), cv2.VideoCapture(str(clip))
    seconds = [each.get(cv2.CAP_PROP_FRAME_COUNT) / each.get(cv2.CAP_PROP_FPS) for each in (video, source)]
    assert seconds[0] == pytest.approx(seconds[1], abs=0.15)
    video.set(cv2.CAP_PROP_POS_MSEC, 4000)
    assert (np.abs(video.read()[1].astype(int) - SURE).max(axis=2) < 30).sum() > 300


@pytest.mark.parametrize(
    ("name", "status", "cause"),
    [("there.mp4", 1, "already exists"), ("a.gif", 2, "ends in"), ("no/a.mp4", 1, "cannot be written")],
)
def test_an_annotation_that_cannot_be_made_is_refused(clip, tmp_path, name, status, cause):
    (tmp_path / "there.mp4").write_text("mine")
    result = watch(clip, "--annotate", tmp_path / name)
    assert (result.exit_code, cause in result.stderr) == (status, True)
    assert (tmp_path / "there.mp4").read_text() == "mine"
