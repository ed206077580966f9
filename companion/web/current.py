"""The table that this app serves, and the one way for a route to change its game."""

from flask import Response, abort, current_app

from companion.play.commands import Command, PressButton
from companion.play.game_record import GameRecord
from companion.runtime.app import Table
from companion.runtime.game_loop import Seen
from companion.runtime.persistence import StoreCommand
from companion.store import cards, games
from companion.web.bodies import Tap, body
from companion.web.https import Https
from companion.web.launch import Launch


def table() -> Table:
    served: Table = current_app.extensions["table"]
    return served


def own_cards() -> cards.OwnCards:
    """Read afresh, so a new file needs no restart."""
    return cards.load(table().settings.storage.folder)


def https() -> Https:
    served: Https = current_app.extensions["https"]
    return served


def launch() -> Launch:
    served: Launch = current_app.extensions["launch"]
    return served


def take_turn_to_change() -> None:
    """The caller must release `launch().changing`."""
    if not launch().changing.acquire(timeout=0.2):
        abort(409, "A backup is being restored. Try again when that is done.")


def send(command: Command | StoreCommand, tap: Tap | None = None, status: int = 200) -> Response:
    """Has the game apply a command, and replies with the state."""
    tap = tap or body(Tap)
    highlight = tap.highlight if isinstance(command, PressButton) else None
    table().loop.call(command, Seen(tap.version, tap.view, highlight))
    return Response(table().screens.text, status, mimetype="application/json")


def stored_game(game_id: int) -> GameRecord:
    if (record := table().state.record) and record.id == game_id:
        return record
    with table().database.read() as db:
        return games.load(db, game_id)
