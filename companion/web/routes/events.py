"""The state, once or as a stream of server-sent events, and the stream of what happens."""

import time
from collections.abc import Iterator
from itertools import takewhile

from flask import Blueprint, Response, abort, current_app, request

from companion.runtime.feed import Feed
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
    return _stream(_states(table().screens.states))


@routes.get("/happenings")
def happenings() -> Response:
    screens = table().screens
    serial = screens.happenings.serial
    boot, _, last = request.headers.get("Last-Event-ID", "").partition("-")
    if boot == screens.boot and last.isdecimal() and len(last) < 16:
        serial = min(serial, int(last))
    return _stream(_happenings(screens.happenings, serial, screens.boot))


def _states(feed: Feed) -> Iterator[bytes]:
    serial, end = feed.serial - 1, time.monotonic() + LIFE_SECONDS
    opening = b"retry: 1000\n"
    while time.monotonic() < end:
        serial, states = feed.after(serial, PING_SECONDS)
        yield opening + (b"".join(b"data: %b\n\n" % state for state in states) or b"event: ping\ndata:\n\n")
        opening = b""


def _happenings(feed: Feed, serial: int, boot: str) -> Iterator[bytes]:
    """All but its events are comments, which a script can pass over."""
    yield b": open\n\n"
    while True:
        serial, texts = feed.after(serial, PING_SECONDS)
        numbered = enumerate(texts, serial - len(texts) + 1)
        yield b"".join(b"id: %b-%d\ndata: %b\n\n" % (boot.encode(), *it) for it in numbered) or b": ping\n\n"


def _stream(chunks: Iterator[bytes]) -> Response:
    """It ends when the table stops, or when its device is removed or given another role."""
    screens, streams, welcome = table().screens, current_app.extensions["streams"], unchanged()
    for _ in range(4):
        if streams.acquire(timeout=0.03):
            break
        screens.wake()  # a screen that has gone is noticed only by writing to it twice
    else:
        abort(429, f"{MOST_STREAMS} screens are open already. Close one, then try again.")
    sent = takewhile(lambda _: not screens.states.closed and welcome(), chunks)
    response = Response(sent, mimetype="text/event-stream")
    response.call_on_close(streams.release)
    return response
