"""Combination Station."""

from collections.abc import Iterable

from companion.rules import board
from companion.rules.games import combination_scoring as card
from companion.rules.games.combination_scoring import BOXES, LOWER, UPPER, box_label
from companion.rules.keeping import MAX_ROLLS, keep_offers, rolls_track, subsets
from companion.rules.moves import Faces, Move
from companion.rules.options import flag
from companion.rules.position import changed
from companion.rules.records import Choice, TurnDie
from companion.rules.rounds import RoundGame
from companion.rules.words import Refused, hint, listed, many_dice, quoted

RULES = (
    "Roll five dice, up to three times a turn. Between rolls, keep any dice you like. You may change your "
    "mind and roll a kept die next time. Then choose one empty box on your card. If the dice do not fit it, "
    "you score 0 there.",
    "In the upper boxes, Ones to Sixes, add up the dice that show that number. Get 63 or more in those six "
    "boxes for a bonus of 35.",
    "For Three of a kind, Four of a kind and Chance, add up all five dice. A Full house (three of one number "
    "and two of another) scores 25. A Small straight (four in a row) scores 30, and a Large straight (five "
    "in a row) scores 40. Five of a kind is a Combination Station, and scores 50.",
)
JOKER_RULES = (
    "If you roll five of a kind when your Combination Station box is already filled, it is a joker. You get "
    "a bonus of 100 if that box holds 50. The joker must go in the upper box for its number. If that is "
    "filled, it goes in any lower box, for that box's full score. If those are all filled, it goes in "
    "another upper box, for 0.",
)


class CombinationStation(RoundGame):
    name = "combination-station"
    title = "Combination Station"
    other_names = ("Yahtzee",)
    family = "Keep and roll again"
    emblem = (2, 3, 4, 5)
    blurb = "Three rolls a turn to fill the thirteen boxes on your card."
    needs = "Five dice"
    own_options = (
        flag(
            "jokers",
            "Jokers",
            "Another five of a kind can earn 100 extra, and can fill a different box.",
        ),
    )
    min_players = 1
    accepts = ("keep", "score")
    pool = 5
    rechoose = True

    cards: tuple[tuple[tuple[str, int], ...], ...]  # for each seat, its (box, points) so far
    joker_bonuses: tuple[int, ...]

    @property
    def rules(self) -> tuple[str, ...]:
        return (*RULES, *JOKER_RULES * self.options["jokers"], self.ending)

    def set_up(self) -> None:
        self.cards = ((),) * len(self.players)
        self.joker_bonuses = (0,) * len(self.players)

    @property
    def rounds(self) -> int:
        return len(BOXES)

    def filled(self, seat: int) -> dict[str, int]:
        return dict(self.cards[seat])

    def upper_total(self, seat: int) -> int:
        return sum(points for box, points in self.cards[seat] if box in UPPER)

    def open_boxes(self) -> dict[str, int]:
        """Where the dice now showing may go, and for how much."""
        return (
            card.open_boxes(self.faces, self.filled(self.seat), self.options["jokers"]) if self.rolls else {}
        )

    def due(self) -> int:
        return 0 if self.rolls == MAX_ROLLS else self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        self.dice = tuple(TurnDie(die.face, "loose", die.fresh) for die in self.dice)
        box, self.turn_points = max(self.open_boxes().items(), key=lambda offer: offer[1])
        self.reason = f"best box: {box_label(box)}" if self.turn_points else "no box scores"

    def on_keep(self, faces: Faces) -> None:
        if self.rolls == MAX_ROLLS or not self.loose:
            why = "There are no rolls left" if self.loose else "Keeping all five leaves nothing to roll"
            raise Refused(f"{why}. Choose a box.")

    def on_move(self, move: Move) -> None:
        box, filled, offered = move.box, self.filled(self.seat), self.open_boxes()
        if box not in BOXES:
            raise Refused(f"The card has no box {quoted(box)}. {hint(box, offered)}")
        if box in filled:
            raise Refused(f"{self.player} has filled {box_label(box)} already. Choose an empty box.")
        if box not in offered:
            raise Refused(f"This joker must go in {listed(map(box_label, offered), 'or')}.")
        parts = {box_label(box): offered[box]}
        if card.is_joker(self.faces, filled, self.options["jokers"]) and filled["five-of-a-kind"]:
            parts[f"{card.JOKER_BONUS} for the joker"] = card.JOKER_BONUS
            bonuses = self.joker_bonuses[self.seat] + card.JOKER_BONUS
            self.joker_bonuses = changed(self.joker_bonuses, self.seat, bonuses)
        upper_before = self.upper_total(self.seat)
        self.cards = changed(self.cards, self.seat, (*self.cards[self.seat], (box, offered[box])))
        if upper_before < card.UPPER_GOAL <= self.upper_total(self.seat):
            parts[f"a bonus of {card.UPPER_BONUS}"] = card.UPPER_BONUS
        self.close_turn(sum(parts.values()), listed(parts))

    def announce(self, points: int, reason: str) -> str:
        return f"{self.player} scores {points} for {reason}"

    def offers(self) -> Iterable[Choice]:
        may_keep = 0 < self.rolls < MAX_ROLLS and not self.has_kept
        keeps = keep_offers(self.loose, subsets(self.loose)[1:] if may_keep else (), self._merit)
        boxes = [
            Choice(Move("score", box=box), f"{box_label(box)} for {points}", points)
            for box, points in self.open_boxes().items()
        ]
        return keeps + sorted(boxes, key=lambda box: (-box.worth, box.move.box == "chance"))

    def _merit(self, keep: Faces) -> float:
        """A rule of thumb: many alike or a long run, high faces, and no die that adds to neither."""
        filled, counts = self.filled(self.seat), sorted(map(keep.count, set(keep)))
        aims = [(counts[-1], 0.0)]  # the dice that serve an aim, and its handicap
        if not {"small-straight", "large-straight"} <= filled.keys():
            aims.append((card.longest_run(keep), 1.2))
        if counts == [2, 2] and "full-house" not in filled:
            aims.append((4, 2.1))
        best = max(serving - handicap - 1.5 * (len(keep) - serving) for serving, handicap in aims)
        return best + sum(keep) / len(keep) / 100

    def instruction(self) -> str:
        if not self.rolls:
            return super().instruction()
        if self.rolls == MAX_ROLLS:
            return "that was your last roll, so choose a box"
        step = f"throw {many_dice(self.due())}" if self.has_kept else "keep any dice"
        return f"{step} for roll {self.rolls + 1} of {MAX_ROLLS}, or choose a box"

    def board(self) -> list[board.Widget]:
        seats, offered = range(len(self.players)), self.open_boxes()

        def cell(seat: int, box: str) -> board.Widget:
            if seat == self.seat and box in offered:
                return board.cell(offered[box], Move("score", box=box))
            return board.cell(self.filled(seat).get(box, ""))

        def boxes(names: Iterable[str]) -> list[board.Widget]:
            return [board.row(box_label(box), (cell(seat, box) for seat in seats)) for box in names]

        def totals(label: str, values: Iterable[object]) -> board.Widget:
            return board.row(label, map(board.cell, values), total=True)

        bonus = (
            card.UPPER_BONUS if upper >= card.UPPER_GOAL else f"{upper}/{card.UPPER_GOAL}"
            for upper in map(self.upper_total, seats)
        )
        jokers = [totals("Joker bonus", self.joker_bonuses)] if self.options["jokers"] else []
        rows = [*boxes(UPPER), totals("Bonus", bonus), *boxes(LOWER), *jokers, totals("Total", self.scores)]
        return [board.card("Card", self.players, rows), rolls_track(self.rolls)]
