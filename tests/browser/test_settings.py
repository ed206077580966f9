import shutil

from playwright.sync_api import expect

from companion.store import album
from tests.browser.helpers import HOST, PHONE, Screens, accessibility_faults, layout_faults, press
from tests.store.test_album_file import SAMPLE
from tests.web.helpers import serving


def test_the_dice_are_forgotten_only_after_a_second_tap(browser, tmp_path):
    shutil.copy(SAMPLE, tmp_path / album.NAME)
    with serving(tmp_path, names=(HOST,)) as table, Screens(browser, table) as screens:
        page = screens.open("settings", PHONE)
        assert layout_faults(page) == accessibility_faults(page) == []
        press(page, "Forget")
        press(page, "Cancel")
        assert album.load(tmp_path)
        press(page, "Forget")
        press(page, "Forget them")
        expect(page.locator(".toast")).to_contain_text("forgotten")
        assert album.load(tmp_path) == table.live.vision.tracker.album.known == ()
        assert screens.errors == []
