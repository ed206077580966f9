"""All that passes between the observer, which has the pixels, and the state of the tray, which has none."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from vision.reading import Die, Doubt
from vision.spot import Spot

Read = Die | Doubt
Box = tuple[float, float, float, float]


class Shows(Enum):
    """What the place of a die shows."""

    DIE = auto()
    HAND = auto()
    SHADOW = auto()
    """Or a hand that looks like one."""
    TRAY = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Sighting:
    shows: Shows
    spot: Spot
    """Where the die is, or would be, now that the camera has moved."""
    touched: bool = False
    """Whether a hand is on the place or right beside it, where the die is not to be seen."""
    held: bool = False
    """Whether a hand may be holding a new die that is."""
    clear: bool = False
    """Whether such a die lies well clear of any hand."""


@dataclass(frozen=True)
class Blob:
    """Something of a die's size that moves well clear of any hand."""

    spot: Spot
    edge: float
    """How many die widths it is from the edge of the picture, or of the area of play."""


@dataclass(frozen=True)
class Observation:
    """What one frame shows, short of reading it."""

    time: float
    sights: Mapping[int, Sighting] = field(default_factory=dict)
    """By the key of each track."""
    hand: bool = False
    hand_size: float = 1.0
    """How much of the picture hands and their shadows cover, in faces of a die."""
    side: float | None = None
    """Where a hand that moves comes into the picture, in degrees clockwise from the top."""
    hidden: tuple[Spot, ...] = ()
    """The places that a hand has covered in every frame that was searched since something last moved."""
    moving: bool = False
    """Whether anything moves apart from hands and the dice that are followed."""
    rolling: bool = False
    """Whether it does so well clear of any hand."""
    fast: bool = False
    blobs: tuple[Blob, ...] = ()
    unread: Box | None = None
    """Round all that has changed since it was searched, and may be dice."""
    loose: Box | None = None
    """Round all that lies in the tray and is no hand."""
    swaying: bool = False
    """Whether the camera has lately moved."""
    upset: bool = False
    """Whether the camera or the light changed more than could be followed."""


class Arrival(StrEnum):
    """How a die came to its place."""

    ROLLED = "rolled"
    SET_DOWN = "came from under a hand"
    UNCLEAR = "may have rolled"
    UNSEEN = "lay there already"


@dataclass(frozen=True)
class Appearance:
    """What tells one die from another that shows the same face."""

    angle: float = 0.0
    """In degrees, from 0 to 90."""
    tint: tuple[float, float] = (1 / 3, 1 / 3)
    """The shares of blue and of red in its colour."""


@dataclass(frozen=True)
class Detection:
    """Something that a search found where no die was being followed. The observer follows it from now on."""

    key: int
    read: Read
    arrival: Arrival
    arrived: float
    steady: float
    """Since when it is known not to have turned."""
    look: Appearance = Appearance()
    held: bool = False


@dataclass(frozen=True)
class Search:
    """Appearance for dice in this box, or with none in the whole tray. The answer is a list of findings."""

    box: Box | None = None
    any_size: bool = False
    first: bool = False
    """Whether this is the first frame, so that nothing can be told from scenery by having come since."""


@dataclass(frozen=True)
class Reread:
    """Read this die again, close up."""

    key: int


@dataclass(frozen=True)
class Recognise:
    """Hold this die, as it has been read, against the album."""

    key: int
    die: Die


Request = Search | Reread | Recognise
