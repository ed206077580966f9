import json
import shutil
import threading
import time

import numpy as np
import pytest

from companion.coach import Coach, table_builder, tables
from companion.coach.tables import TableKey
from companion.rules import own_card
from tests.coach.helpers import OWN_CARD, dies, never_ends, sealed, solver, start
from tests.released import RELEASED

SHIP = start("ship-captain-crew")
KEY = TableKey.of(SHIP)
MEAN = pytest.approx(4.316351)


def advised(folder):
    """The mean that a new coach gives, and the progress that it showed on the way."""
    shown = []
    with Coach(folder, lambda: coach.building and shown.append(coach.building["share"])) as coach:
        return coach.advise(SHIP, wait=True)["expected"], shown


def test_a_table_is_built_with_progress_and_then_comes_from_disk(tmp_path):
    mean, shown = advised(tmp_path)
    assert mean == MEAN
    assert shown == sorted(shown) and (shown[0], shown[-1]) == (0, 1)
    assert advised(tmp_path) == (MEAN, [])


def test_a_damaged_table_is_rebuilt(tmp_path):
    KEY.path(tmp_path).write_bytes(sealed(KEY)[:-100])
    assert advised(tmp_path)[0] == MEAN
    assert KEY.load(tmp_path)


def test_a_table_that_is_changed_outdated_or_for_other_options_is_not_trusted(monkeypatch):
    good = sealed(KEY)
    assert KEY.solver(good)
    assert not KEY.solver(b"")
    assert not KEY.solver(good[:5000] + bytes([good[5000] ^ 1]) + good[5001:])
    assert not KEY._replace(options='{"rounds": 2}').solver(good)
    monkeypatch.setattr(tables, "VERSION", tables.VERSION + 1)
    assert not KEY.solver(good)


def test_a_version_1_table_opens_and_is_what_would_be_built_today(tmp_path):
    game = start("going-to-boston")
    shutil.copy(RELEASED / "boston.table", TableKey.of(game).path(tmp_path))
    stored, fresh = TableKey.of(game).load(tmp_path).table, solver(game).table
    assert stored.keys() == fresh.keys()
    assert stored.pop("names").tolist() == fresh["names"].tolist()
    assert all(np.allclose(stored[name], fresh[name]) for name in stored)


def test_only_the_options_that_matter_make_a_new_table():
    usual = TableKey.of(start("farkle"))
    assert TableKey.of(start("farkle", 5, target=4000, opening=500)) == usual
    assert TableKey.of(start("farkle", straight=1500)) != usual


def test_a_version_1_table_of_farkle_keeps_its_name():
    first = {"finish", "four-and-pair", "keep-all", "multiples", "straight", "target"}
    first |= {"three-ones", "three-pairs", "two-triples"}
    assert json.loads(TableKey.of(start("farkle", **{"least-bank": 300})).options).keys() == first


@pytest.mark.parametrize("jokers", [False, True])
def test_a_version_1_table_of_combination_station_opens(tmp_path, jokers):
    """It has a mean by filled boxes, by whether jokers earn their bonus, and by upper total."""
    means = np.zeros((2**13, 1 + jokers, 64))
    means[2**11, int(jokers), 0] = 500
    first = TableKey("combination-station", json.dumps({"jokers": jokers}))
    first.save(tmp_path, first.pack({"means": means}))
    game = start("combination-station", 1, jokers=jokers).play("roll 2 2 2 2 2")
    assert TableKey.of(game).load(tmp_path).analyse(game).mean == 550


def test_an_edited_card_has_a_table_of_its_own(tmp_path):
    games = [own_card(OWN_CARD.replace("points = 20", f"points = {it}"))(["Red"]) for it in (20, 90)]
    with Coach(tmp_path) as coach:
        before, after = (coach.advise(game, wait=True)["expected"] for game in games)
    assert before < after


def test_a_folder_that_cannot_be_written_costs_nothing_but_time(tmp_path):
    (tmp_path / "file").touch()
    assert advised(tmp_path / "file" / "coach")[0] == MEAN


def test_the_folder_stays_small(tmp_path):
    for number in range(tables.MOST_FILES + 5):
        TableKey("pig", str(number)).save(tmp_path, b"table")
    assert len(list(tmp_path.iterdir())) == tables.MOST_FILES


def test_nothing_waits_for_a_build_and_closing_stops_it(tmp_path, monkeypatch):
    monkeypatch.setattr(table_builder, "build_in_child", never_ends)
    halfway = threading.Event()
    with Coach(tmp_path, lambda: coach.building and coach.building["share"] and halfway.set()) as coach:
        coach.prepare(SHIP)
        assert halfway.wait(60)
        assert coach.building == {"title": SHIP.title, "share": 0.5}
        assert coach.advise(SHIP)["best"] is None
        assert not coach.review(SHIP)["ready"]
        assert SHIP.allows(coach.move(SHIP, "hard", 1))
    assert coach.building is None


def test_a_build_that_dies_is_reported_and_tried_again_later(tmp_path, monkeypatch, caplog):
    with Coach(tmp_path) as coach:
        with monkeypatch.context() as broken:
            broken.setattr(table_builder, "build_in_child", dies)
            assert "could not" in coach.advise(SHIP, wait=True)["text"]
        assert "were not worked out" in caplog.text and SHIP.title in coach.trouble
        assert coach.review(SHIP)["ready"]
        coach._builder._failed.expire(time.monotonic() + table_builder.RETRY_SECONDS)
        assert coach.advise(SHIP, wait=True)["expected"] == MEAN
