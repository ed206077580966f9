"""Random play at a simulated tray, with what the tracker ought to make of each step."""

import random
from dataclasses import dataclass
from itertools import chain

from tests.tracking.watching import faces_of
from vision.simulation import SimulatedTray


@dataclass(frozen=True)
class Step:
    name: str
    shots: object
    new: list | None = None
    """The faces thrown, or None if the step is no throw."""
    stayed: list | None = None


def steps(tray: SimulatedTray, seed, throws):
    """Each step must be used up before the next is asked for."""
    rng = random.Random(seed)
    yield Step("start", tray.wait(0.5))
    count = rng.choice((1, 2, 3, 5, 6, 6))
    for _ in range(throws):
        faces = [rng.randint(1, 6) for _ in range(count - len(tray.dice))]
        how = rng.choice(("plain", "plain", "plain", "spinner", "reach"))
        shots = tray.throw(faces, rest=1.0, spinner=how == "spinner", reach=how == "reach")
        yield Step(f"{how} throw", shots, sorted(faces), faces_of(tray.dice))
        if rng.random() < 0.4:
            yield _distraction(tray, rng)
        keepers = rng.sample(tray.thrown, rng.randrange(len(tray.thrown)))
        way = rng.choice(("scoop", "scoop", "lift", "leave", "slide")) if keepers else "scoop"
        rest = [die for die in tray.thrown if die not in keepers]
        if way == "lift":
            yield Step("lift keepers", tray.lift(keepers))
        elif way == "slide":
            yield Step("slide keepers", tray.slide(keepers))
        yield Step("pick up", tray.lift(tray.dice if way == "scoop" else rest, hold=rng.random() < 0.3))


def _distraction(tray, rng):
    name = rng.choice(("hover", "shadow", "jolt", "bump", "nudge", "exposure"))
    if name == "exposure":
        shots = tray.wait(0.2), _exposed(tray, rng.uniform(0.65, 1.3))
    elif name == "nudge":
        shots = (tray.nudge(rng.choice(tray.dice)),)
    else:
        shots = (getattr(tray, name)(),)
    return Step(name, chain(*shots))


def _exposed(tray, gain):
    tray.expose(gain)
    yield from tray.wait(0.5)
