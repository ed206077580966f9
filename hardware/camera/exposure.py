"""Exposure that holds still while dice are read, hides mains flicker, and follows the evening's light.

Left on automatic, a camera meters each passing hand, and the picture jumps just as the dice stop. So it is
metered once and locked, and metered again only when the light has changed and stayed changed.
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Controls = dict[str, Any]

AUTOMATIC: Controls = {"ExposureTime": 0, "AnalogueGain": 0.0, "ColourGains": (0.0, 0.0)}
SETTLE_SECONDS = 1.5
STEADY_SECONDS = 0.5
GIVE_UP_SECONDS = 5.0
CHANGED_SECONDS = 3.0
"""Longer than a hand stays over most of the tray."""
CHANGED_BY = 1.2
"""The ratio of grey levels that counts as other light: about two thirds of a stop."""

SIXTY_HZ = ("America/", "US/", "Canada/", "Mexico/", "Brazil/", "Pacific/Honolulu", "Pacific/Guam")
SIXTY_HZ_CITIES = ("Seoul", "Taipei", "Manila", "Riyadh", "Bermuda")
FIFTY_HZ_CITIES = ("Argentina", "Buenos_Aires", "Santiago", "Montevideo", "Asuncion", "La_Paz", "Jamaica")


def local_mains_hz(localtime: Path = Path("/etc/localtime")) -> int:
    """The likely mains frequency, from the time zone. The camera cannot find it by itself."""
    zone = str(localtime.resolve()).rpartition("zoneinfo/")[2]
    sixty = zone.startswith(SIXTY_HZ) or zone.endswith(SIXTY_HZ_CITIES)
    return 60 if sixty and not any(city in zone for city in FIFTY_HZ_CITIES) else 50


def flicker_period(mains_hz: int) -> int:
    """In microseconds. A lamp pulses twice in each cycle of the mains."""
    return round(1e6 / (2 * mains_hz))


class Exposure:
    """Is shown each frame, and answers with the controls to send."""

    def __init__(self, period: int, frame_duration: int, gains: tuple[float, float]) -> None:
        self._period = period
        self._most_periods = max(1, (frame_duration - 1000) // period)
        self._gains = gains
        self._phase: Callable[[float, NDArray[Any], Controls], Controls] = self._meter
        self._began: float | None = None
        self._since = 0.0
        self._level = 0.0
        self._lock: Controls = {}
        self.locks = 0

    def adjust(self, time: float, image: NDArray[Any], metadata: Controls) -> Controls:
        return self._phase(time, image, metadata)

    def _lasted(self, time: float) -> float:
        if self._began is None:
            self._began = time
        return time - self._began

    def _meter(self, time: float, image: NDArray[Any], metadata: Controls) -> Controls:
        lasted = self._lasted(time)
        light = metadata["ExposureTime"] * metadata["AnalogueGain"]
        if not math.isclose(light, self._level, rel_tol=0.03):
            self._level, self._since = light, time
        if lasted < SETTLE_SECONDS or (time - self._since < STEADY_SECONDS and lasted < GIVE_UP_SECONDS):
            return AUTOMATIC
        self._lock = self._flicker_safe(metadata["ExposureTime"], light)
        if "ColourGains" in metadata:
            self._lock["ColourGains"] = tuple(metadata["ColourGains"])
        self._phase, self._began = self._confirm, time
        return self._lock

    def _flicker_safe(self, exposure: int, light: float) -> Controls:
        """The same light in whole periods of the flicker, which the camera no longer minds once locked."""
        least, most = self._gains
        # A picture that is a fifth too bright is better than a banded one.
        bearable = math.floor(1.2 * light / least / self._period)
        periods = min(bearable, math.ceil(exposure / self._period - 0.05) or 1, self._most_periods)
        exposure = periods * self._period or exposure
        return {"ExposureTime": exposure, "AnalogueGain": min(max(light / exposure, least), most)}

    def _confirm(self, time: float, image: NDArray[Any], metadata: Controls) -> Controls:
        # Controls ride on a later frame, so they are sent until one shows them.
        shown = all(
            math.isclose(metadata[name], self._lock[name], rel_tol=0.06)
            for name in ("ExposureTime", "AnalogueGain")
        )
        if not shown and self._lasted(time) < GIVE_UP_SECONDS:
            return self._lock
        self._phase, self._level, self._since = self._follow, _grey_level(image), time
        self.locks += 1
        return self._lock

    def _follow(self, time: float, image: NDArray[Any], metadata: Controls) -> Controls:
        if 1 / CHANGED_BY < _grey_level(image) / self._level < CHANGED_BY:
            self._since = time
        elif time - self._since > CHANGED_SECONDS:
            self._phase, self._began = self._meter, time
            return AUTOMATIC
        return {}


def _grey_level(image: NDArray[Any]) -> float:
    """The tray's own level, whatever lies on it. The 5 keeps noise in the dark from counting."""
    return float(np.median(image[::32, ::32].mean(axis=2))) + 5
