"""From the name of a source to its camera."""

import re

from hardware.camera import Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.footage import open_footage
from hardware.camera.pi import PiCamera, pi_camera_attached
from hardware.camera.usb import Webcam, webcam_attached


def choose_camera(source: str, setup: CameraSetup, wait: bool = False) -> Camera | None:
    """The camera for `pi`, `usb:N`, `auto` or the path of footage, not yet open.

    If `auto` finds nothing, the answer is None or, with `wait`, a camera that is missing until one comes.
    """
    name = source.lower()
    if name == "auto":
        return WhicheverCamera(setup) if wait else _attached(setup)
    if name == "pi":
        return PiCamera(setup)
    if usb := re.fullmatch(r"usb:([0-9]{1,3})", name):
        return Webcam(int(usb[1]), setup)
    footage = open_footage(source)
    try:
        with footage:
            footage.read()
    except CameraError as error:
        if error.state is CameraState.MISSING:
            raise CameraError(
                f"{source}: no such camera, clip or folder. Choose auto, pi, usb:0, demo or none,"
                " or check the name.",
                error.state,
            ) from None
        raise
    return footage


def _attached(setup: CameraSetup) -> Camera | None:
    if pi_camera_attached():
        return PiCamera(setup)
    return Webcam(0, setup) if webcam_attached(0) else None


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
