import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.helpers import HOST, Screens
from tests.web.helpers import serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def table(tmp_path):
    with serving(tmp_path / "data", names=(HOST,)) as table:
        yield table


@pytest.fixture
def client(table):
    return table.client()


@pytest.fixture
def screens(browser, table):
    """Every test fails on an error in the console of any page that it opened."""
    with Screens(browser, table) as screens:
        yield screens
        assert screens.errors == []
