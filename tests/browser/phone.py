"""A Chromium that stands for a phone: its camera shows a film, and it joins over https."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from tests.browser.chromium import chromium
from tests.browser.helpers import HOST, PHONE, Screens

FPS = 30
"""Chromium plays a file of JPEGs at this rate, again and again."""
AS_A_PHONE = {
    "ignore_https_errors": True,
    "extra_http_headers": {"X-Forwarded-For": "192.0.2.7"},  # or it would count as the table's own machine
    "has_touch": True,
}


@contextmanager
def phones(table, jpegs, folder, allowed=True):
    film = folder / "film.mjpeg"
    film.write_bytes(b"".join(jpegs))
    flags = (
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
        "--use-fake-ui-for-media-stream" + ("" if allowed else "=deny"),
    )
    with chromium(*flags) as browser, Screens(browser, table) as screens:
        yield screens


def scan_the_code(screens, port=None, size=PHONE, **options):
    """Opens the link of a new QR code, through a relay's `port` if one is given."""
    link = urlsplit(screens.table.client().post("camera/phone")["link"])
    page = screens.new_page(size, **AS_A_PHONE, **options)
    page.goto(f"{link.scheme}://{HOST}:{port or link.port}/#{link.fragment}")
    return page
