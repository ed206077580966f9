"""A Raspberry Pi camera module, through picamera2."""

import inspect
import os
import re
from typing import Any

from hardware.camera import STALL_SECONDS, Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.exposure import Controls, Exposure, flicker_period, local_mains_hz
from hardware.camera.focus import Focus

# Their mode of half the sensor's size sees the whole field. Listing a sensor's modes takes seconds.
HALF_SIZE_SENSORS = ("ov5647", "imx219", "imx708")

# libcamera's numbers for AeFlickerMode and AeConstraintMode.
FLICKER_MANUAL, SPARE_HIGHLIGHTS = 1, 1

UPGRADE = "Run sudo apt full-upgrade, then the installer again."


class PiCamera(Camera):
    name = "pi"

    def __init__(self, setup: CameraSetup) -> None:
        self._setup = setup
        self._camera: Any = None
        self._focus: Focus | None = None

    def open(self) -> None:
        picamera2 = load_picamera2()
        place, info = _module(picamera2)
        _check_free(info["Num"])
        self._camera = camera = picamera2(place)

        sensor = _full_field(camera, info["Model"])
        sensor_width, sensor_height = sensor["output_size"]
        width = min(self._setup.width, sensor_width) // 64 * 64
        # The names run backwards: RGB888 gives OpenCV's blue, green, red.
        main = {"format": "RGB888", "size": (width, round(width * sensor_height / sensor_width / 2) * 2)}
        camera.configure(camera.create_video_configuration(main, sensor=sensor, buffer_count=4))

        # What the camera can do is known only now that it is configured.
        self._offered = camera.camera_controls
        period = flicker_period(self._setup.mains_hz or local_mains_hz())
        duration = round(1e6 / self._setup.fps)
        self._exposure = Exposure(period, duration, self._offered["AnalogueGain"][:2])
        self._send(
            {
                "FrameDurationLimits": (duration, duration),
                "AeFlickerMode": FLICKER_MANUAL,
                "AeFlickerPeriod": period,
                "AeConstraintMode": SPARE_HIGHLIGHTS,
                "ExposureValue": float(self._setup.brightness),
            }
        )
        self._focus = None
        if "LensPosition" in self._offered:
            self._focus = Focus(info["Model"], self._setup.focus_file, self._setup.focus_cm)
            self._send(self._focus.held())
        self._index = 0
        camera.start()

    def read(self) -> Frame:
        try:
            # With no `wait`, a capture from a loose ribbon never returns.
            (image,), metadata = self._camera.capture_arrays(["main"], wait=STALL_SECONDS)
        except TimeoutError:
            # An error ends either of picamera2's threads, and it has no public way to tell.
            if not (self._camera._preview.thread.is_alive() and self._camera._cm.thread.is_alive()):
                raise CameraError(
                    f"The camera's software, picamera2, stopped on an error that is in the log. {UPGRADE}"
                ) from None
            raise CameraError(
                "The camera stopped sending pictures and is being restarted. If this goes on, switch off"
                " and push its ribbon cable home at both ends.",
                CameraState.STALLED,
            ) from None
        time = metadata["SensorTimestamp"] / 1e9
        locks = self._exposure.locks
        controls = self._exposure.adjust(time, image, metadata)
        blurred = False
        if focus := self._focus:
            if self._exposure.locks > max(locks, 1) and not focus.known and not focus.searching:
                focus.search()  # The last search may have failed for want of light.
            blurred = focus.searching
            controls = controls | focus.adjust(time, metadata)
        self._send(controls)
        self._index += 1
        return Frame(image, time, self._index - 1, after_gap=blurred)

    def refocus(self) -> None:
        if self._focus:
            self._focus.search()

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is not None:
            # `stop` would wait for ever for a capture that timed out, or for a thread that has died.
            # `close` ends that thread first, and then stops the camera without it.
            camera.cancel_all_and_flush()
            camera.close()

    def _send(self, controls: Controls) -> None:
        self._camera.set_controls({name: value for name, value in controls.items() if name in self._offered})


def pi_camera_attached() -> bool:
    try:
        _module(_imported())
    except CameraError:
        return False
    return True


def load_picamera2() -> Any:
    """Its `Picamera2`, if it fits the libcamera beside it. apt can upgrade one and leave the other."""
    picamera2 = _imported()
    import libcamera
    from picamera2 import request

    used = re.findall(r"libcamera\.controls\.(\w+)", inspect.getsource(request))
    if lacking := [name for name in used if not hasattr(libcamera.controls, name)]:
        raise CameraError(f"libcamera is too old for picamera2: it lacks {lacking[0]}. {UPGRADE}")
    return picamera2


def _imported() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:ERROR")
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError, AttributeError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name in ("picamera2", "libcamera"):
            raise CameraError(
                "A Pi camera needs picamera2 and libcamera from apt. On a Raspberry Pi, run the installer"
                " (docs/tinker/install.md); elsewhere choose the camera usb:0, demo or none.",
                CameraState.MISSING,
            ) from None
        raise CameraError(
            f"picamera2 does not load ({error}). Run the installer again, which matches numpy and"
            " libcamera to it."
        ) from None
    return Picamera2


def _module(picamera2: Any) -> tuple[int, dict[str, Any]]:
    """The first camera on a ribbon, and its place in picamera2's list, which has webcams too."""
    for place, info in enumerate(picamera2.global_camera_info()):
        if "/usb" not in info["Id"]:
            return place, info
    raise CameraError(
        "No Pi camera was found. Switch off, push its ribbon cable home at both ends, and switch on again.",
        CameraState.MISSING,
    )


def _check_free(number: int) -> None:
    """Asks libcamera itself: each `Picamera2()` that finds the camera busy leaks a file descriptor."""
    import libcamera

    manager = libcamera.CameraManager.singleton()
    camera = manager.cameras[number]
    try:
        camera.acquire()
    except RuntimeError:
        raise CameraError(
            "Another program is using the camera. Close it and play goes on.", CameraState.BUSY
        ) from None
    camera.release()


def _full_field(camera: Any, model: str) -> dict[str, Any]:
    """The sensor mode to ask for. Left to choose by the picture's size, picamera2 picks one that crops."""
    if model.startswith(HALF_SIZE_SENSORS):
        width, height = camera.sensor_resolution
        return {"output_size": (width // 2, height // 2), "bit_depth": 10}

    def field(mode: dict[str, Any]) -> int:
        return int(mode["crop_limits"][2] * mode["crop_limits"][3])

    widest = max(map(field, camera.sensor_modes))
    mode = max((m for m in camera.sensor_modes if field(m) > 0.98 * widest), key=lambda m: m["fps"])
    return {"output_size": mode["size"], "bit_depth": mode["bit_depth"]}
