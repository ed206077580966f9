"""The webcams that are plugged in. None is started to find it."""

import sys
from collections import Counter
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
"""On Windows, Media Foundation is slow to start and does not list the cameras that phones' apps add."""

NO_WEBCAMS = ("unicam", "bcm2835-", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc", "ipu3-", "Intel IPU")
"""Linux also lists the parts behind a ribbon camera, which give a picture only through libcamera."""


@dataclass(frozen=True)
class Attached:
    name: str
    """The same in any socket. The second of two that are alike has " (2)" added."""
    number: int
    """The system's, which may change when any webcam is plugged in."""
    path: str

    @property
    def source(self) -> str:
        return f"usb:{self.name}"


def attached_webcams() -> list[Attached]:
    webcams, seen = [], Counter[str]()
    for info in sorted(enumerate_cameras(BACKEND), key=lambda info: info.index):
        # Linux gives many as "Integrated Camera: Integrated C".
        name = (info.name or "").partition(": ")[0].strip() or "Webcam"
        if not name.startswith(NO_WEBCAMS):
            seen[name] += 1
            webcams.append(
                Attached(name if seen[name] == 1 else f"{name} ({seen[name]})", info.index, info.path or "")
            )
    return webcams
