"""What Keep steps through, and what Bank would do."""

from typing import NamedTuple

from companion.rules import Choice, Game, Move
from companion.rules.moves import BANK


class Action(NamedTuple):
    label: str
    moves: tuple[Move, ...]

    def after(self, game: Game) -> Game:
        for move in self.moves:
            game = game.play(move)
        return game


def selectable(game: Game, suggested: str | None = None) -> list[Choice]:
    """The best keep, then any boxes or bids, then the other keeps, which the camera can mostly tell.

    A choice that a hint has `suggested` counts as the best of its kind.
    """
    choices = [choice for choice in game.choices() if choice.move != BANK]
    if suggested:
        choices.sort(key=lambda choice: str(choice.move) != suggested)
    keeps = [choice for choice in choices if choice.move.kind == "keep"]
    return [*keeps[:1], *(choice for choice in choices if choice.move.kind != "keep"), *keeps[1:]]


def highlighted(game: Game, selected: Move | None, suggested: str | None = None) -> Choice | None:
    """The selected choice, or else the box or bid that Bank would confirm, or else the best keep."""
    choices = selectable(game, suggested)
    if selected:
        return next(choice for choice in choices if choice.move == selected)
    return min(choices, key=lambda choice: choice.move.kind == "keep", default=None)


def next_choice(game: Game, selected: Move | None, suggested: str | None = None) -> Choice | None:
    """Where a tap on Keep goes. The first tap takes the best keep, but steps past a box that is lit."""
    choices = selectable(game, suggested)
    if not choices:
        return None
    if selected is None and choices[0].move.kind == "keep":
        return choices[0]
    at = [choice.move for choice in choices].index(selected) if selected else 0
    return choices[(at + 1) % len(choices)]


def bank_action(game: Game, selected: Move | None, suggested: str | None = None) -> Action | None:
    """Bank makes the selected keep final and banks if the rules then allow it, or confirms a box or bid."""
    lit = highlighted(game, selected, suggested)
    if lit and lit.move.kind != "keep":
        return Action(lit.label, (lit.move,))
    if lit and selected:
        kept = game.play(selected)
        bank = None if kept.ended else kept.bank
        return Action(bank.label, (selected, BANK)) if bank else Action(lit.label, (selected,))
    return Action(game.bank.label, (BANK,)) if game.bank else None


def turn_enders(game: Game, selected: Move | None) -> list[Action]:
    """The ways to end this turn without another roll, what Bank would do first."""
    actions = [
        Action(choice.label, (choice.move,)) for choice in game.choices() if choice.move.kind != "keep"
    ]
    if first := bank_action(game, selected):
        same = first.moves[-1], first.after(game).scores
        actions = [first, *(each for each in actions if (each.moves[-1], each.after(game).scores) != same)]
    return [action for action in actions if action.after(game).ended]
