"""What lay in the tray before the dice came, such as a knot, a screw or a pattern."""

from vision.reading import Image
from vision.tracker.patch import Patch, Spot


class Scenery:
    def __init__(self, image: Image) -> None:
        self._before = self._empty = image
        self._drift = 0j  # of the camera, since the tray was empty

    def remember(self, image: Image, empty: bool) -> None:
        """Nothing is going on in this frame, so all in it lay there before the next throw."""
        self._before = image
        if empty:
            self._empty, self._drift = image, 0j

    def carry(self, shake: complex) -> None:
        self._drift += shake

    def is_bare(self, image: Image, spot: Spot, least: float) -> bool:
        """Whether the place looks as it did in the empty tray."""
        patch = Patch.of(image, spot)
        patch.carry(-self._drift)
        return patch.is_in(self._empty, least)

    def lay_before(self, patch: Patch) -> bool:
        return patch.is_in(self._before)
