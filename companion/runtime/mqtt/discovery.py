"""The entities that Home Assistant is told of, in its MQTT discovery format."""

from importlib.metadata import version
from typing import Any

from companion.runtime.happenings import KINDS
from companion.settings import MqttSettings

PRESSES = ("keep", "bank")


def base_topic(settings: MqttSettings) -> str:
    return f"dice-companion/{settings.name}"


def configs(settings: MqttSettings) -> dict[str, dict[str, Any] | None]:
    """By topic. Those that the settings do not want are None."""
    base, device_id = base_topic(settings), f"dice-companion-{settings.name}"

    def sensor(name: str, icon: str, value: str) -> dict[str, Any]:
        template = "{{ " + value + " }}"
        return {
            "name": name,
            "icon": f"mdi:{icon}",
            "state_topic": f"{base}/state",
            "value_template": template,
        }

    def of_the_game(value: str) -> str:
        return f"{value} if value_json.game else None"

    # Home Assistant takes a state of at most 255 characters, and None for no value.
    scores = sensor("Scores", "counter", of_the_game("value_json.game.standings[:255]"))
    scores["json_attributes_topic"] = f"{base}/state"
    scores["json_attributes_template"] = "{{ (value_json.game or {}) | tojson }}"
    event = {
        "name": "Event",
        "icon": "mdi:dice-multiple",
        "state_topic": f"{base}/event",
        "event_types": KINDS,
        "value_template": "{{ dict(value_json, event_type=value_json.kind) | tojson }}",
    }
    entities = {
        ("sensor", "game"): sensor("Game", "dice-5", of_the_game("value_json.game.title")),
        ("sensor", "player"): sensor("Player due", "account", of_the_game("value_json.game.turn")),
        ("sensor", "scores"): scores,
        ("sensor", "reader"): sensor("Reader", "camera", "value_json.reader.state"),
        ("event", "event"): event,
    }
    for press in PRESSES:
        entities["button", press] = {
            "name": press.title(),
            "command_topic": f"{base}/button",
            "payload_press": press,
        }
    name = f"Dice {settings.name}"
    device = {
        "identifiers": [device_id],
        "name": name,
        "model": "Dice Companion",
        "sw_version": version("dice-companion"),
    }
    return {
        f"homeassistant/{kind}/{device_id}/{key}/config": (
            entity
            | {"unique_id": f"{device_id}-{key}", "availability_topic": f"{base}/status", "device": device}
            if settings.home_assistant and (kind != "button" or settings.allow_buttons)
            else None
        )
        for (kind, key), entity in entities.items()
    }
