"""Small pictures of the dice that the camera read, to show beside a correction."""

import itertools
from collections.abc import Callable
from typing import Any

import cv2

from companion.table import Entry
from vision.reading import Image

SIDE = 112
MARGIN = 1.8
"""The width of a crop, in sides of its die."""
ROLLS_KEPT = 200


def jpeg(image: Image, quality: int = 80) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _trim(kept: dict[Any, Any], most: int) -> None:
    while len(kept) > most:
        del kept[next(iter(kept))]


class Crops:
    """They are held in memory only, so they last until the table stops."""

    def __init__(self, picture: Callable[[int], Image | None], boot: str) -> None:
        self._picture = picture
        self._names = (f"{boot}-{number}" for number in itertools.count())
        self._name_at: dict[tuple[int, float, float], str] = {}
        self._jpegs: dict[str, bytes] = {}
        self._rolls: dict[int, tuple[Entry, list[dict[str, Any]]]] = {}

    def add_to(self, throw: dict[str, Any] | None) -> dict[str, Any] | None:
        """A throw or roll of the table's view, with the address of each die's crop."""
        if throw is None:
            return None
        return throw | {"dice": [die | {"crop": self._crop(throw["id"], die)} for die in throw["dice"]]}

    def _crop(self, throw_id: int, die: dict[str, Any]) -> str | None:
        if die["x"] is None:
            return None
        place = (throw_id, die["x"], die["y"])
        if place not in self._name_at:
            if (image := self._picture(throw_id)) is None:
                return None
            side = max(8, round(die["size"] * MARGIN))
            patch = cv2.getRectSubPix(image, (side, side), place[1:])
            self._name_at[place] = name = next(self._names)
            self._jpegs[name] = jpeg(cv2.resize(patch, (SIDE, SIDE)))
            _trim(self._name_at, 6 * ROLLS_KEPT)
            _trim(self._jpegs, 6 * ROLLS_KEPT)
        return f"/api/camera/crops/{self._name_at[place]}"

    def get(self, name: str) -> bytes | None:
        return self._jpegs.get(name)

    def remember(self, entry: Entry, dice: list[dict[str, Any]]) -> None:
        # By identity, since two rolls may be equal, and a correction changes their places in the log.
        self._rolls[id(entry)] = (entry, dice)
        _trim(self._rolls, ROLLS_KEPT)

    def dice_of(self, entry: Entry) -> list[dict[str, Any]]:
        """The dice of a logged move, with what the camera made of them if that is still known."""
        if entry.move.kind != "roll":
            return []
        if seen := self._rolls.get(id(entry)):
            return [{key: die[key] for key in ("face", "likely", "crop")} for die in seen[1]]
        return [{"face": face, "likely": [1, 2, 3, 4, 5, 6], "crop": None} for face in entry.move.faces]
