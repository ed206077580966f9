"""Network cameras, against servers on loopback."""

import json
import socket
import threading
from contextlib import contextmanager

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli import main
from hardware.camera import CameraError, CameraSetup, CameraState, feed, network
from hardware.camera.address import without_password
from hardware.camera.choice import choose_camera
from hardware.camera.feed import Feed
from tests.hardware.mjpeg_server import MjpegServer
from tests.web.helpers import serving, until

SECRET = "s3cret"


def jpeg(level, width=64):
    return cv2.imencode(".jpg", np.full((width * 3 // 4, width, 3), level, np.uint8))[1].tobytes()


def camera_at(address):
    return choose_camera(address, CameraSetup(width=320))


def fault_at(address):
    with pytest.raises(CameraError) as fault, camera_at(address) as camera:
        camera.read()
    return fault.value


@contextmanager
def closed_port():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        yield unused.getsockname()[1]


def test_the_newest_whole_picture_is_given_at_the_width_that_is_set():
    with MjpegServer(login="me:p@ss:/") as server, camera_at(f"http://me:p@ss:%2F@{server.place}") as camera:
        until(lambda: server.viewers)
        server.send(jpeg(10) + jpeg(20)[:-20] + b"\r\n--litter\r\n" + jpeg(30, 800) + jpeg(40)[:300])
        first = camera.read()
        server.send(jpeg(40)[300:])
        second = camera.read()
    assert (first.image.shape, first.image.max(), second.image.max()) == ((240, 320, 3), 30, 40)
    assert first.time < second.time
    until(lambda: server.show(jpeg(0)) or not server.viewers)


@pytest.mark.parametrize("how", ["hangs up", "goes silent"])
def test_it_reconnects_unaided_and_what_lies_there_then_is_no_throw(how, monkeypatch, caplog):
    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.01)
    with MjpegServer() as server, Feed(camera_at(f"http://{server.place}")) as frames:
        before = until(lambda: server.show(jpeg(10)) or frames.take(0.01))
        with monkeypatch.context() as patch:
            if how == "hangs up":
                server.hang_up()
            else:
                patch.setattr(network, "STALL_SECONDS", 0.05)
                server.show(jpeg(10))
            until(lambda: frames.status.state is CameraState.STALLED)
        frames.take()
        after = until(lambda: server.show(jpeg(200)) or frames.take(0.01))
        assert frames.status.state is CameraState.WORKING
        server.hang_up()
    assert (after.image.max(), after.after_gap, after.time > before.time) == (200, True, True)
    assert "Play goes on when it is back" in caplog.text


@pytest.mark.parametrize("scheme", ["http", "https", "rtsp"])
def test_an_address_that_does_not_answer_says_what_to_do(scheme):
    with closed_port() as port:
        fault = fault_at(f"{scheme}://me:{SECRET}@127.0.0.1:{port}/video")
    assert str(fault).startswith(f"{scheme}://127.0.0.1:{port}/video does not answer. Check the address")
    assert fault.state is CameraState.MISSING


@pytest.mark.parametrize(
    ("answers", "login", "words"),
    [
        ({"login": "me:other"}, "", "asks for a name and a password. Write them as"),
        ({"login": "me:other"}, f"me:{SECRET}@", "refused the name or the password"),
        ({"status": 404}, "", "has no video (error 404). Give the address of"),
        ({"status": 503}, "", "is busy. Close any other program"),
        ({"kind": "text/html"}, "", "is a web page"),
        ({"kind": "image/jpeg"}, "", "is a single photo"),
    ],
)
def test_an_answer_that_is_no_video_says_what_to_do(answers, login, words):
    with MjpegServer(**answers) as server:
        assert str(fault_at(f"http://{login}{server.place}")).startswith(f"http://{server.place} {words}")


def test_an_rtsp_camera_that_refuses_the_password_says_so():
    def refuse(server):
        for _ in range(2):  # our own question, and then FFmpeg's
            with server.accept()[0] as link:
                link.recv(4096)
                link.sendall(b"RTSP/1.0 401 Unauthorized\r\nCSeq: 1\r\n\r\n")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=refuse, args=[server], daemon=True).start()
        place = f"127.0.0.1:{server.getsockname()[1]}/video"
        assert str(fault_at(f"rtsp://me:{SECRET}@{place}")).startswith(f"rtsp://{place} refused the name")


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("rtsp://me:s3cret@cam/1", "rtsp://cam/1"),
        ("http://me:a@s3cret#?@cam/1", "http://cam/1"),
        ("http://cam/video?user=me&pwd=s3cret@&n=1", "http://cam/video?user=***&pwd=***&n=***"),
        ("http://cam/video?usr=me&p=s3cret", "http://cam/video?usr=***&p=***"),
        ("rtsp://cam/user=me&password=s3cret&channel=1", "rtsp://cam/user=me&password=***&channel=1"),
        ("me:s3cret@cam/1", "cam/1"),
        (r"C:\clips\me@home.mp4", r"C:\clips\me@home.mp4"),
    ],
)
def test_a_source_is_shown_without_its_password(source, shown):
    assert without_password(source) == shown


@pytest.mark.parametrize(
    "source", ["htp://me:s3cret@cam", "http:/me:s3cret@cam", "http://me:s3cret", "rtsp://me:/s3cret@cam"]
)
def test_a_mistyped_address_is_refused_without_its_password(source):
    with pytest.raises(CameraError, match="The camera's address") as refusal:
        camera_at(source)
    assert SECRET not in str(refusal.value)


def test_the_password_is_in_no_log_reply_finding_or_recording(tmp_path, monkeypatch, caplog):
    def doctor(*flags):
        flags = ["doctor", "--json", "--wait", 0, "--data-dir", tmp_path, *flags]
        lines = CliRunner().invoke(main, list(map(str, flags)), catch_exceptions=False).output
        assert (
            server.place
            in next(it for it in map(json.loads, lines.splitlines()) if it["check"] == "camera")["text"]
        )
        return lines

    monkeypatch.setattr(feed, "RETRY_SECONDS", 0.05)
    caplog.set_level("DEBUG")
    with MjpegServer(login=f"me:{SECRET}") as server:
        address = f"http://me:{SECRET}@{server.place}?token={SECRET}"
        with serving(tmp_path, camera_at(address), record=True) as table:
            client = table.client()
            client.start()
            until(lambda: server.show(jpeg(99)) or table.live.vision.frames > 2)
            client.play("roll 5")
            shown = [client.get(route) for route in ("state", "cameras", "doctor")]
            server.status = 503
            server.hang_up()
            until(lambda: client.state["camera"]["state"] == "busy")
            shown += [client.state, doctor("--port", table.port)]
        with closed_port() as port:
            shown += [doctor("--port", port, "--camera", address), caplog.text]
    assert all(server.place in str(it) and SECRET not in str(it) for it in shown[1:])
    assert SECRET not in str(shown[0])
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert any(file.suffix == ".dicerec" for file in files)
    assert not any(SECRET.encode() in file.read_bytes() for file in files)
