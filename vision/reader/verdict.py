"""Weighs the places of one picture against each other, and against the picture itself."""

import math
import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reader.evidence import SURELY_A_DIE, Evidence, highest_belief
from vision.reader.inputs import crop
from vision.reader.locator import Candidate
from vision.reading import Die, Doubt, Image, Reading, Why

STEEP = math.sin(math.radians(38))
"""A die that leans more than this is cocked, unless others show that it is the camera that leans."""
SAME_LEAN = math.sin(math.radians(25))
SIZES_APART, ODD_SIZE = 1.75, 2.4
"""Only a plain die may differ in size from every plain die by the first, and none from most by the second."""
MOST_PLACES = 100
"""The most places that are looked at in one picture, which bounds the time that a reading takes."""
FAINT = 0.35
"""The locator's belief below which no other evidence makes a place worth a word."""
ON_THE_FACE, WELL_ON_THE_FACE = 0.55, 0.45
"""How far from the centre of a top face, in sides, a place is part of it. The second is for a place that has
had no look, since a look may move it."""
DARK, BRIGHT = 24, 250


def verdict(image: Image, found: Sequence[Evidence]) -> Reading:
    places = _apart([place for place in found if place.suspect or _is_kin(image, place, found)])
    # With no die to compare it with, a faint one has only its pips to speak for it.
    places = places or [place for place in found[:1] if place.pips_agree and (place.heat or 0) > FAINT]
    sizes = [place.size for place in places if place.plain]
    dice, maybes = [], []
    for place in places:
        fits = not sizes or min(sizes) / SIZES_APART < place.size < max(sizes) * SIZES_APART
        if fits and place.likely:
            dice.append(place)
        elif fits or (place.belief >= SURELY_A_DIE and place.size > min(sizes) / ODD_SIZE):
            maybes.append(place)
    if len(found) == MOST_PLACES and (found[-1].heat or 0) > 0.4:  # likely places were left unseen
        maybes.append(found[-1])
    return Reading(
        tuple(judged(image, place, dice) for place in dice),
        (*(Doubt(Why.MAYBE, *place.place) for place in maybes), *_bad_light(image)),
    )


def is_ruled_out(candidate: Candidate, plain: Sequence[Evidence]) -> bool:
    """Whether, beside these plain dice, the verdict would leave a place out, so that it needs no look.

    That is a faint speck far smaller than any of them, or a place on the top face of a die that no look
    could make it likelier than.
    """
    if plain and candidate.heat < FAINT and candidate.size < min(die.size for die in plain) / ODD_SIZE:
        return True
    return any(
        math.dist((candidate.x, candidate.y), die.place[:2]) < WELL_ON_THE_FACE * die.size
        and highest_belief(candidate.heat) < die.belief
        for die in plain
    )


def judged(image: Image, place: Evidence, dice: Sequence[Evidence]) -> Die:
    """One of the dice, with any doubt that its place or the others raise."""
    x, y, size = place.place
    if min(x, y, image.shape[1] - 1 - x, image.shape[0] - 1 - y) < 0.45 * size:
        return place.die(Why.CUT)
    if place.doubt:
        return place.die(place.doubt)
    if not 1 / ODD_SIZE < size / statistics.median(other.size for other in dice) < ODD_SIZE:
        return place.die(Why.MAYBE)
    alike = sum(math.dist(place.lean, other.lean) < SAME_LEAN for other in dice if other is not place)
    if math.hypot(*place.lean) > STEEP and alike < max(1, (len(dice) - 1) / 3):
        return place.die(Why.COCKED)
    return place.die(None)


def _is_kin(image: Image, place: Evidence, found: Sequence[Evidence]) -> bool:
    """Whether it has a plain die's size and colour, unlike the table around it. Dice come in sets, so this
    catches one that both networks nearly missed."""
    alike = [die for die in found if die.plain and 0.75 < place.size / die.size < 1.33]
    if not alike or (place.heat or 0) < FAINT:
        return False
    middle, around = _colours(image, place)
    return any(math.dist(middle, _colours(image, die)[0]) < 0.3 * math.dist(middle, around) for die in alike)


def _colours(image: Image, place: Evidence) -> tuple[Image, Image]:
    """The mean colour of the top face, and of the rim of its crop."""
    patch = crop(image, *place.place)
    return patch[15:-15, 15:-15].mean((0, 1)), np.concatenate(
        [patch[[0, -1]], patch.swapaxes(0, 1)[[0, -1]]]
    ).mean((0, 1))


def _apart(places: list[Evidence]) -> list[Evidence]:
    """The places, less any that is part of a likelier one."""
    kept: list[Evidence] = []
    for place in sorted(places, key=lambda place: -place.belief):
        if not any(_is_part(place, other) for other in kept):
            kept.append(place)
    return sorted(kept, key=lambda place: place.place[:2])


def _is_part(place: Evidence, whole: Evidence) -> bool:
    """Whether the place lies on the other's top face or, if it is not plainly a die itself, on its side."""
    here, top = place.place[:2], whole.place[:2]
    if math.dist(here, top) < ON_THE_FACE * max(place.size, whole.size):
        return True
    return not place.plain and math.dist(here, top - whole.lean * whole.size / 2) < 0.68 * whole.size


def _bad_light(image: Image) -> list[Doubt]:
    """A doubt if the light could hide a whole die."""
    sample = cv2.resize(image, (96, 96), interpolation=cv2.INTER_NEAREST)
    if np.count_nonzero(sample > DARK) < 0.001 * sample.size:
        return [Doubt(Why.DARK)]
    if np.count_nonzero(sample < BRIGHT) < 0.01 * sample.size:
        return [Doubt(Why.BRIGHT)]
    return []
