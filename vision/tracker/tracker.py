"""The tracker as others use it. It hands good frames to a lookout, and says what is wrong with bad ones."""

import math
from dataclasses import replace

from vision.album import Album
from vision.reader import Reader
from vision.reading import Image
from vision.tracker.ledger import Ledger
from vision.tracker.lookout import Lookout
from vision.tracker.spotter import Frame
from vision.tracker.thumbnail import Thumbnail
from vision.tracker.trouble import BLOCKED, RESIZED, bad_light
from vision.tray import Area, State, Throw, Tray

FASTEST = 40  # frames a second that are looked at while dice come to rest
ENOUGH = 21  # and at other times
BLINK = 0.5  # seconds of useless frames that are passed over in silence
NOTICE = 2.0  # seconds for which a change of frame size is reported


class Tracker:
    """Decides from past frames and their times alone, so a replay goes exactly as the live table did.

    It keeps a few of the frames, so they must not be written to afterwards. Use one in each thread.
    """

    def __init__(self, reader: Reader | None = None) -> None:
        self._reader, self._ledger = reader or Reader(), Ledger()
        self.album = Album()
        self._area: Area | None = None
        self.reset()

    def reset(self) -> None:
        """Starts afresh: what lies in the next frame is no throw."""
        self._ledger.clear()
        self._lookout: Lookout | None = None
        self._tray = Tray(-math.inf)
        self._shape: tuple[int, ...] | None = None
        self._resized_at = -math.inf
        self._blind_since: float | None = None
        self._blind = False

    @property
    def area(self) -> Area | None:
        """The area of play. Dice outside it have left, and those that a new one takes in are no throw."""
        return self._area

    @area.setter
    def area(self, area: Area | None) -> None:
        if area != self._area:
            self._area, self._lookout = area, None

    def see(self, image: Image, time: float, showing: bool = False) -> Tray:
        """While players are `showing` their dice, those set down are never taken for some that just left."""
        resized = self._shape not in (None, image.shape)
        if resized or time < self._tray.time:
            self.reset()
            self._resized_at = time if resized else -math.inf
        elif time - self._tray.time < 1 / (FASTEST if self._tray.state is State.ROLLING else ENOUGH):
            return replace(self._tray, time=time, throw=None)
        self._shape = image.shape
        self._tray = self._watch(Frame(image, time), Thumbnail.of(image), showing)
        if time - self._resized_at < NOTICE:
            self._tray = replace(self._tray, trouble=self._tray.trouble or RESIZED)
        return self._tray

    def _watch(self, frame: Frame, picture: Thumbnail, showing: bool) -> Tray:
        trouble = bad_light(picture)
        if not trouble and self._lookout and self._lookout.is_blocked(picture):
            trouble = BLOCKED
        if trouble:
            if self._blind_since is None:
                self._blind_since = frame.time
            self._blind = not self._lookout or frame.time - self._blind_since >= BLINK
            tray = replace(self._tray, time=frame.time, throw=None)
            return replace(tray, state=State.CHECK, trouble=trouble) if self._blind else tray
        if self._blind or not self._lookout:
            self._lookout = Lookout(self._reader, self._ledger, self.album, self._area, frame, picture)
        self._blind_since, self._blind = None, False
        return self._lookout.see(frame, picture, showing)

    def read_now(self) -> Throw | None:
        """The dice as they lie in the latest frame, if that is of use. `see` will not report them again."""
        return self._lookout.read_now() if self._lookout and self._blind_since is None else None
