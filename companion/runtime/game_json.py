"""A game as the screens are told it."""

from collections.abc import Callable
from typing import Any

from companion.play.game_record import Entry, GameRecord, starts_a_turn
from companion.rules import Game, Turn
from companion.rules.moves import SEAT_CHANGES

_AS_THEY_ARE = (
    *("seat", "length", "prompt", "progress", "round", "turn_points", "reason"),
    *("dice_due", "purpose", "secret", "chore", "any_number", "lowest_wins", "keeps_score"),
)


def _heading(stored: GameRecord) -> dict[str, Any]:
    game = stored.game
    return {
        "id": stored.id,
        **game.summary(),
        "refused": None,
        "title": game.title,
        "players": game.players,
        "options": dict(game.options),
        "house_rules": game.house_rules,
        "outcome": game.outcome,
        "score_unit": game.score_unit,
        "turn_unit": game.turn_unit,
        "moves_waiting": len(stored.unfinished.waiting) if stored.unfinished else None,
    }


def _turn(turn: Turn) -> dict[str, Any]:
    return turn._asdict() | {"dice": [die._asdict() for die in turn.dice]}


def position(stored: GameRecord) -> dict[str, Any]:
    """The game as it stands, for the screen on which it is played."""
    game = stored.game
    return {
        **_heading(stored),
        **{name: getattr(game, name) for name in _AS_THEY_ARE},
        "standings": [
            standing | {"colour": seat.colour, "computer": seat.computer, "hints": seat.hints}
            for standing, seat in zip(game.standings(), stored.seats, strict=True)
        ],
        "task": None if game.over else game.task,
        "can_undo": bool(stored.entries or stored.corrections),
        "dice": [die._asdict() for die in game.dice],
        "last_turn": game.last_turn and _turn(game.last_turn),
        "choices": [choice._asdict() | {"move": str(choice.move)} for choice in game.choices()],
        "board": game.board(),
        "without_dice": game.without_dice()
        if game.purpose == "turn" and not (game.rolls or game.over)
        else None,
        "can_skip": game.allows("skip"),
    }


def record(stored: GameRecord, dice_of: Callable[[Entry], object] | None = None) -> dict[str, Any]:
    """The whole game, turn by turn. Moves that belong to no finished turn have `points` of None.

    A change of seat between turns stands alone, under the seat that it names.
    """
    game, history = stored.game, stored.game.history()

    def scores(then: Game) -> tuple[int, ...]:
        """Those who have yet to join stand at what they will start with."""
        return then.scores + (game.starting_score(),) * (len(game.players) - len(then.players))

    turns: list[dict[str, Any]] = []
    for index, entry in enumerate(stored.entries):
        before, after = history[index : index + 2]
        seat = after.require_seat(entry.move.name) if entry.move.name else before.seat
        said = after.events[0].text if entry.move.kind in SEAT_CHANGES else ""
        if starts_a_turn(before):
            unfinished = {"points": None, "reason": "", "bust": False}
            turns.append({"seat": seat, "round": before.round, **unfinished, "moves": []})
        turn = turns[-1]
        move = {"index": index, "move": str(entry.move), "seat": seat}
        move |= {"source": entry.source, "corrected": entry.corrected}
        turn["moves"].append(move | {"dice": dice_of(entry)} if dice_of else move)
        if said and starts_a_turn(after):
            turn["reason"] = said.removesuffix(".")
        turn["scores"] = scores(after)
        if after.ended:
            turn.update(points=after.ended.points, reason=after.ended.reason, bust=after.ended.bust)
    return {
        **_heading(stored),
        "colours": [seat.colour for seat in stored.seats],
        "computers": [seat.computer for seat in stored.seats],
        "started": stored.started,
        "demo": stored.is_demo,
        "target": game.target,
        "start_scores": scores(history[0]),
        "left": sorted(game.left),
        "lowest_wins": game.lowest_wins,
        "keeps_score": game.keeps_score,
        "card": game.own_card or None,
        "adjust_at": max((it.length for it in history if not (it.over or it.playoff)), default=0),
        "can_undo_correction": bool(stored.correction_to_undo),
        "moves": [str(entry.move) for entry in stored.entries],
        "turns": turns,
    }
