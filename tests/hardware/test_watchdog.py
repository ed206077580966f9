import os
import socket
import sys

import pytest

from hardware.watchdog import Watchdog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd runs only on Linux")


@pytest.fixture
def systemd(monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0dice-companion-test-{os.getpid()}")
        listener.settimeout(20)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@dice-companion-test-{os.getpid()}")
        monkeypatch.setenv("WATCHDOG_USEC", "30000000")
        monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
        yield listener


def test_says_ready_pings_and_says_stopping(systemd):
    with Watchdog() as watchdog:
        assert watchdog.supervised
        watchdog.ready()
        watchdog.ping()
        assert watchdog.interval == 1
    assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_a_restart_gets_longer_until_it_is_ready(systemd):
    with Watchdog() as watchdog:
        watchdog.restarting()
        watchdog.ready()
    said = [systemd.recv(99) for _ in range(3)]
    assert said == [b"WATCHDOG_USEC=600000000", b"READY=1", b"WATCHDOG_USEC=30000000"]


def test_another_processs_watchdog_is_not_ours(systemd, monkeypatch):
    monkeypatch.setenv("WATCHDOG_PID", "1")
    with Watchdog() as watchdog:
        watchdog.ping()
    assert (watchdog.supervised, systemd.recv(99)) == (False, b"STOPPING=1")


def test_a_socket_that_is_gone_stops_nothing(systemd):
    systemd.close()
    with Watchdog() as watchdog:
        watchdog.ping()
    assert watchdog.supervised
