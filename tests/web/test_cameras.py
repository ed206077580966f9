"""Choosing the camera, a phone's frames, and photos."""

import base64
import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.runtime import cameras
from hardware.camera.choice import Found
from tests.hardware.mjpeg_server import MjpegServer
from tests.web.helpers import joined_as, until
from vision.simulation import SimulatedTray

AWAY = "192.0.2.7"


def encoded(image, kind=".jpg"):
    return cv2.imencode(kind, image)[1].tobytes()


GREY = encoded(np.full((240, 320, 3), 90, np.uint8))


def send(client, jpeg=GREY, query="time=5", kind="image/jpeg"):
    return client.http.post(f"/api/camera/frames?{query}", data=jpeg, content_type=kind)


def joined(table):
    client = table.client(AWAY)
    client.post("join", code=table.live.pairing.new_code())
    return client


@pytest.fixture(autouse=True)
def no_cameras(monkeypatch):
    monkeypatch.setattr(cameras, "found_cameras", list)


@pytest.fixture
def tray():
    return SimulatedTray(seed=1, fps=10, size=(480, 360))


def test_a_joined_phones_frames_are_scored_by_their_own_times(table, screen, tray):
    phone = joined(table)
    phone.post("camera/choose", source="phone")
    screen.start("big-pig")
    for shot in [*tray.wait(1), *tray.throw([2, 5], rest=1)]:
        assert send(phone, encoded(shot.image), f"time={1e6 + shot.time}&sender=a").status_code == 200
    assert until(screen.moves) == ["roll 2 5"]
    assert sorted(die["face"] for die in phone.get("camera/dice")["dice"]) == [2, 5]


def test_a_sender_that_is_cut_off_in_mid_roll_scores_nothing_until_it_is_back(table, screen, tray):
    screen.post("camera/choose", source="phone")
    screen.start("big-pig")
    vision, shots = table.live.vision, [*tray.wait(0.5), *tray.throw([2, 5], rest=1)]
    sent = [(encoded(shot.image), shot.time) for shot in shots]
    for jpeg, taken in sent[:-14]:
        send(screen, jpeg, f"time={taken}")
    repeats = vision.frames + 6
    until(lambda: vision.frames > repeats)
    assert (screen.moves(), screen.state["table"]["question"]) == ([], None)
    send(screen, sent[-1][0], f"time={sent[-1][1]}")
    assert until(screen.moves) == ["roll 2 5"]


def test_a_bad_frame_is_refused_and_the_game_is_untouched(table, screen, monkeypatch):
    monkeypatch.setattr("hardware.camera.phone.STALL_SECONDS", 30)
    screen.start()
    game = screen.play("roll 4")["game"]
    assert send(screen).status_code == 409
    screen.post("camera/choose", source="phone")
    assert send(screen).status_code == 200
    for status, words, reply in [
        (422, "no picture", send(screen, b"text", "time=6")),
        (422, "no picture", send(screen, b"", "time=6")),
        (413, "too large", send(screen, bytes(5_000_000), "time=6")),
        (415, "image/jpeg", send(screen, kind="text/plain")),
        (409, "in order", send(screen, query="time=4")),
        (409, "Another phone", send(joined(table), query="time=6")),
        (401, "not joined", send(table.client("192.0.2.8"), query="time=6")),
        *((400, "time", send(screen, query=query)) for query in ("", "time=soon", "time=nan", "time=inf")),
    ]:
        assert (reply.status_code, words in reply.json["error"]) == (status, True), reply.json
    assert screen.state["game"] == game
    screen.post("camera/choose", source="none")


def test_turning_the_phone_clears_the_area_of_play(screen):
    screen.post("camera/choose", source="phone")
    send(screen, query="time=1")
    until(lambda: screen.state["camera"]["picture"])
    assert screen.post("camera/area", area=[[0.1, 0.1], [0.9, 0.1], [0.9, 0.9], [0.1, 0.9]])
    until(lambda: screen.state["camera"]["area"])
    send(screen, encoded(np.full((320, 240, 3), 90, np.uint8)), "time=1.1")
    assert until(lambda: (camera := screen.state["camera"])["width"] == 240 and camera)["area"] is None


def test_the_camera_changes_in_mid_game_and_is_remembered_unless_it_is_the_demo(screen, tmp_path):
    screen.start()
    screen.play("roll 4")
    for source in ("phone", "demo"):
        assert screen.post("camera/choose", source=source)["chosen"] == source
        assert screen.state["camera"]["name"] == source
    until(lambda: screen.state["camera"]["picture"])
    assert screen.moves() == ["roll 4"]
    assert cameras.remembered_choice(tmp_path, "auto") == "phone"
    assert cameras.remembered_choice(tmp_path, "pi") is None


def test_a_stored_choice_of_version_1_opens_and_a_damaged_one_is_passed_over(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "camera-version-1.json", tmp_path / cameras.FILE)
    assert cameras.remembered_choice(tmp_path, "auto") == "phone"
    (tmp_path / cameras.FILE).write_text("{")
    assert cameras.remembered_choice(tmp_path, "auto") is None


def test_any_screen_chooses_a_camera_that_was_found_and_none_opens_a_file(table, tmp_path, monkeypatch):
    monkeypatch.setattr(cameras, "found_cameras", lambda: [Found("usb:Made-up Cam", "Made-up Cam")])
    tablet = joined(table)
    assert tablet.get("cameras")["cameras"] == [{"source": "usb:Made-up Cam", "label": "Made-up Cam"}]
    assert tablet.post("camera/choose", source="usb:Made-up Cam")["chosen"] == "usb:Made-up Cam"
    for client in (tablet, table.client()):
        client.post("camera/choose", 422, source=str(tmp_path))


def test_only_an_owner_may_give_an_address_and_its_password_is_never_shown(table, screen):
    with MjpegServer() as server:
        address = f"http://me:sesame@{server.place}"
        joined_as(table, "player").post("camera/choose", 403, source=address)
        assert screen.state["camera"]["name"] == "none"
        chosen = screen.post("camera/choose", source=address)
        until(lambda: server.show(GREY) or screen.state["camera"]["picture"])
        assert "sesame" not in json.dumps([chosen, screen.state, screen.get("doctor")])


@pytest.mark.parametrize("kind", [".jpg", ".png"])
def test_a_photo_is_scored_once_with_no_camera(table, screen, tray, kind):
    screen.start("big-pig")
    tray.lay([3, 6])
    sent = {"photo": base64.b64encode(encoded(next(tray.wait(1)).image, kind)).decode(), "request": "a"}
    phone = joined(table)
    assert phone.post("camera/photo", **sent) == phone.post("camera/photo", **sent)
    assert screen.moves() == ["roll 3 6"]


def test_a_photo_that_is_none_or_has_no_dice_is_refused(screen):
    screen.start()
    assert "No dice" in screen.post("camera/photo", 422, photo=base64.b64encode(GREY).decode())["error"]
    screen.post("camera/photo", 422, photo=base64.b64encode(b"text").decode())
    assert "base64" in screen.post("camera/photo", 400, photo="?")["error"]
    assert screen.moves() == []
