"""A game, a tray and the two buttons, for a test to act on."""

from companion.rules import Move, new_game
from companion.scorekeeper import Scorekeeper
from companion.table import Load, Play, Push
from hardware.press import Press
from tests.table.paper import PaperKeeper, PaperTray
from vision.simulation import SimulatedTray


class PixelKeeper(Scorekeeper):
    def watch(self, shot):
        return self.see(shot.image, shot.time)


class Scene:
    def __init__(self, tray, keeper, game, players=("Red", "Blue"), computers=(), **options):
        self.tray, self.keeper, self.events = tray, keeper, []
        options = {name.replace("_", "-"): value for name, value in options.items()}
        keeper.do(Load(new_game(game, players, options), computers=frozenset(computers)))
        self.act(tray.wait(0.3))

    @classmethod
    def on_paper(cls, game, **set_up):
        tray = PaperTray()
        return cls(tray, PaperKeeper(tray), game, **set_up)

    @classmethod
    def in_pixels(cls, game, seed=1, lying=(), keeper=None, **set_up):
        tray = SimulatedTray(seed, fps=10, size=(480, 360))
        tray.lay(lying)
        return cls(tray, keeper or PixelKeeper(remember=False), game, **set_up)

    @property
    def table(self):
        return self.keeper.table

    @property
    def moves(self):
        return ", ".join(str(entry.move) for entry in self.table.entries)

    @property
    def view(self):
        return self.table.view()

    @property
    def question(self):
        return self.view["question"]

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

    def tap(self, *moves):
        return [self.do(Play(Move.parse(move))) for move in moves][-1]

    def press(self, *presses, pause=0.9):
        """Each press is followed by a pause, so that the next is no double tap."""
        for press in presses:
            step = self.do(Push(Press(press), self.tray.time))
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
