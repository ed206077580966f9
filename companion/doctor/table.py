"""A table that is running on this machine. It holds the camera and the pins, so it is asked about them."""

import json
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from typing import Any

import cv2
import numpy as np

from companion.doctor import Finding, Level
from companion.settings import ServerSettings
from hardware.system import SEE_LOG, UNIT
from vision.reading import Image


class NoAnswerError(Exception):
    """Whatever is on the table's port does not answer as a table does."""


class RunningTable:
    def __init__(self, server: ServerSettings) -> None:
        self._host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(server.host, server.host)
        self._port = server.port

    def report(self, **request: object) -> dict[str, Any]:
        """The state of its devices, after it has done what is requested."""
        status, body = self._ask("/api/doctor", request)
        try:
            report: dict[str, Any] = json.loads(body)
            if status == 200 and {"camera", "buttons"} <= set(report):
                return report
        except (ValueError, TypeError):
            pass
        raise NoAnswerError(f"Another program holds port {self._port}. Stop it, or choose another port.")

    def picture(self) -> Image | None:
        status, body = self._ask("/api/doctor/frame", {})
        return cv2.imdecode(np.frombuffer(body, np.uint8), cv2.IMREAD_COLOR) if status == 200 else None

    def _ask(self, route: str, request: dict[str, object]) -> tuple[int, bytes]:
        try:
            with closing(HTTPConnection(self._host, self._port, timeout=5)) as connection:
                if request:
                    connection.request(
                        "POST", route, json.dumps(request), {"Content-Type": "application/json"}
                    )
                else:
                    connection.request("GET", route)
                reply = connection.getresponse()
                return reply.status, reply.read()
        except (OSError, HTTPException, UnicodeError) as error:
            raise NoAnswerError(
                f"The scorekeeper on port {self._port} does not answer ({error}). Restart it, or check"
                " host and port in the settings."
            ) from error


def find_table(server: ServerSettings) -> tuple[RunningTable | None, Finding]:
    table = RunningTable(server)
    try:
        table.report()
    except NoAnswerError as error:
        if not isinstance(error.__cause__, ConnectionRefusedError):
            return None, Finding("table", Level.FAULT, str(error))
        if UNIT.exists():
            return None, Finding("table", Level.FAULT, f"The installed service is not running. {SEE_LOG}")
        return None, Finding(
            "table", Level.OK, f"The scorekeeper is not running, and port {server.port} is free."
        )
    return table, Finding("table", Level.OK, f"The scorekeeper is running on port {server.port}.")
