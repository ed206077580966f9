"""What the faces that were scored do for the dice that come after."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from companion.play.commands import (
    Correct,
    SetFaces,
)
from companion.rules import new_game
from tests.album.helpers import asks_about, doubt_every_face
from tests.play.scene import Scene
from tests.reader.pictures import SIX, WHITE, die, lay, shot, table
from vision.album import Album, Portrait
from vision.album.album import EACH, MOST
from vision.reading import Die, Why
from vision.simulation.render.die import plain_style

MARBLED = replace(WHITE, grain="marble", vein=(0.5, 0.4, 0.6), seed=3)
SMALL_PIPS = replace(WHITE, pip_size=0.12, one_size=0.12)
RED = plain_style((0.1, 0.1, 0.75), (0.95, 0.95, 0.95))
PLACES = count(100)


def portrait(face, spin=1.0, style=MARBLED):
    picture = shot(lay(table(), die(face, style, spin=spin), 160, 120))
    return Portrait.of(picture, guess(face), 40)


def guess(*likely, doubt=Why.FACE, confidence=0.8):
    return Die(likely[0], 160, 120, 40, confidence, doubt, likely)


def score(album, face, read=None, number=None, style=MARBLED):
    read, number = read or guess(face), number or face
    album.hold(number, portrait(face, 0.2, style), read, read)
    album.confirm((1, next(PLACES)), {number: face})
    return album


def seen(album, read, picture):
    found = album.recognise(read, picture)
    return found.face, found.doubt is None


@pytest.mark.parametrize("face", SIX)
def test_a_scored_face_is_known_however_it_is_turned(face):
    album = score(Album(), face)
    assert {seen(album, guess(face), portrait(face, spin)) for spin in (1.0, 2.9, 4.4)} == {(face, True)}


@pytest.mark.parametrize("style", [WHITE, MARBLED, SMALL_PIPS])
@pytest.mark.parametrize("guessed", SIX)
def test_a_wrong_guess_does_not_pass_even_if_the_true_face_is_not_in_the_album(style, guessed):
    album = score(Album(), guessed, style=style)
    for face in set(SIX) - {guessed}:
        assert seen(album, guess(guessed, face), portrait(face, 1.3, style)) == (guessed, False)


def test_a_picture_counts_only_once_its_roll_is_scored():
    album = Album()
    album.hold(1, portrait(4, 0.2), guess(4), guess(4))
    assert seen(album, guess(4), portrait(4)) == (4, False)


@pytest.mark.parametrize("doubt", [Why.FACE, None])
def test_a_face_that_was_misread_is_offered_first_and_then_told_from_the_one_it_was_taken_for(doubt):
    misread = guess(2, 3, doubt=doubt)
    album = score(Album(), 3, misread)
    assert seen(album, misread, portrait(3)) == (3, False)
    score(album, 2)
    assert seen(album, misread, portrait(3)) == (3, True)
    assert seen(album, misread, portrait(2)) == (2, True)


def test_a_face_that_the_reader_gives_no_chance_needs_a_yes():
    album = score(score(score(Album(), 2), 3), 5)
    assert seen(album, guess(2, 3, 5), portrait(5)) == (5, False)


def test_a_correction_that_was_not_about_the_face_costs_one_question():
    sure = guess(5, 4, doubt=None)
    album = Album()
    album.hold(1, portrait(5, 0.2), sure, sure)
    album.confirm((1, 0), {1: 1})
    assert seen(album, sure, portrait(5)) == (1, False)
    album.hold(2, portrait(5), sure, album.recognise(sure, portrait(5)))
    album.confirm((1, 1), {2: 5})
    assert seen(album, sure, portrait(5, 2.0)) == (5, True)


def test_a_correction_takes_the_place_of_what_was_scored():
    album = Album()
    album.hold(1, portrait(3, 0.2), guess(2, 3), guess(2, 3))
    album.confirm((1, 0), {1: 2})
    album.confirm((1, 0), {1: 3})
    assert seen(album, guess(3, 2), portrait(3)) == (3, True)


@pytest.mark.parametrize("doubt", [Why.COCKED, Why.COVERED, Why.CUT, Why.BLURRED])
def test_a_doubt_about_how_a_die_lies_stays(doubt):
    assert seen(score(Album(), 3), guess(3, doubt=doubt), portrait(3)) == (3, False)


def test_a_logo_in_place_of_the_one_is_known_once_all_six_faces_have_been_scored():
    logo, read = replace(WHITE, signs=True, seed=2), guess(5, 4, doubt=Why.NO_PIPS)
    album = score(Album(), 1, read, style=logo)
    for face in SIX[1:]:
        assert seen(album, read, portrait(1, style=logo)) == (1, False)
        score(album, face, guess(face, doubt=None), style=WHITE)
    assert seen(album, read, portrait(1, style=logo)) == (1, True)


def test_a_picture_that_was_scored_as_two_faces_settles_nothing():
    album = score(Album(), 3)
    album.hold(9, portrait(3, 0.2), guess(3), guess(3))
    album.confirm((1, 0), {9: 2})
    assert album.recognise(guess(3, 2), portrait(3)).doubt


LOGO = guess(6, 4, 5, 3, 2, 1, doubt=Why.NO_PIPS)


def signed(style):
    return replace(style, signs=True, seed=2)


def with_pips(album, faces, style=WHITE):
    for face in faces:
        score(album, face, guess(face, doubt=None), style=style)
    return album


def throw_a_logo(album, face, place):
    """The die as the table gets it. It is then scored as `face`."""
    picture = portrait(1, 0.7 * place, signed(WHITE))
    reported = album.recognise(LOGO, picture)
    album.hold(50, picture, LOGO, reported)
    album.confirm((1, place), {50: face})
    return reported.face, reported.doubt is None


@pytest.mark.parametrize(
    ("shown", "offered"),
    [((), [1, 6]), ((2, 3, 6), [1, 4]), ((1, 2), [6, 4]), ((1, 2, 4, 5, 6), [3, 1]), (SIX, [1, 6])],
)
def test_a_face_with_no_pips_is_offered_as_one_that_the_set_has_not_shown_in_pips(shown, offered):
    found = with_pips(Album(), shown).recognise(LOGO, portrait(1, style=signed(WHITE)))
    assert (found.face, list(found.likely[:2]), found.doubt) == (offered[0], offered, Why.NO_PIPS)
    assert sorted(found.likely) == SIX


def test_pips_that_were_read_surely_count_as_shown_before_they_are_scored():
    album, sure = Album(), guess(1, doubt=None)
    album.hold(1, portrait(1, style=WHITE), sure, sure)
    assert seen(album, LOGO, portrait(1, style=signed(WHITE))) == (6, False)


def test_a_logo_that_fills_most_of_the_face_still_belongs_to_its_set():
    large = portrait(1, style=replace(WHITE, one_size=0.75))
    assert all(large.same_colour(portrait(face, style=WHITE)) for face in SIX)


def test_the_pips_of_other_dice_say_nothing_of_a_logo():
    album = with_pips(with_pips(Album(), SIX, RED), [1, 3])
    assert [throw_a_logo(album, 6, place) for place in range(2)] == [(6, False)] * 2
    with_pips(album, [2, 4, 5])
    assert throw_a_logo(album, 6, 2) == (6, True)


def test_two_sets_may_have_one_logo_for_different_faces_and_neither_pushes_the_other_out():
    album = with_pips(score(Album(), 1, LOGO, style=signed(RED)), SIX[1:], RED)
    for place in range(2 * EACH):
        throw_a_logo(album, 6, place)
    with_pips(album, SIX[:5] * EACH)
    assert seen(album, LOGO, portrait(1, style=signed(RED))) == (1, True)
    assert seen(album, LOGO, portrait(1, style=signed(WHITE))) == (6, True)


@pytest.mark.parametrize("light", [0.6, 1.15])
def test_a_set_is_known_in_another_light(light):
    album = with_pips(score(Album(), 1, LOGO, style=signed(RED)), SIX[1:], RED)
    picture = shot(lay(table(), die(1, signed(RED)), 160, 120) * np.float32((0.85, 1, 1.1)) * light)
    assert seen(album, LOGO, Portrait.of(picture, LOGO, 40)) == (1, True)


def test_a_wrong_answer_about_a_logo_gives_way_to_the_next_answer():
    album = with_pips(Album(), SIX[:5])
    answers = [throw_a_logo(album, face, place) for place, face in enumerate((1, 6, 6))]
    assert answers == [(6, False), (1, False), (6, True)]


def test_an_undo_leaves_the_album_as_it_was_before_that_roll():
    album = with_pips(Album(), SIX[1:])
    throw_a_logo(album, 1, 0)
    before = set(album.known)
    throw_a_logo(album, 6, 1)
    assert not before <= set(album.known)
    album.amend(1, {1: None})
    assert set(album.known) == before


def test_only_an_answer_or_the_first_picture_of_a_face_is_worth_storing():
    album = with_pips(Album(), SIX)
    assert album.unsaved
    album.unsaved = False
    assert not with_pips(album, SIX * 2 * EACH).unsaved
    assert score(album, 3, style=WHITE).unsaved


def test_a_full_album_gives_up_plain_faces_before_answers():
    album = score(Album(), 1, LOGO, style=signed(RED))
    (logo,) = album.known
    plain = replace(logo, face=2, read_as=2, doubt=None)
    album.restore([logo, *(replace(plain, roll=(0, place)) for place in range(MOST - 1))])
    with_pips(album, SIX)
    assert len(album.known) == MOST
    assert logo in album.known


@pytest.fixture
def unsure(monkeypatch):
    doubt_every_face(monkeypatch)


def test_the_table_asks_once_about_each_face(unsure):
    scene = Scene.in_pixels("pig")
    assert [asks_about(scene, face) for face in (4, 4, 5, 4)] == [True, False, True, False]
    assert scene.moves == "roll 4, roll 4, roll 5, roll 4"


def learnt(scene):
    return [each.face for each in scene.keeper.album.known]


def test_an_answer_that_is_taken_back_is_forgotten_and_no_other(unsure):
    scene = Scene.in_pixels("pig")
    assert asks_about(scene, 3) and asks_about(scene, 4)
    scene.tap("bank", "undo")
    assert learnt(scene) == [3, 4]
    scene.tap("undo")
    assert [asks_about(scene, face) for face in (3, 4)] == [False, True]


def test_an_undo_in_one_game_takes_nothing_from_another(unsure):
    scene = Scene.in_pixels("pig")
    assert asks_about(scene, 4)
    scene.load(new_game("pig", ["Red"]))
    scene.tap("roll 4", "undo")
    assert learnt(scene) == [4]


def test_a_correction_of_an_earlier_roll_keeps_what_later_ones_taught(unsure):
    scene = Scene.in_pixels("pig")
    assert all(asks_about(scene, face) for face in (3, 4, 5))
    scene.do(Correct("delete", 0))
    assert learnt(scene) == [4, 5]
    scene.do(Correct("insert", 0, "roll 2"))
    scene.do(Correct("replace", 2, "roll 6"))
    assert learnt(scene) == [4, 6]
    scene.tap("undo")
    assert learnt(scene) == [4, 5]


def test_a_misread_that_was_put_right_is_not_made_again_in_silence():
    scene = Scene.in_pixels("pig")
    scene.throw(4)
    scene.do(SetFaces((5,)))
    assert asks_about(scene, 4)
    assert not asks_about(scene, 3)
    assert scene.moves == "roll 5, roll 5, roll 3"


@pytest.mark.parametrize(("confidence", "sure"), [(0.97, False), (0.999, True)])
def test_the_reader_must_be_surer_of_a_set_whose_pips_it_has_miscounted(confidence, sure):
    read = guess(6, doubt=None, confidence=confidence)
    assert seen(Album(), read, portrait(6)) == (6, True)
    assert seen(score(Album(), 3, guess(2, 3)), read, portrait(6)) == (6, sure)
