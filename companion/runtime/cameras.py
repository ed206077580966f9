"""Which camera the scorekeeper starts with, and those that a screen may choose in its place."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from companion.recording import is_recording
from companion.recording.camera import RecordingCamera
from companion.settings import Settings
from companion.store.backups import draft_of
from hardware.camera import Camera
from hardware.camera.address import without_password
from hardware.camera.choice import Found, choose_camera, found_cameras
from hardware.camera.phone import PhoneCamera

FILE = "camera.json"
"""It is no part of a backup: it fits this machine alone, and an address in it may hold a password."""


class _Choice(msgspec.Struct):
    version: Literal[1]
    chosen: str
    in_place_of: str


def camera_for(source: str, settings: Settings, wait: bool = False) -> Camera | None:
    """None for `none`, and for `auto` if it finds no camera and is not to `wait` for one."""
    setup = settings.camera.setup(settings.storage.folder)
    match source.lower():
        case "none":
            return None
        case "phone":
            return PhoneCamera(setup)
        case "demo":
            from companion.demo import DemoCamera  # with the renderer, which a real camera never loads

            return DemoCamera()
    if is_recording(source) and "://" not in source:
        return RecordingCamera(source)
    return choose_camera(source, setup, wait)


def offered(settings: Settings) -> dict[str, Found]:
    """Those that are attached and the one in the settings, by a source that holds no password."""
    cameras, given = found_cameras(), settings.camera.source
    if given.lower() not in ("auto", "phone", "demo", "none") and not given.lower().startswith("usb:"):
        cameras.append(Found(given, "Raspberry Pi camera" if given == "pi" else without_password(given)))
    return {without_password(camera.source): camera for camera in cameras}


def remember_choice(folder: Path, chosen: str, in_place_of: str) -> None:
    with draft_of(folder / FILE) as draft:
        draft.write_bytes(msgspec.json.encode(_Choice(1, chosen, without_password(in_place_of))))


def remembered_choice(folder: Path, in_place_of: str) -> str | None:
    """The camera that was chosen on a screen, unless the settings have named another since."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        choice = msgspec.json.decode((folder / FILE).read_bytes(), type=_Choice)
        return choice.chosen if choice.in_place_of == without_password(in_place_of) else None
    return None
