"""What every source of frames has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from numpy.typing import NDArray

from hardware import HardwareError

STALL_SECONDS = 2
"""A live camera that gives no frame for this long has stalled."""


@dataclass(frozen=True)
class Frame:
    image: NDArray[Any]
    """Height by width by blue, green and red, in bytes."""
    time: float
    """Seconds on the source's own clock. Each frame's is later than the one before."""
    index: int
    after_gap: bool = False
    """Whether the camera has been blind since the frame before, so that what lies here is no throw."""
    assumed: bool = False
    """Whether it only repeats the last of a run of frames, whose sender may since have been cut off."""


class CameraState(StrEnum):
    NONE = "none"
    STARTING = "starting"
    WAITING = "waiting"
    WORKING = "working"
    MISSING = "missing"
    BUSY = "busy"
    UNPLUGGED = "unplugged"
    STALLED = "stalled"
    BROKEN = "broken"
    ENDED = "ended"


class CameraError(HardwareError):
    def __init__(self, message: str, state: CameraState = CameraState.BROKEN) -> None:
        super().__init__(message)
        self.state = state


@dataclass(frozen=True)
class CameraSetup:
    """How a live camera is run. `docs/tinker/settings.md` explains each value."""

    width: int = 1280
    fps: int = 20
    mains_hz: int | None = None
    brightness: float = 0.0
    focus_cm: float | None = None
    focus_file: Path | None = None
    """Where a focus that the camera found by itself is kept."""


class Camera(ABC):
    """A source of frames, used by one thread. It can be opened again after it is closed."""

    name = "camera"
    live = True
    """Whether frames come in their own time. Footage is not live: it waits for its reader."""
    pushed = False
    """Whether another program sends the frames, and waits until the reader has taken each."""

    @abstractmethod
    def open(self) -> None:
        """Start, or raise `CameraError`."""

    @abstractmethod
    def read(self) -> Frame | None:
        """The next frame, or None at the end of footage. A fault raises `CameraError`."""

    @abstractmethod
    def close(self) -> None:
        """Let go of whatever is held, even after an `open` that failed."""

    def interrupt(self) -> None:  # noqa: B027
        """Ends a `read` that may wait for long. Any thread may call it."""

    def refocus(self) -> None:  # noqa: B027 - most cameras have no focus to set
        """Forget any stored focus and find it again."""

    def __enter__(self) -> Self:
        try:
            self.open()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Frame]:
        while (frame := self.read()) is not None:
            yield frame
