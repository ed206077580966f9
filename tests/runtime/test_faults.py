import os
import socket
import threading

import pytest

from companion.play.commands import CameraGap
from companion.runtime import app
from tests.runtime import trials
from tests.runtime.helpers import Process
from tests.web.helpers import running, until


def test_kills_lose_no_answered_move(tmp_path):
    assert trials.kills(tmp_path, rounds=3) > 0


@pytest.mark.parametrize("fault", trials.FAULTS)
def test_reading_resumes_after_a_camera_fault_with_no_phantom_roll(tmp_path, monkeypatch, fault):
    monkeypatch.setattr("hardware.camera.feed.RETRY_SECONDS", 0.3)
    assert len(trials.camera_fault(tmp_path, fault, rounds=1, stall_seconds=0.3)) == 1


def test_stalled_screens_hold_up_neither_the_others_nor_the_buttons(tmp_path):
    by_move, by_press = trials.crowd(tmp_path, rounds=4)
    assert (len(by_move), len(by_press)) == (100, 4)


def test_sigterm_ends_cleanly_without_waiting_for_stalled_screens(tmp_path):
    assert trials.sigterm(tmp_path, screens=4) < 9  # a stalled write would take ten seconds to time out


def test_the_table_is_healthy_only_while_the_writer_advances(tmp_path, monkeypatch):
    with running(tmp_path) as table:
        assert table.live.healthy
        monkeypatch.setattr(app, "STUCK_SECONDS", 0.5)
        freed = threading.Event()
        table.live.loop.followers.append(lambda _: freed.wait())
        table.live.loop.submit(CameraGap())
        try:
            until(lambda: not table.live.healthy)
        finally:
            freed.set()
        until(lambda: table.live.healthy)


def test_the_service_reports_to_systemd_and_never_falls_back_to_the_demo(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "n"))
        systemd.settimeout(30)
        env = os.environ | {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "400000"}
        with Process(tmp_path, camera="auto", env=env) as table:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
            assert table.stop()[0] == 0
            assert "demo" not in table.output
