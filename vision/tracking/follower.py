"""Follows each known die from frame to frame by its own picture, with no network."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from vision.motion.detector import MotionDetector
from vision.motion.view import View
from vision.reading import Image
from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.observation import Shows, Sighting
from vision.tracking.patch import FAINT, SAME, STEADY, Patch

RECUT = 0.15  # seconds after which a die's picture is taken again, since it may creep with the tray
UNCHECKED = 0.5  # seconds after which a die is looked for, since a slow drift of the camera shows no motion


@dataclass
class Followed:
    patch: Patch
    spot: Spot
    cut_at: float
    shows: Shows = Shows.DIE
    emptied: bool = False
    """Whether its place has been seen empty, in plain view. Whatever lies there later is found afresh."""


class Follower:
    def __init__(self, config: Config) -> None:
        self._config = config
        self.dice: dict[int, Followed] = {}
        self._keys = count(1)

    def add(self, patch: Patch, spot: Spot, time: float) -> int:
        key = next(self._keys)
        self.dice[key] = Followed(patch, spot, time)
        return key

    def keep(self, keys: Collection[int]) -> list[Spot]:
        """Forgets the others, and returns the places of those among them that had moved."""
        moved = [die.spot for key, die in self.dice.items() if key not in keys and die.shows is not Shows.DIE]
        self.dice = {key: self.dice[key] for key in keys}
        return moved

    def places(self, *shows: Shows) -> list[Spot]:
        return [die.spot for die in self.dice.values() if die.shows in shows]

    def follow(self, key: int, image: Image, detector: MotionDetector, last: View, always: bool) -> Sighting:
        """Unless it is to look `always`, it looks only if something has moved there since the `last` view."""
        view, die = detector.view, self.dice[key]
        was, camera_moved = die.shows, view.camera != last.camera
        if camera_moved:
            die.spot = view.from_view(last, die.spot)
        if die.emptied:
            return Sighting(Shows.TRAY, die.spot)
        unchecked = (
            was is Shows.DIE and view.picture is not last.picture and view.time - die.cut_at > UNCHECKED
        )
        stirred = camera_moved or unchecked or view.share(view.moving, die.spot, 0.8) > 0
        found = die.spot if was is Shows.DIE else None
        if stirred or always or was is Shows.OTHER:
            patch, least = (die.patch, STEADY) if was is Shows.DIE else (die.patch.face, SAME)
            found = patch.find(image, die.spot, least, view.picture.grain)
        if found and view.share(detector.inside, found, 0):
            die.spot, die.shows = found, Shows.DIE
            if (
                stirred
                and view.time - die.cut_at > RECUT
                and not view.share(view.regions.reaching, found, 1.4)
            ):
                die.patch, die.cut_at = Patch.of(image, found), view.time
            near = view.regions.hand and view.share(view.regions.reaching, found, self._config.near) > 0
            return Sighting(Shows.DIE, found, held=always and detector.holds(found), clear=not near)
        die.shows = _in_place_of(die.spot, view, just_lost=was is Shows.DIE)
        if die.shows is Shows.TRAY and die.patch.face.find(image, die.spot, FAINT):
            die.shows = Shows.OTHER  # a die can be in the colour of the table, or be part of the background
        die.emptied = die.shows is Shows.TRAY and not view.share(view.regions.reaching, die.spot)
        if die.shows is Shows.OTHER and was is not Shows.OTHER:
            detector.mark_unread([die.spot])
        touched = die.shows in (Shows.HAND, Shows.SHADOW) or view.touches(die.spot) or last.touches(die.spot)
        unseen = was is Shows.DIE and view.time - last.time > self._config.quickest_hand
        return Sighting(die.shows, die.spot, touched or (unseen and (view.regions.hand or last.regions.hand)))


def _in_place_of(spot: Spot, view: View, just_lost: bool) -> Shows:
    regions = view.regions
    if regions.hand:
        # The place of a die that lay there in the last frame has been left out of the hand.
        if view.share(regions.flesh, spot, 0.7) > 0.15 or (
            just_lost and view.share(regions.reaching, spot, 1.5) > 0.1
        ):
            return Shows.HAND
        if view.share(regions.reaching, spot, 0.7) > 0.3:
            return Shows.HAND if view.share(regions.solid, spot, 0.8) > 0.03 else Shows.SHADOW
    bare = view.share(regions.solid, spot) < 0.15 and view.share(regions.foreign & view.outlined, spot) < 0.3
    return Shows.TRAY if bare else Shows.OTHER
