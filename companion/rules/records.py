"""The plain values that a game hands out."""

from typing import Literal, NamedTuple

from companion.rules.moves import Move

DieState = Literal["loose", "kept", "aside"]
EventKind = Literal["roll", "keep", "bust", "score", "out", "turn", "win", "join", "leave", "skip"]
Purpose = Literal["turn", "opening", "lucky", "showing"]

WITHOUT_DICE = "entered without dice"


class TurnDie(NamedTuple):
    """A die of this turn: loose, kept by a move, or set aside by the rules."""

    face: int
    state: DieState = "loose"
    fresh: bool = True  # from the latest roll


class Choice(NamedTuple):
    """A legal move other than a roll or an undo."""

    move: Move
    label: str
    worth: int = 0
    then_roll: int = 0  # the dice that the same player throws next in this turn


class Event(NamedTuple):
    """Something to announce. `keep` stands for every choice that scores nothing yet, bids included."""

    kind: EventKind
    seat: int | None
    text: str
    points: int = 0  # of a score: the change to that seat's total; of a bust: what the turn had gathered
    hot: bool = False


class Turn(NamedTuple):
    """A finished turn. `points` is what it was worth in the game's `turn_unit`."""

    seat: int
    round: int
    dice: tuple[TurnDie, ...]
    points: int
    reason: str
    bust: bool
    playoff: bool
