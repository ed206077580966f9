"""The advice as the Camera screen and `doctor` get it."""

from types import SimpleNamespace

import cv2
import pytest

from companion.doctor import Level, camera
from companion.doctor.table import RunningTable
from companion.runtime.adviser import REST, Adviser
from companion.settings import CameraSettings, ServerSettings, Settings, StorageSettings
from tests.runtime.helpers import filming
from tests.web.helpers import until
from vision.reader import Reader
from vision.reading import Reading
from vision.simulation import SimulatedTray

CORNER = [[0, 0], [0.12, 0], [0.12, 0.12], [0, 0.12]]


@pytest.fixture
def tray():
    tray = SimulatedTray(1)
    tray.lay([2, 5, 6])
    return tray


def faults(screen):
    return [piece["topic"] for piece in screen.get("camera/advice")["advice"] if piece["ok"] is False]


def test_the_advice_is_of_the_picture_as_it_is_now_and_not_of_the_dice_last_read(tmp_path, tray):
    with filming(tmp_path) as (table, show):
        screen = table.client()
        show(tray.wait(0.5))
        assert screen.get("camera/advice")["summary"] == {
            "ok": True,
            "text": "Ready. The camera reads 2 5 6.",
        }
        show(SimpleNamespace(image=cv2.GaussianBlur(s.image, (0, 0), 9), time=s.time) for s in tray.wait(0.2))
        until(lambda: faults(screen) == ["focus"])
        show(tray.cover(0.2))
        until(lambda: faults(screen) == ["light"])
        assert screen.get("camera/advice")["summary"]["ok"] is False


def test_dice_outside_the_area_are_named_on_the_screen_and_by_doctor(tmp_path, tray):
    def levels(seen):
        return {found.check: found.level for found in camera.check_picture(Reader(), seen[1], None)}

    with filming(tmp_path / "data") as (table, show):
        screen = table.client()
        show(tray.wait(0.3))
        assert faults(screen) == []
        screen.post("camera/area", area=CORNER)
        assert faults(screen) == ["area"]
        show(tray.wait(0.3))
        running = RunningTable(ServerSettings(port=table.port))
        assert levels(camera.look_through(running, False))["area"] is Level.FAULT
    (tmp_path / "frames").mkdir()
    for number, shot in enumerate(tray.wait(0.2)):
        cv2.imwrite(str(tmp_path / "frames" / f"{number}.bmp"), shot.image)
    settings = Settings(
        camera=CameraSettings(str(tmp_path / "frames")), storage=StorageSettings(str(tmp_path / "data"))
    )
    assert levels(camera.look(settings, False))["area"] is Level.FAULT


def test_however_often_it_is_asked_it_reads_for_a_small_share_of_the_time(tray, monkeypatch):
    clock, image = SimpleNamespace(now=0.0, reading=0.0), next(tray.wait(0.1)).image

    def slow_read(*_):
        clock.now, clock.reading = clock.now + 0.5, clock.reading + 0.5
        return Reading()

    monkeypatch.setattr(Reader, "read", slow_read)
    adviser = Adviser(lambda: clock.now)
    while clock.now < 20:
        adviser.report(image, None, None)
        clock.now += 0.1
    assert 2 < clock.reading <= 20 / (1 + REST)
