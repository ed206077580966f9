import gc
import os
from pathlib import Path

import pytest
from werkzeug.routing import Rule

from tests import shared_files


def pytest_addoption(parser):
    parser.addoption("--footage", type=Path, help="a folder of labelled photos, clips and films to test on")
    parser.addoption("--footage-every", type=int, default=1, help="take only every Nth photo and film")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through all the modules and tests again


@pytest.fixture(autouse=True, scope="session")
def quick_apps():
    """Werkzeug compiles the same URL builders for each app, which is most of the time that a table takes."""
    compiled, compile_builder = {}, Rule._compile_builder

    def once(rule, append_unknown=True):
        key = rule.rule, rule.endpoint, append_unknown
        return compiled.get(key) or compiled.setdefault(key, compile_builder(rule, append_unknown))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", once)
        yield


@pytest.fixture(autouse=True, scope="session")
def shared_tables(tmp_path_factory):
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared_files.FOLDER = tmp_path_factory.getbasetemp().parent
