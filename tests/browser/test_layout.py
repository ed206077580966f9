import re
from pathlib import Path

import pytest

import companion.web
from companion.rules import GAMES
from tests.browser.helpers import (
    PHONE,
    TABLET,
    TWELVE,
    UPRIGHT,
    accessibility_faults,
    in_mid_turn,
    layout_faults,
    put_on_table,
    shows,
)

STATIC = Path(companion.web.__file__).with_name("static")


@pytest.mark.parametrize("players", [2, 12])
def test_every_board_fits_a_tablet_either_way_up_and_a_phone_across(screens, client, players):
    pages = [(size, screens.open(size=size)) for size in (TABLET, UPRIGHT, PHONE)]
    faults = []
    for name in GAMES:
        state = put_on_table(client, in_mid_turn(name, TWELVE[:players]))
        for size, page in pages:
            shows(page, state)
            faults += [(name, size, fault) for fault in layout_faults(page, may_scroll=size is PHONE)]
    assert not faults, "\n".join(map(str, faults))


def test_every_colour_and_kind_of_widget_reads_in_the_dark(screens, client):
    page = screens.open(color_scheme="dark")
    seen = set()
    for name in GAMES:
        game = in_mid_turn(name, TWELVE)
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
