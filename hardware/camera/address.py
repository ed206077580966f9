"""A network camera's address, and the password that may be in it."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from hardware.camera import CameraError

EXAMPLE = "http://192.168.1.20:8080/video or rtsp://NAME:PASSWORD@192.168.1.20/stream1"

_SECRET = re.compile(r"((?:pass?(?:word|wd|code)?|pwd?|token|key|auth|secret)=)[^&]*", re.IGNORECASE)
"""Some makes take the password in the path or the query, as in `?user=admin&pwd=1234`."""
_LOGIN = re.compile(r"(?P<scheme>\s*\w+:?//|\w\w+:/|(?!usb:)(?=[^/\\:]{2,}:))(?P<login>.*)@", re.I | re.S)
"""Up to the last `@`, as people do not escape their passwords. It also fits a mistyped or missing scheme."""


def is_address(source: str) -> bool:
    return source.lower().startswith(("http://", "https://", "rtsp://"))


def without_password(source: str) -> str:
    """`source` as it may be shown. A source that is no address stays as it is."""
    if not _login(source) and "://" not in source:
        return source
    place, mark, query = _SECRET.sub(r"\1***", _without_login(source)).partition("?")
    return place + mark + re.sub("=[^&]*", "=***", query)  # any key may be that of a password


def _login(source: str) -> re.Match[str] | None:
    in_query = next(
        (it for it in _SECRET.finditer(source) if re.search(r"[^/:]/|\?", source[: it.start()])), None
    )
    return _LOGIN.match(source, 0, in_query.start() if in_query else len(source))


def _without_login(source: str) -> str:
    login = _login(source)
    return login["scheme"] + source[login.end() :] if login else source


@dataclass(frozen=True)
class Address:
    shown: str
    url: str = field(repr=False)
    """With no name and password before the host."""
    user: str = field(repr=False)
    password: str = field(repr=False)


def parse_address(source: str) -> Address:
    shown, found = without_password(source), _login(source)
    login = found["login"] if found else ""
    if re.match(r"[^:@]*(:[0-9]*)?/", login):
        raise CameraError(
            "The camera's address has a / before an @, so it can be read in two ways."
            " In a password write / as %2F, and in a path write @ as %40."
        )
    try:
        parts = urlsplit(_without_login(source).strip(), allow_fragments=False)
        whole = is_address(source) and re.fullmatch(r"[\w.:%-]+", parts.hostname or "") and parts.port != 0
    except ValueError:
        whole = False
    if not whole:
        # A password that lacks its `@` cannot be told from the rest, so the address is not repeated.
        raise CameraError(f"The camera's address is not written correctly. Write it like {EXAMPLE}.")
    user, _, password = login.partition(":")
    return Address(shown, quote(parts.geturl(), safe="%/:?&=@[]+,;!$'()*"), unquote(user), unquote(password))
