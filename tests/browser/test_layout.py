import re
from pathlib import Path

import pytest

import companion.web
from companion.rules import GAMES, new_game
from tests.browser import scenes
from tests.browser.helpers import (
    LONG_NAMES,
    SIZES,
    TABLET,
    TWELVE,
    accessibility_faults,
    address,
    layout_faults,
    put_on_table,
    shows,
)

STATIC = Path(companion.web.__file__).with_name("static")
PLACES = """[...document.querySelectorAll(".pad button, .big, .box")].map((it) => {
    const { x, y } = it.getBoundingClientRect();
    return [Math.round(x), Math.round(y)];
})"""


@pytest.fixture
def page(screens):
    screens.expect_failed_requests("ERR_INTERNET_DISCONNECTED")
    return screens.open()


@pytest.mark.parametrize("players", [LONG_NAMES[:2], LONG_NAMES[:4], LONG_NAMES, TWELVE], ids=len)
def test_every_board_fits_every_screen(client, page, players):
    games = scenes.positions(players) | scenes.largest(players)
    assert scenes.misfitting_boards(client, page, games) == []


def test_scores_without_dice_and_changes_of_seat_fit_every_screen(table, page):
    assert scenes.misfits(scenes.scores_and_seats(table, page), page) == []


@pytest.mark.parametrize("players", [LONG_NAMES[:2], LONG_NAMES], ids=len)
def test_every_notice_fits_every_screen(table, page, players):
    assert scenes.misfits(scenes.notices(table, page, players), page) == []


def test_the_other_screens_and_the_sheets_fit(table, page):
    assert scenes.misfits(scenes.other_screens(table, page), page) == []


def test_the_standings_and_sharing_fit(table, page):
    assert scenes.misfits(scenes.standings(table, page), page) == []


def test_no_notice_or_score_moves_the_pad_the_buttons_or_a_box(table, client, page):
    client.start("combination-station", LONG_NAMES)
    shows(page, client.play("roll 1 2 3 3 3"))
    before = scenes.at_every_size(page, lambda page: page.evaluate(PLACES))
    table.live.screens.update(asking={"id": "a", "name": "Android phone", "role": "player"})
    client.play("score threes", "roll 1 2 3 3 3")
    client.post("moves", 422, move="bank")
    scenes.catch_up(client, page)
    assert scenes.at_every_size(page, lambda page: page.evaluate(PLACES)) == before


def test_the_layout_check_finds_each_kind_of_fault(screens, client):
    client.start("pig")
    page = screens.open()
    for style, fault in {
        ".prompt": ("font-size: 9px", "is 9.0 px"),
        ".points": ("margin-left: -9rem; transform: translateX(-9rem)", "overlaps"),
        ".tray": ("height: 120px", "is cut off"),
        ".two-buttons": ("margin-top: 900px", ".big.keep is not in view"),
        ".about p": ("width: 2em; overflow: visible", "broken in two"),
    }.items():
        page.locator(style).first.evaluate("(it, css) => (it.style.cssText = css)", fault[0])
        assert fault[1] in " ".join(layout_faults(page)), style
        page.locator(style).first.evaluate("(it) => (it.style.cssText = '')")


@pytest.mark.parametrize(("scheme", "size"), [("light", "tablet"), ("dark", "phone")])
def test_every_screen_and_sheet_passes_axe(screens, table, scheme, size):
    screens.expect_failed_requests("ERR_INTERNET_DISCONNECTED")
    page = screens.open(size=SIZES[size], color_scheme=scheme)
    assert scenes.barriers(scenes.other_screens(table, page), page) == []
    assert scenes.barriers(scenes.scores_and_seats(table, page), page) == []
    assert scenes.barriers(scenes.standings(table, page), page) == []
    page.goto(address(table, "play"))
    assert scenes.barriers(scenes.notices(table, page, LONG_NAMES), page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_and_kind_of_widget_passes_axe(screens, client, scheme):
    page = screens.open(size=TABLET, color_scheme=scheme)
    seen = set()
    handful = new_game("tally", TWELVE, {"dice": 3}).play("roll 1 4 4")
    for name, game in {"a handful": handful, **scenes.positions(TWELVE)}.items():
        if kinds := {widget["kind"] for widget in game.board()} - seen:
            seen |= kinds
            shows(page, put_on_table(client, game))
            assert accessibility_faults(page) == [], name


def test_the_page_names_no_game_and_no_other_host():
    text = "\n".join(
        path.read_text("utf-8") for path in STATIC.rglob("*") if path.suffix in {".js", ".css", ".html"}
    )
    assert [name for name in GAMES if re.search(rf"[\"'`.]{re.escape(name)}\b", text)] == []
    assert set(re.findall(r"https?://[^/\s]+", text)) == {"http://www.w3.org"}  # the name of SVG
