"""The state, once or as a stream of server-sent events."""

import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, current_app

from companion.runtime.broadcast import Broadcast
from companion.web.current import table
from companion.web.roles import unchanged
from companion.web.security import MOST_STREAMS

PING_SECONDS = 5.0
LIFE_SECONDS = 600
"""A sleeping tablet takes what is sent and never hangs up. One that is awake connects again by itself."""

routes = Blueprint("events", __name__)


@routes.get("/state")
def state() -> Response:
    return Response(table().screens.text, mimetype="application/json")


@routes.get("/events")
def events() -> Response:
    served, streams = table(), current_app.extensions["streams"]
    for _ in range(4):
        if streams.acquire(timeout=0.03):
            break
        served.screens.wake()  # a screen that has gone is noticed only by writing to it twice
    else:
        abort(429, f"{MOST_STREAMS} screens are open already. Close one, then try again.")
    response = Response(_stream(served.screens, unchanged()), mimetype="text/event-stream")
    response.call_on_close(streams.release)
    return response


def _stream(broadcast: Broadcast, welcome: Callable[[], object]) -> Iterator[bytes]:
    serial, end = broadcast.serial - 1, time.monotonic() + LIFE_SECONDS
    opening = b"retry: 1000\n"
    while time.monotonic() < end:
        serial, states = broadcast.after(serial, PING_SECONDS)
        if broadcast.closed or not welcome():
            return
        yield opening + (b"".join(b"data: %b\n\n" % state for state in states) or b"event: ping\ndata:\n\n")
        opening = b""
