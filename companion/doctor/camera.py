"""The camera, what it sees, and how fast this machine reads it."""

import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import cv2

from companion.doctor import Finding, Level
from companion.doctor.table import RunningTable
from companion.settings import Settings
from companion.store import StorageError, database
from companion.store.folder import DATABASE
from hardware.camera import Camera, CameraError, CameraState
from hardware.camera.choice import choose_camera
from vision.advice import advise
from vision.overlay import draw_reading
from vision.reader import Reader
from vision.reading import Image
from vision.simulation import SimulatedTray
from vision.tray import Area

WATCH_SECONDS = 4.0
"""Long enough for a Pi camera to focus and to lock its exposure."""
LEAST_FPS = 9
SLOW_MS, TOO_SLOW_MS = 300, 1000
"""Dice can lie uncovered for as little as half a second."""
NO_LENS = {"none": "No camera is chosen, so dice are tapped in.", "demo": "The demo draws its own dice."}
NO_PHONE = "A phone sends pictures only while the scorekeeper runs. Start it, and check again."
LEVELS = {True: Level.OK, False: Level.FAULT, None: Level.NOTE}


class View(NamedTuple):
    image: Image
    area: Area | None


Seen = tuple[Finding, View | None]


def look(settings: Settings, refocus: bool) -> Seen:
    """Opens the camera, as `serve` would."""
    source = settings.camera.source
    if source.lower() == "phone":
        return Finding("camera", Level.NOTE, NO_PHONE), None
    if text := NO_LENS.get(source.lower()):
        return Finding("camera", Level.NOTE, text), None
    try:
        camera = choose_camera(source, settings.camera.setup(settings.storage.folder), wait=True)
        assert camera
        with camera:
            if refocus:
                camera.refocus()
            return _watch(camera, _stored_area(settings.storage.folder))
    except CameraError as error:
        return Finding("camera", Level.FAULT, str(error)), None
    except (OSError, RuntimeError) as error:
        text = f"The camera failed ({error}). Check its cable, and that this user is in the group video."
        return Finding("camera", Level.FAULT, text), None


def _stored_area(folder: Path) -> Area | None:
    with suppress(StorageError), database.reading(folder / DATABASE) as db:  # storage has a check of its own
        area: Area | None = database.recall(db, "area")
        return area
    return None


def _watch(camera: Camera, area: Area | None) -> Seen:
    times: list[float] = []
    for frame in camera:
        times.append(frame.time)
        if frame.time - times[0] >= WATCH_SECONDS and not frame.after_gap:
            break
    height, width = frame.image.shape[:2]
    fps = (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else 0
    text = f"{camera.name} gives {width}x{height} pixels, {fps:.0f} times a second."
    if fps < LEAST_FPS:
        text += " That is too seldom to follow a throw. Add light, or lower width in the settings."
    return Finding("camera", Level.FAULT if fps < LEAST_FPS else Level.OK, text), View(frame.image, area)


def look_through(table: RunningTable, refocus: bool) -> Seen:
    camera = table.report()["camera"]
    if camera["name"] in NO_LENS:
        return Finding("camera", Level.NOTE, NO_LENS[camera["name"]]), None
    if refocus:
        table.report(refocus=True)
    if refocus or camera["state"] == CameraState.STARTING:
        time.sleep(WATCH_SECONDS)
        camera = table.report()["camera"]
    if camera["state"] != CameraState.WORKING:
        level = Level.NOTE if camera["state"] == CameraState.ENDED else Level.FAULT
        return Finding("camera", level, camera["message"]), None
    image = table.picture()
    if image is None:
        text = f"{camera['name']} works but shows no picture, as while dice are secret. Try again later."
        return Finding("camera", Level.NOTE, text), None
    text = f"{camera['name']} gives {image.shape[1]}x{image.shape[0]} pixels."
    return Finding("camera", Level.OK, text), View(image, camera.get("area"))


def check_picture(reader: Reader, view: View, save_as: Path | None) -> Iterator[Finding]:
    image, area = view
    reading = reader.read(image)
    report = advise(image, reading, area)
    for advice in report.advice:
        unchecked = "Not checked. " if advice.ok is None else ""
        yield Finding(advice.topic, LEVELS[advice.ok], unchecked + advice.text)
    if report.summary.ok is not False:  # each fault has been named already
        yield Finding("dice", LEVELS[report.summary.ok], report.summary.text)
    if save_as:
        try:
            save_as.write_bytes(cv2.imencode(".jpg", draw_reading(image, reading, area))[1].tobytes())
            yield Finding("picture", Level.OK, f"What the camera sees is in {save_as}.")
        except OSError as error:
            yield Finding("picture", Level.FAULT, f"{save_as}: {error.strerror}. Name another file.")


def check_speed(reader: Reader) -> Finding:
    """Reads six drawn dice as the scorekeeper does, knowing their size."""
    faces = [1, 2, 3, 4, 5, 6]
    tray = SimulatedTray()
    tray.lay(faces)
    image = next(tray.wait(1)).image
    first = reader.read(image)
    if first.faces != faces:
        text = f"The reader takes a drawn 1 to 6 for {first.faces}. Install dice-companion again."
        return Finding("speed", Level.FAULT, text)
    times = []
    for _ in range(7):
        began = time.perf_counter()
        reader.read(image, size=first.dice[0].size)
        times.append(1000 * (time.perf_counter() - began))
    taken = median(times)
    text = f"Reading six dice takes {taken:.0f} ms."
    if taken <= SLOW_MS:
        return Finding("speed", Level.OK, text)
    text += " Quick throws may be missed. Stop other programs and keep the Pi cool, or use a Pi 4 or 5."
    return Finding("speed", Level.FAULT if taken > TOO_SLOW_MS else Level.NOTE, text)
