"""A large file as a download, a piece at a time."""

from collections.abc import Iterator
from pathlib import Path

from flask import Response

PIECE_BYTES = 64 * 1024


def download(path: Path, length: int, ending: bytes = b"") -> Response:
    """Its first `length` bytes, since it may still be growing, and then `ending`."""
    file = path.open("rb")

    def pieces() -> Iterator[bytes]:
        for start in range(0, length, PIECE_BYTES):
            yield file.read(min(PIECE_BYTES, length - start))
        yield ending

    reply = Response(pieces(), mimetype="application/octet-stream")
    reply.content_length = length + len(ending)
    reply.headers.set("Content-Disposition", "attachment", filename=path.name)
    reply.call_on_close(file.close)
    return reply
