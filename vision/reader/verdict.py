"""Weighs the places of one picture against each other, and against the picture itself."""

import math
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reader.evidence import NO_DIE, Evidence
from vision.reading import Die, Doubt, Image, Reading, Why

STEEP = math.sin(math.radians(38))
"""A die that leans more than this is cocked, unless another shows that it is the camera that leans."""
SAME_LEAN = math.sin(math.radians(20))
SIZES_APART = 2.4
MOST_PLACES = 100
"""The most places that are looked at in one picture, which bounds the time that a reading takes."""
DARK, BRIGHT = 24, 250


def verdict(image: Image, found: Sequence[Evidence]) -> Reading:
    places = _apart([place for place in found if place.belief >= NO_DIE])
    dice = [place for place in places if place.belief >= 0.5]
    usual = statistics.median(place.place[2] for place in dice) if dice else 0.0
    maybes = [place for place in places if place.belief < 0.5 and not (dice and _odd_size(place, usual))]
    if len(found) == MOST_PLACES and (found[-1].heat or 0) > 0.4:  # likely places were left unseen
        maybes.append(found[-1])
    return Reading(
        tuple(judged(image, place, dice, usual) for place in dice),
        (*(Doubt(Why.MAYBE, *place.place) for place in maybes), *_bad_light(image)),
    )


def judged(image: Image, place: Evidence, dice: Sequence[Evidence], usual: float) -> Die:
    x, y, size = place.place
    if min(x, y, image.shape[1] - 1 - x, image.shape[0] - 1 - y) < 0.45 * size:
        return place.die(Why.CUT)
    if place.doubt:
        return place.die(place.doubt)
    if _odd_size(place, usual):
        return place.die(Why.MAYBE)
    alike = sum(math.dist(place.lean, other.lean) < SAME_LEAN for other in dice if other is not place)
    if math.hypot(*place.lean) > STEEP and alike < max(1, (len(dice) - 1) / 3):
        return place.die(Why.COCKED)
    return place.die(None)


def _odd_size(place: Evidence, usual: float) -> bool:
    return not 1 / SIZES_APART < place.place[2] / usual < SIZES_APART


def _apart(places: list[Evidence]) -> list[Evidence]:
    """The places, less any that lies on the top face of a likelier one."""
    kept: list[Evidence] = []
    for place in sorted(places, key=lambda place: -place.belief):
        x, y, size = place.place
        if all(math.dist((x, y), other.place[:2]) > 0.55 * max(size, other.place[2]) for other in kept):
            kept.append(place)
    return sorted(kept, key=lambda place: place.place[:2])


def _bad_light(image: Image) -> list[Doubt]:
    """A doubt if the light could hide a whole die."""
    sample = cv2.resize(image, (96, 96), interpolation=cv2.INTER_NEAREST)
    if np.count_nonzero(sample > DARK) < 0.001 * sample.size:
        return [Doubt(Why.DARK)]
    if np.count_nonzero(sample < BRIGHT) < 0.01 * sample.size:
        return [Doubt(Why.BRIGHT)]
    return []
