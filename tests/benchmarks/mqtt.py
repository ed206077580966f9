"""Moves and a real Mosquitto over loopback: `uv run python -m tests.benchmarks.mqtt`"""

import signal
import tempfile
import time
from pathlib import Path

from tests.benchmarks.server import report
from tests.runtime.broker import BASE, Broker, Subscriber
from tests.runtime.helpers import Process, Script
from tests.web.helpers import until

MOVES = 300


def play(call):
    """When each move was sent, and how long its answer took. Each is one event."""
    call("games", {"game": "pig", "players": ["Red"], "options": {"target": 1_000_000}})
    timed = []
    for _ in range(MOVES):
        time.sleep(0.02)
        sent = time.perf_counter()
        call("moves", {"move": "roll 2"})
        timed.append((sent, time.perf_counter() - sent))
    return timed


def until_right(call, broker):
    began = time.perf_counter()
    with Subscriber(broker) as heard:
        until(lambda: heard.state().get("version") == call("state")["version"], pause=0.05)
    return time.perf_counter() - began


def main():
    with tempfile.TemporaryDirectory() as folder, Broker(Path(folder)) as broker:
        (settings := Path(folder, "settings.toml")).write_text(f'[mqtt]\nbroker = "{broker.url}"')
        with Process(Path(folder, "data"), "--settings", settings) as table, Script(table.port()) as call:
            with Subscriber(broker) as heard:
                heard.wait_for("online")
                timed = play(call)
                until(lambda: len(heard.events()) > MOVES)
            arrivals = [it.time for it in heard.messages if it.topic == f"{BASE}/event"][1:]
            report(
                "a move until its event", [at - it[0] for at, it in zip(arrivals, timed, strict=True)], 0.05
            )
            report("its answer", [took for _, took in timed], 0.05)
            broker.process.send_signal(signal.SIGSTOP)
            report("with the broker stalled", [took for _, took in play(call)], 0.05)
            broker.process.send_signal(signal.SIGCONT)
            print(f"the state is right {until_right(call, broker):.1f} s later")
            broker.stop()
            report("with the broker down", [took for _, took in play(call)], 0.05)
            broker.start()
            print(f"the state is right {until_right(call, broker):.1f} s after its restart")


if __name__ == "__main__":
    main()
