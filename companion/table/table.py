"""The table: each input gives a new one, with the change to the log and the events that it brought."""

from dataclasses import dataclass, replace
from typing import Any

from companion.rules import Refused
from companion.table import presses, taps, throws
from companion.table.inputs import Choose, Faces, Input, Load, Play, Push, Replace, Rest, Select
from companion.table.log import Change, Event, Source
from companion.table.standing import PATIENCE, Standing
from companion.table.view import view
from vision.tray import State, Tray


@dataclass(frozen=True)
class Step:
    table: "Table"
    change: Change | None = None
    events: tuple[Event, ...] = ()
    refused: str | None = None
    rematch: bool = False
    """The players ask for the same game again."""
    changed: bool = True
    """Whether the view may differ."""


class Table(Standing):
    """No method changes the table that it is called on, so one whose change cannot be stored is dropped."""

    def __init__(self, source: Source = "camera") -> None:
        self.source = source

    def view(self) -> dict[str, Any]:
        return view(self)

    def do(self, given: Input, look: presses.Look = lambda: None) -> Step:
        """Take a press or a tap. `look` reads the tray afresh, should that be asked for."""
        table = self.draft()
        table.notice = None
        try:
            match given:
                case Load():
                    taps.load(table, given)
                    return Step(table)
                case Push():
                    presses.push(table, given, look)
                case Play():
                    taps.play(table, given)
                case Select(move):
                    taps.select(table, move)
                case Choose(index):
                    taps.choose(table, index, "tap")
                case Faces(faces):
                    taps.set_faces(table, faces)
                case Replace(entries):
                    taps.replace_log(table, entries)
                case Rest():
                    return replace(self.see(Tray(self.tray.time)), changed=True)
        except Refused as refused:
            table = self.draft()
            table.say("refused", str(refused))
            return Step(table, events=table.events, refused=str(refused))
        return self._step_to(table, True)

    def see(self, tray: Tray) -> Step:
        """Take what the tracker made of one frame."""
        table = self.draft()
        table.tray = tray
        if tray.state is State.ROLLING and self.tray.state is not State.ROLLING:
            table.rolling_since = tray.time
        if tray.trouble and tray.trouble != self.tray.trouble and table.watching:
            table.events += (Event("notice", None, tray.trouble.text),)
        if tray.throw:
            table.throws += 1
            table.notice = None
            throws.take_throw(table, tray.throw, table.throws)
        elif table.question:
            throws.look_again(table, tray)
            table._lose_patience()
        if table.early and (tray.throw or not presses.still_rolling(table)):
            table = table._after_early_presses(self)
        same = (tray.state, tray.trouble, table.question) == (
            self.tray.state,
            self.tray.trouble,
            self.question,
        )
        return self._step_to(table, bool(tray.throw or self.early != table.early or table.events or not same))

    def _lose_patience(self) -> None:
        if self.ask_at is None or self.question is None:
            return
        if self.tray.state in (State.HAND, State.ROLLING):
            self.ask_at = max(self.ask_at, self.tray.time + PATIENCE / 2)
        elif self.tray.time >= self.ask_at:
            self.ask_at = None
            if self.question.has_a_guess or self.cast.missing:
                self.ask()
            else:
                self.say("notice", f"{self.question.count}.")

    def _after_early_presses(self, before: "Table") -> "Table":
        table, early = self, self.early
        table.early = ()
        for push, time in early:
            trial = table.draft()
            trial.events, trial.untouched = table.events, table.untouched
            try:
                presses.meant_now(trial, before, push, time)
                table = trial
            except Refused as refused:
                table.say("refused", str(refused))
        return table

    def _step_to(self, table: "Table", changed: bool) -> Step:
        change = Change.between(self.entries, table.entries, table.untouched)
        # A question that this very input also answered is not worth asking.
        standing = table.question and table.question.text
        events = tuple(event for event in table.events if event.kind != "question" or event.text == standing)
        return Step(table, change, events, rematch=table.rematch, changed=changed)
