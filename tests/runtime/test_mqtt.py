"""The table against a real Mosquitto."""

import json
import signal
from contextlib import contextmanager

import pytest
from jinja2.sandbox import ImmutableSandboxedEnvironment

from companion.runtime.app import open_table
from companion.runtime.mqtt import client as module
from companion.settings import MqttSettings, Settings, StorageSettings
from companion.web.app import create_app
from tests.runtime.broker import BASE, MOSQUITTO, Broker, Subscriber
from tests.runtime.helpers import Process
from tests.web.helpers import Client, until

pytestmark = pytest.mark.skipif(not MOSQUITTO, reason="needs mosquitto")
ODD = '{{ 7 * 7 }} "+/#'


@pytest.fixture(autouse=True)
def quick_reconnection(monkeypatch):
    monkeypatch.setattr(module, "PAUSES", (0.05, 0.05))


@pytest.fixture
def broker(tmp_path):
    with Broker(tmp_path) as broker:
        yield broker


@pytest.fixture
def heard(broker):
    with Subscriber(broker) as subscriber:
        yield subscriber


@contextmanager
def connected(folder, broker, **mqtt):
    settings = Settings(storage=StorageSettings(str(folder / "data")), mqtt=MqttSettings(broker.url, **mqtt))
    with open_table(settings, None) as table:
        screen = Client(create_app(table))
        screen.table = table
        yield screen


def test_events_and_the_state_are_published_and_the_table_says_when_it_stops(tmp_path, broker, heard):
    with connected(tmp_path, broker) as screen:
        heard.wait_for("online")
        screen.start(players=[ODD, "Blue"])
        state = screen.play("roll 6", "bank")
        until(lambda: heard.state().get("version") == state["version"])
        assert heard.events() == list(map(json.loads, screen.table.screens.happenings.after(0)[1]))
        assert [event["kind"] for event in heard.events()] == ["start", "roll", "score", "turn"]
    heard.wait_for("offline")
    with Subscriber(broker) as late:
        game = until(late.state)["game"]
        assert (game["scores"], game["turn"], game["players"], late.events()) == (
            [6, 0],
            "Blue",
            [ODD, "Blue"],
            [],
        )
    assert not [topic for topic in heard.latest() if "{" in topic]


def test_the_will_is_sent_for_a_table_that_is_killed(tmp_path, broker, heard):
    (tmp_path / "settings.toml").write_text(f'[mqtt]\nbroker = "{broker.url}"')
    with Process(tmp_path / "data", "--settings", tmp_path / "settings.toml") as table:
        heard.wait_for("online")
        table.process.kill()
        heard.wait_for("offline")


def test_home_assistants_templates_give_the_values(tmp_path, broker, heard):
    def shown(key, template="value_template"):
        (config,) = (
            json.loads(it) for topic, it in heard.latest().items() if topic.endswith(f"/{key}/config")
        )
        payload = json.loads(heard.latest()[config["state_topic"]])
        return ImmutableSandboxedEnvironment().from_string(config[template]).render(value_json=payload)

    with connected(tmp_path, broker) as screen:
        until(heard.state)
        assert [shown(key) for key in ("game", "player", "scores", "reader")] == ["None"] * 3 + ["off"]
        screen.start(players=["Red", ODD])
        screen.play("points 12")
        until(lambda: heard.state()["version"] == screen.state["version"] and len(heard.events()) == 3)
        assert [shown(key) for key in ("game", "player", "scores")] == ["Pig", ODD, f"Red 12, {ODD} 0"]
        assert json.loads(shown("scores", "json_attributes_template"))["scores"] == [12, 0]
        assert json.loads(shown("event")) == heard.events()[-1] | {"event_type": "turn"}


def test_buttons_are_pressed_only_if_allowed_and_never_by_a_retained_message(tmp_path, broker, heard):
    def send(word, retain=False):
        heard.client.publish(f"{BASE}/button", word, qos=1, retain=retain).wait_for_publish()

    def buttons():
        return [topic for topic, config in heard.latest().items() if "/button/" in topic and config]

    send("bank", retain=True)
    with connected(tmp_path, broker) as screen:
        screen.start("farkle")
        screen.play("roll 1 5 2 2 3 3")
    heard.wait_for("offline")
    with connected(tmp_path, broker, allow_buttons=True) as screen:
        heard.wait_for("online")
        for word, retain in (("bank", True), ("hold-bank", False), (b"\xff", False), (" Keep\n", False)):
            send(word, retain)
        until(lambda: screen.state["table"]["selected"])
        assert (screen.moves(), len(buttons())) == (["roll 1 2 2 3 3 5"], 2)
        send("bank")
        until(lambda: screen.state["game"]["scores"] == [150, 0])
    heard.wait_for("offline")
    with connected(tmp_path, broker) as screen:
        screen.play("roll 1 5 2 2 3 3")
        until(lambda: not buttons())
        send("bank")
        screen.play("keep 1")
        until(lambda: heard.events()[-1]["kind"] == "keep")
        assert screen.moves()[-1] == "keep 1"


def test_play_goes_on_while_the_broker_is_down_stalled_or_restarted(tmp_path):
    broker = Broker(tmp_path)
    with connected(tmp_path, broker) as screen:
        screen.start()
        screen.play("points 10")
        until(lambda: "cannot be reached" in screen.table.mqtt.status)
        for score in (10, 30):
            with broker, Subscriber(broker) as heard:
                heard.wait_for("online")
                assert (until(heard.state)["game"]["scores"], heard.events()) == ([score, 0], [])
                assert any(topic.startswith("homeassistant/") for topic in heard.latest())
                broker.process.send_signal(signal.SIGSTOP)
                version = screen.play("skip", "points 10")["version"]
                broker.process.send_signal(signal.SIGCONT)
                until(lambda version=version, heard=heard: heard.state()["version"] == version)
            until(lambda: not screen.table.mqtt.status.startswith("Connected"))
            screen.play("skip", "points 10")
            until(lambda: screen.table.mqtt.busy_since is None)


@pytest.mark.parametrize(("password", "status"), [("p@ss word", "Connected"), ("other", "refuses")])
def test_a_login_is_sent_and_a_wrong_one_is_named(tmp_path, caplog, password, status):
    with (
        Broker(tmp_path, ("dice", "p@ss word")) as broker,
        connected(tmp_path, broker, username="dice", password=password) as screen,
    ):
        until(lambda: status in screen.table.mqtt.status)
    assert password not in caplog.text
