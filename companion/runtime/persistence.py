"""Keeps the database in step with the game: a step counts only once it is stored."""

from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

from msgspec import Struct

from companion.play.commands import (
    Command,
    Correct,
    DeviceCommand,
    LoadGame,
    MakeMove,
    SetArea,
    SetCamera,
    SetSeats,
)
from companion.play.events import LogChanged
from companion.play.game_record import Seat
from companion.play.messages import Say, TableRefusal
from companion.play.reducer import Step, reduce
from companion.play.state import TableState
from companion.rules import Game
from companion.store import StorageError, games, history, players
from companion.store.database import Database, remember


class StoreCommand(Struct, frozen=True):
    """It changes stored games or players, and may thereby change the game on the table."""


class StartGame(StoreCommand, frozen=True):
    """The game that was on the table stays in the history, finished or not."""

    game: Game
    seats: tuple[Seat, ...]


class Rematch(StoreCommand, frozen=True):
    pass


class ResumeGame(StoreCommand, frozen=True):
    id: int


class CorrectGame(StoreCommand, frozen=True):
    """Corrects any stored game, and leaves the table as it is unless that is its game."""

    id: int
    correction: Correct | None
    """None takes back the latest."""


class DeleteGame(StoreCommand, frozen=True):
    id: int


class SetHints(StoreCommand, frozen=True):
    seat: int
    on: bool


class EditPlayer(StoreCommand, frozen=True):
    id: int
    name: str | None
    colour: int | None
    listed: bool | None
    removed: bool | None


class MergePlayer(StoreCommand, frozen=True):
    id: int
    into: int | None
    """None undoes the merge."""


def apply_and_store(database: Database, state: TableState, command: Command | StoreCommand) -> Step:
    if isinstance(command, StoreCommand):
        with database.write(freeing=isinstance(command, DeleteGame)) as db:
            return _store(db, reduce(state, _run(db, state, command)))
    step = reduce(state, command)
    if any(isinstance(event, LogChanged | SetArea | SetCamera) for event in step.events):
        with database.write() as db:
            step = _store(db, step)
        if step.state.record and step.state.game.over:
            database.checkpoint()
    elif step.state.version != state.version or command == DeviceCommand("dismiss-notice"):
        with suppress(StorageError), database.write() as db:  # a full disk must not stop a question
            _store(db, step)
    return step


def _store(db: Connection, step: Step) -> Step:
    remember(db, version=step.state.version)
    for event in step.events:
        match event:
            case LogChanged(before, after, unchanged):
                games.save(db, before, after, unchanged)
                if after.game.players != before.game.players:  # the store has a newcomer's name and colour
                    step = replace(
                        step, state=reduce(step.state, SetSeats(games.seats_of(db, after.id))).state
                    )
            case LoadGame(record):
                remember(db, current=record and record.id)
            case SetArea() | SetCamera():
                remember(db, area=step.state.camera.area)
            case DeviceCommand("dismiss-notice"):
                remember(db, notice=None)
    return step


def _run(db: Connection, state: TableState, command: StoreCommand) -> Command:
    """Changes the store, and gives the command that brings the table into line with it."""
    match command:
        case StartGame(game, seats):
            return LoadGame(games.load(db, games.add(db, game, seats)))
        case Rematch():
            game = state.game
            stay = sorted(game.present if len(game.present) >= game.min_players else game.order)
            seats = tuple(replace(state.playing.seats[seat], colour=None) for seat in stay)
            return _run(db, state, StartGame(game.with_players([seat.name for seat in seats]), seats))
        case CorrectGame(game_id, correction):
            on_the_table = state.record and state.record.id == game_id
            record = state.playing if on_the_table else games.load(db, game_id)
            if not correction and not record.correction_to_undo:
                raise TableRefusal(Say.NO_CORRECTION())
            if on_the_table:
                return correction or MakeMove("undo")
            step = reduce(TableState(record), correction or MakeMove("undo"))
            if step.refusal:
                raise TableRefusal(step.refusal)
            for change in (event for event in step.events if isinstance(event, LogChanged)):
                games.save(db, change.before, change.after, change.unchanged)
        case ResumeGame(game_id):
            return LoadGame(games.load(db, game_id), "resumed")
        case DeleteGame(game_id):
            history.put_in_bin(db, game_id)
            if state.record and state.record.id == game_id:
                return LoadGame(None)
        case SetHints(seat, on):
            if not 0 <= seat < len(state.playing.seats):
                raise TableRefusal(Say.NO_SUCH_SEAT(seat=seat))
            games.set_hints(db, state.playing.id, seat, on)
        case EditPlayer(player_id, new_name, colour, listed, removed):
            players.edit(db, player_id, new_name, colour, listed, removed)
        case MergePlayer(player_id, None):
            players.unmerge(db, player_id)
        case MergePlayer(player_id, int(into)):
            players.merge(db, player_id, into)
    return SetSeats(games.seats_of(db, state.record.id)) if state.record else LoadGame(None, "restored")
