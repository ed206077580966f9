import os
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from hardware.camera import CameraError
from hardware.camera.footage import open_footage
from tests.hardware.helpers import write_clip


def frames_of(path):
    with open_footage(path) as footage:
        return list(footage)


def picture(level, suffix=".png"):
    return cv2.imencode(suffix, np.full((48, 64, 3), level, np.uint8))[1].tobytes()


def test_a_clip_gives_each_frame_with_its_own_time(tmp_path):
    frames = frames_of(write_clip(tmp_path / "a.mp4").rename(tmp_path / "dés du soir: 100%d.mp4"))
    assert [frame.index for frame in frames] == list(range(30))
    assert [frame.time for frame in frames] == pytest.approx([n / 25 for n in range(30)])
    assert frames[20].image[:16].mean() == pytest.approx(80, abs=5)


@pytest.mark.parametrize(
    ("name", "frames"), [("trimmed.mp4", 10), ("long-sound.mkv", 30), ("long-sound.mp4", 30)]
)
def test_a_whole_clip_that_states_a_greater_length_is_not_called_damaged(name, frames, tmp_path):
    """FFmpeg's 6 s test pattern: trimmed with `-ss 4 -c copy`, or given 9 s of sound."""
    whole = Path(__file__).with_name("clips") / name
    assert len(frames_of(whole)) == frames
    data = whole.read_bytes()
    (tmp_path / name).write_bytes(data[: len(data) * 3 // 4])
    with pytest.raises(CameraError, match=r"cut short|no frame of it"):
        frames_of(tmp_path / name)


def test_a_folder_passes_over_no_frame_for_its_kind(tmp_path):
    (tmp_path / "1.jfif").write_bytes(picture(10, ".jpg"))
    assert len(frames_of(tmp_path)) == 1
    (tmp_path / "2.heic").write_bytes(bytes(99))
    with pytest.raises(CameraError, match=r"2\.heic is cut short, or no JPEG"):
        frames_of(tmp_path)


def test_a_folder_is_played_in_counting_order_without_its_litter(tmp_path):
    for name, level in [("f10.png", 30), ("f9.PNG", 20), ("F1.png", 10), ("._f1.png", 0), ("notes.txt", 0)]:
        (tmp_path / name).write_bytes(picture(level))
    frames = frames_of(tmp_path)
    assert [(frame.image[0, 0, 0], frame.time) for frame in frames] == [(10, 0), (20, 1 / 30), (30, 2 / 30)]


def test_grey_and_alpha_frames_come_as_colour(tmp_path):
    cv2.imwrite(str(tmp_path / "1.png"), np.zeros((48, 64), np.uint8))
    cv2.imwrite(str(tmp_path / "2.png"), np.zeros((48, 64, 4), np.uint8))
    assert [frame.image.shape for frame in frames_of(tmp_path)] == [(48, 64, 3)] * 2


@pytest.fixture
def bad(tmp_path):
    """Paths that are no whole footage, each with the cause that must be named."""
    for name in ("cut.mp4", "cut.avi", "cut.mkv"):
        data = write_clip(tmp_path / name, frames=60).read_bytes()
        (tmp_path / name).write_bytes(data[: len(data) // 2])
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("roll 1 2 3\n" * 500)
    (tmp_path / "notes.mp4").write_text("roll 1 2 3\n" * 500)
    (tmp_path / "photo.jpg").write_bytes(picture(9, ".jpg"))
    (tmp_path / "bare").mkdir()
    os.mkfifo(tmp_path / "pipe")
    noise = np.random.default_rng(0).integers(0, 255, (200, 200, 3), np.uint8)
    for suffix in ("jpg", "png"):
        (tmp_path / suffix).mkdir()
        (tmp_path / suffix / f"1.{suffix}").write_bytes(cv2.imencode(f".{suffix}", noise)[1].tobytes()[:9000])
    causes = {
        "gone.mp4": "no such clip",
        "empty.mp4": "is empty",
        "cut.mp4": "cut short",
        "cut.avi": "cut short",
        "cut.mkv": "cut short",
        "notes.txt": "not a video",
        "notes.mp4": "not a video",
        "photo.jpg": "a photo",
        "bare": "no frames",
        "pipe": "not a file",
        "jpg": "1.jpg is cut short",
        "png": "1.png is cut short",
    }
    return {tmp_path / name: cause for name, cause in causes.items()}


def test_bad_footage_is_named_with_its_cause(bad):
    for path, cause in bad.items():
        with pytest.raises(CameraError, match=cause) as refusal:
            frames_of(path)
        assert str(refusal.value).startswith(f"{path}: ")


def test_bad_footage_makes_no_noise(bad):
    # FFmpeg's log level is fixed when a process first uses it, and this one has written clips.
    script = """
import contextlib, sys
from hardware.camera.footage import CameraError, open_footage
for path in sys.argv[1:]:
    with contextlib.suppress(CameraError), open_footage(path) as footage:
        list(footage)
"""
    done = subprocess.run([sys.executable, "-c", script, *bad], capture_output=True, text=True, check=True)
    assert done.stdout + done.stderr == ""


def test_a_clip_cut_short_gives_its_good_frames_first(bad, tmp_path):
    frames = []
    with pytest.raises(CameraError, match=r"of its 2\.4 s"), open_footage(tmp_path / "cut.avi") as footage:
        for frame in footage:
            frames.append(frame)
    assert 10 < len(frames) < 40
