"""Plays the dice of whatever game is on the table. The table learns of them from the pixels alone."""

import random
from collections import Counter
from collections.abc import Iterator

from companion.table import Table
from companion.table.keeps import Way, ways_on
from hardware.camera import Camera, Frame
from vision.simulation import Shot, SimulatedDie, SimulatedTray

FPS = 20
HANDFUL = 10
PAUSE = 0.8
"""Seconds for which a throw lies before the next is made unasked, so that people can follow."""
LONGEST_WAIT = 3.0
"""Seconds to wait for the table to read a throw, before taking it for missed."""


class DemoCamera(Camera):
    """`follow`, `throw` and `can_throw` may be used from any thread."""

    name = "demo"
    live = False  # It waits for a slow machine, as a clip does.

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._table = Table()
        self._asked_at: Table | None = None
        self._frames: Iterator[tuple[int, Shot]] = iter(())

    def follow(self, table: Table) -> None:
        self._table = table

    @property
    def can_throw(self) -> bool:
        return _way_on(self._table) is not None

    def throw(self) -> str | None:
        """Keep the highlighted dice and throw the rest, or say why not."""
        table = self._table
        if table.game is None:
            return "There is no game yet. Start one first."
        if not self.can_throw:
            return f"There is nothing to throw now. {table.game.prompt}"
        self._asked_at = table
        return None

    def open(self) -> None:
        self._frames = enumerate(self._play(SimulatedTray(self._random.getrandbits(32), FPS, look="demo")))

    def read(self) -> Frame:
        index, shot = next(self._frames)
        return Frame(shot.image, shot.time, index)

    def close(self) -> None:
        self._frames = iter(())

    def _wanted(self) -> bool:
        """Whether Throw was pressed since the last throw was read. A second press before then is a slip."""
        then, now = self._asked_at, self._table
        return then is not None and then.game is now.game and then.throws == now.throws

    def _play(self, tray: SimulatedTray) -> Iterator[Shot]:
        yield from tray.wait(0.3)
        while True:
            table = self._table
            way = _way_on(table)
            unasked = way and not table.question and not table.playing.choices()
            if way and (self._wanted() or unasked):
                self._asked_at = None
                yield from self._take_a_turn(tray, table, way)
            elif table.secret and tray.dice:
                yield from tray.scoop()
            else:
                yield from tray.wait(1 / FPS)

    def _take_a_turn(self, tray: SimulatedTray, table: Table, way: Way) -> Iterator[Shot]:
        game = table.playing
        if not tray.dice and game.purpose == "showing":
            yield from tray.wait(0.5)  # The camera has only just begun to look again.
        yield from _pick_up(tray, table, way)
        for thrown in range(0, way.due, HANDFUL):
            if thrown:
                yield from tray.scoop()
            table = self._table
            if table.game is not game:  # Somebody banked, or took a move back.
                return
            faces = [self._random.randint(1, 6) for _ in range(min(HANDFUL, way.due - thrown))]
            yield from tray.place(faces) if game.purpose == "showing" else tray.throw(faces, rest=0.3)
            give_up = tray.time + LONGEST_WAIT
            while self._table.throws == table.throws and tray.time < give_up:
                yield from tray.wait(1 / FPS)
        go_on = tray.time + PAUSE
        while tray.time < go_on and not self._wanted():
            yield from tray.wait(1 / FPS)


def _way_on(table: Table) -> Way | None:
    """The selected keep, or else no keep if that is allowed, or else the best."""
    if not table.watching or (table.question and not table.question.about_the_throw):
        return None
    ways = ways_on(table.playing)
    return min(ways, key=lambda way: (way.keep != table.selected, way.keep is not None), default=None)


def _pick_up(tray: SimulatedTray, table: Table, way: Way) -> Iterator[Shot]:
    """Slide the new keepers aside and gather the rest, or gather all if none stay."""
    if table.question:
        gathered = [die for die in tray.thrown if die in tray.dice]
    else:
        gathered = _showing(tray.dice, way.thrown)
        if len(gathered) != way.due or not table.playing.rolls or table.playing.roll_in_parts:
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
