"""Makes the recordings in fixtures/ on the simulated tray: uv run python -m tests.play.make_fixtures NAME...

The expected moves are those written here, and not what the table made of the frames.
"""

import sys
from pathlib import Path

from companion.play.commands import (
    PressButton,
)
from companion.play.game_record import GameRecord
from companion.recording import SUFFIX
from companion.recording.file import FIRST_LINE, record
from companion.recording.frames import Packer
from companion.recording.notes import End, Load
from companion.rules import new_game, write_transcript
from hardware.press import Press
from vision.simulation import SimulatedTray

FIXTURES = Path(__file__).parents[2] / "fixtures"
QUALITY = 60


def pig(tray):
    """Red banks 9, Blue is bust, and Red wins."""
    for face, then in ((5, ()), (4, ("bank",)), (1, ()), (6, ("bank",))):
        yield from tray.scoop()
        yield from tray.throw([face])
        yield f"roll {face}"
        for move in then:
            yield from (Press.BANK, move)
    yield from tray.wait(0.3)


def farkle(tray):
    """Red lifts three 5s out, rolls on and banks. Blue leaves a 1 in the tray, and is bust."""
    yield from tray.throw([5, 5, 5, 2, 3, 6])
    yield from tray.lift(tray.pick([5, 5, 5]))
    yield from tray.scoop()
    yield from tray.throw([1, 5, 4])
    yield from ("roll 555236", "keep 555", "roll 154", Press.BANK, "bank")
    yield from tray.scoop()
    yield from tray.throw([1, 2, 3, 3, 4, 6])
    yield from tray.lift(tray.pick([2, 3, 3, 4, 6]))
    yield from tray.throw([2, 2, 3, 4, 6])
    yield from ("roll 123346", "keep 1", "roll 22346")


SCRIPTS = {
    "pig": (pig, {"target": 15}),
    "farkle": (farkle, {"target": 500, "finish": "final-round"}),
}


def make(name):
    script, options = SCRIPTS[name]
    game = new_game(name, ["Red", "Blue"], options)
    tray, packer = SimulatedTray(seed=1, fps=10, size=(400, 304)), Packer(QUALITY)
    items, presses, frames = [Load.of(GameRecord.new(game))], [], 0
    for act in (act for part in (tray.wait(0.3), script(tray)) for act in part):
        if isinstance(act, Press):
            items.append(PressButton(act, tray.time))
            presses.append(f"{frames - 1} {act}\n")
        elif isinstance(act, str):
            game = game.play(act)
        else:
            items.append(packer.pack(act.image, act.time))
            frames += 1
    items.append(End(tuple(map(str, game.moves()))))
    path = FIXTURES / name
    path.with_suffix(SUFFIX).write_bytes(FIRST_LINE + b"".join(map(record, items)))
    path.with_suffix(".presses").write_text("".join(presses))
    path.with_suffix(".dice").write_text(write_transcript(game))


if __name__ == "__main__":
    for name in sys.argv[1:] or SCRIPTS:
        make(name)
