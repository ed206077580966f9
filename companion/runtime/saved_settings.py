"""Writing the settings file, and what of it goes into a backup."""

import stat
import tomllib
from collections.abc import Container
from pathlib import Path
from typing import Any

import tomlkit

from companion.settings import (
    SECTION_OF,
    UNSET,
    VERSION,
    MqttSettings,
    Settings,
    SettingsError,
    load_settings,
    values_in,
    values_of,
    with_values,
)
from companion.store.backups import draft_of
from companion.store.database import explained
from hardware.camera.address import without_password


def save(file: Path, changes: dict[str, Any]) -> None:
    """Changes these keys in one step, or refuses. All else stays, with its comments and line ends."""
    file = file.resolve()
    with explained(file):
        text = file.read_bytes().decode("utf-8-sig", "replace") if file.exists() else f"version = {VERSION}\n"
    before = load_settings(file) if file.exists() else Settings()
    present = values_in(text)
    changes = {key: UNSET.get(key) if value is None else value for key, value in changes.items()}
    changes = _with_whole_login(changes, before.mqtt)
    after = with_values(present | changes)
    document = tomlkit.parse(text)
    for key, value in changes.items():
        if value != present.get(key):
            document.setdefault(SECTION_OF[key], tomlkit.table())[key] = value
    with explained(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        mode = file.stat().st_mode | stat.S_IWUSR if file.exists() else 0o644
    with draft_of(file) as draft:
        draft.write_bytes(tomlkit.dumps(document).encode())
        load_settings(draft)
        draft.chmod(0o600 if after.mqtt.password or _has_password(after.camera.source) else mode)


def _with_whole_login(changes: dict[str, Any], before: MqttSettings) -> dict[str, Any]:
    """A password that is not given again stays, but only for the broker that it was given for."""
    if not changes.keys() & {"broker", "username", "password"}:
        return changes
    login = {"broker": before.broker or UNSET["broker"], "username": before.username, "password": ""}
    after = with_values({key: changes.get(key, value) for key, value in login.items()}).mqtt
    if after.broker == before.broker and after.username:
        login["password"] = before.password
    return login | changes


def _has_password(source: str) -> bool:
    return without_password(source) != source


def for_a_backup(file: Path | None) -> bytes | None:
    """The file's keys with no password, and none of its comments, which may hold an old one."""
    if not (file and file.exists()):
        return None
    read = values_of(load_settings(file))
    with explained(file):
        values = values_in(file.read_text("utf-8-sig"))
    if values.pop("broker", None):
        values |= {"broker": read["broker"] or UNSET["broker"], "username": read["username"]}
    document: dict[str, Any] = {"version": VERSION}
    for key, value in values.items():
        if key != "password" and not (key == "source" and _has_password(value)):
            document.setdefault(SECTION_OF[key], {})[key] = value
    return tomlkit.dumps(document).encode()


def restore(file: Path, content: bytes, keys: Container[str], usual: Container[str] = ()) -> None:
    """Lays these keys of a backup's settings over the file, which is kept as it was beside it.

    Those among `usual` that the backup does not have go back to their defaults.
    """
    try:
        values = values_in(content.decode("utf-8-sig"))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, RecursionError):
        raise SettingsError("They are damaged.") from None
    if file.exists():
        with draft_of(file.with_name(f"{file.name}.before-restore")) as draft:
            draft.write_bytes(file.read_bytes())
        present = values_of(load_settings(file))
        changed = ((key, it) for key, it in values_of(Settings()).items() if it != present[key])
        values = {key: default for key, default in changed if key in usual} | values
    save(file, {key: value for key, value in values.items() if key in keys})
