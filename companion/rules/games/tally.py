"""Just the dice, for board games and for any game that is not here."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.games.tally_chart import sums_chart
from companion.rules.moves import Faces, Move
from companion.rules.options import choice, number
from companion.rules.records import Choice
from companion.rules.words import Refused, many_dice

HANDFUL = 3  # from so many dice on, the faces are counted
MOST_IN_A_HAND = 10


class Tally(Game):
    name = "tally"
    title = "Just the dice"
    other_names = ("Catan", "Monopoly", "Risk", "Any other game")
    family = "Any other game"
    emblem = (3, 4)
    blurb = "For board games and any game that is not here: it says each roll and charts the sums."
    own_options = (
        number("dice", "Dice", "How many dice make a roll. With 0, any number do.", 2, 0, 30),
        choice(
            "pass",
            "The turn passes",
            "When it is the next player's turn.",
            "roll",
            {"roll": "After each roll", "bank": "When you press Bank"},
        ),
        choice(
            "points",
            "Points",
            "You can always add points by hand.",
            "none",
            {"none": "Only by hand", "sum": "Each roll scores its sum"},
        ),
        number(
            "target", "Target", "The first to have this many points wins. 0 turns this off.", 0, 0, 1_000_000
        ),
    )
    min_players = 1
    accepts = ("bank",)
    turn_unit = "pips"

    latest: Faces = ()

    @property
    def needs(self) -> str:
        return "Any dice" if self.any_number else many_dice(self.pool).capitalize()

    @property
    def rules(self) -> tuple[str, ...]:
        passes = "then the turn passes" if self.options["pass"] == "roll" else "and bank to pass the turn"
        adds = "Each roll adds its sum to your score. " if self.options["points"] == "sum" else ""
        ends = (
            f"The first to have {self.target} or more wins."
            if self.target
            else "Finish the game when you like."
        )
        return (
            f"Play your game as you always do. Roll {self.needs.lower()}, {passes}. Each roll is said "
            "aloud, and the sums are charted against their odds.",
            f"{adds}To add or take away points by hand, adjust a player's score.",
            ends,
        )

    def set_up(self) -> None:
        self.any_number = not self.options["dice"]
        self.pool = self.options["dice"] or 2
        self.roll_in_parts = self.pool > MOST_IN_A_HAND
        self.endless = not self.target or self.options["points"] == "none"

    def due(self) -> int:
        return len(self.latest) if self.any_number and self.latest else self.pool

    def on_roll(self, faces: Faces) -> None:
        total = sum(faces)
        self.latest, self.turn_points = faces, self.turn_points + total
        self.reason = self.reason_with(f"{'' if self.reason else 'rolled '}{total}", " + ")
        if len(faces) > 1:
            self.remark(f"That makes {total}{self._alike}.")
        if self.options["points"] == "sum":
            self.add_score(self.seat, total, f"{self.player} scores {total}")
        if self.options["pass"] == "roll" or self._is_won:
            self._end()

    def on_move(self, move: Move) -> None:
        if self.options["pass"] == "roll":
            raise Refused("The turn passes after each roll, so there is nothing to bank.")
        self._end()

    @property
    def bank(self) -> Choice | None:
        bank = super().bank
        return bank and bank._replace(label="Pass the turn")

    def _end(self) -> None:
        self.end_turn(self.turn_points, self.reason)
        self.go_on()

    @property
    def _alike(self) -> str:
        if len(self.latest) < 2 or len(set(self.latest)) > 1:
            return ""
        return ", a double" if len(self.latest) == 2 else ", all alike"

    @property
    def _is_won(self) -> bool:
        return 0 < self.target <= self.top_score

    def end_if_decided(self) -> None:
        if self._is_won:
            self.clear_turn()
            self.finish_on_points()

    def on_adjust(self, seat: int) -> None:
        self.end_if_decided()

    @property
    def keeps_score(self) -> bool:
        return any(self.scores) or bool(self.target) or self.options["points"] == "sum"

    def finish_on_points(self) -> None:
        if self.keeps_score:
            super().finish_on_points()
        else:
            self.winning_seats, self.over = tuple(sorted(self.leaders)), True
            self.outcome = "No points were kept."
            self.tell("win", None, f"Game over. {self.outcome}")

    def instruction(self) -> str:
        roll = "roll your dice" if self.any_number else super().instruction()
        return f"{roll}, or bank to pass the turn" if self.rolls else roll

    def board(self) -> list[board.Widget]:
        rolls = [
            (game.previous.seat, game.latest)
            for game in self.history()
            if game.previous and game.previous.purpose == "turn" and game.move and game.move.kind == "roll"
        ]
        who = self.players[rolls[-1][0]] + self._alike if rolls else "Nobody has rolled yet"
        counts = [board.face_counts("Faces", self.latest)] if len(self.latest) >= HANDFUL else []
        last = board.figure("Last roll", sum(self.latest) or "?", who)
        return [last, *counts, sums_chart(self.players, rolls, self.due())]
