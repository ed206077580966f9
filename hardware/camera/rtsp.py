"""The pictures of an rtsp address, through OpenCV's FFmpeg."""

import re
import socket
from collections.abc import Generator
from typing import Any
from urllib.parse import quote, urlsplit

import cv2
from numpy.typing import NDArray

from hardware.camera import CameraError
from hardware.camera.address import Address
from hardware.camera.network_faults import ANSWER_SECONDS, no_answer, no_camera, refused
from hardware.camera.opencv import capture


def rtsp_pictures(address: Address) -> Generator[NDArray[Any], None, None]:
    status = _describe(address)
    login = f"{quote(address.user, safe='')}:{quote(address.password, safe='')}@" if address.user else ""
    video = capture(
        address.url.replace("://", f"://{login}", 1),
        cv2.CAP_FFMPEG,
        *(cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 1000 * ANSWER_SECONDS),
        *(cv2.CAP_PROP_READ_TIMEOUT_MSEC, 1000 * ANSWER_SECONDS),
        *(cv2.CAP_PROP_N_THREADS, 1),
    )
    try:
        if not video.isOpened():
            if status == 401 and address.user:  # which many cameras answer for any path
                raise CameraError(f"{address.shown} refused the name, the password or the path. Check each.")
            raise refused(address, status) if status != 200 else no_camera(address, "sends no picture")
        while (frame := video.read())[0]:
            yield frame[1]
    finally:
        video.release()


def _describe(address: Address) -> int:
    """The status of a request with no password. OpenCV does not say why it failed."""
    parts = urlsplit(address.url)
    try:
        with socket.create_connection((parts.hostname, parts.port or 554), ANSWER_SECONDS) as link:
            link.sendall(f"DESCRIBE {address.url} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
            answer = link.recv(4096)
    except (OSError, UnicodeError):
        raise no_answer(address) from None
    if status := re.match(rb"RTSP/\S+ ([0-9]{3})", answer):
        return int(status[1])
    raise no_camera(address, "answers, but not as an rtsp camera does")
