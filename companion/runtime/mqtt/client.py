"""Publishes what happens and the state, on threads of its own, so that no move waits for a broker."""

import json
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from companion.play.commands import PressButton
from companion.runtime import Conflict
from companion.runtime.broadcast import Broadcast
from companion.runtime.mqtt import discovery
from companion.runtime.rate_limit import RateLimit
from companion.runtime.worker import Worker
from companion.settings import MqttSettings
from hardware.press import Press

log = logging.getLogger(__name__)

PORTS = {"mqtt": 1883, "mqtts": 8883}
KEEPALIVE_SECONDS = 10
PAUSES = (1, 5)
"""The shortest and the longest, in seconds, between tries to connect."""
PRESS_RATE, PRESS_BURST = 10, 20
PUBLIC = ("id", "game", "title", "players", "scores", "turn", "over", "winners")


class MqttClient(Worker):
    """What happens while the broker is away is not sent later, when lights would flash for nothing."""

    def __init__(
        self, settings: MqttSettings, screens: Broadcast, press: Callable[[PressButton], object]
    ) -> None:
        super().__init__("mqtt")
        self.status = "Connecting to the broker."
        self._settings, self._screens, self._press = settings, screens, press
        self._base, self._configs = discovery.base_topic(settings), discovery.configs(settings)
        self._presses = RateLimit(PRESS_RATE, PRESS_BURST)
        self._serial, self._state = screens.happenings.serial, b""
        self._started = self._announced = self._refused = False
        # With the same id each time, the broker sends a dead connection's will before the new one begins.
        self._client = Client(CallbackAPIVersion.VERSION2, f"dice-companion-{settings.name}", protocol=MQTTv5)
        screens.states.on_message = screens.happenings.on_message = self.wake

    @property
    def connected(self) -> bool:
        return self._client.is_connected()

    def work(self) -> None:
        if not self._started:
            self._connect()
        self._serial, happenings = self._screens.happenings.after(self._serial)
        if not self.connected:
            return
        if not self._announced:
            self._announced, self._state = True, b""
            self._announce()
        for happening in happenings:
            self._client.publish(f"{self._base}/event", happening)
        if (state := json.dumps(_public(self._screens.shown)).encode()) != self._state:
            self._state = state
            self._client.publish(f"{self._base}/state", state, retain=True)

    def finish(self) -> None:
        self._client.on_disconnect = None
        if self.connected:
            self.work()
            self._client.publish(f"{self._base}/status", "offline", retain=True)
        self._client.disconnect()
        self._client.loop_stop()

    def failed(self, error: Exception) -> None:
        self._report(f"MQTT has failed ({type(error).__name__}). Check the broker's address.")

    def _connect(self) -> None:
        client, settings, url = self._client, self._settings, urlsplit(self._settings.broker or "")
        self._started = True
        client.on_connect, client.on_message = self._connected, self._received
        client.on_connect_fail = lambda *_: self._report("The broker cannot be reached. Check its address.")
        client.on_disconnect = self._disconnected
        # Otherwise an event could wait 40 ms for the one before it to be acknowledged.
        client.on_socket_open = lambda _, __, opened: _send_at_once(opened)
        if settings.username:
            client.username_pw_set(settings.username, settings.password or None)
        if url.scheme == "mqtts":
            client.tls_set()
        client.will_set(f"{self._base}/status", "offline", retain=True)
        client.reconnect_delay_set(*PAUSES)
        host = (url.hostname or "").encode("idna").decode()  # a name that cannot be looked up fails here
        client.connect_async(host, url.port or PORTS[url.scheme], KEEPALIVE_SECONDS)
        client.loop_start()

    def _announce(self) -> None:
        if self._settings.allow_buttons:
            # MQTT 5 can mark a message that was published as retained, even as it is first passed on.
            self._client.subscribe(f"{self._base}/button", options=SubscribeOptions(retainAsPublished=True))
        for topic, config in self._configs.items():
            if config:
                self._client.publish(topic, json.dumps(config), retain=True)
            else:
                self._client.subscribe(topic)  # to find one that earlier settings left there
        self._client.publish(f"{self._base}/status", "online", retain=True)

    def _connected(self, _: Client, __: Any, ___: Any, reason: ReasonCode, ____: Any) -> None:
        self._refused = reason.is_failure
        if self._refused:
            self._report(
                f"The broker refuses the scorekeeper ({reason}). Check the login, and that it speaks MQTT 5."
            )
            return
        self.status, self._announced = "Connected to the broker.", False
        self.wake()

    def _disconnected(self, *_: Any) -> None:
        if not self._refused:
            self._report("The broker does not answer, or has hung up. The scorekeeper keeps trying.")

    def _received(self, client: Client, _: Any, message: MQTTMessage) -> None:
        if message.topic in self._configs:
            if message.payload and message.retain:
                client.publish(message.topic, retain=True)
            return
        word = message.payload[:20].decode(errors="replace").strip().lower()
        if word in discovery.PRESSES and not message.retain and self._presses.spend():
            with suppress(Conflict):  # the table is stopping
                self._press(PressButton(Press(word), time.monotonic()))

    def _report(self, trouble: str) -> None:
        if trouble != self.status:
            log.warning("%s", trouble)
        self.status = trouble


def _send_at_once(opened: Any) -> None:
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _public(shown: dict[str, Any]) -> dict[str, Any]:
    """The public part of the screens' state, and the scores in words."""
    if game := shown["game"]:
        standings = ", ".join(f"{it['name']} {it['score']}" for it in game["standings"])
        game = {key: game[key] for key in PUBLIC} | {"standings": standings}
    return {"version": shown["version"], "game": game, "reader": {"state": shown["reader"]["state"]}}
