import socket

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.store.folder import open_folder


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
