"""All that one frame shows, as plain data."""

from dataclasses import dataclass
from typing import Literal

from vision.reading import Image
from vision.simulation.tray_style import DiceSet

Point = complex
"""A place in the tray, or a step across it: x + yj, in pixels."""
Shape = Literal["open", "pointing", "pouring", "cup"]
"""A `pouring` hand holds a cup on its side, and a `cup` hand holds one upside down."""
Lighting = Literal["usual", "brighter", "dimmer"]

CUP_RADIUS = 3.4  # finger widths


@dataclass(frozen=True, eq=False)
class Pose:
    dice: DiceSet
    place: Point
    rotation: Image | int
    """A matrix, or for a die that whirls any number."""
    velocity: Point | None = None
    """None if it lies still."""
    height: float = 0.0
    """Above the tray, in sides."""


@dataclass(frozen=True)
class Hand:
    heading: Point
    """The way the fingers point, of length 1."""
    tips: Point
    velocity: Point = 0
    shadow_only: bool = False
    player: int | None = None
    shape: Shape = "open"


@dataclass(frozen=True)
class Moment:
    poses: tuple[Pose, ...] = ()
    hand: Hand | None = None
    camera: Point = 0
    gain: float = 1.0
    covered: bool = False
    grain: int | None = None
    """Which pattern of sensor noise the frame has."""
    resting: Hand | None = None
    lighting: Lighting = "usual"
    sway: Point = 0
    turn: float = 0.0
    """Of the camera, in degrees."""
