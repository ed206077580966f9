"""A focus motor is set once and then held: left to itself it would chase every hand."""

import json
import logging
from pathlib import Path

from hardware.camera.exposure import Controls

log = logging.getLogger(__name__)

# libcamera's numbers for AfMode, AfRange, AfTrigger and AfState.
MANUAL, AUTO, FULL_RANGE, START, FOCUSED, FAILED = 0, 1, 2, 0, 2, 3

USUAL_CM = 30
STALE_SECONDS = 1.0
"""For this long after a search is asked for, frames may still tell of the one before."""
GIVE_UP_SECONDS = 8.0
VERSION = 1


class Focus:
    """Is shown each frame's metadata, and answers with the controls to send."""

    def __init__(self, model: str, file: Path | None, distance_cm: float | None) -> None:
        self._model = model
        self._file = file
        self._fixed = distance_cm is not None
        self._position = 100 / distance_cm if distance_cm else self._stored()
        """In dioptres, which are one over the distance in metres."""
        self._began: float | None = None
        self.searching = self._position is None

    @property
    def known(self) -> bool:
        return self._position is not None

    def search(self) -> None:
        self.searching, self._began = not self._fixed, None

    def held(self) -> Controls:
        return {
            "AfMode": MANUAL,
            "LensPosition": 100 / USUAL_CM if self._position is None else self._position,
        }

    def adjust(self, time: float, metadata: Controls) -> Controls:
        if not self.searching:
            held = self.held()
            there = abs(metadata.get("LensPosition", held["LensPosition"]) - held["LensPosition"]) < 0.05
            return {} if there else held
        if self._began is None:
            self._began = time
            return {"AfMode": AUTO, "AfRange": FULL_RANGE, "AfTrigger": START}
        state, lasted = metadata.get("AfState"), time - self._began
        if lasted < STALE_SECONDS or (state not in (FOCUSED, FAILED) and lasted < GIVE_UP_SECONDS):
            return {}
        self.searching = False
        if state == FOCUSED:
            self._position = float(metadata["LensPosition"])
            self._store()
        return self.held()

    def _stored(self) -> float | None:
        """A file that is damaged, or is of another camera or a later release, only costs a new search."""
        try:
            stored = json.loads(self._file.read_bytes()) if self._file else {}
            position = float(stored["dioptres"])
            ours = (stored["version"], stored["model"]) == (VERSION, self._model)
        except (OSError, ValueError, LookupError, TypeError):
            return None
        return position if ours and 0 <= position <= 50 else None

    def _store(self) -> None:
        if self._file:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                stored = {"version": VERSION, "model": self._model, "dioptres": self._position}
                self._file.write_text(json.dumps(stored))
            except OSError as error:
                log.warning("The focus cannot be kept in %s: %s", self._file, error.strerror)
