"""The reducer on one thread, as a test's hands and eyes use it."""

from typing import NamedTuple

from companion.game_tracker import GameTracker
from companion.play.commands import LoadGame
from companion.play.events import LogChanged, RematchWanted
from companion.play.reducer import reduce
from companion.play.state import TableState
from companion.runtime import snapshot


class Said(NamedTuple):
    kind: str
    text: str


class Result:
    """What a command brought about, with the tracker's reply if it asked for one."""

    def __init__(self, steps):
        events = [event for step in steps for event in step.events]
        self.events = [Said(each.kind, str(each.message)) for step in steps for each in step.announcements]
        self.refused = next((str(step.refusal) for step in steps if step.refusal), None)
        self.change = next((event for event in events if isinstance(event, LogChanged)), None)
        self.rematch = any(isinstance(event, RematchWanted) for event in events)


def view_of(state):
    return snapshot.table(state, "test") | {"reader": snapshot.reader(state)}


class Keeper:
    """It also keeps a log by the events alone, as a store would."""

    def __init__(self):
        self.table, self._log = TableState(), ()

    def do(self, command):
        steps = []
        while command:
            steps.append(step := reduce(self.table, command))
            for event in step.events:
                if isinstance(event, LogChanged):
                    self._log = self._log[: event.unchanged] + event.after.entries[event.unchanged :]
                elif isinstance(event, LoadGame):
                    self._log = step.state.entries
            assert self._log == step.state.entries
            self.table = step.state
            command = self.follow(step)
        return Result(steps)

    def follow(self, step):
        """Gives the tracker's reply, if the step asks for one."""


class PixelKeeper(Keeper):
    def __init__(self):
        super().__init__()
        self.tracker = GameTracker()
        self.album = self.tracker.album

    def watch(self, shot, behind=False):
        if not self.table.secret:
            return self.do(self.tracker.read(shot.image, shot.time, behind))
        return None

    def follow(self, step):
        return self.tracker.follow(step)
