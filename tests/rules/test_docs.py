"""The page of games is current."""

from tests.rules.games_page import PAGE, page


def test_the_games_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "Run: uv run python -m tests.rules.games_page"
