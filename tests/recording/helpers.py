"""A table that records, and a tray and a known face with something in each field."""

from companion.recording.recorder import Recorder
from hardware.camera import Frame
from tests.play.keeper import PixelKeeper
from vision.album import KnownFace, Portrait
from vision.album.portrait import SIDE
from vision.reading import Die, Doubt, Why
from vision.tray import Departure, Knock, Missing, State, Throw, TrackedDie, Tray, Trouble


class RecordingKeeper(PixelKeeper):
    """With no folder it only keeps the last throws at hand, as every live table does."""

    def __init__(self, folder=None, limit=10**9):
        super().__init__()
        self.troubles, self._frame = [], None
        self.recorder = Recorder(self.album, folder, limit, self.troubles.append)
        self.close = self.recorder.close

    def watch(self, shot, behind=False):
        self._frame = Frame(shot.image, shot.time, 0)
        result = super().watch(shot, behind)
        self._frame = None
        return result

    def follow(self, step):
        reply = super().follow(step)
        self.recorder.follow(step, self._frame)
        return reply

    def save_misread(self, folder):
        return self.recorder.recent.save(folder, self.table)


def die(face, number, **more):
    return TrackedDie(face, 10.5 * number, 20.25, 9.0, 0.9, id=number, arrived=0.1 + 0.2, **more)


LEFT = (Departure(0.5, (die(2, 1),)),)
THROW = Throw(
    time=1.0,
    new=(die(4, 2, doubt=Why.FACE, likely=(4, 6, 5, 3, 2, 1)),),
    stayed=(die(5, 3),),
    knocked=(Knock(die(6, 4), 3, (2,)),),
    left=LEFT,
    doubts=(Doubt(Why.MAYBE, 1.0, 2.0, 9.0),),
    missing=Missing.HIDDEN,
    side=90.0,
)
TRAY = Tray(
    time=1.0,
    state=State.CHECK,
    dice=(die(5, 3),),
    left=LEFT,
    throw=THROW,
    trouble=Trouble.DARK,
    landing=(Die(1, 2.0, 3.0, 9.0, 0.5),),
    decisions=("a throw",),
)


def known_face():
    return KnownFace(1, 6, Why.NO_PIPS, (3, 14), Portrait(bytes(range(3 * SIDE)) * SIDE))
