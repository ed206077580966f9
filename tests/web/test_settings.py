"""Changing the settings on the page, the check-up, and shutting down."""

import os
import sys
import tomllib

import pytest

from companion.cli import folder
from companion.runtime import saved_settings
from companion.settings import SettingsError, load_settings
from companion.store import checks
from companion.store.folder import DATABASE
from hardware import network
from hardware.camera import CameraError, CameraState
from tests.released import RELEASED
from tests.runtime.helpers import HandCamera
from tests.web.helpers import running, until

LOGIN = {"broker": "mqtt://hub", "username": "ann", "password": "sesame"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


def login(file):
    mqtt = load_settings(file).mqtt
    return mqtt.broker, mqtt.username, mqtt.password


def test_a_change_keeps_the_rest_of_a_released_file(screen, file):
    file.write_text(text := "# Ours\n" + (RELEASED / "settings.toml").read_text())
    screen.post("settings", changes={"fps": 15, "mains_hz": None})
    assert file.read_text() == text.replace("fps = 25", "fps = 15").replace("hz = 60", 'hz = "auto"')


def test_a_wrong_setting_is_refused_by_its_field_and_nothing_is_saved(table, screen, file):
    for key, value, why in [
        ("fps", "fast", "a whole number from 10 to 30"),
        ("fps", None, "a whole number from 10 to 30"),
        ("hold_seconds", 9, "a number from 0.4 to 5"),
        ("led_pin", 17, "Keep and light are both on GPIO 17"),
        ("names", ["two words"], "host names"),
        ("broker", "ann:sesame@hub", "mqtt://"),
        ("password", "sesame\n", "one line"),
        ("name", "a/#", "letters, digits and hyphens"),
    ]:
        refusal = screen.post("settings", 422, changes={"record": True, key: value})
        assert refusal["field"] == key and why in refusal["error"] and "sesame" not in str(refusal)
    for changes in ({"port": 81}, {"data_dir": "/"}, {"source": "pi"}, {"host": "192.0.2.1"}, {"nothing": 1}):
        screen.post("settings", 400, changes=changes)
    assert not file.exists()


def test_a_clash_of_pins_stands_by_the_one_that_was_changed(screen):
    assert screen.post("settings", 422, changes={"keep_pin": 22})["field"] == "keep_pin"


def test_an_owner_cannot_lock_their_own_screen_out(tmp_path, file):
    with running(tmp_path, names=("dice.home",)) as table:
        tablet = table.client("192.0.2.7")
        tablet.post("join", code=table.live.pairing.new_code(), name="Tablet")
        assert "host" in tablet.get("settings")["fixed"]
        assert tablet.post("settings", 422, changes={"host": "127.0.0.1"})["field"] == "host"
        sent = {"changes": {"names": []}}
        reply = table.client().http.post("/api/settings", json=sent, headers={"Host": "dice.home"})
        assert reply.json["field"] == "names" and not file.exists()
        table.client().post("settings", changes={"host": "0.0.0.0", "names": []})
    assert load_settings(file).server.host == "0.0.0.0"


@pytest.mark.parametrize("written", [LOGIN, {"broker": "mqtt://ann:sesame@hub"}], ids=["apart", "in one"])
def test_a_password_stays_for_its_own_broker_alone(file, written):
    saved_settings.save(file, written)
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
    saved_settings.save(file, {"name": "kitchen"})
    saved_settings.restore(file, backup := saved_settings.for_a_backup(file), LOGIN)
    assert login(file) == ("mqtt://hub", "ann", "sesame") and b"sesame" not in backup
    saved_settings.save(file, {"broker": "mqtt://elsewhere"})
    assert login(file) == ("mqtt://elsewhere", "ann", "") and "sesame" not in file.read_text()
    saved_settings.save(file, {"password": "other"})
    saved_settings.restore(file, backup, LOGIN)
    assert login(file) == ("mqtt://hub", "ann", "")


def test_a_backup_has_no_camera_password_and_no_comment(file):
    file.write_text('# password = "sesame"\n[camera]\nsource = "rtsp://ann:sesame@cam/1"\nfps = 15\n')
    backup = saved_settings.for_a_backup(file)
    assert tomllib.loads(backup.decode()) == {"version": 1, "camera": {"fps": 15}} and b"sesame" not in backup


class BusyCamera(HandCamera):
    name = "usb:Oskar"

    def open(self):
        raise CameraError("Oskar's camera is busy.", CameraState.BUSY)


def test_the_report_names_nobody(tmp_path):
    with running(tmp_path / "home" / "wilhelmina", BusyCamera(), names=("bartholomew.home",)) as table:
        screen = table.client()
        screen.start(players=("Zoë", "Priya"))
        table.live.screens.set_notice("storage", "The game of Zoë and Priya was lost.")
        until(lambda: screen.state["camera"]["state"] == "busy")
        report = screen.get("checkup.txt").decode()
    for words in (
        "Dice Companion 1.",
        "“busy”",
        "The stored games are undamaged",
        "Keep (GPIO 17)",
        "fps: 20",
    ):
        assert words in report
    names = "Zoë", "Priya", "Oskar", "wilhelmina", "bartholomew", str(tmp_path), network.local_name()
    assert [name for name in names if name in report] == []


def test_checking_the_live_database_never_opens_it_outside_sqlite(table, tmp_path, monkeypatch):
    """That would drop the locks which keep a command beside the table from deleting its journal."""
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.open", None)
        assert checks.broken(tmp_path / DATABASE) is None


def test_shutting_down_is_offered_only_where_systemd_watches_for_it(screen, tmp_path, monkeypatch):
    monkeypatch.delenv("DICE_COMPANION_SHUTDOWN_FILE", raising=False)
    assert not screen.get("settings")["can_shut_down"]
    screen.post("shut-down", 422)
    monkeypatch.setenv("DICE_COMPANION_SHUTDOWN_FILE", str(tmp_path / "shut-down"))
    assert screen.get("settings")["can_shut_down"]
    screen.post("shut-down")
    assert (tmp_path / "shut-down").exists()


@pytest.mark.skipif(
    sys.platform == "win32" or os.geteuid(), reason="only root can give files to another user"
)
def test_the_services_settings_lead_a_command_only_to_the_services_own_folder(tmp_path, monkeypatch):
    (etc := tmp_path / "etc").mkdir()
    (file := etc / "settings.toml").write_text('[storage]\ndata_dir = ".."')
    os.chown(etc, 4321, -1)
    monkeypatch.setattr(folder, "SERVICE_FILE", file)
    with pytest.raises(SettingsError, match="not the service's own"):
        folder.data_folder(file, None)
    assert folder.data_folder(file, tmp_path) == tmp_path
    file.write_text('[storage]\ndata_dir = "."')
    assert folder.data_folder(file, None) == etc
    file.symlink_to(file.rename(tmp_path / "other"))
    with pytest.raises(SettingsError, match="is a link"):
        folder.data_folder(file, None)
