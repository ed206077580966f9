"""All that the table holds, and the steps by which it changes."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import NamedTuple, Self

from companion.rules import Game, Move, Refused
from companion.table.cast import UNSEEN, Cast
from companion.table.inputs import Push
from companion.table.judge import judge, judge_side
from companion.table.log import Entry, Event, Source
from companion.table.questions import Answer, Question
from companion.table.sides import Sample, Sides
from vision.tray import Throw, Tray

PATIENCE = 4.0
"""Seconds to wait for the rest of a short throw before speaking up."""


class Scored(NamedTuple):
    """The latest throw that became a roll, which a late die or a correction may yet change."""

    before: Game
    after: Game
    cast: Cast
    selected: Move | None


class Standing:
    """Every attribute holds an immutable value, so a shallow copy is a whole new table.

    The methods that assign only ever run on such a draft. One that raises `Refused` spoils it.
    """

    source: Source = "camera"
    game: Game | None = None
    entries: tuple[Entry, ...] = ()
    computers: frozenset[int] = frozenset()

    tray = Tray()
    rolling_since = 0.0
    throws = 0  # how many there have been, which numbers their pictures
    cups = False  # dice that did not roll have counted in this game, so somebody throws with a cup
    sides = Sides()
    cast = Cast()
    scored: Scored | None = None
    backlog: tuple[tuple[Throw, int], ...] = ()  # throws made while a question stood, and their pictures

    question: Question | None = None
    question_id = 0
    asked = False  # not while a short throw waits for its last dice
    ask_at: float | None = None
    answer = 0  # the highlighted one

    selected: Move | None = None
    early: tuple[tuple[Push, float], ...] = ()  # presses made while dice rolled, with the frames' time
    banked_at: float | None = None
    notice: str | None = None

    # What the latest input brought about
    events: tuple[Event, ...] = ()
    untouched = 0  # how many of the first entries it left alone
    rematch = False

    def draft(self) -> Self:
        draft = copy(self)
        draft.events, draft.untouched, draft.rematch = (), len(self.entries), False
        return draft

    @property
    def playing(self) -> Game:
        if self.game is None:
            raise Refused("There is no game yet. Start one on the screen.")
        return self.game

    @property
    def computers_turn(self) -> bool:
        return self.game is not None and not self.game.over and self.game.seat in self.computers

    @property
    def secret(self) -> bool:
        return self.game is not None and self.game.secret

    @property
    def watching(self) -> bool:
        """Whether a throw would be a player's move."""
        return not (self.game is None or self.game.over or self.game.secret or self.computers_turn)

    def say(self, kind: str, text: str) -> None:
        self.events += (Event(kind, self.game.seat if self.game else None, text),)
        if kind in ("notice", "refused"):
            self.notice = text

    def add(self, entries: Iterable[Entry]) -> None:
        """Pass these moves through the rules and into the log."""
        game, added = self.playing, tuple(entries)
        for entry in added:
            game = game.play(entry.move)
            self.events += tuple(Event(*event) for event in game.events)
        self.game, self.entries = game, self.entries + added
        if added:
            self.selected = self.banked_at = None

    def cut(self, length: int) -> None:
        """Take back all moves but the first `length`."""
        game = self.playing
        while game.length > length:
            game = game.play(Move("undo"))
        self.game, self.entries, self.selected = game, self.entries[:length], None
        self.untouched = min(self.untouched, length)
        self.sides = self.sides.cut(length)
        if self.scored and self.scored.after.length > length:
            self.scored = None
        self.forget()

    def forget(self) -> None:
        """Whatever lies in the tray now is no throw."""
        self.cast, self.backlog = Cast(), ()
        self.pose(None)

    def make(self, moves: Iterable[Move], source: Source) -> None:
        """Make moves that a player chose, and judge any waiting throw by where they lead."""
        made = tuple(moves)
        self.add(Entry(move, source) for move in made)
        if made[-1].kind == "roll":
            self.settle(Cast())
        else:
            self.settle(self.cast if self.playing.rolls else replace(self.cast, stayed=(), lifted=()))

    def give(self, answer: Answer, source: Source) -> None:
        self.add(Entry(move, self.source if move.kind == "roll" else source) for move in answer.moves)
        self.settle(answer.cast)

    def settle(self, cast: Cast) -> None:
        """Score this cast if it is clear, and ask about it if not."""
        game = self.playing
        if not self.watching:
            self.forget()
            return
        self.cast = cast
        if not cast.waiting:
            self.pose(None)
            return
        verdict = judge(game, cast, self.selected)
        if isinstance(verdict, Question):
            self.pose(verdict)
            return
        selected = self.selected
        if question := judge_side(game, cast, selected, self.sides):
            self.pose(question)
            return
        self.add(Entry(move, self.source, cast.corrected and move.kind == "roll") for move in verdict)
        self.note_roll(Scored(game, self.playing, cast, selected))
        self.pose(None)

    def note_roll(self, scored: Scored) -> None:
        """The dice of this roll are the ones that the next keep is made from."""
        self.scored = scored
        game, cast = self.playing, scored.cast
        self.cups |= not cast.stayed and not any(die.rolled for die in cast.dice)
        if cast.side is not None:
            self.sides = self.sides.adding(Sample(game.length, scored.before.seat, cast.side, cast.claimed))
        held = cast.stayed if game.rechoose else ()
        seen = (die for die in cast.dice if die.id != UNSEEN)
        self.cast = Cast(stayed=(*held, *seen)) if game.rolls else Cast()

    def pose(self, question: Question | None) -> None:
        if question == self.question:
            return
        self.question, self.asked, self.ask_at, self.answer = question, False, None, 0
        if question:
            self.question_id += 1
            if question.count:
                self.ask_at = self.tray.time + PATIENCE
            else:
                self.ask()

    def ask(self) -> None:
        if self.question:
            self.asked, self.ask_at = True, None
            self.say("question", self.question.text)
