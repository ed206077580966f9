"""The fault trials. The tests run a few rounds of each, and the soak benchmark many.

Each asserts what must never happen, and returns the times that it measured.
"""

import http.client
import itertools
import random
import threading
import time
from collections import deque
from contextlib import ExitStack

from companion.rules import new_game
from hardware.camera import CameraState
from hardware.camera.fake import FakeCamera
from tests.runtime.helpers import Process, Screen, Script, any_move
from tests.web.helpers import BANK_PIN, running, serving, until
from vision.simulation import SimulatedTray

FAULTS = (CameraState.MISSING, CameraState.BUSY, CameraState.UNPLUGGED, CameraState.STALLED)
LONG_GAME = {"game": "pig", "players": ["Red", "Blue"], "options": {"target": 10_000}}


def kills(folder, rounds, seed=0):
    """Kills the table in mid-play, and one time in five also as it starts. Returns the moves answered."""
    chance, answered = random.Random(seed), 0
    setup = {"game": "farkle", "players": ["Red", "Blue"], "options": {"target": 100_000}}
    game = unanswered = new_game(*setup.values())
    version = 0
    for done in range(rounds + 1):
        with Process(folder) as table, Script(table.port()) as call:
            state = call("state") if done else call("games", setup)
            stored = call(f"games/{state['game']['id']}")["moves"]
            if stored != list(map(str, game.moves())):
                assert stored == list(map(str, unanswered.moves())), "a move was lost or doubled"
                game = unanswered
            assert state["game"]["scores"] == list(game.scores) and not state["notices"]
            assert state["version"] >= version
            if done == rounds:
                return answered
            # Counted in moves first, so that on a slow machine too the kill falls in mid-play.
            killer = threading.Timer(chance.uniform(0, 0.02), table.process.kill)
            try:
                for to_go in itertools.count(chance.randrange(20), -1):
                    if to_go == 0:
                        killer.start()
                    undo = game.over or (game.length and chance.random() < 0.2)
                    move = "undo" if undo else any_move(game, chance)
                    unanswered, version = game.play(move), state["version"]
                    state = call("moves", {"move": move, "version": version})
                    game, answered = unanswered, answered + 1
            except (OSError, http.client.HTTPException):
                killer.join()
        if chance.random() < 0.2:
            with Process(folder):
                time.sleep(chance.uniform(0.2, 0.8))
    raise AssertionError("not reached")


def camera_fault(folder, fault, rounds, stall_seconds=2):
    """Dice change while the camera is out. Returns the seconds from each fault's end to reading again."""
    tray, chance, waits = SimulatedTray(seed=3, size=(320, 240)), random.Random(3), []
    film = deque([next(tray.wait(1)).image])
    camera = FakeCamera(lambda: film.popleft() if len(film) > 1 else film[0], 15, stall_seconds)

    def pictures(*actions):
        return [shot.image for action in actions for shot in action]

    with running(folder, camera) as table:
        screen, vision, thrown = table.client(), table.live.vision, []

        def watch(frames):
            wanted = vision.frames + frames
            until(lambda: vision.frames >= wanted)

        screen.post("games", 201, **LONG_GAME)
        watch(5)
        for done in range(rounds):
            unseen = pictures(tray.scoop()) if tray.dice else []
            unseen += pictures(tray.throw([chance.randint(2, 6)]))
            camera.fail(fault)
            until(lambda: screen.state["reader"]["state"] == "off" and not screen.state["camera"]["picture"])
            film.append(unseen[-1])
            film.popleft()
            screen.play("roll 2")  # meanwhile, dice can be tapped in
            time.sleep(chance.uniform(0, 1) if done else 0)
            mended, frames = time.monotonic(), vision.frames
            camera.mend()
            until(lambda frames=frames: vision.frames > frames and screen.state["reader"]["state"] != "off")
            waits.append(time.monotonic() - mended)
            watch(10)
            thrown.append("roll 2")
            assert screen.moves() == thrown, "a phantom roll"

            face = chance.randint(2, 6)
            film.extend(pictures(tray.scoop(), tray.wait(0.3), tray.throw([face])))
            thrown.append(f"roll {face}")
            until(lambda: len(film) == 1 and len(screen.moves()) >= len(thrown))
            assert screen.moves() == thrown
    return waits


def crowd(folder, rounds, screens=20):
    """Half of the screens stall. Returns the seconds until the others all had each move, and each press."""
    by_move, by_press = [], []
    with serving(folder) as table, ExitStack() as stack:
        call = stack.enter_context(Script(table.port))
        version = call("games", LONG_GAME)["version"]
        watching = [stack.enter_context(Screen(table.port)) for _ in range(screens)][::2]

        def reach(times, cause):
            nonlocal version
            began, version = time.monotonic(), version + 1
            cause()
            assert {screen.wait_for(version)["version"] for screen in watching} == {version}
            times.append(time.monotonic() - began)

        for _ in range(rounds):
            for _ in range(25):
                reach(by_move, lambda: call("moves", {"move": "roll 2"}))
            table.pins.pin(BANK_PIN).drive_low()
            reach(by_press, table.pins.pin(BANK_PIN).drive_high)
            time.sleep(0.1)
        assert sum(call("state")["game"]["scores"]) == 50 * rounds
    return by_move, by_press


def sigterm(folder, screens=20, camera="none"):
    """Returns the seconds to a clean exit, with screens that have stalled and a request half sent."""
    with Process(folder, camera=camera) as table, ExitStack() as stack:
        port = table.port()
        call, dawdler = (stack.enter_context(Script(port)) for _ in range(2))
        call("games", LONG_GAME)
        for _ in range(screens):
            stack.enter_context(Screen(port))
        for _ in range(100):
            call("moves", {"move": "roll 2"})
        dawdler.connection.send(b"GET /api/sta")
        status, seconds = table.stop()
        assert status == 0 and "Traceback" not in table.output, table.output
    assert not (folder / "games.sqlite-wal").exists()
    return seconds
