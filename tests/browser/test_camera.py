"""The page beside a camera, from pixels onwards."""

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.helpers import (
    HOST,
    LONG_NAMES,
    Screens,
    accessibility_faults,
    layout_faults,
    look_again,
    press,
)
from tests.runtime.helpers import filming
from tests.web.helpers import serving
from vision.simulation import SimulatedTray

LOADED = "(image) => image.decode().then(() => image.naturalWidth > 0)"


@pytest.fixture
def tray():
    return SimulatedTray(seed=1, fps=10, size=(480, 360))


@pytest.fixture
def film(tmp_path, tray, monkeypatch):
    monkeypatch.setattr("hardware.camera.feed.SILENT_SECONDS", 600)  # No frames come while the test taps.
    with filming(tmp_path, names=(HOST,)) as (table, show):
        show(tray.wait(0.5))
        yield table, show


@pytest.fixture
def table(film):
    return film[0]


@pytest.fixture
def show(film):
    return film[1]


def test_a_die_too_many_is_ringed_on_the_picture_and_answered_by_tap(screens, client, show, tray):
    client.start("big-pig")
    page = screens.open()
    show(tray.wait(0.3))
    show(tray.throw([4, 5, 6], rest=1.5))
    expect(page.locator(".lamp")).to_have_text("Check")
    expect(page.locator(".marked .ring").first).to_be_visible()
    assert client.moves() == []
    question = client.state["table"]["question"]["text"]
    expect(page.locator("[role=log] p, [role=alert]").filter(has_text=question)).to_have_count(1)
    assert layout_faults(page) + accessibility_faults(page) == []
    press(page, "Set the dice")
    page.get_by_label("read as 6").click()
    press(page, "Not a die")
    page.get_by_label("read as 5").click()
    press(page, "It is a 3")
    press(page, "These are the dice")
    expect(page.locator(".turn-points b")).to_have_text("7")


def test_a_read_die_is_corrected_beside_its_crop_reported_and_counted(screens, client, show, tray, tmp_path):
    client.start("pig")
    page = screens.open()
    show(tray.wait(0.3))
    show(tray.throw([5], rest=1))
    expect(page.locator(".lamp")).to_have_text("Read")
    expect(page.get_by_role("button", name="This was misread")).to_have_count(0)
    press(page, "5. Correct this die")
    assert page.get_by_alt_text("This die, as the camera saw it").evaluate(LOADED)
    press(page, "It is a 3")
    press(page, "This was misread")
    expect(page.locator(".tray")).to_contain_text("Saved")

    page.get_by_role("navigation").get_by_role("link", name="Camera").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.path().read_bytes() == next(tmp_path.rglob("*.dicerec")).read_bytes()
    page.get_by_role("link", name="Are the dice fair?").click()
    expect(page.locator(".fairness b")).to_have_text(["0", "0", "1", "0", "0", "0"])
    expect(page.locator("main h2")).to_contain_text("Too few")
    assert accessibility_faults(page) == []
    press(page, "New dice: start afresh")
    press(page, "Start afresh")
    expect(page.locator(".fairness b")).to_have_text(["0"] * 6)


@pytest.mark.parametrize(("players", "scheme"), [(2, "light"), (6, "dark")])
def test_all_that_a_camera_adds_fits_every_screen_and_passes_axe(screens, table, show, tray, players, scheme):
    page = screens.open(color_scheme=scheme)
    for name in scenes.beside_a_camera(table, page, LONG_NAMES[:players], show, tray):
        assert scenes.barriers([name], page) + scenes.misfits([name], page) == []


def test_an_area_of_play_is_drawn_by_finger_and_by_key(screens, client):
    page = screens.open("camera")
    expect(page.locator(".checks").get_by_role("img", name="Not checked")).to_have_count(4)
    assert "Ready" not in page.locator("main").inner_text()
    press(page, "Draw an area")
    picture = page.locator(".viewfinder")
    box = picture.bounding_box()
    page.get_by_label("Corner 1").drag_to(
        picture, target_position={"x": box["width"] * 0.3, "y": box["height"] * 0.4}
    )
    page.get_by_label("Corner 3").press("ArrowRight")
    assert accessibility_faults(page) == []
    press(page, "Save the area")
    page.get_by_role("button", name="Use the whole picture").wait_for()
    area = client.state["camera"]["area"]
    assert area[0] == pytest.approx([0.3, 0.4], abs=0.01)
    assert area[2] == [0.87, 0.85]


def test_a_short_game_is_played_to_its_winner_on_the_demo_camera(browser, tmp_path):
    with serving(tmp_path, "demo", names=(HOST,)) as table, Screens(browser, table) as screens:
        table.client().start("treasure-hunter", rounds=1)
        page = screens.open()
        bank = page.locator(".big.bank:not(.idle)")
        expect(bank).to_contain_text("Bank")
        press(page, "Throw")
        expect(page.locator(".track .now")).to_have_text("3")
        expect(page.locator(".peek img")).to_have_js_property("naturalWidth", 640)
        bank.click()
        expect(page.locator("h1")).to_have_text("Blue to play")
        look_again(page)
        bank.click()
        expect(page.locator(".victory")).to_contain_text("win")
        assert screens.errors == []
