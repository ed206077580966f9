"""Each page's commands, run in order by a shell, in a home and a folder of their own."""

import doctest
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from fnmatch import fnmatchcase
from functools import cache
from importlib.metadata import metadata
from pathlib import Path

import click
import cv2
import pytest
from packaging.specifiers import SpecifierSet

from companion.cli import COMMANDS, main
from tests.docs.commands import NOT_RUN, RUN
from tests.docs.curl import curl
from tests.docs.manual import DOCS, PAGES, ROOT, blocks, commands, name, prose
from tests.runtime.helpers import Script
from tests.web.helpers import until
from vision.simulation import SimulatedTray

LINES = sorted({command.line for page in PAGES for command in commands(page)})
SETTINGS = """
camera = {{source = "{camera}"}}
signals = {{buzzer_pin = "none", led_pin = "none"}}
server = {{port = {port}}}
"""


def is_run(line):
    return not any(fnmatchcase(line, pattern) for pattern in NOT_RUN)


class Shell:
    """Its settings name a free port and a clip, so no command finds a real scorekeeper, camera or game."""

    def __init__(self, home):
        self.home = home
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            self.port = free.getsockname()[1]
        settings = home / ".config/dice-companion/settings.toml"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS.format(camera=home / "friday.mp4", port=self.port))

    def start(self, line):
        # The tests already run in the environment that `uv run` would make.
        line = line.removeprefix("uv run ").replace("127.0.0.1:8000", f"127.0.0.1:{self.port}")
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.Popen(
            ["bash", "-c", f"exec {line}"],
            cwd=self.home,
            env={"HOME": str(self.home), "PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    @contextmanager
    def serving(self, line):
        with self.start(line) as process:
            try:
                assert any(f"127.0.0.1:{self.port}" in said for said in process.stdout), line
                yield
            finally:
                process.terminate()
            rest = process.stdout.read()  # or what it has yet to say would meet a closed pipe
        assert process.returncode == 0, f"{line}\n{rest}"

    def run(self, line):
        if line.startswith("curl "):
            return curl(line.replace("127.0.0.1:8000", f"127.0.0.1:{self.port}"), self.home)
        if "dice-companion serve" in line:
            with self.serving(line), Script(self.port) as script:
                until(lambda: (script("state")["camera"] or {}).get("state") != "starting")
                return script.fetch("/api/state").decode()
        with self.start(line) as process:
            try:
                output = process.communicate(timeout=120)[0]
            finally:
                process.kill()
        # The doctor may well find a fault with the machine that runs the tests.
        assert process.returncode in ((0, 1) if " doctor" in line else (0,)), f"{line}\n{output}"
        return output


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """A home with one stored game, and the files that the commands name."""
    home = tmp_path_factory.mktemp("manual")
    (home / "fixtures").symlink_to(ROOT / "fixtures")
    (home / "friday.dice").write_text(blocks(DOCS / "tinker/formats.md", "dice")[0])
    (home / "friday.txt").write_text("100 bank\n")
    (home / "photos").mkdir()
    tray = SimulatedTray(1, fps=10, size=(480, 360))
    clip = cv2.VideoWriter(str(home / "friday.mp4"), cv2.VideoWriter.fourcc(*"mp4v"), 10, (480, 360))
    for action in (tray.wait(0.3), tray.throw([4], rest=2)):
        for shot in action:
            clip.write(shot.image)
    clip.release()
    for photo in ("throw.jpg", "photos/other.jpg"):
        cv2.imwrite(str(home / photo), shot.image)
    Shell(home).run("dice-companion import fixtures/pig.dice")
    return home


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(is_run(line) for line, _ in commands(page))], ids=name
)
def test_a_pages_commands_do_what_it_says(page, files, tmp_path):
    shell = Shell(shutil.copytree(files, tmp_path / "home", symlinks=True))
    runnable = [command for command in commands(page) if is_run(command.line)]
    with ExitStack() as stack:
        if any(line.startswith("curl ") for line, _ in runnable):
            stack.enter_context(shell.serving("dice-companion serve --camera none"))
        for line, shown in runnable:
            assert shown or line in RUN, f"Add this to tests/docs/commands.py: {line}"
            output = shell.run(line)
            if shown:
                same = doctest.OutputChecker().check_output(shown.strip(), output.strip(), doctest.ELLIPSIS)
            else:
                same = re.search(RUN[line], output)
            assert same, f"{line}\n{output}"


def test_the_lists_hold_no_command_that_the_manual_has_dropped():
    assert [line for line in RUN if line not in LINES] == []
    assert [pattern for pattern in NOT_RUN if not any(fnmatchcase(line, pattern) for line in LINES)] == []


def flags_in(words):
    return [word.partition("=")[0] for word in words if word.startswith("-")]


@cache
def pytest_help():
    return subprocess.check_output([sys.executable, "-m", "pytest", "--help"], cwd=ROOT, text=True)


def check(words):
    """Runs nothing: a benchmark with no options would take `--help` for its cue to start."""
    match words:
        case ["uv", "run", "--extra", extra, *rest]:
            assert f"\n{extra} = [" in (ROOT / "pyproject.toml").read_text()
            check(rest)
        case ["uv", "run", *rest] | ["sudo", "bash", *rest] | ["sudo", *rest]:
            check(rest)
        case ["uvx", "--python", version, "--from", "git+ADDRESS", *rest]:
            assert version in SpecifierSet(metadata("dice-companion")["Requires-Python"])
            check(rest)
        case ["dice-companion", command, *rest]:
            main.get_command(click.Context(main), command).make_context(command, rest)
        case ["python", "-m", "tests.benchmarks.NAME"]:
            figures = prose(DOCS / "contribute/figures.md")
            for benchmark in re.findall(r"[Bb]enchmark\s+`([a-z_]+)`", figures):
                check(["python", "-m", f"tests.benchmarks.{benchmark}"])
        case ["python", "-m", module, *rest]:
            path = ROOT / module.replace(".", "/")
            source = (path / "__main__.py" if path.is_dir() else path.with_suffix(".py")).read_text()
            assert '__name__ == "__main__"' in source
            assert [flag for flag in flags_in(rest) if f'"{flag}"' not in source] == []
        case ["pytest", *rest]:
            assert [flag for flag in flags_in(rest) if not re.search(rf" {flag}[ =,]", pytest_help())] == []
            assert all((ROOT / word).exists() for word in rest if word.startswith("tests"))
        case ["systemctl", "start" | "stop" | "restart", unit] | ["journalctl", "-u", unit, "-n", _]:
            assert (ROOT / f"hardware/install/{unit}.service").exists()
        case ["git", "pull"] | ["chown", _, _]:
            pass
        case [script, *rest]:
            source = (ROOT / script.replace("/opt/dice-companion", "hardware/install")).read_text()
            assert [flag for flag in flags_in(rest) if flag not in source] == []


@pytest.mark.parametrize("line", [line for line in LINES if not is_run(line)])
def test_a_command_that_is_not_run_exists_and_takes_its_flags(line):
    for part in line.split(" && "):
        check(shlex.split(part))


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_names_each_command_and_flag(command):
    text = (DOCS / "tinker/commands.md").read_text("utf-8")
    options = main.get_command(click.Context(main), command).params
    flags = flags_in(flag for option in options for flag in option.opts + option.secondary_opts)
    assert [word for word in (f"`{command}`", *flags) if word not in text] == []
