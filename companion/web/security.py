"""What every request must pass before a route sees it, and the headers on every reply."""

import re
from collections.abc import Iterable

from flask import Response, abort, g, request

from companion.runtime.pairing import Pairing
from companion.runtime.rate_limit import RateLimit
from companion.web.roles import LEAST, OPEN_TO_ALL, require
from hardware.network import as_address, is_loopback, own_names

COOKIE = "dice_device"
OWN_ADDRESS = "dice_companion.own_address"
"""In the WSGI environment: the address of this machine at which the request arrived."""

RELAYED = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
_OF_A_PAGE_OR_BODY = ("Origin", "Content-Type", "Transfer-Encoding")

MOST_BYTES, MOST_IMPORT_BYTES = 64 * 1024, 10 * 1024 * 1024
MOST_BACKUP_BYTES = 1024**3
FRAMES, RESTORE = "cameras.frame", "backups.restore"
NOT_JSON = {FRAMES: ("a JPEG", "image/jpeg"), RESTORE: ("the backup", "application/octet-stream")}
LARGER = {
    "history.import_game": MOST_IMPORT_BYTES,
    "history.preview_import": MOST_IMPORT_BYTES,
    "camera.photo": MOST_IMPORT_BYTES,
    FRAMES: 4 * 1024 * 1024,
    RESTORE: MOST_BACKUP_BYTES,
}
MOST_STREAMS = 32
"""Each holds one of the server's threads, so this is well under their number."""
RATE, BURST = 200, 1_000
LOCAL_RATE, LOCAL_BURST = 2_000, 10_000

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; "
        "form-action 'self'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+?)\.?)(?::[0-9]{1,5})?")


def from_this_machine() -> bool:
    """A proxy on this machine speaks for somebody else, so what it relays does not count."""
    peer = request.remote_addr or ""
    own = is_loopback(peer) or peer == request.environ.get(OWN_ADDRESS)
    return own and not any(header in request.headers for header in RELAYED)


def _is_bare_press() -> bool:
    """A script's press has nothing to say. No page can send one, since a browser names its origin."""
    said = request.content_length or any(name in request.headers for name in _OF_A_PAGE_OR_BODY)
    return request.endpoint == "play.press" and not said


def limit_size(size: int) -> None:
    most = LARGER.get(request.endpoint or "", MOST_BYTES)
    if size > most:
        abort(413, f"The request is too large. The limit is {most // 1024} kB.")


class RequestChecks:
    def __init__(self, pairing: Pairing, names: Iterable[str]) -> None:
        self._pairing = pairing
        self._names = names
        self._others, self._local = RateLimit(RATE, BURST), RateLimit(LOCAL_RATE, LOCAL_BURST)

    def check(self) -> None:
        host, g.local = request.headers.get("Host", "").lower(), from_this_machine()
        limit_size(request.content_length or 0)
        if not (self._local.spend() if g.local else self._others.spend(request.remote_addr or "")):
            abort(429, f"Too many requests. Send at most {LOCAL_RATE if g.local else RATE} a second.")
        if not goes_by(host, self._names):
            abort(
                400,
                "The scorekeeper does not go by that host name. Use its address, or add it to the settings.",
            )
        if request.headers.get("Origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            abort(403, "A page from another site may not use the scorekeeper.")
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        bearer = scheme.lower() == "bearer"
        g.token = token.strip() if bearer else request.cookies.get(COOKIE, "")
        g.device = self._pairing.device(g.token)
        g.role = "owner" if g.local else g.device and g.device.role
        if request.endpoint not in OPEN_TO_ALL:
            if bearer and not g.role:
                abort(401, "That token is wrong or has been removed. An owner can make one under Settings.")
            if not g.role:
                abort(401, "This device has not joined yet. Open the scorekeeper's page to join.")
            if request.endpoint:
                require(LEAST.get(request.endpoint, "owner"))
        if request.method == "POST" and request.endpoint and not _is_bare_press():
            what, kind = NOT_JSON.get(request.endpoint, ("JSON", "application/json"))
            if request.mimetype != kind:
                abort(415, f"Send {what}, with the header Content-Type: {kind}.")


def goes_by(host: str, names: Iterable[str]) -> bool:
    """Any address will do, since only a name can be made to lead here from another site's page."""
    found, ours = _HOST.fullmatch(host.lower()), own_names() | {name.lower() for name in names}
    return bool(found and (as_address(found["six"] or found["name"]) or found["name"] in ours))


def add_headers(response: Response) -> Response:
    response.headers.update(HEADERS)
    if g.get("role"):
        response.headers["X-Role"] = g.role
    response.headers.setdefault("Cache-Control", "no-store")
    return response
