"""Frames to throws. `docs/contribute/vision.md` has the design."""

from vision.tracking.config import Config
from vision.tracking.tracker import Tracker

__all__ = ["Config", "Tracker"]
