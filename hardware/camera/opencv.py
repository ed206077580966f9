"""OpenCV's video capture, without the lines that it and FFmpeg print about faults we report ourselves."""

import os

import cv2

FIRST_PICTURE_SECONDS = 8
"""Some webcams take 7 s over their first picture, and begin again if they are reopened."""


def capture(source: str | int, backend: int, *properties: int) -> cv2.VideoCapture:
    # Whatever the user has set, since FFmpeg prints an address with its password.
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
    # This holds for every read, and a webcam whose first read has timed out never gives a picture.
    os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(FIRST_PICTURE_SECONDS))
    quieten()
    return cv2.VideoCapture(source, backend, properties)


def quieten() -> None:
    cv2.setLogLevel(0)
