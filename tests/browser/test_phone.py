"""A phone as the camera, in a Chromium whose camera shows a simulated tray, and a photo as a throw."""

import cv2
import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.browser.helpers import PHONE, look_again, press
from tests.browser.phone import FPS, phones, scan_the_code
from tests.browser.wifi import WiFi
from tests.web.helpers import until
from vision.simulation import SimulatedTray

REFUSED = (401, 404, 409, "ERR_")


def jpegs(shots, each=1):
    return [jpeg for shot in shots for jpeg in [cv2.imencode(".jpg", shot.image)[1].tobytes()] * each]


@pytest.fixture
def tray():
    return SimulatedTray(seed=1, fps=10, size=(480, 360))


@pytest.fixture
def still(tray):
    tray.lay([2, 5])
    return jpegs(tray.wait(0.1))


def faults(page):
    return scenes.barriers(["here"], page) + scenes.misfits(["here"], page)


def camera_is(client, state):
    return until(lambda: client.state["camera"]["state"] == state)


def test_a_phone_scans_the_code_and_is_camera_scoreboard_and_buttons(table, client, tray, tmp_path):
    client.start("big-pig")
    film = jpegs([*tray.wait(2), *tray.throw([2, 5], rest=3), *tray.scoop()], each=FPS // 10)
    with phones(table, film, tmp_path) as screens:
        screens.expect_failed_requests(*REFUSED)
        page = scan_the_code(screens)
        page.get_by_role("link", name="Go to the game").click()
        expect(page.locator(".big.bank:not(.idle)")).to_contain_text("Bank")
        page.locator(".big.bank").click()
        assert until(lambda: "bank" in (moves := client.moves()) and moves)[0] == "roll 2 5"
        assert screens.errors == []


def test_the_phone_comes_back_by_itself_and_a_second_one_is_told_why_not(table, client, still, tmp_path):
    client.post("camera/phone")
    with phones(table, still, tmp_path) as screens, WiFi(table.app.extensions["https"].port) as wifi:
        screens.expect_failed_requests(*REFUSED)
        page = scan_the_code(screens, wifi.port)
        expect(page.locator(".marks text")).to_have_count(2)
        with wifi.stalled():
            camera_is(client, "stalled")
        camera_is(client, "working")

        page.evaluate("window.old = document.querySelector('video').srcObject; old.getTracks()[0].stop()")
        page.evaluate("dispatchEvent(new Event('focus'))")  # as after a call
        page.wait_for_function("() => document.querySelector('video')?.srcObject?.active")
        page.reload()
        expect(page.get_by_role("heading", name="This phone is the camera")).to_be_visible()
        camera_is(client, "working")

        second = scan_the_code(screens)
        expect(second.locator("main")).to_contain_text("Another phone is the camera")
        page.locator(".checks").wait_for()
        assert faults(page) == []
        client.post("camera/choose", source="none")
        expect(page.locator("main")).to_contain_text("Another camera was chosen")
        assert screens.errors == []


def test_an_upright_phones_picture_is_not_cropped(table, client, tmp_path):
    upright = SimulatedTray(size=(540, 960))
    with phones(table, jpegs(upright.wait(0.1)), tmp_path) as screens:
        scan_the_code(screens)
        camera = until(lambda: (camera := client.state["camera"])["picture"] and camera)
    assert (camera["width"], camera["height"]) == (540, 960)


def test_a_refused_permission_says_what_to_do_and_leaves_the_camera_as_it_was(table, client, still, tmp_path):
    with phones(table, still, tmp_path, allowed=False) as screens:
        page = scan_the_code(screens)
        expect(page.locator("main")).to_contain_text("allow the camera")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert client.state["camera"]["name"] == "none"


def test_the_camera_screen_leads_through_the_choice(screens, client, monkeypatch):
    monkeypatch.setattr("companion.web.routes.joining.is_loopback", lambda _: False)
    page = screens.open("camera")
    press(page, "Use a phone")
    expect(page.get_by_role("dialog")).to_contain_text("Show Details")
    assert faults(page) == []
    page.keyboard.press("Escape")
    screens.expect_failed_requests(422)
    press(page, "Type its address")
    page.get_by_label("Address").fill("my camera")
    press(page, "Use it")
    expect(page.get_by_role("dialog")).to_contain_text("There is no such camera")
    page.keyboard.press("Escape")
    press(page, "Use: The demo")
    expect(page.locator(".viewfinder img")).to_have_js_property("naturalWidth", 640)


def test_a_photo_is_scored_over_plain_http_and_a_die_too_many_is_asked_about(screens, client, tray):
    def take(data, button="Take a photo of the dice"):
        look_again(page)
        with page.expect_file_chooser() as chooser:
            press(page, button)
        chooser.value.set_files({"name": "dice.jpg", "mimeType": "image/jpeg", "buffer": data})

    client.start("big-pig")
    page = screens.open(size=PHONE)
    take(b"text")
    expect(page.locator("main")).to_contain_text("no photo")
    tray.lay([2, 5])
    take(two_dice := jpegs(tray.wait(0.1))[0])
    expect(page.locator(".turn-points b")).to_have_text("7")
    tray.lay([6])
    take(jpegs(tray.wait(0.1))[0])
    expect(page.locator(".marked")).to_be_visible()
    assert client.moves() == ["roll 2 5"] and faults(page) == []
    take(two_dice, "Another photo")
    expect(page.locator(".turn-points b")).to_have_text("14")
