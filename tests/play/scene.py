"""A game, a tray and the two buttons, for a test to act on."""

from dataclasses import replace
from itertools import count

from companion.play.commands import LoadGame, MakeMove, PressButton
from companion.play.game_record import Entry, GameRecord
from companion.rules import new_game
from hardware.press import Press
from tests.play.keeper import PixelKeeper, view_of
from tests.play.paper import PaperKeeper, PaperTray
from vision.simulation import SimulatedTray


class Scene:
    def __init__(self, tray, keeper, game, players=("Red", "Blue"), computers=(), cards=(), **options):
        self.tray, self.keeper, self.events = tray, keeper, []
        options = {name.replace("_", "-"): value for name, value in options.items()}
        self._game_ids = count(1)
        self.load(new_game(game, players, options, cards), computers)
        self.act(tray.wait(0.3))

    @classmethod
    def on_paper(cls, game, **set_up):
        tray = PaperTray()
        return cls(tray, PaperKeeper(tray), game, **set_up)

    @classmethod
    def in_pixels(cls, game, seed=1, lying=(), keeper=None, **set_up):
        tray = SimulatedTray(seed, fps=10, size=(480, 360))
        tray.lay(lying)
        return cls(tray, keeper or PixelKeeper(), game, **set_up)

    @property
    def table(self):
        return self.keeper.table

    @property
    def moves(self):
        return ", ".join(str(entry.move) for entry in self.table.entries)

    @property
    def view(self):
        return view_of(self.table)

    @property
    def question(self):
        asked = self.view["question"]
        return asked and asked | {"answers": [answer["text"] for answer in asked["answers"]]}

    def said(self, kind):
        return [event.text for event in self.events if event.kind == kind]

    def act(self, shots):
        for shot in shots:
            if step := self.keeper.watch(shot):
                self.events += step.events

    def do(self, given):
        step = self.keeper.do(given)
        self.events += step.events
        return step

    def load(self, game, computers=()):
        self.keeper.do(LoadGame(replace(GameRecord.new(game, computers), id=next(self._game_ids))))

    def put_right(self, moves):
        """Gives the game these moves, whatever it had. What the table knows of the players stays."""
        record, habits = (
            self.table.record.cut(0).adding(Entry(move, "tap") for move in moves),
            self.table.habits,
        )
        self.do(LoadGame(replace(record, corrections=()), "restored"))
        self.keeper.table = replace(self.table, habits=habits)

    def tap(self, *moves):
        return [self.do(MakeMove(move)) for move in moves][-1]

    def press(self, *presses, pause=0.9):
        """Each press is followed by a pause, so that the next is no double tap."""
        for press in presses:
            step = self.do(PressButton(Press(press), self.tray.time))
            if pause:
                self.act(self.tray.wait(pause))
        return step

    def throw(self, *faces, **how):
        self.act(self.tray.throw(faces, **how))

    def lift(self, *faces):
        self.act(self.tray.lift(self.tray.pick(faces)))

    def scoop(self):
        self.act(self.tray.scoop())

    def wait(self, seconds):
        self.act(self.tray.wait(seconds))
