import os
import shlex
import socket
import sys

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store.folder import open_folder
from tests.runtime.helpers import Process, Script
from tests.web.helpers import until


@pytest.fixture(autouse=True)
def keep_signals(monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)


def refusal(folder, *flags):
    result = CliRunner().invoke(main, ["serve", "--camera", "none", "--data-dir", str(folder), *flags])
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit), result.output
    return result.output


def test_a_busy_port_is_named_with_the_remedy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        output = refusal(tmp_path, "--port", str(port))
    assert f"Port {port} is already in use" in output and "--port" in output


def test_a_second_table_on_one_folder_is_refused(tmp_path):
    with open_folder(tmp_path):
        assert "already running" in refusal(tmp_path)


@pytest.mark.parametrize("name", ["gone.mp4", "gone.dicerec", "webcam"])
def test_a_camera_that_is_no_camera_is_refused_and_nothing_is_made(tmp_path, name):
    assert name in refusal(tmp_path / "data", "--camera", str(tmp_path / name))
    assert not (tmp_path / "data").exists()


def test_a_data_folder_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "file").touch()
    assert "Check the folder" in refusal(tmp_path / "file")


def test_it_waits_for_a_phone_on_https_and_opens_that_screen_in_the_browser(tmp_path):
    opened, script = tmp_path / "opened", tmp_path / "browser.py"
    script.write_text(f"import sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])")
    browser = shlex.join([sys.executable, str(script)])
    with Process(
        tmp_path, "--browser", camera="phone", env=os.environ | {"BROWSER": f"{browser} %s"}
    ) as table:
        port = table.port()
        table.wait_for(r"phone as the camera, it is at https://127.0.0.1:\d+")
        with Script(port) as ask:
            until(lambda: ask("state")["camera"]["state"] == "waiting")
        assert until(lambda: opened.exists() and opened.read_text()) == f"http://127.0.0.1:{port}/#/camera"
