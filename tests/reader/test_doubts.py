"""Each thing that must keep a reading from being sure, and that the reading says where and why."""

import math
from dataclasses import replace

import numpy as np
import pytest

from tests.reader.pictures import PLACES, WHITE, die, lay, read, six_dice, table
from vision.reader.looks import counted_face
from vision.reading import Why
from vision.simulation.render.die import draw_die, leaning, resting
from vision.simulation.render.hand import draw_hand
from vision.simulation.render.sprite import smear


def among_sound_dice(*sprites, at=PLACES[4]):
    """The doubts about sprites laid at one place, with three plain dice that must stay undoubted."""
    canvas = table()
    for face, place in zip((2, 3, 4), PLACES, strict=False):
        lay(canvas, die(face), *place)
    for sprite, dx, dy in sprites:
        lay(canvas, sprite, at[0] + dx, at[1] + dy)
    reading = read(canvas)
    assert not reading.sure
    assert [(found.face, found.doubt) for found in reading.dice if found.y < 100] == [
        (2, None),
        (3, None),
        (4, None),
    ]
    doubts = [(found.doubt, found) for found in reading.dice] + [(it.why, it) for it in reading.doubts]
    return {why for why, place in doubts if why and math.dist((place.x, place.y), at) < 45}


@pytest.mark.parametrize("lean", [(0.72, 0), (-0.72, 0), (0, 0.72), (0, -0.72), (0.5, 0.5)])
def test_a_cocked_die(lean):
    assert Why.COCKED in among_sound_dice((draw_die(WHITE, leaning(lean) @ resting(5, 0.1), 40), 0, 0))


def test_a_cocked_die_alone():
    assert not read(lay(table(), draw_die(WHITE, leaning((0, -0.74)) @ resting(3, 0), 40), 160, 120)).sure


def test_stacked_dice():
    assert among_sound_dice((die(6), 0, 0), (die(3, size=43), 15, 8)) & {Why.COCKED, Why.COVERED}


@pytest.mark.parametrize("y", [226, 236])
def test_a_die_cut_by_the_edge(y):
    assert among_sound_dice((die(5), 0, 0), at=(160, y)) & {Why.CUT, Why.MAYBE}


def test_a_die_under_a_finger():
    hand = draw_hand(np.random.default_rng(1), 30, -math.pi / 2)
    assert among_sound_dice((die(5), 0, 0), (hand, 20, 0)) & {Why.COVERED, Why.MAYBE}


@pytest.mark.parametrize("blur", [14, 22])
def test_a_moving_die(blur):
    assert among_sound_dice((smear(die(4), blur, 3), 0, 0)) & {Why.BLURRED, Why.MAYBE}


@pytest.mark.parametrize("seed", range(5))
def test_numerals_and_icons(seed):
    assert among_sound_dice((die(1, replace(WHITE, signs=True, seed=seed)), 0, 0)) & {Why.NO_PIPS, Why.MAYBE}


@pytest.mark.parametrize(("gain", "why"), [(0.04, Why.DARK), (12, Why.BRIGHT)])
def test_too_little_or_too_much_light(gain, why):
    assert why in {doubt.why for doubt in read(six_dice() * gain).doubts}


@pytest.mark.parametrize(
    ("pips", "face"),
    [
        ([(0, 0)], 1),
        ([(-0.25, -0.15), (0, 0), (0.25, 0.15)], 3),
        ([(x, y) for x in (-0.25, 0.25) for y in (-0.2, 0, 0.2)], 6),
        ([], None),
        ([(0.25, 0.25)], None),
        ([(0, 0), (0.25, 0.25)], None),
        ([(-0.25, -0.25), (0.25, -0.25), (0.25, 0.25)], None),
        ([(x, y) for x in (-0.25, 0.25) for y in (-0.25, 0, 0.25)][1:], None),
    ],
)
def test_pips_count_only_in_a_faces_pattern(pips, face):
    assert counted_face(np.array(pips).reshape(-1, 2)) == face
