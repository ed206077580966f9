"""The checks that a running table makes of itself, in words that name no person, device or place."""

import platform
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from companion.doctor import Finding, Level, camera, machine
from companion.doctor.buttons import ButtonCheck
from companion.runtime.app import Table
from companion.settings import values_of
from hardware import network
from hardware.camera import CameraState
from vision.reader import Reader


def findings(table: Table) -> Iterator[Finding]:
    """A camera's message and a notice may hold names, so they are never quoted."""
    settings, reader, latest = table.settings, Reader(), table.vision.latest
    yield (finding := _camera(table.screens.parts["camera"], type(table.vision.feed.camera).__name__))
    if finding.level is Level.OK and latest and not table.state.secret:
        yield from camera.check_picture(reader, camera.View(latest.image, table.state.camera.area), None)
    yield camera.check_speed(reader)
    folder = settings.storage.folder.absolute()
    storage = machine.check_storage(folder, in_use=True)
    text = storage.text.replace(str(folder), "the data folder")
    yield replace(storage, text=text[0].upper() + text[1:])
    for part in table.screens.notices:
        yield Finding(part, Level.NOTE, "A notice about this is on the screens.")
    yield machine.check_clock()
    if network.is_loopback(settings.server.host):
        yield Finding(
            "network", Level.NOTE, "Only this machine can open the page, until other devices are let in."
        )
    elif (finding := machine.check_network(settings.server)).level is Level.OK:
        yield replace(finding, text="Other devices can open the page.")
    else:
        yield finding
    if mqtt := table.mqtt:
        yield Finding("broker", Level.OK if mqtt.connected else Level.FAULT, mqtt.status)
    yield from machine.check_power()
    yield from ButtonCheck(settings, 0, print).as_they_are(table.gpio.report())


def _camera(status: dict[str, Any], kind: str) -> Finding:
    if text := camera.NO_LENS.get(status["name"]):
        return Finding("camera", Level.NOTE, text)
    if (state := status["state"]) == CameraState.WORKING:
        return Finding("camera", Level.OK, f"It gives {status['width']}x{status['height']} pixels ({kind}).")
    level = Level.NOTE if state in (CameraState.STARTING, CameraState.ENDED) else Level.FAULT
    return Finding("camera", level, f"Its state is “{state}” ({kind}). The Camera screen says why.")


def report(table: Table) -> str:
    """Of the settings it gives only numbers and switches."""
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    values = values_of(table.settings) | {"broker": table.settings.mqtt.broker is not None}
    lines = [
        f"Dice Companion {version('dice-companion')} on {system}",
        "",
        *(f"{finding.level:6}{finding.check:10}{finding.text}" for finding in findings(table)),
        "",
        *(f"{key}: {value}" for key, value in values.items() if isinstance(value, int | float | None)),
    ]
    return "\n".join(lines) + "\n"
