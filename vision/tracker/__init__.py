"""Frames to throws."""

from vision.tracker.tracker import Tracker

__all__ = ["Tracker"]
