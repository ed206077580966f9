"""A camera or a phone's app at an http, https or rtsp address."""

import threading
import time
from collections.abc import Generator
from contextlib import closing
from typing import Any

from numpy.typing import NDArray

from hardware.camera import STALL_SECONDS, Camera, CameraError, CameraSetup, CameraState, Frame
from hardware.camera.address import parse_address
from hardware.camera.jpeg import decode_jpeg, shrunk
from hardware.camera.mjpeg import mjpeg_pictures
from hardware.camera.network_faults import no_camera
from hardware.camera.rtsp import rtsp_pictures

FIRST_PICTURE_SECONDS = 15

Picture = bytes | NDArray[Any]
"""A JPEG is decoded only if it is used."""


class NetworkCamera(Camera):
    def __init__(self, source: str, setup: CameraSetup) -> None:
        self._address = parse_address(source)
        self.name = self._address.shown
        self._width = setup.width
        self._receiver: Receiver | None = None
        self._has_worked = False
        self._index = 0
        self._time = 0.0

    def open(self) -> None:
        pictures = rtsp_pictures if self._address.url.startswith("rtsp") else mjpeg_pictures
        self._receiver = Receiver(pictures(self._address))
        self._index = 0

    def read(self) -> Frame:
        assert self._receiver
        deadline = time.monotonic() + (STALL_SECONDS if self._index else FIRST_PICTURE_SECONDS)
        while arrival := self._receiver.take(deadline):
            picture, arrived_at = arrival
            image = decode_jpeg(picture, self._width) if isinstance(picture, bytes) else picture
            if image is not None:
                self._has_worked, self._time = True, max(arrived_at, self._time + 0.001)
                self._index += 1
                return Frame(shrunk(image, self._width), self._time, self._index - 1)
        raise self._why_not(self._receiver.fault)

    def close(self) -> None:
        if self._receiver:
            self._receiver.stop()

    interrupt = close

    def _why_not(self, fault: CameraError | None) -> CameraError:
        if self._has_worked and (fault is None or fault.state is CameraState.MISSING):
            return CameraError(
                f"{self.name} stopped sending pictures. Play goes on when it is back. Check the Wi-Fi, and"
                " that the camera or its app is on.",
                CameraState.STALLED,
            )
        return fault or no_camera(self._address, "sends no picture")


class Receiver:
    """Takes pictures off the network as fast as they come and keeps only the newest, so that none queue."""

    def __init__(self, pictures: Generator[Picture | None, None, None]) -> None:
        self.fault: CameraError | None = None
        self._changed = threading.Condition()
        self._newest: tuple[Picture, float] | None = None
        self._ended = False
        threading.Thread(target=self._run, args=[pictures], name="network camera", daemon=True).start()

    def take(self, deadline: float) -> tuple[Picture, float] | None:
        """A picture not taken before and when it came, or None at the deadline or the end of the video."""
        with self._changed:
            if (left := deadline - time.monotonic()) < 0:
                return None
            self._changed.wait_for(lambda: self._newest or self._ended, left)
            newest, self._newest = self._newest, None
            return newest

    def stop(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _run(self, pictures: Generator[Picture | None, None, None]) -> None:
        try:
            with closing(pictures):
                for picture in pictures:
                    if self._ended:
                        break
                    if picture is not None:
                        with self._changed:
                            self._newest = picture, time.monotonic()
                            self._changed.notify_all()
        except CameraError as error:
            self.fault = error
        finally:
            self.stop()
