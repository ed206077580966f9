import sys

import pytest

from tests.browser import chromium


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    """A machine with no browser. Fetching one makes this folder, and fails the second time."""
    folder = tmp_path / "fetched"
    monkeypatch.delenv("CHROMIUM", raising=False)
    monkeypatch.setattr(chromium, "PROGRAMS", ("no-such-browser",))
    monkeypatch.setattr(chromium, "FETCH", (sys.executable, "-c", f"import os; os.mkdir({str(folder)!r})"))
    return folder


def test_nothing_is_fetched_if_a_browser_is_installed(fetched, monkeypatch):
    monkeypatch.setattr(chromium, "PROGRAMS", ("no-such-browser", sys.executable))
    assert chromium.find_or_fetch() == sys.executable and not fetched.exists()


def test_with_none_installed_one_is_fetched_or_the_remedy_is_given(fetched):
    assert chromium.find_or_fetch() is None and fetched.exists()
    with pytest.raises(FileNotFoundError, match="could not fetch one"):
        chromium.find_or_fetch()


def test_a_wrong_choice_of_browser_is_not_passed_over(fetched, monkeypatch):
    monkeypatch.setenv("CHROMIUM", "no-such-browser")
    with pytest.raises(FileNotFoundError, match="CHROMIUM is no-such-browser"):
        chromium.find_or_fetch()
