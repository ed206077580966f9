"""The webcam and the choice of camera, with a clip behind OpenCV in place of the device."""

from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from hardware.camera import CameraError, CameraSetup, CameraState, choice, usb
from hardware.camera.choice import choose_camera
from tests.hardware.helpers import write_clip

SETUP = CameraSetup()


@pytest.fixture(autouse=True)
def device(tmp_path, monkeypatch):
    monkeypatch.setattr(usb, "LINUX", True)
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb, "capture", lambda number, _: cv2.VideoCapture(str(tmp_path / f"video{number}")))
    monkeypatch.setattr(choice, "pi_camera_attached", lambda: False)
    return tmp_path / "video0"


def plug_in(device):
    write_clip(device.with_suffix(".avi"), frames=3).rename(device)


def fault_of(action):
    with pytest.raises(CameraError) as fault:
        action()
    return fault.value.state


def test_each_fault_of_a_webcam_is_told_apart(device):
    camera = choose_camera("USB:0", SETUP)
    assert fault_of(camera.open) is CameraState.MISSING
    device.touch()
    assert fault_of(camera.open) is CameraState.BUSY
    plug_in(device)
    with camera:
        first, second, _ = (camera.read() for _ in range(3))
        assert first.time < second.time
        assert fault_of(camera.read) is CameraState.STALLED
        device.unlink()
        assert fault_of(camera.read) is CameraState.MISSING


def test_a_picture_that_opencv_gives_as_one_row_gets_its_shape_back(monkeypatch):
    picture = np.arange(4 * 6 * 3, dtype=np.uint8).reshape(4, 6, 3)
    video = MagicMock(get={cv2.CAP_PROP_FRAME_HEIGHT: 4.0, cv2.CAP_PROP_FRAME_WIDTH: 6.0}.get)
    video.read.return_value = True, picture.reshape(1, -1)
    monkeypatch.setattr(usb, "capture", lambda *_: video)
    with choose_camera("usb:0", SETUP) as camera:
        assert camera.read().image.tolist() == picture.tolist()


def test_auto_takes_a_webcam_or_leaves_room_for_the_demo(device):
    assert choose_camera("auto", SETUP) is None
    plug_in(device)
    assert choose_camera("auto", SETUP).name == "usb:0"


def test_the_service_waits_for_a_camera_and_never_gets_the_demo(device):
    camera = choose_camera("auto", SETUP, wait=True)
    assert fault_of(camera.__enter__) is CameraState.MISSING
    plug_in(device)
    with camera:
        assert (camera.name, camera.read().image.shape) == ("usb:0", (64, 96, 3))


def test_a_name_that_is_no_camera_lists_those_that_are():
    with pytest.raises(CameraError, match=r"webcam: no such camera.*usb:0"):
        choose_camera("webcam", SETUP)


def test_footage_that_was_checked_still_starts_at_its_first_frame(tmp_path):
    with choose_camera(str(write_clip(tmp_path / "a.avi", frames=5)), SETUP) as footage:
        assert [frame.index for frame in footage] == [0, 1, 2, 3, 4]
