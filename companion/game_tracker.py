"""The tracker and the album, kept in step with the game. Live play, `replay` and the tests all use this."""

from companion.play.commands import CameraGap, DeviceCommand, SetCamera, TrayReading, TrayReport
from companion.play.events import LogChanged, ReadingWanted
from companion.play.reducer import Step
from companion.play.state import TableState
from vision.album import Album
from vision.reading import Image
from vision.tracking import Tracker


class GameTracker:
    """One thread uses it. All that it knows of the game comes from the steps that it follows, in order."""

    def __init__(self) -> None:
        self.album = Album()
        self.state = TableState()
        self._tracker: Tracker | None = None

    def read(self, image: Image, time: float, behind: bool = False) -> TrayReport:
        """A caller is `behind` if it has had to pass over frames since the last."""
        if self._tracker is None:  # a table with no camera never loads the reader
            self._tracker = Tracker(album=self.album)
        self._tracker.area = self.state.camera.area
        showing = self.state.record is not None and self.state.game.purpose == "showing"
        return TrayReport(self._tracker.update(image, time, showing, behind))

    @property
    def in_mid_roll(self) -> bool:
        return bool(self._tracker and self._tracker.in_mid_roll)

    def follow(self, step: Step) -> TrayReading | None:
        """Gives the reply, if the step asks for one."""
        self.state, tracker = step.state, self._tracker
        if tracker and (step.state.secret or isinstance(step.command, CameraGap | SetCamera)):
            tracker.reset()
        for event in step.events:
            match event:
                case LogChanged():
                    self._learn(event)
                case DeviceCommand("forget-dice"):
                    self.album.restore(())
                case ReadingWanted():
                    return TrayReading(tracker.read_now() if tracker else None)
        return None

    def _learn(self, change: LogChanged) -> None:
        """The album learns the faces that were scored, and forgets those of a roll that no longer stands."""
        old, new, game_id = change.before.entries, change.after.entries, change.after.id
        places: dict[int, int | None] = {}
        for at in range(change.unchanged, len(old)):
            tries = (to for to in (at + len(new) - len(old), at) if change.unchanged <= to < len(new))
            places[at] = next((to for to in tries if new[to] == old[at]), None)
        self.album.amend(game_id, places)
        moved = set(places.values())
        for at, entry in enumerate(new[change.unchanged :], change.unchanged):
            if entry.seen and at not in moved:
                self.album.confirm((game_id, at), {die.id: die.face for die in entry.seen.dice})
