"""The engine: one immutable game, the checks that all moves pass, and the hooks that each game fills in."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, Self

from companion.rules.board import Widget
from companion.rules.moves import BANK, FACES, Faces, Move
from companion.rules.players import MAX_PLAYERS, seat_players
from companion.rules.position import Position
from companion.rules.records import Choice, TurnDie
from companion.rules.rule_sheet import RuleSheet
from companion.rules.words import Refused, listed, many_dice

_HOW_IT_WAS_REACHED = {"previous", "move", "length", "events", "ended"}


class Game(RuleSheet, Position):
    """A game at one moment. `play` returns the next moment and leaves this one as it is."""

    previous: Self | None = None
    move: Move | None = None
    length = 0
    ranking: tuple[tuple[int, ...], ...] = ()  # during the opening: groups of tied seats, highest first
    opening_rolls: tuple[tuple[int, int], ...] = ()  # (seat, face) within the group that is rolling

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
            "options": [option.describe() for option in cls.all_options()],
        }

    @property
    def _who_starts(self) -> str:
        if self.options["first"] == "seat":
            return "The first player in the list starts, and play passes to the left."
        then = "You play in order, highest first" if self.ranks_everybody else "The highest goes first"
        return f"To see who starts, everyone rolls one die. {then}, and anyone who ties rolls again."

    # Playing

    def play(self, move: Move | str) -> Self:
        """The game after this move. Raises `Refused`, with the reason, if the rules do not allow it."""
        if isinstance(move, str):
            move = Move.parse(move)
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
        if kind != "roll" and kind not in self.accepts:
            moves = listed(("roll", *self.accepts, "undo"))
            raise Refused(f'{self.title} has no "{kind}". Its moves are {moves}.')
        for face in move.faces:
            if face not in FACES:
                raise Refused(f"A die shows 1 to 6, not {face}.")
        if kind == "roll":
            if not (due := self.dice_due):
                raise Refused(f"It is not time to roll. {self._call}")
            if len(move.faces) != due:
                raise Refused(f"{self.player} must roll {many_dice(due)}, not {len(move.faces)}.")
        elif self.purpose != "turn" or (kind in ("keep", "bank", "score") and not self.rolls):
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
            self._roll_to_start(faces[0])
            return
        held = [TurnDie(die.face, die.state, False) for die in self.dice if die.state != "loose"]
        if len(held) == len(self.dice):  # with none loose, all were picked up again
            held = []
        self.dice = (*held, *map(TurnDie, faces))
        self.rolls += 1
        self.has_kept = False
        self.on_roll(faces)

    def _roll_to_start(self, face: int) -> None:
        group = next(group for group in self.ranking if self.seat in group)
        self.opening_rolls += ((self.seat, face),)
        if self.seat != group[-1]:
            self.give_turn(group[len(self.opening_rolls)])
            return
        rolled = dict(self.opening_rolls)
        split = [tuple(tied) for _, tied in groupby(sorted(group, key=lambda s: -rolled[s]), rolled.get)]
        at = self.ranking.index(group)
        self.ranking, self.opening_rolls = (*self.ranking[:at], *split, *self.ranking[at + 1 :]), ()
        that_matter = self.ranking if self.ranks_everybody else self.ranking[:1]
        if tied := next((group for group in that_matter if len(group) > 1), None):
            self.remark(f"{self.names(tied)} tie and roll again.")
            self.give_turn(tied[0])
            return
        ranked = tuple(group[0] for group in that_matter)
        starter = ranked[0]
        self.order = ranked if self.ranks_everybody else self.order[starter:] + self.order[:starter]
        self.purpose, self.ranking = "turn", ()
        self.remark(f"{self.players[starter]} starts.")
        self.give_turn(starter)
        self.begin()

    # What is due

    @property
    def dice_due(self) -> int:
        """The number of dice that a roll must have now, or 0 if no roll is legal."""
        return 0 if self.over else 1 if self.purpose == "opening" else self.due()

    @property
    def secret(self) -> bool:
        """Whether the players' dice must be neither read nor pictured now."""
        return False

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
        """Every legal move but roll and undo, the best of each kind first."""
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
                "note": self.out_word if seat in self.out else "" if self.over else self.note(seat),
                "out": seat in self.out,
                "due": seat == self.seat and not self.over,
                "winner": seat in self.winning_seats,
            }
            for seat, name in enumerate(self.players)
        ]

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

    def starting_score(self) -> int:
        return 0

    def set_up(self) -> None:
        """Make the attributes that depend on the players or the options."""

    def begin(self) -> None:
        """The turn order is settled, and the starter is due."""

    def due(self) -> int:
        """The dice of a roll made now, or 0 if another move must come first."""
        return self.pool

    def on_roll(self, faces: Faces) -> None:
        """The right number of dice were thrown, and are now the loose ones."""
        raise NotImplementedError

    def on_keep(self, faces: Faces) -> None:
        """These dice were loose and are now kept. Refuse if that was not allowed."""

    def on_move(self, move: Move) -> None:
        """Any other move that the game `accepts`: a bank, a box, a bid or a challenge."""
        raise NotImplementedError

    def offers(self) -> Iterable[Choice]:
        """The legal keeps, boxes, bids and challenges."""
        return ()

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
