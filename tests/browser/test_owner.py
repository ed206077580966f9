"""An owner at a real `serve`, with no terminal."""

import shutil
from types import SimpleNamespace

from playwright.sync_api import expect

from companion.settings import load_settings
from companion.store import album
from tests.browser.helpers import HOST, PHONE, Screens, accessibility_faults, layout_faults, press
from tests.web.helpers import serving
from tests.web.test_backups import STORED, ask, household, restarted, served


def test_an_owner_backs_up_restores_and_changes_a_setting(browser, tmp_path):
    data, settings, backup = household(tmp_path / "data"), tmp_path / "settings.toml", tmp_path / "backup"
    dice = album.load(data)
    with serving(data, names=(HOST,)) as table, Screens(browser, table) as screens:
        before = [table.client().get(route) for route in STORED]
        page = screens.open("settings")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download a backup").click()
        download.value.save_as(backup)
    shutil.rmtree(data)
    settings.write_text(f'[server]\nnames = ["{HOST}"]')
    with served(data, settings) as port, Screens(browser, SimpleNamespace(port=port)) as screens:
        screens.expect_failed_requests(422, "net::ERR_")
        page = screens.open("settings", PHONE)
        page.get_by_label("Choose a file to restore").set_input_files(settings)
        press(page, "Restore it")
        expect(page.get_by_role("dialog")).to_contain_text("it is not a backup")
        assert layout_faults(page) == accessibility_faults(page) == []
        press(page, "OK")
        page.get_by_label("Choose a file to restore").set_input_files(backup)
        press(page, "Restore it")
        expect(page.locator(".banners")).to_contain_text("restored: 2 games")
        assert [ask(port, route) for route in STORED] == before and album.load(data) == dice

        state = ask(port, "state")
        press(page, "Change: Camera tuning")
        page.get_by_label("Brightness").fill("-1,5")
        page.get_by_label("Pictures a second").fill("99")
        press(page, "Save")
        expect(page.locator(".field", has_text="Pictures a second")).to_contain_text("a whole number from 10")
        page.get_by_label("Pictures a second").fill("15")
        press(page, "Save")
        assert restarted(port, state["boot"])["game"] == state["game"]
        assert (load_settings(settings).camera.brightness, ask(port, "settings")["values"]["fps"]) == (
            -1.5,
            15,
        )

        press(page, "Check")
        expect(page.get_by_role("dialog")).to_contain_text("The stored games are undamaged")
        assert layout_faults(page) == accessibility_faults(page) == []
        assert screens.errors == []
