"""The settings that an owner changes on the page, restarting, and shutting a Pi down."""

from importlib.metadata import version
from typing import Any

from flask import Blueprint, Response, abort, g, jsonify, request
from msgspec import Struct

from companion.runtime import saved_settings
from companion.settings import SECTION_OF, SettingsError, values_of
from companion.store.database import explained
from companion.web.bodies import body
from companion.web.current import launch, table, take_turn_to_change
from companion.web.security import goes_by
from hardware import system
from hardware.network import is_loopback

ON_THE_PAGE = SECTION_OF.keys() - {"source", "port", "data_dir"}
"""The Camera screen chooses the source. With another port or folder, no screen would find its games."""
HOSTS = ("127.0.0.1", "0.0.0.0")

routes = Blueprint("settings", __name__)


class ChangesBody(Struct):
    changes: dict[str, Any]


def _fixed() -> dict[str, str]:
    """The keys that this screen cannot change, each with the reason."""
    fixed = dict.fromkeys(launch().flags, "The command that started the scorekeeper sets this.")
    if not (g.local and is_loopback(request.remote_addr or "")):
        fixed.setdefault("host", "So that nobody is locked out, this is set only on the computer itself.")
    return {key: why for key, why in fixed.items() if key in ON_THE_PAGE}


@routes.get("/settings")
def shown() -> dict[str, Any]:
    values = values_of(table().settings)
    return {
        "values": {key: values[key] for key in ON_THE_PAGE - {"password"}},
        "has_password": bool(values["password"]),
        "fixed": _fixed(),
        "broker_status": mqtt.status if (mqtt := table().mqtt) else None,
        "version": version("dice-companion"),
        "can_shut_down": system.shutdown_file() is not None,
    }


@routes.post("/settings")
def change() -> Response:
    changes = body(ChangesBody).changes
    for key in changes:
        if key not in ON_THE_PAGE:
            abort(400, f'The page has no setting "{key[:40]}".')
        if why := _fixed().get(key):
            raise SettingsError(why, key)
    if changes.get("host", HOSTS[0]) not in HOSTS:
        abort(400, f'"host" must be {" or ".join(HOSTS)}.')
    names = changes.get("names")
    if isinstance(names, list) and not goes_by(request.host, map(str, names)):
        why = "This screen uses a name that is not in the list. Keep that name, or it would be locked out."
        raise SettingsError(why, "names")
    take_turn_to_change()
    try:
        saved_settings.save(launch().settings_file, changes)
    except SettingsError as error:
        pins = (key for key in changes if key.endswith("_pin"))  # of two that clash, the changed one is wrong
        at = error.key if error.key in (None, *changes) else next(pins, error.key)
        raise SettingsError(error.why or str(error), at) from None
    finally:
        launch().changing.release()
    return launch().restart_after(jsonify({}))


@routes.post("/restart")
def restart() -> Response:
    body(Struct)
    take_turn_to_change()
    launch().changing.release()
    return launch().restart_after(jsonify({}))


@routes.post("/shut-down")
def shut_down() -> dict[str, Any]:
    body(Struct)
    file = system.shutdown_file() or abort(422, "Only a Raspberry Pi with the service installed can do that.")
    with explained(file):
        file.touch()
    return {}
