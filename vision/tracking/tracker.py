"""The tracker as others use it. It joins the observer to the state of the tray, and passes over bad frames."""

import math
from dataclasses import replace

import numpy as np

from vision.album import Album, Portrait
from vision.motion.thumbnail import Thumbnail
from vision.reader import Reader
from vision.reading import Die, Image, Why
from vision.tracking.config import Config
from vision.tracking.observation import Recognise, Reread, Search
from vision.tracking.observer import Observer
from vision.tracking.tray_state import Phase, TrayState
from vision.tracking.trouble import BLOCKED, RESIZED, bad_light
from vision.tray import Area, State, Throw, Tray

FASTEST = 40  # frames a second that are looked at while dice come to rest
ENOUGH = 21  # and at other times
BLINK = 0.5  # seconds of useless frames that are passed over in silence
NOTICE = 2.0  # seconds for which a change of frame size is reported


class Tracker:
    """Decides from past frames and their times alone, so the same frames always give the same throws.

    It keeps a few of the frames, so they must not be written to afterwards. Use one in each thread.
    """

    def __init__(self, reader: Reader | None = None, config: Config | None = None) -> None:
        self._config = config or Config()
        self._observer = Observer(reader or Reader(), self._config)
        self.album = Album()
        self._area: Area | None = None
        self.reset()

    def reset(self) -> None:
        """Starts afresh: what lies in the next frame is no throw."""
        self._state = TrayState(self._config)
        self._tray = Tray(-math.inf)
        self._picture: Thumbnail | None = None
        self._shape: tuple[int, ...] | None = None
        self._resized_at = -math.inf
        self._blind_since: float | None = None
        self._blind = False
        self._portraits: dict[int, tuple[Portrait, Die, Die]] = {}

    @property
    def area(self) -> Area | None:
        """The area of play. Dice outside it have left, and those that a new one takes in are no throw."""
        return self._area

    @area.setter
    def area(self, area: Area | None) -> None:
        if area != self._area:
            self._area, self._picture = area, None

    def see(self, image: Image, time: float, showing: bool = False) -> Tray:
        """While players are `showing` their dice, those set down are never taken for some that just left."""
        resized = self._shape not in (None, image.shape)
        if resized or time < self._tray.time:
            self.reset()
            self._resized_at = time if resized else -math.inf
        elif time - self._tray.time < 1 / (FASTEST if self._tray.state is State.ROLLING else ENOUGH):
            return self._unchanged(time)
        self._shape = image.shape
        tray = self._watch(image, time, showing)
        if time - self._resized_at < NOTICE:
            tray = replace(tray, trouble=tray.trouble or RESIZED)
        return tray

    def _unchanged(self, time: float) -> Tray:
        return replace(self._tray, time=time, throw=None, decisions=())

    def _watch(self, image: Image, time: float, showing: bool) -> Tray:
        last, observer = self._picture, self._observer
        picture = Thumbnail.of(image, observer.scene.grain if last else 0)
        trouble = bad_light(picture) or (BLOCKED if last and observer.scene.is_blocked(picture) else None)
        if trouble:
            if self._blind_since is None:
                self._blind_since = time
            self._blind = not last or time - self._blind_since >= BLINK
            self._tray = self._unchanged(time)
            if self._blind:
                self._tray = replace(self._tray, state=State.CHECK, trouble=trouble)
            return self._tray
        held = None
        gap = time - self._tray.time
        if self._blind or not last:
            observer.start(image, picture, time, self._area)
            self._state.restart()
        elif self._state.phase is not Phase.WAITING:
            repeat = np.array_equal(picture.colours, last.colours)
            if repeat and observer.scene.view.fast and gap < self._config.lull:
                return self._unchanged(time)
            if gap >= self._config.lull and not repeat and observer.vanished(picture):
                for moment in (time - gap / 2, time - gap / 4, time - gap / 8):
                    held = held or (
                        tray if (tray := self._step(observer.image, last, moment, showing)).throw else None
                    )
        self._blind_since, self._blind, self._picture = None, False, picture
        self._tray = self._step(image, picture, time, showing)
        if held:
            self._tray = replace(self._tray, throw=held.throw, decisions=held.decisions)
        return self._tray

    def _step(self, image: Image, picture: Thumbnail, time: float, showing: bool) -> Tray:
        observer, state = self._observer, self._state
        state.observe(observer.see(image, picture, time, state.dice.tracks))
        for request in state.requests():
            match request:
                case Search():
                    state.found(observer.search(request))
                case Reread(key):
                    state.reread(key, observer.reread(key))
                case Recognise(key, read):
                    die, portrait = observer.recognise(key, read, self.album)
                    self._portraits[key] = portrait, read, die
                    state.recognised(key, die)
        tray = state.decide(showing)
        if tray.throw:
            self._learn(tray.throw)
        if state.phase is Phase.WAITING:
            self._portraits.clear()
        observer.end_frame(calm=state.phase is Phase.WAITING)
        return tray

    def _learn(self, throw: Throw) -> None:
        self._observer.learn_size([die.size for die in throw.new if die.doubt in (None, Why.FACE)])
        if not throw.knocked:  # a correction may then be about which die was thrown, and not its face
            for die in throw.new:
                if die.id in self._portraits:
                    self.album.hold(die.id, *self._portraits[die.id])

    def read_now(self) -> Throw | None:
        """The dice as they lie in the latest frame, if that is of use. `see` will not report them again."""
        if not self._picture or self._blind_since is not None:
            return None
        self._state.found(self._observer.search(Search(any_size=True)))
        return self._state.read_now()
