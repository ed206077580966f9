"""The engine: one immutable game, the checks that all moves pass, and the hooks that each game fills in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from companion.rules.board import Widget
from companion.rules.moves import BANK, FACES, KINDS, SEAT_CHANGES, Faces, Move, split_keyword, split_player
from companion.rules.players import MAX_PLAYERS, read_name, seat_players
from companion.rules.records import Choice, TurnDie
from companion.rules.seats import MOST_POINTS, Seats
from companion.rules.words import Refused, listed, many_dice

_HOW_IT_WAS_REACHED = {"previous", "move", "length", "events", "ended"}
MOST_DICE = 100  # in a roll of any number


class Game(Seats):
    """A game at one moment. `play` returns the next moment and leaves this one as it is."""

    previous: Self | None = None
    move: Move | None = None
    length = 0

    def __init__(self, players: Sequence[str], options: Mapping[str, object] | None = None) -> None:
        self.players = seat_players(self.title, self.min_players, players)
        self.options = self.read_options({} if options is None else options)
        self.order = tuple(range(len(self.players)))
        self.scores = (self.starting_score(),) * len(self.players)
        if self.options["first"] == "roll":
            self.purpose, self.ranking = "opening", (self.order,)
        self.set_up()
        if self.purpose != "opening":
            self.begin()

    @classmethod
    def describe(cls, options: Mapping[str, object] | None = None) -> dict[str, Any]:
        """The rule sheet as JSON, worded for these options. Raises `Refused` if they will not do."""
        game = cls([f"Player {seat + 1}" for seat in range(cls.min_players)], options)
        return {
            "name": cls.name,
            "title": cls.title,
            "other_names": list(cls.other_names),
            "family": cls.family,
            "emblem": list(cls.emblem),
            "blurb": cls.blurb,
            "needs": game.needs,
            "min_players": cls.min_players,
            "max_players": MAX_PLAYERS,
            "rules": [*game.rules, game._who_starts],
            "has_card": "score" in cls.accepts,
            "own": bool(cls.own_card),
            "options": [option.describe() for option in cls.all_options()],
        }

    @property
    def _who_starts(self) -> str:
        if self.options["first"] == "seat":
            return "The first player in the list starts, and play passes to the left."
        then = "You play in order, highest first" if self.ranks_everybody else "The highest goes first"
        return f"To see who starts, everyone rolls one die. {then}, and anyone who ties rolls again."

    # Playing

    def read(self, move: Move | str) -> Move:
        """The move under this game's own names for its players and boxes. Text may start with "Blue:"."""
        if isinstance(move, str):
            move = Move.parse(self._without_player(move))
        if move.name and (seat := self.seat_of(move.name)) is not None:
            return move._replace(name=self.players[seat])
        return move

    def _without_player(self, text: str) -> str:
        typed, move = split_player(text)
        if not typed or (split_keyword(text)[0] in KINDS and self.seat_of(typed) is None):
            return text
        seat = self.require_seat(read_name(typed))
        if seat != self.seat and not self.over:
            missing = " Is a line missing above this one?" if self.rolls else ""
            raise Refused(f"It is {self.player}'s turn, not {self.players[seat]}'s.{missing} {self._call}")
        return move

    def play(self, move: Move | str) -> Self:
        """The game after this move. Raises `Refused`, with the reason, if the rules do not allow it."""
        move = self.read(move)
        if move.kind == "undo":
            if self.previous is None:
                raise Refused("There is no move to take back.")
            return self.previous
        self._check(move)
        after = object.__new__(type(self))
        after.__dict__.update(self.__dict__)
        after.previous, after.move, after.length = self, move, self.length + 1
        after.events, after.ended, after.chore = (), None, ""
        if move.kind == "roll":
            after._roll(tuple(sorted(move.faces)))
        elif move.kind == "keep":
            after.has_kept = True
            after.hold(move.faces)
            after.say("keep", f"{self.player} keeps {listed(move.faces)}.")
            after.on_keep(tuple(sorted(move.faces)))
        elif move.kind in SEAT_CHANGES:
            after.change_seats(move)
        else:
            after.on_move(move)
        return after

    def allows(self, move: Move | str) -> bool:
        try:
            self.play(move)
        except Refused:
            return False
        return True

    def _check(self, move: Move) -> None:
        kind = move.kind
        if self.over:
            raise Refused(f"The game is over. {self.outcome}")
        if kind in SEAT_CHANGES:
            return
        if kind != "roll" and kind not in self.accepts:
            moves = listed(("roll", *self.accepts, "undo"))
            raise Refused(f'{self.title} has no "{kind}". Its moves are {moves}.')
        for face in move.faces if kind != "shut" else ():
            if face not in FACES:
                raise Refused(f"A die shows 1 to 6, not {face}.")
        if kind == "roll":
            if not (due := self.dice_due):
                raise Refused(f"It is not time to roll. {self._call}")
            if not self.takes_roll_of(count := len(move.faces)):
                wanted = f"1 to {MOST_DICE} dice" if self.takes_roll_of(due + 1) else many_dice(due)
                raise Refused(f"{self.player} must roll {wanted}, not {count}.")
        elif self.purpose == "turn" and move.points is not None:
            if self.rolls:
                raise Refused(f"{self.player} has rolled, so the dice give this turn's score. {self._call}")
            if move.points > MOST_POINTS:
                raise Refused(f"A turn can score at most {MOST_POINTS:,}.")
        elif self.purpose != "turn" or (kind not in ("bid", "challenge") and not self.rolls):
            raise Refused(f"A roll comes first. {self._call}")
        elif kind == "keep" and not move.faces:
            raise Refused("Keep at least one die.")
        elif kind == "keep" and self.has_kept:
            raise Refused(f"You can keep only once after each roll. {self._call}")

    def _roll(self, faces: Faces) -> None:
        self.say(
            "roll", f"{self.player} {'shows' if self.purpose == 'showing' else 'rolls'} {listed(faces)}."
        )
        if self.purpose == "opening":
            self.roll_to_start(faces[0])
            return
        held = [TurnDie(die.face, die.state, False) for die in self.dice if die.state != "loose"]
        if len(held) == len(self.dice):  # with none loose, all were picked up again
            held = []
        self.dice = (*held, *map(TurnDie, faces))
        self.rolls += 1
        self.has_kept = False
        self.on_roll(faces)

    # What is due

    @property
    def dice_due(self) -> int:
        """The number of dice that a roll must have now, or 0 if no roll is legal."""
        return 0 if self.over else 1 if self.purpose == "opening" else self.due()

    def takes_roll_of(self, count: int) -> bool:
        if self.any_number and self.purpose == "turn" and not self.over:
            return 0 < count <= MOST_DICE
        return count == self.dice_due > 0

    @property
    def on_saved_rolls(self) -> bool:
        """Whether the turn has had its usual rolls, so that any more are saved ones."""
        return False

    @property
    def secret(self) -> bool:
        """Whether the players' dice must be neither read nor pictured now."""
        return False

    @property
    def keeps_score(self) -> bool:
        """Whether the scores mean anything, and so whether there is a win to make much of."""
        return True

    @property
    def bank(self) -> Choice | None:
        """What `bank` would do, if it is legal."""
        if not self.rolls:
            return None
        try:
            after = self.play(BANK)
        except Refused:
            return None
        if after.ended:
            return Choice(BANK, f"Bank {after.ended.points}", after.ended.points)
        return Choice(BANK, "Keep them all", after.turn_points, after.dice_due)

    def choices(self) -> tuple[Choice, ...]:
        """What the player may choose to do with the dice besides rolling, the best of each kind first."""
        if self.over or self.purpose != "turn":
            return ()
        bank = self.bank
        return (*self.offers(), *([bank] if bank else []))

    @property
    def task(self) -> str:
        """What the player who is due must do."""
        return "roll one die to see who starts" if self.purpose == "opening" else self.instruction()

    @property
    def _call(self) -> str:
        return f"{self.player}: {self.task}."

    @property
    def prompt(self) -> str:
        """What to do now."""
        return self.outcome if self.over else f"{self.chore} {self._call}".lstrip()

    # How it stands

    @property
    def turn(self) -> str | None:
        return None if self.over else self.player

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self.winning_seats)

    @property
    def target(self) -> int:
        return int(self.options.get("target", 0))

    @property
    def rounds(self) -> int:
        return 0 if self.target else int(self.options.get("rounds", 0))

    @property
    def house_rules(self) -> dict[str, Any]:
        """The options that are not at their default."""
        return {o.name: self.options[o.name] for o in self.all_options() if self.options[o.name] != o.default}

    @property
    def progress(self) -> str:
        return "Game over" if self.over else "Who starts?" if self.purpose == "opening" else self.stage()

    def standings(self) -> list[dict[str, Any]]:
        return [
            {
                "seat": seat,
                "name": name,
                "score": self.scores[seat],
                "share": min(1.0, max(0.0, self.scores[seat] / self.target)) if self.target else None,
                "note": self._note_of(seat),
                "out": seat not in self.still_in,
                "left": seat in self.left,
                "due": seat == self.seat and not self.over,
                "winner": seat in self.winning_seats,
            }
            for seat, name in enumerate(self.players)
        ]

    def _note_of(self, seat: int) -> str:
        if seat in self.left:
            return "has left"
        return self.out_word if seat in self.out else "" if self.over else self.note(seat)

    def summary(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "scores": list(self.scores),
            "turn": self.turn,
            "over": self.over,
            "winners": list(self.winners),
        }

    def history(self) -> list[Self]:
        """Every moment of the game, from its start to this one."""
        games = [self]
        while (earlier := games[-1].previous) is not None:
            games.append(earlier)
        return games[::-1]

    def with_players(self, players: Sequence[str]) -> Self:
        """A new game under the same rules."""
        return type(self)(players, self.options)

    def moves(self) -> list[Move]:
        """The moves that stand."""
        return [game.move for game in self.history() if game.move]

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        names = (vars(self).keys() | vars(other).keys()) - _HOW_IT_WAS_REACHED
        return all(getattr(self, name) == getattr(other, name) for name in names)

    def __repr__(self) -> str:
        return f"<{self.title} {self.scores} after {self.length} moves: {self.prompt}>"

    # Hooks for each game's rules

    def set_up(self) -> None:
        """Make the attributes that depend on the players or the options."""

    def due(self) -> int:
        """The dice of a roll made now, or 0 if another move must come first."""
        return self.pool

    def on_roll(self, faces: Faces) -> None:
        """The right number of dice were thrown, and are now the loose ones."""
        raise NotImplementedError

    def on_keep(self, faces: Faces) -> None:
        """These dice were loose and are now kept. Refuse if that was not allowed."""

    def on_move(self, move: Move) -> None:
        """Any other move that the game `accepts`: a bank, a box, a bid and so on."""
        raise NotImplementedError

    def offers(self) -> Iterable[Choice]:
        """The legal keeps, boxes, bids and challenges."""
        return ()

    def without_dice(self) -> Widget | None:
        """How the turn that is due can be scored with no roll, as JSON."""
        return None

    def instruction(self) -> str:
        return f"roll {many_dice(self.due())}"

    def stage(self) -> str:
        if self.target:
            return f"Playing to {self.target}"
        return f"Round {self.round} of {self.rounds}" if self.rounds else f"Round {self.round}"

    def note(self, seat: int) -> str:
        """A few words to put beside this player's score."""
        short = self.target - self.scores[seat]
        return f"{short} to go" if self.target and short > 0 else ""

    def board(self) -> list[Widget]:
        return []
