"""A camera over a simulated tray, for trying the table with no hardware."""

from companion.demo.camera import DemoCamera

__all__ = ["DemoCamera"]
