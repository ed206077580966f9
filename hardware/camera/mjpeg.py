"""The JPEG pictures that an http or https address sends, one after another."""

import re
import ssl
import urllib.request
from collections.abc import Generator
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.parse import urljoin

from hardware.camera import CameraError
from hardware.camera.address import Address
from hardware.camera.jpeg import START
from hardware.camera.network_faults import ANSWER_SECONDS, no_answer, no_camera, refused

MOST_BYTES = 16 * 2**20
VIDEO = re.compile(r"multipart/.*|video/.*jpe?g|application/octet-stream")
START_OF_SCAN = 0xDA
START_OR_END = re.compile(rb"\xff[\xd8\xd9]")


def mjpeg_pictures(address: Address) -> Generator[bytes | None, None, None]:
    """For each piece that arrives, the newest picture that it completes, or None."""
    with _connect(address) as response:
        kind = response.headers.get_content_type()
        if not VIDEO.fullmatch(kind):
            what = {"text": "a web page", "image": "a single photo"}.get(kind.partition("/")[0], "a file")
            raise no_camera(address, f"is {what}, not a camera's video")
        waiting = bytearray()
        try:
            while len(waiting) < MOST_BYTES and (piece := response.read1(2**20)):
                waiting += piece
                newest = None
                while picture := _take_picture(waiting):
                    newest = picture
                yield newest
        except (OSError, HTTPException, ValueError):
            raise no_answer(address) from None


def _connect(address: Address) -> HTTPResponse:
    # No proxy is asked, and a redirect can lead only to http or https.
    opener = urllib.request.OpenerDirector()
    opener.add_handler(urllib.request.HTTPHandler())
    opener.add_handler(urllib.request.HTTPSHandler())
    opener.add_handler(urllib.request.UnknownHandler())
    opener.add_handler(urllib.request.HTTPRedirectHandler())
    opener.add_handler(urllib.request.HTTPErrorProcessor())
    opener.add_handler(urllib.request.HTTPDefaultErrorHandler())
    if address.user:
        passwords = urllib.request.HTTPPasswordMgrWithDefaultRealm()
        passwords.add_password(None, urljoin(address.url, "/"), address.user, address.password)
        opener.add_handler(_CloseRefusal())
        opener.add_handler(urllib.request.HTTPDigestAuthHandler(passwords))
        opener.add_handler(urllib.request.HTTPBasicAuthHandler(passwords))
    try:
        response: HTTPResponse = opener.open(address.url, timeout=ANSWER_SECONDS)
    except HTTPError as error:
        error.close()
        raise refused(address, error.code) from None
    except OSError as error:
        if isinstance(error, URLError) and isinstance(error.reason, ssl.SSLError):
            raise CameraError(
                f"{address.shown} has no certificate that this machine trusts. Use the camera's http://"
                " address."
            ) from None
        raise no_answer(address) from None
    except (HTTPException, ValueError):
        raise no_camera(address, "answers, but not as an http camera does") from None
    return response


class _CloseRefusal(urllib.request.BaseHandler):
    """urllib leaves its first connection open while it asks again with the password."""

    handler_order = 0

    def http_error_401(self, _request: object, response: HTTPResponse, *_: object) -> None:
        response.close()


def _take_picture(waiting: bytearray) -> bytes | None:
    """Goes by the JPEG's own markers, as cameras often get the boundaries and lengths between them wrong."""
    while (start := waiting.find(START)) >= 0:
        # The headers are stepped over, since one may hold a thumbnail with a start and an end of its own.
        at = start + 2
        while at + 4 <= len(waiting) and waiting[at] == 0xFF and waiting[at + 1] != START_OF_SCAN:
            at += 1 if waiting[at + 1] == 0xFF else 2 + int.from_bytes(waiting[at + 2 : at + 4])
        marker = START_OR_END.search(waiting, at)
        if not marker:
            break
        if waiting[marker.end() - 1] == 0xD9:
            picture = bytes(waiting[start : marker.end()])
            del waiting[: marker.end()]
            return picture
        del waiting[: marker.start()]  # cut short by the next picture
    return None
