"""A tray, dice and hands as frames, for the demo, the tests and the benchmarks. It knows no games."""

from vision.simulation.filming import Shot
from vision.simulation.layout import SimulatedDie
from vision.simulation.room import Room
from vision.simulation.tray import SimulatedTray

__all__ = ["Room", "Shot", "SimulatedDie", "SimulatedTray"]
