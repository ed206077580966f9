"""Frames, presses and taps on disk, so that a game can be played again just as the table saw it."""

from pathlib import Path

SUFFIX = ".dicerec"


class RecordingError(Exception):
    """A recording or a presses file cannot be used. The message gives the cause and the remedy."""


def is_recording(path: Path | str) -> bool:
    return Path(path).suffix.lower() == SUFFIX
