"""A tray, dice and hands as frames, for the demo, the tests and the benchmarks. It knows no games."""

from vision.simulation.tray import Shot, SimulatedDie, SimulatedTray

__all__ = ["Shot", "SimulatedDie", "SimulatedTray"]
