"""The webcam and the choice of camera."""

import sys
from unittest.mock import MagicMock

import cv2
import numpy as np
import pytest

from hardware.camera import CameraError, CameraSetup, CameraState, choice, usb
from hardware.camera.choice import choose_camera, found_cameras
from tests.hardware.helpers import write_clip
from tests.hardware.webcam_standin import JPEG, PICTURE, Machine

SETUP = CameraSetup()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setattr(choice, "pi_camera_attached", lambda: False)
    return Machine(monkeypatch, tmp_path)


def fault_of(action):
    with pytest.raises(CameraError) as fault:
        action()
    return fault.value.state


def is_the_picture(frame):
    return cv2.absdiff(frame.image, PICTURE).max() < 4


def opened_by(camera, machine):
    with camera:
        return machine.opened[-1].name


def test_each_fault_of_a_webcam_is_told_apart(machine):
    camera = choose_camera("USB:0", SETUP)
    assert fault_of(camera.open) is CameraState.MISSING
    machine.plug_in(0).busy = True
    assert fault_of(camera.open) is CameraState.BUSY
    machine.plug_in(0)
    with camera:
        first, second, _ = (camera.read() for _ in range(3))
        assert first.time < second.time
        assert fault_of(camera.read) is CameraState.STALLED
        machine.devices.clear()
        assert fault_of(camera.read) is CameraState.MISSING


@pytest.mark.parametrize("seconds", [2.5, 7])
def test_a_slow_first_picture_is_waited_for(machine, seconds):
    machine.plug_in(0, after=seconds)
    with choose_camera("usb:0", SETUP) as camera:
        assert is_the_picture(camera.read())


def test_buffers_that_are_no_picture_are_passed_over_without_a_gap(machine):
    machine.plug_in(0, sends=[bytes(900), JPEG[:200], JPEG, b"", JPEG, JPEG[:-9], JPEG])
    with choose_camera("usb:0", SETUP) as camera:
        frames = [camera.read() for _ in range(3)]
    assert all(is_the_picture(frame) and not frame.after_gap for frame in frames)


def test_a_webcam_that_never_sends_a_picture_is_given_up(machine):
    machine.plug_in(0, sends=[bytes(900)] * 1000)
    with choose_camera("usb:0", SETUP) as camera, pytest.raises(CameraError, match="C270 gives no picture"):
        camera.read()


def test_spare_bytes_in_each_frame_print_no_warning(machine, capfd):
    padded = JPEG[:-2] + b"\1" * 40 + JPEG[-2:]  # as Logitech's webcams send
    cv2.imdecode(np.frombuffer(padded, np.uint8), cv2.IMREAD_COLOR)
    assert "extraneous bytes" in capfd.readouterr().err
    machine.plug_in(0, sends=[padded])
    with choose_camera("usb:0", SETUP) as camera:
        assert is_the_picture(camera.read())
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("source", ["usb:0", "usb:c270"])
def test_a_webcam_is_found_again_under_another_number_and_no_other_is_taken_for_it(machine, source):
    machine.plug_in(0)
    machine.plug_in(2, "Integrated Camera: Integrated C")
    camera = choose_camera(source, SETUP)
    assert opened_by(camera, machine) == "C270"
    del machine.devices[0]
    assert fault_of(camera.open) is CameraState.MISSING
    machine.plug_in(4)
    assert opened_by(camera, machine) == "C270"


def test_the_parts_of_a_ribbon_camera_are_no_webcams(machine):
    for number, name in [(0, "unicam-image"), (1, "C270"), (3, "C270"), (14, "bcm2835-isp-capture0")]:
        machine.plug_in(number, name)
    assert opened_by(choose_camera("usb:0", SETUP), machine) == "C270"
    assert [found.source for found in found_cameras()] == ["usb:C270", "usb:C270 (2)"]
    with pytest.raises(CameraError, match=r'at usb:Brio\. Plug it in, or choose "usb:C270" or'):
        choose_camera("usb:Brio", SETUP).open()


def test_a_picture_that_opencv_gives_as_one_row_gets_its_shape_back(machine, monkeypatch):
    picture = np.arange(4 * 6 * 3, dtype=np.uint8).reshape(4, 6, 3)
    video = MagicMock(get={cv2.CAP_PROP_FRAME_HEIGHT: 4.0, cv2.CAP_PROP_FRAME_WIDTH: 6.0}.get)
    video.retrieve.return_value = True, picture.reshape(1, -1)
    monkeypatch.setattr(usb, "capture", lambda *_: video)
    machine.plug_in(0)
    with choose_camera("usb:0", SETUP) as camera:
        assert camera.read().image.tolist() == picture.tolist()


def test_on_windows_the_format_is_set_last_and_the_privacy_setting_is_named(machine, monkeypatch):
    monkeypatch.setattr(usb, "BACKEND", cv2.CAP_DSHOW)
    device = machine.plug_in(0)
    with choose_camera("usb:0", SETUP) as camera:
        assert is_the_picture(camera.read())
    assert machine.opened[-1].asked[-1] == cv2.CAP_PROP_FOURCC
    device.busy = True
    with pytest.raises(CameraError, match="let desktop apps use the camera"):
        camera.open()


def test_macos_is_asked_for_the_camera_and_a_refusal_says_where_to_allow_it(machine, monkeypatch):
    macos = MagicMock(AVAuthorizationStatusNotDetermined=0, AVAuthorizationStatusAuthorized=3)
    macos.AVCaptureDevice.authorizationStatusForMediaType_.side_effect = [0, 2, 3]
    monkeypatch.setitem(sys.modules, "AVFoundation", macos)
    monkeypatch.setattr(usb, "BACKEND", cv2.CAP_AVFOUNDATION)
    machine.plug_in(0)
    camera = choose_camera("usb:0", SETUP)
    for advice in ("macOS asks", "Allow it in System Settings"):
        with pytest.raises(CameraError, match=advice):
            camera.open()
    macos.AVCaptureDevice.requestAccessForMediaType_completionHandler_.assert_called_once()
    with camera:
        assert is_the_picture(camera.read())


def test_auto_takes_a_webcam_or_leaves_room_for_the_demo(machine):
    assert choose_camera("auto", SETUP) is None
    machine.plug_in(1)
    assert choose_camera("auto", SETUP).name == "usb:C270"


def test_the_service_waits_for_a_camera_and_never_gets_the_demo(machine):
    camera = choose_camera("auto", SETUP, wait=True)
    assert fault_of(camera.__enter__) is CameraState.MISSING
    machine.plug_in(0)
    with camera:
        assert camera.name == "usb:C270" and is_the_picture(camera.read())


def test_a_name_that_is_no_camera_lists_those_that_are():
    with pytest.raises(CameraError, match=r"webcam: no such camera.*usb:0"):
        choose_camera("webcam", SETUP)


def test_footage_that_was_checked_still_starts_at_its_first_frame(tmp_path):
    with choose_camera(str(write_clip(tmp_path / "a.avi", frames=5)), SETUP) as footage:
        assert [frame.index for frame in footage] == [0, 1, 2, 3, 4]
