"""Each kind of die, table and light that the reader must get right."""

from dataclasses import replace

import numpy as np
import pytest

from tests.reader.pictures import PLACES, SIX, WHITE, die, lay, read, reader, shot, six_dice, table
from vision.reader.locator import Candidate, Locator
from vision.reader.verdict import is_ruled_out
from vision.reading import Doubt, Why
from vision.simulation.render import busy_surfaces, clutter, lookalikes, surface
from vision.simulation.render.die import Light, plain_style
from vision.simulation.render.hand import draw_hand

RED, BLACK, CHALK = (0.1, 0.08, 0.8), (0.1, 0.1, 0.1), (0.95, 0.95, 0.95)
STYLES = {
    "white": WHITE,
    "sharp casino": replace(plain_style(RED, CHALK), edge=0.04, ball=1.8, dish=0, clear=0.6, serial=True),
    "round": replace(WHITE, edge=0.35, ball=1.38, spacing=0.44),
    "dark with red pips": plain_style(BLACK, (0.08, 0.06, 0.55)),
    "marbled": replace(plain_style((0.7, 0.3, 0.1), (0.3, 0.75, 0.9)), grain="marble", vein=(0.4, 0.1, 0.4)),
    "streaked": replace(plain_style(RED, CHALK), streaks=0.4),
    "translucent": replace(plain_style((0.8, 0.5, 0.1), CHALK), clear=0.9),
    "wooden": replace(plain_style((0.4, 0.62, 0.8), BLACK), grain="wood", vein=(0.3, 0.46, 0.62)),
    "asian": replace(WHITE, pips=(RED, BLACK, BLACK, RED, BLACK, BLACK), one_size=0.45, upright_two=True),
    "panelled": replace(
        plain_style(RED, CHALK), frame=CHALK, panel=0.85, spacing=0.42, six_spacing=(0.38, 0.45)
    ),
}
SURFACES = (
    surface.wood,
    surface.stone,
    surface.cloth,
    surface.printed,
    busy_surfaces.pile,
    busy_surfaces.weave,
)


def assert_sure(reading, faces):
    assert (reading.faces, reading.sure) == (sorted(faces), True), reading


@pytest.mark.parametrize("kind", STYLES)
def test_each_kind_of_die(kind):
    reading = read(six_dice(style=STYLES[kind]))
    assert reading.faces == SIX
    assert sum(bool(found.doubt) for found in reading.dice) <= (kind in ("translucent", "asian"))


def test_place_and_size():
    for found in read(six_dice()).dice:
        assert (found.x, found.y) == pytest.approx(PLACES[found.face - 1], abs=3)
        assert found.size == pytest.approx(40, rel=0.12)
        assert found.likely[0] == found.face and sorted(found.likely) == SIX


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", SURFACES)
def test_no_die_is_lost_or_imagined_on_a_busy_surface(kind, seed):
    bare = kind(np.random.default_rng(seed), 320, 240)
    assert read(bare).dice == ()
    assert sorted((found.face, found.doubt) for found in read(six_dice(bare)).dice) == [
        (face, None) for face in SIX
    ]


@pytest.mark.parametrize(("style", "colour"), [(WHITE, (0.9, 0.9, 0.9)), (plain_style(BLACK, CHALK), BLACK)])
def test_dice_of_the_tables_own_colour(style, colour):
    assert_sure(read(six_dice(table(colour), style=style)), SIX)


@pytest.mark.parametrize(
    "kind",
    [
        clutter.specks,
        clutter.round_thing,
        clutter.token,
        clutter.rod,
        lookalikes.keys,
        lookalikes.plug,
        lookalikes.letter,
    ],
)
def test_things_that_are_no_dice(kind):
    rng, canvas = np.random.default_rng(3), table((0.75, 0.78, 0.8))
    for place in PLACES:
        lay(canvas, kind(rng, 36), *place)
    assert read(canvas).dice == ()


def test_a_dark_die_in_a_dark_cup():
    canvas = lay(
        table(width=160, height=160), clutter.cup(np.random.default_rng(0), 56, (0.2, 0.2, 0.2)), 80, 80
    )
    assert read(lay(canvas, die(3, plain_style(BLACK, CHALK), size=56), 80, 80)).faces == [3]


def test_a_jumble_and_a_hand_are_no_dice():
    rng, canvas = np.random.default_rng(2), table()
    busy_surfaces.add_jumble(rng, canvas, surface.random_surface)
    assert read(lay(canvas, draw_hand(rng, 34, 0.3), 230, 150)).dice == ()


@pytest.mark.parametrize("view", [(0.4, 0.2), (0, -0.6), (0, -0.9)])
def test_side_faces_are_not_counted(view):
    assert_sure(read(six_dice(view=view)), SIX)


def test_the_pips_of_a_huge_die_are_not_small_dice():
    assert_sure(read(lay(table(width=640, height=560), die(5, size=280, view=(0.2, -0.3)), 340, 240)), [5])


def test_thirty_small_dice_that_touch():
    canvas, faces = table(width=1280, height=720), SIX * 5
    for index, face in enumerate(np.random.default_rng(1).permutation(faces)):
        lay(canvas, die(int(face), size=22, spin=0), 500 + index % 6 * 23, 300 + index // 6 * 23)
    assert read(canvas).faces == sorted(faces)


def test_mixed_colours_and_sizes():
    canvas = table()
    for face, place, style in zip(SIX, PLACES, STYLES.values(), strict=False):
        lay(canvas, die(face, style, size=24 + 5 * face), *place)
    assert_sure(read(canvas), SIX)


def large_dice(faces):
    canvas = table(width=1280, height=720)
    for index, face in enumerate(faces):
        lay(canvas, die(face, size=124), 300 + 300 * index, 300)
    return canvas


@pytest.mark.parametrize(("large", "size"), [([3, 4], 44), ([3], 22)])
def test_a_small_die_beside_large_ones_is_found(large, size):
    assert read(lay(large_dice(large), die(5, size=size), 900, 550)).faces == [*large, 5]


def test_a_set_of_large_dice_spares_the_finest_scale(monkeypatch):
    scales, search = [], Locator._spots

    def noted(locator, level, scale, *corner):
        scales.append(scale)
        return search(locator, level, scale, *corner)

    monkeypatch.setattr(Locator, "_spots", noted)
    assert_sure(read(large_dice([3, 4])), [3, 4])
    assert max(scales) == 0.25


def test_a_place_on_a_plain_die_needs_no_look_unless_it_could_be_the_likelier():
    plain = reader().evidence(shot(lay(table(), die(5), 100, 100)))[0]
    assert is_ruled_out(Candidate(110, 110, 20, heat=0.3), [plain])
    assert not is_ruled_out(Candidate(110, 110, 20, heat=0.99), [plain])
    assert not is_ruled_out(Candidate(140, 100, 40, heat=0.2), [plain])


def test_only_a_faint_speck_beside_a_plain_die_needs_no_look():
    plain = reader().evidence(shot(lay(table(), die(5), 100, 100)))[0]
    assert is_ruled_out(Candidate(200, 200, 12, heat=0.2), [plain])
    assert not is_ruled_out(Candidate(200, 200, 12, heat=0.6), [plain])
    assert not is_ruled_out(Candidate(200, 200, 12, heat=0.2), [])


def test_poor_light_and_focus():
    assert_sure(read(six_dice() * np.float32((0.15, 0.22, 0.3)), grain=3), SIX)
    assert_sure(read(six_dice(), blur=2), SIX)
    assert_sure(read(six_dice(style=plain_style(RED, CHALK), light=Light(glare=0.4))), SIX)


def test_a_known_size_and_box_limit_the_search():
    picture = shot(six_dice())
    assert_sure(reader().read(picture, size=46), SIX)
    assert_sure(reader().read(picture, size=40, box=(110, 0, 320, 120)), [2, 3])
    assert_sure(reader().read(picture, size=40, box=(900, 900, 950, 950)), [])


def test_rereading_finds_what_changed():
    before = sorted(read(six_dice()).dice, key=lambda found: found.face)
    after = shot(lay(lay(table(), die(1), *PLACES[0]), die(6), *PLACES[1]))
    assert [found and found.face for found in reader().reread(after, before[:3])] == [1, 6, None]


@pytest.mark.parametrize("shape", [(1, 1), (2, 5000), (3000, 3), (47, 47)])
def test_odd_shapes_hold_no_dice(shape):
    assert reader().read(np.full((*shape, 3), 120, np.uint8)).dice == ()


@pytest.mark.parametrize(
    "marks",
    [
        {"grain": "speckle", "vein": (0.3, 0.25, 0.35)},
        {"grain": "marble", "vein": (0.25, 0.2, 0.3)},
        {"serial": True},
    ],
)
def test_a_close_look_reads_marked_dice_and_seldom_doubts_them(marks):
    places, doubted = [Doubt(Why.MAYBE, x, y, 40) for x, y in PLACES], 0
    for seed in range(4):
        found = reader().reread(shot(six_dice(style=replace(WHITE, seed=seed, **marks))), places)
        assert [each.face for each in found] == SIX
        doubted += sum(each.doubt is not None for each in found)
    assert doubted <= 3
