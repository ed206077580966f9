"""One game with its players, its log of moves, and what is needed to undo its corrections."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, Self

from companion.rules import Game, Move, Refused
from companion.rules.moves import SEAT_CHANGES
from vision.tray import TrackedDie

Source = Literal["camera", "tap", "button", "demo", "computer"]
Row = tuple[str, Source, bool]
"""An entry as files hold it."""


class SeenRoll(NamedTuple):
    picture: int
    dice: tuple[TrackedDie, ...]


@dataclass(frozen=True)
class Entry:
    move: Move
    source: Source
    corrected: bool = False
    seen: SeenRoll | None = field(default=None, compare=False)
    """What the camera saw of a roll. It is not stored."""

    @classmethod
    def of(cls, row: Row) -> Self:
        if (move := Move.parse(row[0])).kind == "undo":
            raise Refused("A list of the moves that stand holds no undo.")
        return cls(move, row[1], bool(row[2]))

    @property
    def row(self) -> Row:
        return str(self.move), self.source, self.corrected

    def renamed(self, names: Mapping[str, str]) -> Self:
        name = names.get(self.move.name)
        return replace(self, move=self.move._replace(name=name)) if name else self


class LaterMove(NamedTuple):
    """A move that followed a corrected one, with the turn that it belongs to."""

    entry: Entry
    round: int
    seat: int
    purpose: str
    opens_turn: bool


class Correction(NamedTuple):
    """It took `removed` from the log after the first `unchanged` entries, and left `length` entries.

    `length` is None while it is unfinished: the players have yet to play what the corrected game lacks.
    """

    unchanged: int
    removed: tuple[Entry, ...]
    length: int | None
    waiting: tuple[LaterMove, ...] = ()
    """The moves that go back into the log once the players have finished the turn that is due."""
    short_roll: tuple[int, ...] = ()
    """The faces of the first waiting move, if that is a roll which now needs more dice."""

    def renamed(self, names: Mapping[str, str]) -> Self:
        waiting = tuple(later._replace(entry=later.entry.renamed(names)) for later in self.waiting)
        return self._replace(removed=tuple(entry.renamed(names) for entry in self.removed), waiting=waiting)


@dataclass(frozen=True)
class StoredCorrection:
    """A correction as the database and recordings hold it."""

    unchanged: int
    removed: tuple[Row, ...]
    length: int | None
    waiting: tuple[tuple[Row, int, int, str, bool], ...]
    short_roll: tuple[int, ...]

    @classmethod
    def of(cls, it: Correction) -> Self:
        waiting = tuple((later.entry.row, *later[1:]) for later in it.waiting)
        return cls(it.unchanged, tuple(entry.row for entry in it.removed), it.length, waiting, it.short_roll)

    def correction(self) -> Correction:
        waiting = tuple(LaterMove(Entry.of(later[0]), *later[1:]) for later in self.waiting)
        return Correction(
            self.unchanged, tuple(map(Entry.of, self.removed)), self.length, waiting, self.short_roll
        )


@dataclass(frozen=True)
class Seat:
    name: str
    colour: int | None = None
    computer: str | None = None
    """The strength of the computer that plays this seat, if one does."""
    hints: bool = False


@dataclass(frozen=True, eq=False)
class GameRecord:
    game: Game
    """The position after `entries`."""
    seats: tuple[Seat, ...]
    """One for each of that position's players."""
    entries: tuple[Entry, ...] = ()
    corrections: tuple[Correction, ...] = ()
    id: int = 0
    started: str = ""
    seed: int = 0

    @classmethod
    def new(cls, game: Game, computers: Collection[int] = ()) -> Self:
        """For a game that has not begun, and is in no database."""
        players = enumerate(game.players)
        return cls(
            game, tuple(Seat(name, computer="normal" if at in computers else None) for at, name in players)
        )

    @classmethod
    def played(
        cls, rules: type[Game], options: Mapping[str, Any], seats: Sequence[Seat], entries: Sequence[Entry]
    ) -> Self:
        """`seats` has everybody, also those who joined later."""
        comings = (entry.move for entry in reversed(entries) if entry.move.kind in ("join", "leave"))
        first = {move.name: move.kind for move in comings}
        game = rules([seat.name for seat in seats if first.get(seat.name) != "join"], options)
        record = cls(game, tuple(seats)).adding(entries)
        if record.seats != tuple(seats):
            raise Refused("Its players are not those that its moves name.")
        return record

    def with_seats(self, seats: Sequence[Seat]) -> Self:
        """The same game, with its players under these names, colours and hints."""
        names = {
            old: seat.name for old, seat in zip(self.game.players, seats, strict=True) if old != seat.name
        }
        if not names:
            return replace(self, seats=tuple(seats))
        entries = [entry.renamed(names) for entry in self.entries]
        again = self.played(type(self.game), self.game.options, seats, entries)
        corrections = tuple(correction.renamed(names) for correction in self.corrections)
        return replace(
            self, game=again.game, seats=again.seats, entries=again.entries, corrections=corrections
        )

    @property
    def is_demo(self) -> bool:
        """Whether the demo threw any of its dice."""
        return any(entry.source == "demo" for entry in self.entries)

    @property
    def unfinished(self) -> Correction | None:
        """The correction whose later moves wait for a turn to be finished, if there is one."""
        return self.corrections[-1] if self.corrections and self.corrections[-1].length is None else None

    @property
    def latest_by_a_player(self) -> int:
        """The place in the log of the latest move that no computer made, or -1."""
        places = reversed(range(len(self.entries)))
        return next((at for at in places if self.entries[at].source != "computer"), -1)

    @property
    def correction_to_undo(self) -> Correction | None:
        """The latest correction, unless a player has moved since it was finished."""
        latest = self.corrections[-1] if self.corrections else None
        return (
            latest if latest and (latest.length is None or latest.length > self.latest_by_a_player) else None
        )

    @property
    def latest_roll(self) -> int | None:
        """Its place in the log."""
        places = reversed(range(len(self.entries)))
        return next((at for at in places if self.entries[at].move.kind == "roll"), None)

    def game_at(self, length: int) -> Game:
        game = self.game
        while game.length > length and game.previous:
            game = game.previous
        return game

    def adding(self, entries: Iterable[Entry]) -> Self:
        game, added = self.game, []
        for entry in entries:
            game = game.play(entry.move)
            added.append(replace(entry, move=game.move) if game.move and game.move != entry.move else entry)
        return self.at(game, (*self.entries, *added))

    def cut(self, length: int) -> Self:
        """This, with only the first `length` moves."""
        return self.at(self.game_at(length), self.entries[:length])

    def at(self, game: Game, entries: tuple[Entry, ...]) -> Self:
        """This, with another log, in which other players may have joined."""
        known = {seat.name: seat for seat in self.seats}
        seats = tuple(known.get(name) or Seat(name) for name in game.players)
        return replace(self, game=game, seats=seats, entries=entries)


def starts_a_turn(game: Game) -> bool:
    last = game.previous
    if game.move and game.move.kind in SEAT_CHANGES:
        return not game.rolls
    return last is None or bool(game.ended) or (game.seat, game.purpose) != (last.seat, last.purpose)


def common_length(one: tuple[object, ...], other: tuple[object, ...]) -> int:
    """How many first items the two share."""
    shorter = min(len(one), len(other))
    if one[:shorter] == other[:shorter]:
        return shorter
    return next(at for at in range(shorter) if one[at] is not other[at] and one[at] != other[at])
