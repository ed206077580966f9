import json

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import main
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
    assert result.stderr.count("darkness") == 1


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
