"""The recording's file: a line with its version, then records that each carry their length and a checksum.

Records are only ever appended, so a file whose writing was cut off is good up to that point.
"""

import re
import struct
import zlib
from collections.abc import Generator
from pathlib import Path
from typing import BinaryIO

from companion.recording import RecordingError
from companion.recording.frames import Unpacker
from companion.recording.notes import End, Note, read_note, write_note
from hardware.camera import Frame

VERSION = 2
FIRST_LINE = f"dice-companion recording {VERSION}\n".encode()
MOST_RECORD = 32_000_000  # bytes

_HEAD = struct.Struct("<cII")  # kind, length, CRC-32


def record(item: Note | bytes) -> bytes:
    """A note, or a packed frame, as it stands in the file."""
    kind, payload = (b"F", item) if isinstance(item, bytes) else (b"N", write_note(item))
    return _HEAD.pack(kind, len(payload), zlib.crc32(kind + payload)) + payload


def read_recording(path: Path) -> Generator[Frame | Note, None, None]:
    """Its frames and notes up to its `End`. A fault raises `RecordingError` once all before it are given."""
    frames = 0
    try:
        if path.exists() and not path.is_file():
            raise RecordingError(f"{path}: not a file. Give a recording that `serve` made.")
        with path.open("rb") as file:
            _check_version(path, file.readline(100))
            unpacker, item = Unpacker(), None
            while not isinstance(item, End):
                kind, payload = _read_record(file)
                item = Frame(*unpacker.unpack(payload), frames) if kind == b"F" else read_note(payload)
                frames += kind == b"F"
                yield item
    except OSError as error:
        raise RecordingError(
            f"{path}: cannot be read ({error.strerror}). Check its name and owner."
        ) from None
    except EOFError:
        raise RecordingError(
            f"{path}: cut short after {frames} frames. Copy it again; or if it is still being recorded,"
            " start another game first."
        ) from None
    except (ValueError, RecursionError) as error:
        raise RecordingError(f"{path}: damaged after {frames} frames ({error}). Copy it again.") from None


def _check_version(path: Path, line: bytes) -> None:
    found = re.fullmatch(rb"dice-companion recording ([1-9]\d*)\n", line)
    if not found:
        raise RecordingError(f"{path}: {'not a recording' if line else 'empty'}. Give one that `serve` made.")
    if (version := int(found[1])) > VERSION:
        raise RecordingError(
            f"{path}: a recording of version {version}, and this release reads up to version {VERSION}."
            " Upgrade dice-companion."
        )


def _read_record(file: BinaryIO) -> tuple[bytes, bytes]:
    kind, length, checksum = _HEAD.unpack(_read(file, _HEAD.size))
    if kind not in b"FN" or length > MOST_RECORD:
        raise ValueError("a record has no proper heading")
    payload = _read(file, length)
    if zlib.crc32(kind + payload) != checksum:
        raise ValueError("a checksum fails")
    return kind, payload


def _read(file: BinaryIO, length: int) -> bytes:
    data = file.read(length)
    if len(data) < length:
        raise EOFError
    return data
