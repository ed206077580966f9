"""The `pi` source on the real picamera2. For its oldest release: `uv run --with picamera2==0.3.31`."""

import os
import re
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from hardware.camera import CameraError, CameraSetup, CameraState, pi
from hardware.camera.choice import choose_camera
from hardware.camera.pi import PiCamera
from tests.hardware import libcamera_standin
from tests.hardware.libcamera_standin import MANAGER, MODES, Sensor

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="picamera2 runs only on Linux"),
    pytest.mark.filterwarnings("ignore:setDaemon:DeprecationWarning"),
]


@pytest.fixture(scope="module", autouse=True)
def real_picamera2():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pi, "STALL_SECONDS", 30)
        yield libcamera_standin.install(patch)
    for name in [name for name in sys.modules if name.partition(".")[0] == "picamera2"]:
        del sys.modules[name]


@pytest.fixture
def setup(tmp_path):
    return CameraSetup(width=320, mains_hz=50, focus_file=tmp_path / "focus.json")


def attach(model):
    MANAGER.cameras[:] = [Sensor(model)]
    return MANAGER.cameras[0]


def run(camera, sensor, seconds):
    until, frames = sensor.time + seconds, []
    while sensor.time < until:
        sensor.expose()
        frames.append(camera.read())
    return frames


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("ov5647", (1296, 972), (1280, 960)),
        ("imx219", (1640, 1232), (1280, 962)),
        ("imx708", (2304, 1296), (1280, 720)),
        ("imx477", (2028, 1520), (1280, 960)),
    ],
)
def test_sees_the_whole_field_in_opencvs_colours_at_the_sensors_own_times(model, mode, size):
    sensor = attach(model)
    with PiCamera(CameraSetup()) as camera:
        first, second = run(camera, sensor, 0.07)
    assert (sensor.mode[0], sensor.mode[2]) == (mode, MODES[model][-1][0])
    assert first.image.shape == (size[1], size[0], 3)
    assert first.image[-1, -1].tolist() == [40, 100, 160]
    assert (first.time, second.time) == pytest.approx((1000.05, 1000.1))
    assert not sensor.claimed


def test_exposure_is_locked_in_whole_flicker_periods_and_follows_the_evening(setup):
    sensor = attach("imx219")
    with PiCamera(replace(setup, mains_hz=60)) as camera:
        assert (sensor.told["AeFlickerMode"], sensor.told["AeFlickerPeriod"]) == (1, 8333)
        run(camera, sensor, 2.5)
        assert sensor.shot["ExposureTime"] == 3 * 8333
        assert sensor.told["ColourGains"] == (1.9, 1.6)

        sensor.need *= 5
        assert run(camera, sensor, 2)[-1].image[0, 0, 1] < 55
        assert run(camera, sensor, 4)[-1].image[0, 0, 1] == pytest.approx(100, abs=2)
        assert sensor.shot["ExposureTime"] % 8333 == 0


def test_focuses_once_and_holds_that_focus_after_a_restart(setup):
    sensor = attach("imx708")
    with PiCamera(setup) as camera:
        frames = run(camera, sensor, 2.5)
    assert [frames[0].after_gap, frames[-1].after_gap] == [True, False]

    sensor.sharp_at = 5.0
    with PiCamera(setup) as camera:
        assert not any(frame.after_gap for frame in run(camera, sensor, 0.5))
        assert (sensor.searches, sensor.told["AfMode"], sensor.shot["LensPosition"]) == (1, 0, 3.6)
        camera.refocus()
        run(camera, sensor, 2.5)
        assert (sensor.searches, sensor.told["AfMode"], sensor.shot["LensPosition"]) == (2, 0, 5.0)


def test_a_focus_not_found_in_the_dark_is_found_when_the_light_comes_on(setup):
    sensor = attach("imx708")
    sensor.sharp_at, sensor.need = None, 300_000
    with PiCamera(replace(setup, fps=10)) as camera:
        run(camera, sensor, 5)
        assert sensor.shot["LensPosition"] == pytest.approx(100 / 30)
        assert not setup.focus_file.exists()
        sensor.sharp_at, sensor.need = 4.0, 30_000
        run(camera, sensor, 10)
    assert (sensor.searches, sensor.shot["LensPosition"]) == (2, 4.0)


def test_a_distance_in_the_settings_is_never_searched(setup):
    sensor = attach("imx708")
    with PiCamera(replace(setup, focus_cm=25)) as camera:
        camera.refocus()
        run(camera, sensor, 0.5)
    assert (sensor.searches, sensor.shot["LensPosition"]) == (0, 4.0)


def test_a_stall_is_reported_closes_without_hanging_and_reopens(setup):
    sensor = attach("imx219")
    camera = PiCamera(setup)
    camera.open()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(CameraError, match="ribbon") as stall:
        patch.setattr(pi, "STALL_SECONDS", 0.05)
        camera.read()
    assert stall.value.state is CameraState.STALLED
    closing = threading.Thread(target=camera.close, daemon=True)
    closing.start()
    closing.join(20)
    assert not closing.is_alive()
    with camera:
        assert len(run(camera, sensor, 0.12)) == 3


class OlderIds(libcamera_standin.Ids):
    def __getattr__(self, name):
        if name in ("ExposureTimeMode", "AnalogueGainMode"):
            raise AttributeError(name)
        return super().__getattr__(name)


def test_a_libcamera_too_old_for_picamera2_is_named_before_the_camera_starts(setup, monkeypatch):
    sensor = attach("imx219")
    monkeypatch.setattr(sys.modules["libcamera"], "controls", OlderIds())
    with pytest.raises(CameraError, match=r"lacks ExposureTimeMode\. Run sudo apt"), PiCamera(setup):
        pass
    assert not sensor.claimed


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_dead_camera_thread_is_not_blamed_on_the_ribbon_and_the_camera_reopens(setup):
    sensor = attach("imx219")
    with PiCamera(setup) as camera, pytest.MonkeyPatch.context() as patch:
        patch.setattr(pi, "STALL_SECONDS", 0.05)
        camera._camera.pre_callback = lambda _: 1 / 0
        sensor.expose()
        camera._camera._preview.thread.join(20)
        with pytest.raises(CameraError, match="picamera2, stopped on an error") as fault:
            camera.read()
    assert fault.value.state is CameraState.BROKEN
    with camera:
        assert len(run(camera, sensor, 0.12)) == 3


def test_the_installer_upgrades_libcamera_with_picamera2():
    script = (Path(pi.__file__).parents[1] / "install/install.sh").read_text()
    packages = re.search(r"^install_packages\(\) .*?^}", script, re.S | re.M)[0]
    on_a_pi = 'step() { :; }; fail() { :; }; on_a_pi() { :; }; apt-get() { echo "$@"; }'
    asked = subprocess.check_output(["bash", "-c", f"{on_a_pi}\n{packages}\ninstall_packages"], text=True)
    assert {"python3-picamera2", "python3-libcamera"} <= set(asked.split())


def test_a_busy_camera_can_be_tried_for_ever_without_a_leak(setup):
    sensor = attach("imx219")
    sensor.claimed = True
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    for _ in range(50):
        with pytest.raises(CameraError, match="Another program") as busy, PiCamera(setup):
            pass
    assert busy.value.state is CameraState.BUSY
    assert len(list(Path("/proc/self/fd").iterdir())) < descriptors + 25
    assert sensor.claimed


def test_a_webcam_is_not_taken_for_a_pi_camera(setup):
    MANAGER.cameras[:] = [Sensor("imx219", usb=True)]
    with pytest.raises(CameraError, match="No Pi camera") as missing, PiCamera(setup):
        pass
    assert missing.value.state is CameraState.MISSING

    MANAGER.cameras.append(sensor := Sensor("imx219"))
    with choose_camera("auto", setup) as camera:
        assert (camera.name, sensor.claimed) == ("pi", True)


def test_a_picamera2_built_for_another_numpy_is_named(setup, monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(os.fspath(tmp_path))
    monkeypatch.delitem(sys.modules, "picamera2")
    with pytest.raises(CameraError, match=r"dtype size changed.*Run the installer"), PiCamera(setup):
        pass
