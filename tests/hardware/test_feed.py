import itertools
import threading

import pytest

from hardware.camera import CameraState
from hardware.camera import feed as feeds
from hardware.camera.fake import FakeCamera
from hardware.camera.feed import Feed
from hardware.camera.footage import open_footage
from tests.hardware.helpers import eventually, write_clip


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(feeds, "RETRY_SECONDS", 0.005)


@pytest.fixture
def camera():
    return FakeCamera(fps=500, stall_seconds=0.01)


def reaches(feed, state):
    eventually(lambda: feed.status.state is state)


@pytest.mark.parametrize("fault", [CameraState.UNPLUGGED, CameraState.BUSY, CameraState.STALLED])
def test_a_fault_is_a_state_and_mends_itself(camera, fault):
    told = []
    feed = Feed(camera, lambda: told.append(feed.status.state))
    with feed:
        for _ in range(3):
            before = feed.take(20)
            camera.fail(fault)
            reaches(feed, fault)
            feed.take(0)
            assert feed.take(0.03) is None
            assert feed.healthy
            camera.mend()
            after = feed.take(20)
            assert after.after_gap
            assert after.time > before.time and after.index > before.index
            assert not feed.take(20).after_gap
    assert [state for state, _ in itertools.groupby(told)] == [CameraState.WORKING] + [
        fault,
        CameraState.WORKING,
    ] * 3


def test_a_camera_is_missing_at_first_and_unplugged_later(camera):
    camera.fail(CameraState.MISSING)
    with Feed(camera) as feed:
        reaches(feed, CameraState.MISSING)
        camera.mend()
        assert feed.take(20)
        camera.fail(CameraState.MISSING)
        reaches(feed, CameraState.UNPLUGGED)


def test_a_slow_reader_gets_the_newest_frame_and_still_hears_of_a_gap(camera):
    numbers = itertools.count()
    shown = []
    camera.picture = lambda: shown.append(next(numbers)) or shown[-1]
    with Feed(camera) as feed:
        feed.take(20)
        camera.fail(CameraState.UNPLUGGED)
        reaches(feed, CameraState.UNPLUGGED)
        mended_at = len(shown)
        camera.mend()
        eventually(lambda: len(shown) > mended_at + 10)
        frame = feed.take(20)
    assert frame.image >= mended_at + 9
    assert frame.after_gap


def test_an_error_in_a_driver_does_not_end_the_feed(camera):
    good, camera.picture = camera.picture, lambda: 1 / 0
    with Feed(camera) as feed:
        reaches(feed, CameraState.BROKEN)
        camera.picture = good
        assert feed.take(20)


def test_a_driver_that_hangs_is_a_stall_and_then_makes_the_feed_unhealthy(camera, monkeypatch):
    release = threading.Event()
    with Feed(camera) as feed:
        feed.take(20)
        hanging = threading.Event()
        camera.picture = lambda: hanging.set() or release.wait()
        hanging.wait(20)
        with monkeypatch.context() as patch:
            patch.setattr(feeds, "SILENT_SECONDS", 0.01)
            patch.setattr(feeds, "HUNG_SECONDS", 0.02)
            eventually(lambda: feed.take(0.01) is None and not feed.healthy)
            feed.take(0)
        assert feed.status.state is CameraState.STALLED
        release.set()
        assert feed.take(20).after_gap
        assert feed.healthy


def test_refocusing_reaches_the_camera(camera):
    with Feed(camera) as feed:
        feed.refocus()
        eventually(lambda: camera.refocused == 1)


def test_footage_loses_no_frame_ends_and_can_be_rewound(tmp_path):
    with Feed(open_footage(write_clip(tmp_path / "a.avi", frames=12, fps=200))) as feed:
        first = [feed.take(20) for _ in range(12)]
        reaches(feed, CameraState.ENDED)
        assert feed.take(0.03) is None
        feed.rewind()
        again = [feed.take(20) for _ in range(12)]
    assert [frame.time for frame in first] == pytest.approx([n / 200 for n in range(12)])
    assert [frame.index for frame in first + again] == list(range(24))
    assert [frame.after_gap for frame in again] == [True] + [False] * 11
    assert again[0].time > first[-1].time
    assert all((one.image == other.image).all() for one, other in zip(first, again, strict=True))


def test_damaged_footage_is_a_state_and_is_not_played_again(tmp_path):
    clip = write_clip(tmp_path / "a.avi", frames=60, fps=500)
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    with Feed(open_footage(clip)) as feed:
        eventually(lambda: feed.take(0.01) is None and feed.status.state is CameraState.BROKEN)
        assert "cut short" in feed.status.message
        feed.take(0)
        assert feed.take(0.05) is None
