"""From the name of a source to its camera."""

from typing import NamedTuple

from hardware.camera import Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.address import without_password
from hardware.camera.footage import open_footage
from hardware.camera.network import NetworkCamera
from hardware.camera.pi import PiCamera, pi_camera_attached
from hardware.camera.usb import Webcam
from hardware.camera.webcams import attached_webcams


class Found(NamedTuple):
    source: str
    """For `choose_camera`. It stays the same when the camera is plugged in elsewhere."""
    label: str


def found_cameras() -> list[Found]:
    """The Pi camera and the webcams, as `auto` prefers them. One that is in use is not disturbed."""
    ribbon = [Found("pi", "Raspberry Pi camera")] if pi_camera_attached() else []
    return ribbon + [Found(webcam.source, webcam.name) for webcam in attached_webcams()]


def choose_camera(source: str, setup: CameraSetup, wait: bool = False) -> Camera | None:
    """The camera for `pi`, `usb:N`, `usb:NAME`, an address, `auto` or the path of footage, not yet open.

    If `auto` finds nothing, the answer is None or, with `wait`, a camera that is missing until one comes.
    """
    name = source.lower()
    if name == "auto":
        return WhicheverCamera(setup) if wait else _attached(setup)
    if name == "pi":
        return PiCamera(setup)
    if name.startswith("usb:"):
        return Webcam(source[4:], setup)
    if "://" in source or without_password(source) != source:  # a mistyped address is refused there
        return NetworkCamera(source, setup)
    footage = open_footage(source)
    try:
        with footage:
            footage.read()
    except CameraError as error:
        if error.state is CameraState.MISSING:
            raise CameraError(
                f"{source}: no such camera, clip or folder. Choose auto, pi, usb:0, phone, demo, none or an"
                " http:// or rtsp:// address, or check the name.",
                error.state,
            ) from None
        raise
    return footage


def _attached(setup: CameraSetup) -> Camera | None:
    found = found_cameras()
    return choose_camera(found[0].source, setup) if found else None


class WhicheverCamera(Camera):
    """The Pi camera or else the first webcam, looked for anew each time that it is opened."""

    name = "auto"

    def __init__(self, setup: CameraSetup) -> None:
        self._setup = setup
        self._camera: Camera = PiCamera(setup)

    def open(self) -> None:
        camera = _attached(self._setup)
        if camera is None:
            raise CameraError(
                "No camera was found. Plug in a webcam, or switch off and push the Pi camera's ribbon cable"
                " home at both ends.",
                CameraState.MISSING,
            )
        self._camera, self.name = camera, camera.name
        camera.open()

    def read(self) -> Frame | None:
        return self._camera.read()

    def refocus(self) -> None:
        self._camera.refocus()

    def close(self) -> None:
        self._camera.close()
