"""Other people's photos and clips, and films from another simulator. They are not part of the project."""

import math

import pytest

from tests.footage.labelled import find, judge_clip, judge_film, run

NO_FOOTAGE = pytest.mark.skip(reason="no labelled footage: give pytest --footage=FOLDER")


def pytest_generate_tests(metafunc):
    folder, every = (metafunc.config.getoption(name) for name in ("footage", "footage_every"))
    (name,) = {"clip", "films", "photos"} & set(metafunc.fixturenames)
    found = find(folder, {"clip": "throws", "films": "still_from", "photos": "faces"}[name]) if folder else []
    if not found:
        cases = [pytest.param(None, marks=NO_FOOTAGE)]
    elif name == "clip":
        cases = [pytest.param(clip, id=clip.path.name) for clip in found]
    else:
        cases = [pytest.param(found[::every], id="sample")]
    metafunc.parametrize(name, cases)


def test_each_throw_of_a_clip_is_read_once_and_nothing_else_is_sure(clip):
    missed, others = judge_clip(clip)
    assert missed == []
    assert [line for line in others if line["sure"]] == []


def test_no_film_goes_wrong_in_silence_and_most_raise_no_question(films):
    verdicts = {film.path.name: judge_film(film) for film in films}
    assert [name for name, verdict in verdicts.items() if verdict == "silent"] == []
    assert list(verdicts.values()).count("asked") <= math.ceil(0.1 * len(films)), verdicts


def test_most_photos_are_read_right_and_hardly_any_wrong_but_sure(photos):
    lines = run("read", *(photo.path for photo in photos))
    wrong = [
        line
        for photo, line in zip(photos, lines, strict=True)
        if sorted(die["face"] for die in line["dice"]) != photo.label["faces"]
    ]
    assert len(wrong) <= 0.15 * len(photos)
    assert sum(line["sure"] for line in wrong) <= len(photos) / 200
