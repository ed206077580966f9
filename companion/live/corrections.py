"""Changing, adding or deleting an earlier move, and what becomes of those that follow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from companion.rules import Game, Move, Refused
from companion.table import Entry

ACTIONS = ("replace", "insert", "delete")


@dataclass
class Outcome:
    game: Game
    entries: list[Entry]
    shift: bool
    """Whether later moves went to whoever is due now, or stayed with the players who made them."""
    dropped: list[dict[str, Any]] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    either: bool = False
    """Whether the other choice of `shift` would end differently."""

    def play(self, entry: Entry) -> None:
        self.game = self.game.play(entry.move)
        self.entries.append(entry)

    def preview(self, before: Game) -> dict[str, Any]:
        totals = zip(before.players, before.scores, self.game.scores, strict=True)
        news = [f"{name} now has {new}." for name, old, new in totals if new != old]
        return self.game.summary() | {
            "before": before.scores,
            "after": self.game.scores,
            "dropped": self.dropped,
            "changed": self.changed,
            "text": " ".join(news) or "No total changes.",
            "shift": self.shift,
            "either": self.either,
        }


def correct(
    game: Game,
    entries: Sequence[Entry],
    action: str,
    index: int,
    move: Move | None,
    shift: bool | None = None,
) -> Outcome:
    """The game after the correction. Raises `Refused` if the new move itself is not allowed there."""
    if not 0 <= index < len(entries) + (action == "insert"):
        raise Refused(f"This game has no move number {index}.")
    if action == "delete":
        new = None
    elif move is None or move.kind == "undo":
        raise Refused('Give the move that was really made, such as "roll 1 5 5".')
    elif action == "insert":
        new = Entry(move, "tap")
    else:
        new = entries[index]._replace(move=move, corrected=True)
    history, resume = game.history(), index + (action != "insert")
    stay, go = (_replay(history, entries, index, new, resume, shift) for shift in (False, True))
    if shift is None:
        # A misread face leaves the turns as they were played. A missed or phantom roll may have put the
        # table a player out, which shows as moves that fit only when they change hands.
        undone = stay.game.moves() == game.moves()
        shift = action != "replace" and (undone or len(go.dropped) < len(stay.dropped))
    return replace(go if shift else stay, either=stay.entries != go.entries)


def _replay(
    history: Sequence[Game], entries: Sequence[Entry], index: int, new: Entry | None, resume: int, shift: bool
) -> Outcome:
    outcome = Outcome(history[index], list(entries[:index]), shift)
    if new:
        outcome.play(new)
    closed = bool(new and outcome.game.ended)  # the turn being replayed has ended in the corrected game
    stuck, moved = "", 0
    for number in range(resume, len(entries)):
        entry, was = entries[number], history[number]
        if was.ended and number > index and not shift:
            stuck = stuck or _finish_turn(outcome, closed)
            closed = False
        now = outcome.game
        try:
            if stuck:
                raise Refused(stuck)
            if not (shift or now.over) and (closed or now.seat != was.seat):
                raise Refused(f"{was.player}'s turn is over by then.")
            _play_or_mend(outcome, entry, was)
        except Refused as refused:
            dropped = {"index": number, "move": str(entry.move), "player": was.player, "why": str(refused)}
            outcome.dropped.append(dropped)
        else:
            closed = outcome.game.ended is not None
            moved += now.seat != was.seat
    if moved:
        outcome.changed.append(f"{moved} later {'moves go' if moved > 1 else 'move goes'} to another player.")
    return outcome


def _finish_turn(outcome: Outcome, closed: bool) -> str:
    """The next player took the dice here. Banks a turn that is now still open, or says why play stops."""
    game = outcome.game
    if closed or not game.rolls:
        return ""
    if not (game.bank and game.play(game.bank.move).ended):
        return f"{game.player} must finish the corrected turn first."
    outcome.changed.append(
        f"{game.player}'s turn no longer ends by itself, so it is banked: {game.bank.worth}."
    )
    outcome.play(Entry(game.bank.move, "tap"))
    return ""


def _play_or_mend(outcome: Outcome, entry: Entry, was: Game) -> None:
    """A keep that named a misread die becomes the likest legal keep of as many dice."""
    game, kept = outcome.game, entry.move.faces
    if entry.move.kind == "keep" and not game.allows(entry.move):
        keeps = [c.move for c in game.choices() if c.move.kind == "keep" and len(c.move.faces) == len(kept)]
        if keeps:
            showing, showed = (Counter(die.face for die in at.dice) for at in (game, was))
            meant = Counter(kept) + (showing - showed)
            likest = max(keeps, key=lambda keep: (Counter(keep.faces) & meant).total())
            outcome.changed.append(f'{game.player}\'s "{entry.move}" becomes "{likest}".')
            entry = entry._replace(move=likest)
    outcome.play(entry)
