"""What the faces that were scored do for the dice that come after."""

from dataclasses import replace

import pytest

from companion.table import Faces
from tests.reader.pictures import SIX, WHITE, die, lay, shot, table
from tests.table.scene import Scene
from vision.album import Album
from vision.album.portrait import Portrait
from vision.reading import Die, Why

MARBLED = replace(WHITE, grain="marble", vein=(0.5, 0.4, 0.6), seed=3)
SMALL_PIPS = replace(WHITE, pip_size=0.12, one_size=0.12)


def portrait(face, spin=1.0, style=MARBLED):
    picture = shot(lay(table(), die(face, style, spin=spin), 160, 120))
    return Portrait.of(picture, guess(face), 40)


def guess(*likely, doubt=Why.FACE, confidence=0.8):
    return Die(likely[0], 160, 120, 40, confidence, doubt, likely)


def score(album, face, read=None, number=None, style=MARBLED):
    read, number = read or guess(face), number or face
    album.hold(number, portrait(face, 0.2, style), read, read)
    album.confirm({number: face})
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
    album.confirm({1: 1})
    assert seen(album, sure, portrait(5)) == (1, False)
    album.hold(2, portrait(5), sure, album.recognise(sure, portrait(5)))
    album.confirm({2: 5})
    assert seen(album, sure, portrait(5, 2.0)) == (5, True)


def test_a_correction_takes_the_place_of_what_was_scored():
    album = Album()
    album.hold(1, portrait(3, 0.2), guess(2, 3), guess(2, 3))
    album.confirm({1: 2})
    album.confirm({1: 3})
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
    album.confirm({9: 2})
    assert album.recognise(guess(3, 2), portrait(3)).doubt


@pytest.fixture
def unsure(monkeypatch):
    """The reader doubts every face."""
    monkeypatch.setattr("vision.reader.evidence.Evidence.doubt", Why.FACE)


def asks_about(scene, face):
    scene.scoop()
    scene.throw(face, rest=1.0)
    asked = scene.question is not None
    if asked:
        scene.press("bank")
    return asked


def test_the_table_asks_once_about_each_face(unsure):
    scene = Scene.in_pixels("pig")
    assert [asks_about(scene, face) for face in (4, 4, 5, 4)] == [True, False, True, False]
    assert scene.moves == "roll 4, roll 4, roll 5, roll 4"


def test_an_answer_that_is_taken_back_is_forgotten(unsure):
    scene = Scene.in_pixels("pig")
    assert asks_about(scene, 4)
    scene.tap("undo")
    assert asks_about(scene, 4)


def test_a_misread_that_was_put_right_is_not_made_again_in_silence():
    scene = Scene.in_pixels("pig")
    scene.throw(4)
    scene.do(Faces((5,)))
    assert asks_about(scene, 4)
    assert not asks_about(scene, 3)
    assert scene.moves == "roll 5, roll 5, roll 3"
