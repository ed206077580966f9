import pytest

from tests.web.helpers import running


@pytest.fixture
def table(tmp_path):
    with running(tmp_path) as table:
        yield table


@pytest.fixture
def screen(table):
    return table.client()
