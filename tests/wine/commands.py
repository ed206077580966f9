"""Each command as Windows runs it, with folders and names that are not ASCII. `.ci/wine` runs this."""

import base64
import json
import os
import re
import shutil
import signal
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import cv2
import pytest

from tests.hardware.mjpeg_server import MjpegServer
from tests.reader.test_read import HEIC
from tests.released import RELEASED
from tests.runtime.helpers import Script
from tests.web.helpers import until
from vision.simulation import SimulatedTray

FIXTURES = Path(__file__).parents[2] / "fixtures"
DATA, CLIP, PLAYERS = "Zoë's 骰子 #1", "vendredi é 骰.mp4", ["Zoë", "明"]


def start(*words):
    return subprocess.Popen(
        ["wine", os.environ["WINDOWS_PROGRAM"], *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
    )


@contextmanager
def ended(process):
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def run(*words, status=(0,)):
    with ended(start(*words)) as process:
        said = process.communicate(timeout=300)[0]
    assert process.returncode in status and "Traceback" not in said, said
    return said


def objects(*words, status=(0,)):
    return [json.loads(line) for line in run(*words, "--json", status=status).splitlines()]


@contextmanager
def serving(camera, *flags):
    """It is stopped by Ctrl-C, which wine makes of SIGINT."""
    with ended(start("serve", "--camera", camera, "--port", "0", "--data-dir", DATA, *flags)) as process:
        said = ""
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)", said)):
            said += (line := process.stdout.readline())
            assert line, said
        with Script(int(found[1])) as script:
            yield script
        os.killpg(process.pid, signal.SIGINT)
        said += process.communicate(timeout=60)[0]
    assert process.returncode == 0 and "Traceback" not in said, said


def win_a_game(script):
    script("games", {"game": "pig", "players": PLAYERS, "options": {"target": 10}})
    for move in ("roll 1", "roll 6", "roll 5", "bank"):
        state = script("moves", {"move": move})
    assert (state["game"]["winners"], state["notices"]) == (["明"], [])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "Документы").mkdir()
    monkeypatch.chdir(tmp_path / "Документы")


@pytest.fixture
def footage(folder):
    """A clip in which a 4 is thrown, and photos of that 4."""
    tray = SimulatedTray(1, fps=10, size=(480, 360))
    clip = cv2.VideoWriter(CLIP, cv2.VideoWriter.fourcc(*"mp4v"), 10, (480, 360))
    Path("кадры").mkdir()
    for action in (tray.wait(0.3), tray.throw([4], rest=2)):
        for shot in action:
            clip.write(shot.image)
    clip.release()
    for name in ("é.jpg", "骰.JPG"):
        cv2.imwrite(f"кадры/{name}", shot.image)


def throw_a_four(script, send):
    """Sends JPEGs of a throw, as a camera would, and gives the moves that come of it."""
    game = script("games", {"game": "pig", "players": PLAYERS})["game"]["id"]
    tray = SimulatedTray(1, fps=10, size=(480, 360))
    for action in (tray.wait(3), tray.throw([4], rest=3)):
        for shot in action:
            send(cv2.imencode(".jpg", shot.image)[1].tobytes())
            time.sleep(0.1)
    script.connection.close()  # the server may have dropped it as idle, and it opens again by itself
    return until(lambda: script(f"games/{game}")["moves"], seconds=60, pause=0.2)


def test_help_and_games():
    assert re.search(r"Commands:\s+serve", run("--help"))
    assert "Farkle" in run("games")


def test_a_game_through_serve_is_backed_up_and_restored():
    Path("réglages.toml").write_bytes(b"# Ours\r\n[camera]\r\nwidth = 960\r\n")
    stored = "--data-dir", DATA, "--settings", "réglages.toml"
    with serving("none") as script:
        win_a_game(script)
        assert "Backed up 1 game" in run("backup", "копия.sqlite", *stored)
        assert "already running" in run("restore", "копия.sqlite", *stored, status=(1,))
        win_a_game(script)
    assert list(Path(DATA, "backups").glob("*.sqlite"))
    assert "Backed up 2 games" in run("backup", "stopped.sqlite", *stored)
    assert "Its settings are now in" in run("restore", "копия.sqlite", *stored)
    assert Path("réglages.toml").read_bytes().startswith(b"# Ours\r\n[camera]\r\n")
    with serving("none") as script:
        assert [game["players"] for game in script("games")["games"]] == [PLAYERS]
        assert script("state")["notices"] == []


def test_the_dashboards_files_have_their_types():
    with serving("none") as script:
        for path, kind in (("", "text/html"), ("static/js/main.js", "text/javascript")):
            with urlopen(f"http://127.0.0.1:{script.connection.port}/{path}") as reply:
                assert reply.headers.get_content_type() == kind


def test_a_damaged_database_gives_way_to_its_backup():
    with serving("none") as script:
        win_a_game(script)
    Path(DATA, "games.sqlite").write_bytes(b"not a database" * 100)
    with serving("none") as script:
        state = script("state")
    assert "is restored" in state["notices"][0]["text"] and state["game"]["winners"] == ["明"]


def test_the_last_releases_games_open():
    Path(DATA).mkdir()
    shutil.copy(RELEASED / "games.sqlite", DATA)
    with serving("none") as script:
        assert (script("games")["total"], script("state")["notices"]) == (21, [])


def test_the_demo_is_scored_and_its_recording_replays():
    with serving("demo", "--record") as script:
        game = script("games", {"game": "pig", "players": PLAYERS})["game"]["id"]
        until(lambda: script(f"games/{game}")["moves"], seconds=120, pause=0.2)
    (played,) = objects("replay", rf"{DATA}\recordings\0001.dicerec")
    assert played["moves"][0].startswith("roll") and played["as_expected"]


def test_a_phone_sends_a_throw_over_https():
    with serving("phone", "--host", "127.0.0.1") as script:
        address = f"https://127.0.0.1:{urlsplit(script('camera/phone', {})['link']).port}/api/camera/frames"
        trusting = ssl.create_default_context(cafile=Path(DATA, "https.pem"))

        def send(jpeg):
            request = Request(f"{address}?time={time.monotonic()}", jpeg, {"Content-Type": "image/jpeg"})
            urlopen(request, context=trusting).close()

        assert throw_a_four(script, send) == ["roll 4"]


def test_a_network_camera_is_chosen_on_the_page_and_sees_a_throw():
    with MjpegServer() as camera, serving("none") as script:
        assert script("cameras")["chosen"] == "none"
        script("camera/choose", {"source": f"http://{camera.place}"})
        until(lambda: camera.viewers, seconds=60)
        assert throw_a_four(script, camera.show) == ["roll 4"]


def test_a_photo_is_a_throw(footage):
    with serving("none") as script:
        game = script("games", {"game": "pig", "players": PLAYERS})["game"]["id"]
        script("camera/photo", {"photo": base64.b64encode(Path("кадры/é.jpg").read_bytes()).decode()})
        assert script(f"games/{game}")["moves"] == ["roll 4"]


def test_a_port_that_is_taken_is_named():
    with serving("none") as script:
        port = str(script.connection.port)
        said = run("serve", "--camera", "none", "--port", port, "--data-dir", "other", status=(1,))
    assert f"Port {port} is already in use" in said


def test_a_missing_webcam_is_named():
    with serving("usb:No Such Webcam") as script:
        until(lambda: "No webcam was found" in script("state")["camera"]["message"], seconds=60)


def test_a_clip_is_replayed_and_annotated(footage):
    Path("presses.txt").write_bytes(b"100 bank\r\n")
    game = "--game", "pig", "--players", ",".join(PLAYERS), "--presses", "presses.txt"
    (played,) = objects("replay", CLIP, *game, "--annotate", "метки.mp4")
    assert (played["file"], played["moves"], played["turn"]) == (CLIP, ["roll 4", "bank"], "明")
    assert cv2.VideoCapture("метки.mp4").read()[0]
    assert [throw["faces"] for throw in objects("watch", CLIP)] == [[4]]
    assert "No throws" in run("watch", "кадры")


def test_photos_are_read_by_folder_and_by_wildcard(footage):
    for named in ("кадры", "кадры\\", r"кадры\*.jpg"):
        photos = objects("read", named, "--annotate", "метки")
        assert [[die["face"] for die in photo["dice"]] for photo in photos] == [[4], [4]]
    assert len(list(Path("метки").iterdir())) == 6


def test_an_iphones_photo_is_read():
    shutil.copy(HEIC, "骰.HEIC")
    assert len(objects("read", "骰.HEIC")[0]["dice"]) == 6


def test_transcripts_are_played_advised_imported_and_exported():
    text = "game farkle\r\nplayers Zoë, 明\r\nroll 1 2 3 3 4 6\r\n"
    Path("пятница.dice").write_bytes(text.encode("utf-8-sig"))
    assert "明" in run("play", "*.dice")
    assert objects("advise", "пятница.dice", "--cache-dir", "шансы")[0]["best"] == "keep 1"
    assert list(Path("шансы").glob("farkle-*.table"))
    assert "Stored as game 1" in run("import", "пятница.dice", "--data-dir", DATA)
    assert "Exported one game" in run("export", "игры", "--data-dir", DATA)
    assert objects("play", r"игры\farkle-1.dice")[0]["turn"] == "Zoë"
    assert "明" in Path("игры/history.csv").read_text("utf-8-sig")


def test_the_doctor_checks_a_running_scorekeeper(footage):
    with serving(CLIP) as script:
        port = str(script.connection.port)
        found = objects("doctor", "--port", port, "--wait", "0", status=(0, 1))
    levels = {finding["check"]: finding["level"] for finding in found}
    assert [levels[check] for check in ("table", "storage", "clock", "buttons")] == ["ok", "ok", "ok", "note"]


@pytest.mark.parametrize("data", [r"Q:\dice", "a|b"])
def test_a_folder_that_windows_cannot_have_is_refused(data):
    shutil.copy(FIXTURES / "pig.dice", ".")
    assert "Check the folder" in run("import", "pig.dice", "--data-dir", data, status=(1,))
