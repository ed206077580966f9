import json
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import click
import cv2
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.cli import main
from companion.doctor import Level, buttons, machine, table
from companion.doctor.buttons import ButtonCheck
from companion.runtime.cameras import remember_choice
from companion.settings import ServerSettings, Settings
from companion.store.folder import DATABASE, open_folder
from hardware import gpio, network, system
from hardware.camera import CameraState, webcams
from hardware.camera.fake import FakeCamera
from tests.web.helpers import serving, until
from vision.simulation import SimulatedTray


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    """Runs the command on a machine with no devices, and gives its status and each check's last finding."""
    monkeypatch.setattr(gpio, "DEVICES", tmp_path)
    monkeypatch.setattr(webcams, "enumerate_cameras", lambda _: [])
    monkeypatch.setattr(table, "UNIT", tmp_path / "unit")
    (tmp_path / "settings.toml").write_text(f"server.port = {free_port()}\nstorage.data_dir = 'data'")

    def run(*flags):
        arguments = ["doctor", "--json", "--settings", tmp_path / "settings.toml", *flags]
        done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        return done.exit_code, {line["check"]: f"{line['level']}: {line['text']}" for line in lines}

    return run


def footage(folder, change=lambda image: image):
    tray = SimulatedTray()
    tray.lay([2, 5, 6])
    folder.mkdir()
    for number in (1, 2):
        cv2.imwrite(str(folder / f"{number}.bmp"), change(next(tray.wait(1)).image))
    return folder


def test_a_good_table_has_nothing_to_fix_and_is_left_as_it_was(doctor, tmp_path):
    status, found = doctor("--camera", footage(tmp_path / "tray"), "--picture", tmp_path / "seen.jpg")
    assert status == 0, found
    assert found["dice"] == "ok: Ready. The camera reads 2 5 6."
    assert [found[check][:2] for check in ("camera", "light", "focus", "storage")] == ["ok"] * 4
    assert "six dice takes" in found["speed"]
    assert found["buttons"].startswith("note: This machine has no GPIO")
    assert cv2.imread(str(tmp_path / "seen.jpg")).shape == (480, 640, 3)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("check", "change"),
    [
        ("light", lambda image: image // 12),
        ("focus", lambda image: cv2.GaussianBlur(image, (0, 0), 2.6)),
        ("focus", lambda image: cv2.GaussianBlur(image, (0, 0), 9)),
    ],
)
def test_a_poor_picture_is_a_fault(doctor, tmp_path, check, change):
    status, found = doctor("--camera", footage(tmp_path / "tray", change))
    assert (status, found[check][:5]) == (1, "fault")


def test_one_fault_does_not_hide_the_next(doctor, tmp_path):
    (tmp_path / "unit").touch()
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / DATABASE).write_bytes(b"scribble" * 999)
    status, found = doctor("--camera", "usb:7")
    assert status == 1
    assert found["table"].startswith("fault: The installed service is not running")
    assert found["camera"].startswith("fault: No webcam was found at usb:7")
    assert found["storage"].startswith("fault") and "is damaged" in found["storage"]
    assert (tmp_path / "data" / DATABASE).read_bytes() == b"scribble" * 999


def test_a_running_table_lends_its_devices_and_its_game_is_untouched(doctor, tmp_path, monkeypatch):
    image = cv2.imread(str(footage(tmp_path / "tray") / "1.bmp"))
    camera = FakeCamera(lambda: image, fps=10)
    with serving(tmp_path / "live", camera) as running:
        player = running.client()
        player.start("pig")
        player.play("roll 5")
        until(lambda: player.state["camera"]["picture"])
        monkeypatch.setattr(click, "secho", lambda text, **_: running.press(text.split()[1].lower()))

        status, found = doctor("--port", running.port)
        assert status == 0, found
        assert (found["dice"], found["buttons"]) == (
            "ok: Ready. The camera reads 2 5 6.",
            "ok: Bank (GPIO 27) works.",
        )
        assert str(tmp_path / "live") in found["storage"]
        assert player.moves() == ["roll 5"]
        running.press("bank")
        until(lambda: player.moves() == ["roll 5", "bank"])

        camera.fail(CameraState.BUSY)
        until(lambda: player.state["camera"]["state"] == "busy")
        status, found = doctor("--port", running.port, "--wait", 0)
        assert (status, found["camera"][:26]) == (1, "fault: The camera is busy.")


def test_wrong_settings_are_a_fault(doctor, tmp_path):
    (tmp_path / "settings.toml").write_text("[server]\nprot = 1")
    status, found = doctor()
    assert status == 1
    assert "The nearest is port" in found["settings"]


def test_another_program_on_the_port_is_a_fault(doctor):
    class Stranger(BaseHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Stranger) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        status, found = doctor("--camera", "none", "--port", server.server_port)
    assert status == 1
    assert found["table"].startswith("fault: Another program holds port")


@pytest.mark.parametrize(
    ("pressed", "wait", "found"),
    [
        ([17, 27], 20, ["Keep (GPIO 17) works", "Bank (GPIO 27) works"]),
        ([27, 17], 20, ["The other button answered for Keep", "The other button answered for Bank"]),
        ([5, 6], 0.1, ["Keep (GPIO 17) was not pressed", "Bank (GPIO 27) was not pressed"]),
    ],
)
def test_each_button_is_asked_for(monkeypatch, pressed, wait, found):
    pins, fingers = MockFactory(pin_class=MockPWMPin), iter(pressed)

    @contextmanager
    def mock_pins(_):
        yield pins
        pins.reset()

    def press(_):
        pin = pins.pin(next(fingers))
        pin.drive_low()
        pin.drive_high()

    monkeypatch.setattr(buttons, "open_pins", mock_pins)
    findings = list(ButtonCheck(Settings(), wait, press).on_the_pins())
    assert [finding.text[: len(start)] for finding, start in zip(findings, found, strict=True)] == found
    assert {finding.level for finding in findings} == {Level.OK if pressed[0] == 17 else Level.FAULT}


def test_storage_that_is_whole_full_or_no_folder(tmp_path, monkeypatch):
    with open_folder(tmp_path):
        assert "games are undamaged" in machine.check_storage(tmp_path, in_use=True).text
    assert "cannot be written" in machine.check_storage(tmp_path / DATABASE, in_use=False).text
    monkeypatch.setattr(machine.shutil, "disk_usage", lambda _: SimpleNamespace(free=5e6))
    assert machine.check_storage(tmp_path, in_use=False).text.startswith("Only 5 MB")


def test_a_clock_from_before_the_install_is_a_fault(monkeypatch):
    monkeypatch.setattr(machine, "time", SimpleNamespace(time=lambda: -1e6))
    assert machine.check_clock().level is Level.FAULT


def test_the_network_check_gives_the_addresses_or_says_why_not(monkeypatch):
    assert machine.check_network(ServerSettings()).level is Level.NOTE
    monkeypatch.setattr(network, "own_addresses", lambda: [])
    assert machine.check_network(ServerSettings("0.0.0.0")).level is Level.FAULT
    monkeypatch.setattr(network, "own_addresses", lambda: ["192.168.1.5"])
    assert "open http://192.168.1.5:8000 or" in machine.check_network(ServerSettings("0.0.0.0")).text


@pytest.mark.parametrize(
    ("said", "levels"), [("", []), ("throttled=0x80000", [Level.OK]), ("throttled=0x50000", [Level.FAULT])]
)
def test_a_weak_supply_is_a_fault(monkeypatch, said, levels):
    monkeypatch.setattr(system, "_output", lambda *_: said)
    assert [finding.level for finding in machine.check_power()] == levels


def test_it_checks_the_camera_that_was_chosen_on_the_page_unless_told_another(doctor, tmp_path):
    (tmp_path / "data").mkdir()
    remember_choice(tmp_path / "data", "phone", "auto")
    assert doctor()[1]["camera"].startswith("note: A phone")
    assert doctor("--camera", "auto")[1]["camera"].startswith("fault")
