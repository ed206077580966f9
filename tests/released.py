"""Where the files that release 1.0.0 wrote are kept."""

from pathlib import Path

RELEASED = Path(__file__).parents[1] / "fixtures" / "released" / "1.0.0"
