"""Hints and computer players. They think on a thread of their own, so that no move waits for them."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.coach import Coach
from companion.live.session import Session
from companion.rules import Game, Refused
from companion.store import StorageError
from companion.store.games import StoredGame
from companion.table import Play

PACE_SECONDS = 1.4
"""Between a computer's moves, so that each can be seen and heard. A new turn waits half as long again."""
RETRY_SECONDS = 30


class Coaching:
    def __init__(self, folder: Path, session: Session, act: Callable[[Callable[[], object]], object]) -> None:
        self.coach = Coach(folder, on_change=self._reconsider)
        self._session, self._act = session, act
        self._considered: StoredGame | None = None
        self._hint: tuple[StoredGame, dict[str, Any]] | None = None
        self._game: Game | None = None
        self._prepared: int | None = None
        self._move_at = 0.0

    def _reconsider(self) -> None:
        self._considered = None

    def view(self) -> dict[str, Any]:
        hint = self._hint
        current = hint[1] if hint and hint[0] is self._session.sitting else None
        return {"hint": current, "building": self.coach.building}

    def think(self) -> None:
        sitting = self._session.sitting
        if sitting is None or sitting.game.over:
            return
        game, seat = sitting.game, sitting.seats[sitting.game.seat]
        if sitting.id != self._prepared and any(s.computer or s.hints for s in sitting.seats):
            self._prepared = sitting.id
            self.coach.prepare(game)
        if game is not self._game:
            self._game = game
            self._move_at = time.monotonic() + PACE_SECONDS * (1.5 if game.ended else 1)
        if seat.computer:
            if time.monotonic() >= self._move_at:
                self._move_at = time.monotonic() + RETRY_SECONDS
                self._play(sitting, seat.computer)
        elif seat.hints and sitting is not self._considered:
            self._considered = sitting
            self._hint = sitting, self.coach.advise(game)
            self._act(lambda: None)

    def _play(self, sitting: StoredGame, strength: str) -> None:
        move = Play(self.coach.move(sitting.game, strength, sitting.seed), "computer")

        def unless_overtaken() -> None:
            if self._session.sitting and self._session.sitting.game is sitting.game:
                self._session.do(move)

        with suppress(Refused, StorageError):  # the table has said why
            self._act(unless_overtaken)
