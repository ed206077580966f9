"""What happens at the table, as other programs are told it. docs/tinker/events.md makes this public."""

from collections.abc import Iterator
from typing import Any

from companion.play.commands import LoadGame, SetSeats
from companion.play.events import Announcement, LogChanged
from companion.play.messages import Say
from companion.play.reducer import Step
from companion.play.state import TableState
from companion.rules import Game

KINDS = (
    *("start", "roll", "turn", "win", "question", "correction", "keep", "score", "bust", "out"),
    *("shut", "bid", "challenge", "join", "leave", "skip", "clear"),
)

RENAMED = Announcement("corrected", None, Say.AS_GIVEN(text="A player has a new name."))

Happening = dict[str, Any]


def of(step: Step, before: TableState) -> Iterator[Happening]:
    if not (record := step.state.record):
        if before.record:
            yield {
                "kind": "clear",
                "game": before.record.id,
                "player": None,
                "scores": [],
                "text": "The game is deleted.",
            }
        return
    game, moves_changed = record.game, any(isinstance(event, LogChanged) for event in step.events)
    scored_again = any(it.message.kind is Say.LATE_DIE for it in step.announcements)
    renamed = isinstance(step.command, SetSeats) and game.players != before.game.players
    for said in [RENAMED] * renamed + step.announcements:
        if said.game and not scored_again:
            kind, more = _of_a_move(said, said.game)
        elif said.kind in ("undo", "corrected") and (moves_changed or renamed):
            kind, more = "correction", {"players": game.players, "over": game.over, "winners": game.winners}
        elif said.kind == "question" and step.state.asked != before.asked:
            kind, more = "question", {}
        elif said.kind == "start" and isinstance(step.command, LoadGame):
            resumed = step.command.how == "resumed"
            kind, more = "start", {"name": game.name, "players": game.players, "resumed": resumed}
        else:
            continue
        then = said.game or game
        player = game.turn if said.game is None else None if said.seat is None else then.players[said.seat]
        common = {"kind": kind, "game": record.id, "player": player}
        yield common | more | {"scores": then.scores, "text": str(said.message)}


def _of_a_move(said: Announcement, game: Game) -> tuple[str, Happening]:
    """`game` is the position after the move."""
    move, before = game.move, game.previous
    assert move and before
    match said.kind, move.kind:
        case "roll", _:
            return "roll", {"faces": move.faces}
        case "keep", "bid":
            return "bid", {"count": move.count, "face": move.face}
        case "keep", "challenge":
            return "challenge", {}
        case "keep", "shut":
            return "shut", {"tiles": move.faces}
        case "keep", _:
            return "keep", {"faces": move.faces or before.loose}
        case "score" | "bust", _:
            return said.kind, {"points": said.points}
        case "win", _:
            return "win", {"winners": game.winners}
    return said.kind, {}
