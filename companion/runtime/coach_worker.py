"""The thread on which hints are worked out and computer players think."""

import time
from pathlib import Path

from companion.coach import Coach
from companion.play.commands import MakeMove, SuggestChoice
from companion.play.game_record import GameRecord
from companion.play.reducer import Step
from companion.play.state import TableState
from companion.runtime.broadcast import Broadcast
from companion.runtime.game_loop import GameLoop, Seen
from companion.runtime.worker import Worker

PACE_SECONDS = 1.4
"""Between a computer's moves, so that each can be seen and heard. A new turn waits half as long again."""
RETRY_SECONDS = 30


class CoachWorker(Worker):
    def __init__(self, folder: Path, loop: GameLoop, screens: Broadcast) -> None:
        super().__init__("coach")
        self.coach = Coach(folder, on_change=self._tables_changed)
        self._loop, self._screens = loop, screens
        self._state, self._move_at = TableState(), 0.0
        self._asked_about: GameRecord | None = None

    def ask(self, record: GameRecord) -> None:
        """Gives one hint, whether or not the player has hints on."""
        self._asked_about = record
        self.wake()

    def follow(self, step: Step) -> None:
        """Only the latest game matters, so no step is kept."""
        if (
            record := step.state.record
        ) is not self._state.record or step.state.version != self._state.version:
            pace = PACE_SECONDS * (1.5 if record and record.game.ended else 1)
            self._move_at, self._state = time.monotonic() + pace, step.state
            self.wake()

    def work(self) -> float | None:
        state = self._state
        record = state.record
        asked = record is self._asked_about
        if (
            record is None
            or record.game.over
            or not (asked or any(s.computer or s.hints for s in record.seats))
        ):
            self._screens.set_notice("coach", None)
            return None
        game, seat = record.game, record.seats[record.game.seat]
        self.coach.prepare(game)
        if seat.computer:
            if (wait := self._move_at - time.monotonic()) > 0:
                return wait
            self._move_at = time.monotonic() + RETRY_SECONDS
            move = self.coach.move(game, seat.computer, record.seed)
            self._loop.submit(MakeMove(str(move), "computer"), Seen(state.version))
        elif seat.hints or asked:
            hint = self.coach.advise(game)
            if hint["best"] and not game.secret:  # a bid is chosen knowing dice that the coach cannot see
                self._loop.call(SuggestChoice(hint["best"]), Seen(state.version))
            self._screens.update(hint=(record, hint))
        self._screens.set_notice("coach", None)
        return RETRY_SECONDS if seat.computer else None

    def failed(self, error: Exception) -> None:
        why = f"The coach has failed ({type(error).__name__}). Undo, or start another game."
        self._screens.set_notice("coach", why)

    def _tables_changed(self) -> None:
        self._screens.update(building=self.coach.building)
        self._screens.set_notice("coach-table", self.coach.trouble)
        if not self.coach.building:
            self.wake()
