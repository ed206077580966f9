"""Webcams behind OpenCV and the system's list of cameras, on a clock that never makes a test wait."""

import os
from collections import deque
from types import SimpleNamespace

import cv2
import numpy as np

from hardware.camera import usb, webcams

PICTURE = np.full((48, 64, 3), (40, 100, 160), np.uint8)
JPEG = cv2.imencode(".jpg", PICTURE)[1].tobytes()


class Machine:
    def __init__(self, monkeypatch, folder):
        self.now, self.devices, self.opened, self._folder = 0.0, {}, [], folder
        monkeypatch.delenv("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", raising=False)
        monkeypatch.setattr(usb, "BACKEND", cv2.CAP_V4L2)
        monkeypatch.setattr(usb, "time", SimpleNamespace(monotonic=lambda: self.now, sleep=self.sleep))
        monkeypatch.setattr(webcams, "enumerate_cameras", lambda _: self.devices.values())
        monkeypatch.setattr(cv2, "VideoCapture", lambda number=None, *_: Capture(self, number))

    def sleep(self, seconds):
        self.now += seconds

    def plug_in(self, index, name="C270", sends=(JPEG,) * 3, after=0):
        """Each time that it is opened it sends the buffers `sends`, the first `after` so many seconds."""
        (path := self._folder / f"video{index}").touch()
        self.devices[index] = SimpleNamespace(
            index=index, name=name, path=str(path), sends=sends, after=after, busy=False
        )
        return self.devices[index]


class Capture:
    """Acts as OpenCV's Video4Linux back end does with a camera that sends MJPEG."""

    def __init__(self, machine, number):
        self._machine, self._device = machine, machine.devices.get(number)
        self.properties = {cv2.CAP_PROP_CONVERT_RGB: 1}
        self.asked = []
        if self.isOpened():
            machine.opened.append(self)
            self.name, self._wait, self._buffers = (
                self._device.name,
                self._device.after,
                deque(self._device.sends),
            )

    def isOpened(self):
        return bool(self._device) and not self._device.busy

    def set(self, key, value):
        self.asked.append(key)
        self.properties[key] = value
        return True

    def get(self, key):
        return self.properties[key]

    def grab(self):
        patience = int(os.environ.get("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", 10))
        if self._wait > patience or not self._buffers:
            self._machine.sleep(patience)
            return False
        self._machine.sleep(self._wait + 0.05)
        self._wait, self._buffer = 0, np.frombuffer(self._buffers.popleft(), np.uint8)
        return True

    def retrieve(self):
        if self._buffer.size and not self.properties[cv2.CAP_PROP_CONVERT_RGB]:
            return True, self._buffer[None]
        image = cv2.imdecode(self._buffer, cv2.IMREAD_COLOR)
        return image is not None, image

    def read(self):
        return self.retrieve() if self.grab() else (False, None)

    def release(self):
        self._device = None
