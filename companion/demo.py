"""Plays the dice of whatever game is on the table. The table learns of them from the pixels alone."""

import random
from collections import Counter
from collections.abc import Iterator

from companion.play.commands import LoadGame, SetCamera, ThrowDemoDice
from companion.play.keeps import RollOption
from companion.play.reducer import Step
from companion.play.scoring import same_position
from companion.play.state import TableState
from companion.play.throws import demo_roll_option
from hardware.camera import Camera, Frame
from vision.simulation import Shot, SimulatedDie, SimulatedTray

FPS = 20
HANDFUL = 10
ENOUGH = 40
"""Moves after which a game that no roll can end goes on only when Throw is pressed."""
PAUSE = 0.8
"""Seconds for which a throw lies before the next is made unasked, so that people can follow."""
LONGEST_WAIT = 3.0
"""Seconds to wait for the table to read a throw, before taking it for missed."""


class DemoCamera(Camera):
    name = "demo"
    live = False  # It waits for a slow machine, as a clip does.

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._state = TableState()
        self._asked_at: TableState | None = None
        self._frames: Iterator[tuple[int, Shot]] = iter(())
        self.paused = False
        """A resumed game may be a real one, so nothing is thrown into it until Throw is pressed."""

    def follow(self, step: Step) -> None:
        """Any thread may call this."""
        if isinstance(step.command, LoadGame):
            self.paused = step.command.how != "started" and bool(step.state.record)
        elif isinstance(step.command, SetCamera):
            self.paused = bool(step.state.record)
        elif isinstance(step.command, ThrowDemoDice) and not step.refusal:
            self.paused, self._asked_at = False, step.state
        self._state = TableState() if self.paused else step.state

    def open(self) -> None:
        self._frames = enumerate(self._play(SimulatedTray(self._random.getrandbits(32), FPS, look="demo")))

    def read(self) -> Frame:
        index, shot = next(self._frames)
        return Frame(shot.image, shot.time, index)

    def close(self) -> None:
        self._frames = iter(())

    def _wanted(self) -> bool:
        """Whether Throw was pressed since the last throw was read. A second press before then is a slip."""
        then, now = self._asked_at, self._state
        return then is not None and _still_due(then, now) and then.camera.picture == now.camera.picture

    def _play(self, tray: SimulatedTray) -> Iterator[Shot]:
        tray.sit(0, 180)  # One hand throws for all, so that no throw is taken for the next player's.
        yield from tray.wait(0.3)
        while True:
            state = self._state
            way = demo_roll_option(state)
            if way and (self._wanted() or _goes_on_unasked(state)):
                self._asked_at = None
                yield from self._take_a_turn(tray, state, way)
            elif state.secret and tray.dice:
                yield from tray.scoop()
            else:
                yield from tray.wait(1 / FPS)

    def _take_a_turn(self, tray: SimulatedTray, state: TableState, way: RollOption) -> Iterator[Shot]:
        start, game = state, state.game
        if not tray.dice and game.purpose == "showing":
            yield from tray.wait(0.5)  # The camera has only just begun to look again.
        yield from _pick_up(tray, state, way)
        for thrown in range(0, way.due, HANDFUL):
            if thrown:
                yield from tray.scoop()
            state = self._state
            if not _still_due(start, state):  # Somebody banked, or took a move back.
                return
            faces = [self._random.randint(1, 6) for _ in range(min(HANDFUL, way.due - thrown))]
            yield from tray.place(faces) if game.purpose == "showing" else tray.throw(faces, rest=0.3)
            give_up = tray.time + LONGEST_WAIT
            while self._state.camera.picture == state.camera.picture and tray.time < give_up:
                yield from tray.wait(1 / FPS)
        go_on = tray.time + PAUSE
        while tray.time < go_on and not self._wanted():
            yield from tray.wait(1 / FPS)


def _goes_on_unasked(state: TableState) -> bool:
    game = state.game
    return not (state.question or game.choices() or (game.endless and game.length >= ENOUGH))


def _still_due(then: TableState, now: TableState) -> bool:
    """Whether the same roll is due, whoever has joined or left meanwhile."""
    return now.watching and then.playing.id == now.playing.id and same_position(then.game, now.game)


def _pick_up(tray: SimulatedTray, state: TableState, way: RollOption) -> Iterator[Shot]:
    """Slide the new keepers aside and gather the rest, or gather all if none stay."""
    if state.question:
        gathered = [die for die in tray.thrown if die in tray.dice]
    else:
        gathered = _showing(tray.dice, way.thrown)
        if len(gathered) != way.due or not state.game.rolls or state.game.roll_in_parts:
            gathered = list(tray.dice)
        elif keepers := [die for die in tray.thrown if die in tray.dice and die not in gathered]:
            yield from tray.slide(keepers)
    if gathered:
        yield from tray.lift(gathered)


def _showing(dice: list[SimulatedDie], faces: Counter[int]) -> list[SimulatedDie]:
    """The latest thrown of these dice that show these faces."""
    return [
        die for face, count in faces.items() for die in [d for d in reversed(dice) if d.face == face][:count]
    ]
