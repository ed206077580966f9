"""The camera whose frames are sent to it. Nothing here waits for a reader, and the test moves the clock."""

import cv2
import numpy as np
import pytest

from hardware.camera import STALL_SECONDS, CameraError, CameraSetup, CameraState, phone
from hardware.camera.phone import FrameRefused, PhoneCamera, Sender

PAGE, OTHER_PAGE, SCRIPT = Sender("one", steady=True), Sender("two", steady=True), Sender("script")


def grey(level, size=(96, 128)):
    return np.full((*size, 3), level, np.uint8)


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def camera(monkeypatch, now):
    for wait in ("OPEN_SECONDS", "READER_SECONDS", "FIRST_REPEAT", "REPEAT"):
        monkeypatch.setattr(phone, wait, 0)
    monkeypatch.setattr(phone, "STALL_SECONDS", 0.05)
    return PhoneCamera(CameraSetup(width=640), lambda: now[0])


def fault(action):
    with pytest.raises(CameraError) as caught:
        action()
    return caught.value.state


def refusal(camera, *frame):
    with pytest.raises(FrameRefused) as caught:
        camera.send(*frame)
    return caught.value.why


def test_frames_keep_the_senders_spacing_and_only_the_newest_waits(camera):
    assert fault(camera.open) is CameraState.WAITING
    camera.send(PAGE, grey(1), 500.0)
    first = camera.read()
    camera.send(PAGE, grey(2), 500.02)
    camera.send(PAGE, grey(3), 500.04)
    last = camera.read()
    assert (last.image[0, 0, 0], last.after_gap) == (3, False)
    assert last.time - first.time == pytest.approx(0.04)
    assert fault(camera.read) is CameraState.STALLED


def test_word_that_nothing_has_changed_gives_the_last_picture_again(camera):
    assert refusal(camera, PAGE, None, 1.0) == "first"
    camera.send(PAGE, grey(7), 1.0)
    camera.send(PAGE, None, 1.01)
    assert camera.read().image[0, 0, 0] == 7


def test_an_older_frame_is_refused_unless_it_begins_afresh(camera):
    camera.send(PAGE, grey(1), 9.0)
    before = camera.read()
    assert refusal(camera, PAGE, grey(2), 8.0) == "order"
    camera.send(PAGE, grey(3), 0.5, fresh=True)
    after = camera.read()
    assert after.after_gap and after.time > before.time


def test_a_second_phone_is_refused_until_the_first_has_fallen_silent(camera, now):
    camera.send(PAGE, grey(1), 1.0)
    assert refusal(camera, OTHER_PAGE, grey(2), 2.0) == "taken"
    now[0] += STALL_SECONDS
    camera.send(OTHER_PAGE, grey(2), 0.0)
    assert camera.read().after_gap


def test_a_gap_is_told_even_if_its_first_frame_is_never_read(camera):
    camera.send(PAGE, grey(1), 1.0)
    camera.read()
    camera.send(PAGE, grey(2), 11.0)
    camera.send(PAGE, grey(3), 11.01)
    assert camera.read().after_gap


def test_the_silence_of_a_sender_that_leaves_out_still_frames_is_a_still_tray(camera, now):
    for taken in (0, 3, 6, 9, 9.03, 9.06, 9.09):  # it sends a few all the same
        camera.send(SCRIPT, grey(40), taken)
    last = camera.read()
    now[0] += 5
    again = camera.read()
    assert again.assumed and again.image is last.image and again.time == pytest.approx(last.time + 5)


def test_the_silence_of_a_sender_that_sends_every_frame_is_a_fault(camera):
    for index in range(60):
        camera.send(SCRIPT, grey(0 if index < 55 else 4 * index), index / 30)
    camera.read()
    assert fault(camera.read) is CameraState.STALLED


def test_a_large_picture_is_made_smaller_and_a_tiny_or_cut_one_is_refused(camera):
    def jpeg(*size):
        return cv2.imencode(".jpg", np.random.default_rng(0).integers(0, 255, (*size, 3), np.uint8))[
            1
        ].tobytes()

    assert camera.picture_in(jpeg(1280, 720)).shape == (640, 360, 3)
    for data in (b"", b"text", jpeg(8, 8), jpeg(200, 200)[:9000]):
        with pytest.raises(CameraError, match="no picture"):
            camera.picture_in(data)
