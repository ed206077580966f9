import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.coach.tables import TableKey
from tests.coach.helpers import sealed, start

FARKLE = "game farkle\nplayers Red, Blue\n"


@pytest.fixture
def advise(tmp_path):
    key = TableKey.of(start("farkle"))
    key.save(tmp_path, sealed(key))

    def run(text, *flags):
        path = tmp_path / "game.dice"
        if text is not None:
            path.write_text(text)
        return CliRunner().invoke(main, ["advise", str(path), "--cache-dir", str(tmp_path), *flags])

    return run


def test_json(advise):
    result = advise(FARKLE, "--json")
    said = json.loads(result.output)
    assert result.exit_code == 0
    assert (said["best"], said["expected"], said["win_chance"]) == ("roll", pytest.approx(446.57144), None)


def test_for_people(advise):
    output = advise(FARKLE + "roll 1 5 2 3 4 4").output
    assert "Keep 1, then roll five dice. Play your best" in output
    assert "Bank 150" in output


def test_review(advise):
    assert 'Red chose "Bank 150"' in advise(FARKLE + "roll 1 5 2 3 4 4\nbank", "--review").output


def test_no_choice_is_no_error(advise):
    result = advise("game horse\nplayers Red, Blue", "--json")
    assert (result.exit_code, json.loads(result.output)["best"]) == (0, None)


@pytest.mark.parametrize(
    ("text", "why"), [(None, "No such file"), ("game chess", "Line 1"), (FARKLE + "bank", "Line 3")]
)
def test_a_bad_transcript_is_refused_with_its_cause(advise, text, why):
    result = advise(text)
    assert result.exit_code == 1
    assert "game.dice" in result.output and why in result.output
    assert why in json.loads(advise(text, "--json").output)["error"]
