"""Backups and recordings through the routes."""

import gzip
import http.client
import json
import random
import shutil
from contextlib import closing, contextmanager, suppress

import pytest

from companion.recording.file import read_recording
from companion.recording.notes import End
from companion.settings import load_settings
from companion.store import album, cards, transfer
from companion.store.database import connect
from companion.web.security import MOST_BACKUP_BYTES
from companion.web.server import MOST_BODY_BYTES
from tests.released import RELEASED
from tests.runtime.helpers import Process, Script
from tests.store.test_album_file import SAMPLE
from tests.web.helpers import copy_card, running, serving, until

BINARY = {"Content-Type": "application/octet-stream"}
STORED = "games", "games/1", "players", "catalogue", "setup"


def household(folder):
    """Has a finished game and one in play, house rules, a card and remembered dice."""
    folder.mkdir()
    shutil.copy(SAMPLE, folder / album.NAME)
    with running(folder) as table:
        client = table.client()
        client.post("house-rules", game="pig", name="Ours", options={"target": 50})
        client.post("cards", 201, **copy_card(client, "yacht", title="Our card"))
        client.start("farkle", ("Zoë", "Kai"))
        client.play("roll 1 1 1 2 3 4", "bank", "finish")
        client.start()
        client.play("roll 4")
    return folder


@contextmanager
def served(folder, settings, *flags):
    with Process(folder, "--settings", str(settings), *flags) as process:
        yield process.port()


def ask(port, route, body=None):
    with Script(port) as script:
        return script(route, body)


def restarted(port, boot):
    def state():
        with suppress(OSError, http.client.HTTPException):
            return (now := ask(port, "state"))["boot"] != boot and now

    return until(state)


def upload(port, content, **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("POST", "/api/restore", content, BINARY | headers)
        reply = connection.getresponse()
        return reply.status, reply.read()


def test_after_a_backup_a_wipe_and_a_restore_everything_is_back(tmp_path):
    data, settings = household(tmp_path / "data"), tmp_path / "settings.toml"
    dice = album.load(data)
    (data / "settings.toml").write_text('[camera]\nfps = 15\n[server]\nhost = "192.0.2.1"')
    with running(data) as table:
        before = [table.client().get(route) for route in STORED]
        backup = table.client().get("backup")
    shutil.rmtree(data)
    settings.write_text('[mqtt]\nusername = "ann"\npassword = "sesame"\nallow_buttons = true')
    with served(data, settings, "--no-record") as port:
        boot = ask(port, "games", {"game": "threes", "players": ["New", "Old"]})["boot"]
        assert upload(port, backup)[0] == 200
        state = restarted(port, boot)
        assert [ask(port, route) for route in STORED] == before
        assert album.load(data) == dice != () and "Our card" in str(before) and "Ours" in str(before)
        assert state["game"]["game"] == "pig" and "restored: 2 games" in state["notices"][0]["text"]
        shown = ask(port, "settings")
        assert (shown["values"]["fps"], shown["values"]["host"]) == (15, "127.0.0.1")
        assert not shown["values"]["allow_buttons"]
        assert shown["has_password"] and "sesame" not in str(shown) and list(shown["fixed"]) == ["record"]

        assert [each["number"] for each in ask(port, "backups")["replaced"]] == [1]
        with Script(port) as script:
            assert upload(port, script.fetch("/api/backup?replaced=1"))[0] == 200
        assert restarted(port, state["boot"])["game"]["game"] == "threes"
        assert album.load(data) == dice and cards.files(data)  # that backup had neither
        assert [each["number"] for each in ask(port, "backups/1/delete", {})["replaced"]] == [2]
        assert not (data / "replaced-1").exists()

        boot, good = ask(port, "state")["boot"], settings.read_text()
        settings.write_text("[camera]\nfps = 60")
        ask(port, "restart", {})
        assert "stay as they were" in restarted(port, boot)["notices"][0]["text"]
        settings.write_text(good)
    assert load_settings(settings).mqtt.password == "sesame" and not (data / "incoming").exists()


def test_no_password_is_in_a_downloaded_backup(screen, tmp_path):
    screen.post("settings", changes={"broker": "mqtt://hub", "username": "ann", "password": "sesame"})
    (file := tmp_path / "backup").write_bytes(screen.get("backup"))
    settings = transfer.unpack(file, "It").contents.settings
    assert b"mqtt://hub" in settings and b"sesame" not in settings + file.read_bytes()


def test_a_bad_backup_is_refused_with_the_reason_and_the_game_stays(table, screen, tmp_path):
    def harmed(statement, *values):
        (file := tmp_path / "harmed").write_bytes(good)
        with closing(connect(file, "rw")) as db:
            db.execute(statement, values)
        return file.read_bytes()

    screen.start()
    before, good = screen.play("roll 4"), screen.get("backup")
    add = "INSERT INTO files VALUES (?, ?)"
    for content, why in [
        (b"\0", "not a backup"),
        (random.Random(1).randbytes(5000), "not a backup"),
        (good[: len(good) // 2], "cannot be restored"),
        (harmed("PRAGMA application_id = 1"), "holds no dice-companion games"),
        (harmed("PRAGMA user_version = 99"), "later release"),
        (harmed("UPDATE moves SET move = 'roll 2'"), "rows have changed"),
        (harmed(add, "cards/../../out.toml", gzip.compress(b"")), "cards or dice are damaged"),
        (
            harmed(add, album.NAME, gzip.compress(bytes(transfer.MOST_UNZIPPED), 1)),
            "cards or dice are damaged",
        ),
    ]:
        reply = screen.http.post("/api/restore", data=content, headers=BINARY)
        assert reply.status_code == 422 and why in reply.json["error"] and str(tmp_path) not in reply.text
    assert screen.state["game"] == before["game"] and not (tmp_path / "incoming").exists()


def test_a_backup_needs_room_and_nothing_else_changes_while_it_waits(screen, monkeypatch):
    released = (RELEASED / "games.sqlite").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr("companion.web.routes.backups.SPARE_BYTES", 2**60)
        assert screen.http.post("/api/restore", data=released, headers=BINARY).status_code == 507
    assert screen.http.post("/api/restore", data=released, headers=BINARY).json == {"games": 21}
    assert "being restored" in screen.post("settings", 409, changes={"fps": 15})["error"]


def test_the_server_takes_a_large_backup_but_not_one_over_the_limit(tmp_path):
    with serving(tmp_path) as table:
        status, said = upload(table.port, bytes(MOST_BODY_BYTES + 1))
        assert status == 422 and "not a backup" in json.loads(said)["error"]
        assert upload(table.port, None, **{"Content-Length": MOST_BACKUP_BYTES + 1})[0] == 413
        assert upload(table.port, iter([b"in chunks"]))[0] == 411


@pytest.mark.parametrize("name", ["0001.dicerec", "0002.dicerec"], ids=["finished", "being written"])
def test_a_recording_is_downloaded_whole_and_deleted(tmp_path, name):
    with running(tmp_path, record=True) as table:
        screen = table.client()
        for _ in range(2):
            screen.start()
            screen.play("roll 4")
        until(lambda: [each["open"] for each in screen.get("recordings")["recordings"]] == [True, False])
        (copy := tmp_path / "copy").write_bytes(screen.get(f"recordings/{name}"))
        assert isinstance(list(read_recording(copy))[-1], End)
        assert len(screen.post(f"recordings/{name}/delete")["recordings"]) == 1
        screen.get(f"recordings/{name}", 404)
        assert screen.play("roll 5")["notices"] == []
        screen.start()
        until(lambda: len(screen.get("recordings")["recordings"]) == 2)
