"""The app factory, and how each kind of error is answered."""

import gzip
import mimetypes
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from flask import Flask, Response, current_app, g, jsonify, request
from werkzeug.exceptions import HTTPException
from werkzeug.routing import IntegerConverter

from companion.exchange.imports import LineRefused
from companion.play.messages import message_of
from companion.recording import RecordingError
from companion.rules import OptionRefused, Refused
from companion.rules.cards.file import CardRefused
from companion.runtime import Conflict, Denied, TooMany, snapshot
from companion.runtime.app import Table
from companion.settings import SettingsError
from companion.store import AlreadyThere, NotFound, StorageError
from companion.store.transfer import Unusable
from companion.web.https import Https
from companion.web.launch import Launch
from companion.web.routes import (
    backups,
    camera,
    cameras,
    cards,
    coach,
    doctor,
    events,
    history,
    joining,
    play,
    players,
    recordings,
    settings,
    start,
)
from companion.web.security import MOST_STREAMS, RequestChecks, add_headers
from companion.web.server import Server, running
from companion.web.taps import Taps
from hardware.camera import CameraError
from hardware.camera.phone import FrameRefused

STATUSES: dict[int, list[type[Exception]]] = {
    403: [Denied],
    404: [NotFound],
    409: [Conflict, AlreadyThere, FrameRefused],
    422: [Refused, RecordingError, CameraError, SettingsError, Unusable],
    429: [TooMany],
    507: [StorageError],
}


class IdConverter(IntegerConverter):
    regex = "[0-9]{1,15}"


def create_app(table: Table, launch: Launch | None = None) -> Flask:
    """Without a `launch`, settings are saved in the data folder, and nothing restarts."""
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    app = Flask(__name__)
    app.extensions["table"] = table
    app.extensions["launch"] = launch or Launch(table.settings.storage.folder / "settings.toml")
    app.extensions["streams"] = threading.BoundedSemaphore(MOST_STREAMS)
    app.extensions["taps"] = taps = Taps(table.screens.boot)
    app.url_map.converters["id"] = IdConverter
    app.before_request(RequestChecks(table.pairing, table.settings.server.names).check)
    for finish in (add_headers, _compress, taps.finish, partial(_tell_the_screens, table)):
        app.after_request(finish)
    app.add_url_rule("/", "page", _page)
    for screen in (
        backups,
        recordings,
        settings,
        camera,
        cameras,
        cards,
        coach,
        doctor,
        events,
        history,
        joining,
        play,
        players,
        start,
    ):
        app.register_blueprint(screen.routes, url_prefix="/api")
    for status, kinds in STATUSES.items():
        for kind in kinds:
            app.register_error_handler(kind, partial(_refusal, status))
    app.register_error_handler(HTTPException, _http_error)
    return app


@contextmanager
def listening(app: Flask, host: str, port: int, may_widen: bool = False) -> Iterator[int]:
    """Serves the app and yields its port. `may_widen` lets a phone in that `host` would keep out."""
    table: Table = app.extensions["table"]
    with ExitStack() as stack:
        port = stack.enter_context(running(Server(host, port, app)))
        app.extensions["https"] = https = Https(app, table.settings.storage.folder, host, port, may_widen)
        stack.callback(https.close)
        stack.callback(table.screens.close)
        yield port


def _page() -> Response:
    page = current_app.send_static_file("index.html")
    return joining.with_token(page, g.token) if g.device else page


def _compress(response: Response) -> Response:
    """The page's own files and the catalogue, which a phone on weak Wi-Fi would otherwise wait for."""
    is_text = request.endpoint == "static" and str(response.mimetype).startswith("text/")
    is_text |= request.endpoint == "start.catalogue"
    if is_text and response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough, response.content_encoding = False, "gzip"
        response.set_data(gzip.compress(response.get_data(), 4))
        response.vary.add("Accept-Encoding")
    return response


def _tell_the_screens(table: Table, response: Response) -> Response:
    """A request may have stored something that is no part of the game."""
    if request.method == "POST":
        table.screens.refresh()
    return response


def _refusal(status: int, error: Exception) -> tuple[Response, int]:
    where: dict[str, object] = {"line": error.line} if isinstance(error, LineRefused) else {}
    where |= {"field": error.option} if isinstance(error, OptionRefused) else {}
    where |= {"field": error.key, "why": error.why} if isinstance(error, CardRefused) else {}
    where |= {"field": error.key} if isinstance(error, SettingsError) else {}
    where |= {"why": error.why} if isinstance(error, FrameRefused) else {}
    return jsonify(error=str(error), message=snapshot.message(message_of(error)), **where), status


def _http_error(error: HTTPException) -> tuple[Response, int, list[tuple[str, str]]]:
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return jsonify(error=error.description), error.code or 400, headers
