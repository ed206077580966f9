"""Whether a clip's file is as long as it says that it is."""

import os
from pathlib import Path
from typing import BinaryIO

MATROSKA, SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
BLANK_END = bytes(1024)
"""A download that stopped can leave a file of the full length."""


def cut_short(path: Path) -> bool:
    """False also for a kind of file that does not say how long it is."""
    with path.open("rb") as file:
        head, size = file.read(256), file.seek(0, os.SEEK_END)
        file.seek(max(size - len(BLANK_END), 0))
        if file.read() == BLANK_END:
            return True
        if head.startswith(b"RIFF"):  # AVI
            return size < 8 + int.from_bytes(head[4:8], "little")
        if head.startswith(MATROSKA):  # and WebM
            return size < _end_of_segment(head)
        return size < _end_of_boxes(file, size)  # MP4 and MOV


def _end_of_segment(head: bytes) -> int:
    at = head.find(SEGMENT) + len(SEGMENT)
    # The length begins with as many zeros as it has further bytes, and a one. All ones mean "not known".
    width = 9 - int.from_bytes(head[at : at + 1]).bit_length()
    unknown = 2 ** (7 * width) - 1
    length = int.from_bytes(head[at : at + width]) & unknown
    return 0 if length == unknown else at + width + length


def _end_of_boxes(file: BinaryIO, size: int) -> int:
    """Where the last box that holds frames ends. Some phones add data that is no box."""
    at = end = 0
    while at < size:
        file.seek(at)
        head = file.read(16)
        length = int.from_bytes(head[8:16] if head[:4] == b"\0\0\0\1" else head[:4])
        if length < 8:
            break
        at += length
        if head[4:8] in (b"mdat", b"moof", b"moov"):
            end = at
    return end
