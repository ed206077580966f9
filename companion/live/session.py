"""The game on the table, kept in step with the database. Only the writer's thread calls this."""

import contextlib
import itertools
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from companion.live import Conflict
from companion.live.album import SavedAlbum
from companion.rules import Refused, new_game
from companion.scorekeeper import Scorekeeper
from companion.store import Missing, StorageError, games, players
from companion.store.database import Database, recall, remember
from companion.store.games import Seat, StoredGame
from companion.table import Change, Fence, Input, Load, Source, Step
from vision.reading import Image
from vision.tray import Area

EVENTS_SHOWN = 20

Listener = Callable[[list[dict[str, Any]]], None]


class Session:
    def __init__(self, database: Database, source: Source, on_events: Listener) -> None:
        self.keeper = Scorekeeper(store=self._store, source=source)
        self.album = SavedAlbum(database.path.parent, self.keeper)
        self.sitting: StoredGame | None = None
        """The game on the table, as far as it has been stored."""
        self.version = 0
        self.area: Area | None = None
        self.notice: str | None = None
        self.events: deque[dict[str, Any]] = deque(maxlen=EVENTS_SHOWN)
        self._event_ids = itertools.count(1)
        self._database, self._on_events = database, on_events
        self._question: int | None = None

    def pick_up(self) -> None:
        """Goes on from where the table was when it last stopped."""
        with self._database.read() as db:
            self.version, self.notice = recall(db, "version", 0), recall(db, "notice")
            try:
                self.album.load()
            except StorageError as error:
                self.notice = f"{self.notice or ''} {error} The table will learn your dice again.".lstrip()
            if area := recall(db, "area"):
                self.area = tuple((x, y) for x, y in area)
                self.keeper.do(Fence(self.area))
            if (current := recall(db, "current")) is not None:
                try:
                    self._seat(games.load(db, current))
                except (StorageError, Missing) as error:
                    self.notice = f"The last game cannot go on. {error}"

    def playing(self) -> StoredGame:
        if self.sitting is None:
            raise Refused("No game is on the table. Start one first.")
        return self.sitting

    def check(self, version: int | None) -> None:
        if version is not None and version != self.version:
            raise Conflict("The game has moved on since this screen last showed it. Look again first.")

    # Moves

    def do(self, what: Input) -> None:
        """Hands an input to the table. A refusal is announced there, and raised here."""
        step = self._follow(self.keeper.do(what))
        if step.refused:
            raise Refused(step.refused)
        if step.rematch:
            self.rematch()

    def see(self, image: Image, time: float, behind: bool) -> bool:
        """Returns whether the frame changed anything that is shown."""
        return self._follow(self.keeper.see(image, time, behind=behind)).changed

    def _store(self, change: Change) -> None:
        sitting = self.playing()
        with self._database.write() as db:
            games.save(db, sitting.id, sitting.game, change)
            remember(db, version=self.version + 1)
        self.version += 1

    def _follow(self, step: Step) -> Step:
        table = step.table
        if step.change:
            self.album.save()
        if step.change and self.sitting and table.game:
            self.sitting = replace(self.sitting, game=table.game, entries=tuple(table.entries))
        if step.changed:
            question = table.view()["question"]
            asked, self._question = self._question, question["id"] if question else None
            if asked != self._question and not step.change:
                # An answer from a screen that has not seen this question is stale too.
                self.version += 1
                with contextlib.suppress(StorageError), self._database.write() as db:
                    remember(db, version=self.version)
        self._tell([event._asdict() for event in step.events])
        return step

    def say(self, kind: str, text: str, seat: int | None = None) -> None:
        self._tell([{"kind": kind, "seat": seat, "text": text, "points": 0, "hot": False}])

    def _tell(self, events: list[dict[str, Any]]) -> None:
        if events:
            self.events.extend(event | {"id": next(self._event_ids)} for event in events)
            self._on_events(events)

    # Games

    def start(self, name: str, seats: Sequence[Seat], options: Mapping[str, object]) -> None:
        """Starts a game. The one that was on the table stays in the history, finished or not."""
        game = new_game(name, [seat.name for seat in seats], options)
        with self._database.write() as db:
            stored = games.load(db, games.add(db, game, seats))
            remember(db, current=stored.id, version=self.version + 1)
        self._turn_to(stored)

    def rematch(self) -> None:
        last = self.playing()
        self.start(last.game.name, [replace(seat, colour=None) for seat in last.seats], last.game.options)

    def resume(self, game_id: int) -> None:
        with self._database.write() as db:
            stored = games.load(db, game_id)
            remember(db, current=game_id, version=self.version + 1)
        self._turn_to(stored)

    def delete(self, game_id: int) -> None:
        on_table = self.sitting is not None and self.sitting.id == game_id
        with self._database.write() as db:
            games.delete(db, game_id)
            if on_table:
                remember(db, current=None, version=self.version + 1)
        if on_table:
            self._turn_to(None)

    def _turn_to(self, stored: StoredGame | None) -> None:
        self.version += 1
        self._seat(stored)
        if stored:
            self.say("start", f"{stored.game.title}. {stored.game.prompt}", stored.game.seat)

    def _seat(self, stored: StoredGame | None) -> None:
        self.sitting, self._question = stored, None
        if stored is None:
            self.keeper.do(Load(None))
        else:
            computers = frozenset(number for number, seat in enumerate(stored.seats) if seat.computer)
            self._follow(self.keeper.load(Load(stored.game, stored.entries, computers), stored.id))

    # Around the game

    def set_hints(self, seat: int, on: bool) -> None:
        sitting = self.playing()
        if not 0 <= seat < len(sitting.seats):
            raise Refused(f"This game has no seat {seat}.")
        with self._database.write() as db:
            games.set_hints(db, sitting.id, seat, on)
            seats = games.seats_of(db, sitting.id)
        self.sitting = replace(sitting, seats=seats)

    def edit_player(self, player_id: int, name: str | None, colour: int | None, listed: bool | None) -> None:
        with self._database.write() as db:
            players.edit(db, player_id, name, colour, listed)
            edited = self.sitting and games.load(db, self.sitting.id)
        if self.sitting and edited:
            if edited.game.players == self.sitting.game.players:
                self.sitting = replace(self.sitting, seats=edited.seats)
            else:
                self._seat(edited)

    def set_area(self, area: Area | None) -> None:
        if area and _size(area) < 0.01:
            raise Refused("That area is too small to throw dice in. Draw it around the whole tray.")
        with self._database.write() as db:
            remember(db, area=area)
        self.area = area
        self.do(Fence(area))

    def dismiss_notice(self) -> None:
        with self._database.write() as db:
            remember(db, notice=None)
        self.notice = None


def _size(area: Area) -> float:
    """The share of the picture that a polygon covers."""
    return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in itertools.pairwise((*area, area[0])))) / 2
