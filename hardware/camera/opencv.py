"""OpenCV's video capture, without the lines that it and FFmpeg print about faults we report ourselves."""

import os

import cv2

from hardware.camera import STALL_SECONDS


def capture(source: str | int, backend: int, *properties: int) -> cv2.VideoCapture:
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # Left alone, a read from a stalled webcam waits for ten seconds.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(STALL_SECONDS))
    quieten()
    return cv2.VideoCapture(source, backend, properties)


def quieten() -> None:
    cv2.setLogLevel(0)
