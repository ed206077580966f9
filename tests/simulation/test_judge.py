"""The benchmark's players and judge, with a scorekeeper whose faults are known."""

from dataclasses import replace

import pytest

from tests.benchmarks.games import players
from tests.simulation.faultless import play_faultless
from vision.reading import Why
from vision.simulation import Room

PLAIN = {"throw": "low", "room": Room(), "fps": 10, "one_thrower": False}


@pytest.fixture(autouse=True)
def no_mishaps(monkeypatch):
    for share in ("COCKED", "ROLLS_OUT", "FORGETS"):
        monkeypatch.setattr(players, share, 0)


def verdicts(name, change=lambda throw: throw, throws=12, **how):
    def spoil(number, throw):
        return change(throw) if number == 4 else throw

    family = play_faultless(name, 1, throws, PLAIN, spoil=spoil, **how)
    assert family.scene.table.game.moves() == family.truth.moves()
    return [throw.verdict for throw in family.judge.throws if throw.verdict]


def first_die(throw, **traits):
    return replace(throw, new=(replace(throw.new[0], **traits), *throw.new[1:]))


@pytest.mark.parametrize("name", ["pig", "farkle", "chicago"])
class TestOneFaultIsCountedOnce:
    def test_none(self, name):
        assert verdicts(name) == []

    def test_a_misread_face(self, name):
        assert verdicts(name, lambda throw: first_die(throw, face=throw.new[0].face % 6 + 1)) == ["wrong"]

    def test_a_throw_that_never_comes(self, name):
        assert verdicts(name, lambda throw: None) == ["lost"]

    def test_a_doubt(self, name):
        assert verdicts(name, lambda throw: first_die(throw, doubt=Why.COCKED)) == ["needless questions"]


def test_a_count_that_stays_short_is_a_question():
    assert verdicts("chicago", lambda throw: replace(throw, new=throw.new[1:])) == ["needless questions"]


def test_a_late_decision_is_right_and_nobody_waits_for_it():
    prompt, late = (play_faultless("chicago", 1, 10, PLAIN, lag=lag) for lag in (0, 1.5))
    assert late.faults == []
    assert late.tally["late"] > 0
    assert [throw.began for throw in late.judge.throws] == [throw.began for throw in prompt.judge.throws]


def test_bank_is_forgotten_in_pig_only_where_the_sides_have_been_shown(monkeypatch):
    monkeypatch.setattr(players, "FORGETS", 0.5)
    apart = play_faultless("pig", 1, 40, PLAIN)
    assert set(apart.tally) == {"throws", "needed questions"}
    assert play_faultless("pig", 1, 40, PLAIN | {"one_thrower": True}).faults == []
