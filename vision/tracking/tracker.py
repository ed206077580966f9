"""The tracker as others use it. It joins the observer to the tray's state, and passes over bad frames."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from vision.album import Album, Portrait
from vision.motion.thumbnail import Thumbnail
from vision.reader import Reader
from vision.reading import Die, Image
from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.finder import Finder
from vision.tracking.follower import Follower
from vision.tracking.observation import Recognise, Request, Reread, Search
from vision.tracking.observer import Observer
from vision.tracking.tracks import TrackState
from vision.tracking.tray_state import Phase, TrayState, unrecognised
from vision.tracking.trouble import bad_dice, bad_light, what_landed
from vision.tray import Area, State, Throw, TrackedDie, Tray, Trouble

FASTEST = 40  # frames a second that are looked at while dice come to rest
ENOUGH = 21  # and at other times
BLINK = 0.5  # seconds of useless frames that are passed over in silence
STOPPING = 15  # faces of a die a second, which is the most that dice sweep over in their last step
NOTICE = 2.0  # seconds for which a change of frame size is reported


class Tracker:
    """Decides from past frames and their times alone, so the same frames always give the same throws.

    It keeps a few of the frames, so they must not be written to afterwards. Use one in each thread.
    """

    def __init__(
        self, reader: Reader | None = None, config: Config | None = None, album: Album | None = None
    ) -> None:
        self._reader, self._config = reader or Reader(), config or Config()
        self._follower = Follower(self._config)
        self._album = album or Album()
        self._area: Area | None = None
        self.reset()

    def reset(self) -> None:
        """Starts afresh: what lies in the next frame is no throw."""
        self._state, self._tray = TrayState(self._config), Tray(-math.inf)
        self._observer: Observer | None = None
        self._shape: tuple[int, ...] | None = None
        self.in_mid_roll = False
        """Whether the last frame showed something moving too fast to be the end of a throw."""
        self._resized_at = -math.inf
        self._blind_since: float | None = None
        self._withheld: tuple[Trouble, list[Spot]] | None = None
        """Why the last throw was withheld and where it landed, for as long as it lies there."""
        self._pictures: dict[int, tuple[Portrait, Die, Die]] = {}
        """Of the new dice, for the album."""

    @property
    def area(self) -> Area | None:
        """The area of play. Dice outside it have left, and those that a new one takes in are no throw."""
        return self._area

    @area.setter
    def area(self, area: Area | None) -> None:
        if area != self._area:
            self._area, self._observer = area, None

    @property
    def next_look(self) -> float:
        """Frames before this time are passed over."""
        return self._tray.time + 1 / (FASTEST if self._tray.state is State.ROLLING else ENOUGH)

    def update(self, image: Image, time: float, showing: bool = False, behind: bool = False) -> Tray:
        """While players are `showing` their dice, those set down are never taken for some that just left.

        A long gap since the last frame means that nothing changed, unless the caller is `behind` the camera.
        """
        resized = self._shape not in (None, image.shape)
        if resized or time < self._tray.time:
            self.reset()
            self._resized_at = time if resized else -math.inf
        self._shape = image.shape
        tray = self._watch(image, time, showing, behind) if time >= self.next_look else None
        self._tray = tray or self._tray
        tray = tray or self._unchanged(time)
        return (
            replace(tray, trouble=tray.trouble or Trouble.RESIZED)
            if time - self._resized_at < NOTICE
            else tray
        )

    def read_now(self) -> Throw | None:
        """The dice as they lie in the latest frame, if it is of use. `update` will not report them again."""
        if not self._observer or self._blind_since is not None:
            return None
        finder = self._observer.finder
        self._answer(finder, Search(any_size=True))
        for request in unrecognised(self._state.dice.tracks):
            self._answer(finder, request)
        throw = self._state.read_now()
        if bad_dice(finder.frame.image, replace(throw, new=throw.dice, stayed=())):
            return None
        self._withheld = None
        self._hold_pictures(throw.dice)
        return throw

    def _unchanged(self, time: float) -> Tray:
        return replace(self._tray, time=time, throw=None, decisions=())

    def _watch(self, image: Image, time: float, showing: bool, behind: bool) -> Tray | None:
        """None if the frame tells nothing."""
        observer = self._observer
        picture = Thumbnail.of(image, observer.detector.grain if observer else 0)
        if trouble := self._trouble(picture, time):
            return self._be_blind(trouble, time)
        if observer is None or (self._blind_since is not None and self._tray.trouble):
            observer = self._observer = Observer(
                self._reader, self._follower, image, time, self._area, self._config
            )
            self._state.restart()
        self._blind_since, last, gap = None, observer.finder.frame, time - self._tray.time
        held = None
        if self._state.phase in (Phase.ROLLING, Phase.SETTLING):
            repeated = np.array_equal(picture.colours, last.view.picture.colours)
            if repeated and last.view.fast and gap < self._config.lull:
                return None  # the camera has stuck, or the dice have stopped dead
            if (
                not (repeated or behind)
                and gap >= self._config.lull
                and not observer.detector.loose_things_moved(picture)
            ):
                held = self._hold(observer, last.image, last.view.picture, time, gap, showing)
        tray = self._step(observer, image, picture, time, showing)
        self.in_mid_roll = observer.finder.frame.view.rushed > STOPPING * gap
        return replace(tray, throw=held.throw, decisions=held.decisions + tray.decisions) if held else tray

    def _trouble(self, picture: Thumbnail, time: float) -> Trouble | None:
        detector = self._observer.detector if self._observer else None
        trouble = bad_light(picture) or (
            Trouble.BLOCKED if detector and detector.is_blocked(picture) else None
        )
        if trouble or not detector or not detector.shaky:
            return trouble
        detector.detect(picture, time, None, ())  # to learn when it is over
        return Trouble.SHAKY

    def _be_blind(self, trouble: Trouble, time: float) -> Tray:
        if self._blind_since is None:
            self._blind_since = time
        brief = self._observer and time - self._blind_since < BLINK and trouble != Trouble.SHAKY
        tray = self._unchanged(time)
        return tray if brief else replace(tray, state=State.CHECK, trouble=trouble)

    def _hold(
        self, observer: Observer, image: Image, picture: Thumbnail, time: float, gap: float, showing: bool
    ) -> Tray | None:
        """Frames in which nothing changed have been left out, so the last one held until now."""
        for early in np.linspace(0.6 * gap, 0.02 * gap, self._config.most_reads + 1).tolist():
            tray = self._step(observer, image, picture, time - early, showing)
            if tray.throw or self._state.phase is Phase.WAITING:
                return tray if tray.throw else None
        return None

    def _step(self, observer: Observer, image: Image, picture: Thumbnail, time: float, showing: bool) -> Tray:
        state, finder = self._state, observer.finder
        state.observe(observer.observe(image, picture, time, state.dice.tracks))
        while request := state.request():
            self._answer(finder, request)
        tray = state.decide(showing)
        if tray.throw:
            finder.learn_size(tray.throw.new)
            # After a knock, a correction may be about which die was thrown, and not about its face.
            self._hold_pictures(() if tray.throw.knocked else tray.throw.new)
        if state.phase is Phase.WAITING:
            self._pictures.clear()
        observer.end_frame(calm=state.phase is Phase.WAITING)
        return self._unless_unreadable(image, tray)

    def _answer(self, finder: Finder, request: Request) -> None:
        match request:
            case Search():
                self._state.found(request, finder.search(request))
            case Reread(key):
                self._state.reread(key, finder.reread(key))
            case Recognise(key, read):
                die, portrait = finder.recognise(key, read, self._album)
                self._pictures[key] = portrait, read, die
                self._state.recognised(key, die)

    def _unless_unreadable(self, image: Image, tray: Tray) -> Tray:
        """Dice that the camera cannot make out are no throw, even if it later can. They are tapped in."""
        if tray.throw and (why := bad_dice(image, tray.throw)):
            self._withheld = why, [Spot.of(each) for each in what_landed(tray.throw)]
        if not self._withheld:
            return tray
        why, places = self._withheld
        if self._state.phase is Phase.WAITING:
            lying = self._state.dice.having(TrackState.NEW, TrackState.RESTING, TrackState.HIDDEN)
            places = _near(places, [die.spot for die in lying])
        new = [Spot.of(die) for die in tray.throw.new] if tray.throw else []
        if not places or (new and not _near(new, places)):
            self._withheld = None
            return tray
        self._withheld = why, places
        decisions = (*tray.decisions, f"not scored: {why.text}") if tray.throw else tray.decisions
        return replace(tray, state=State.CHECK, throw=None, trouble=why, decisions=decisions)

    def _hold_pictures(self, dice: Iterable[TrackedDie]) -> None:
        for die in dice:
            if die.id in self._pictures:
                self._album.hold(die.id, *self._pictures[die.id])


def _near(spots: list[Spot], others: list[Spot]) -> list[Spot]:
    return [spot for spot in spots if any(spot.distance(other) < 1 for other in others)]
