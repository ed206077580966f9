"""The game that plays any score card."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion.rules import board
from companion.rules.cards.card import JOKER_BONUS, Box, Card
from companion.rules.cards.file import RULES, most_upper
from companion.rules.cards.wording import find_box, is_a_known_box, rules_of
from companion.rules.game import Game
from companion.rules.keeping import keep_offers, rolls_track, subsets
from companion.rules.moves import Faces, Move
from companion.rules.options import Option
from companion.rules.players import MAX_PLAYERS
from companion.rules.position import changed
from companion.rules.records import Choice, TurnDie
from companion.rules.rounds import RoundGame
from companion.rules.words import Refused, hint, listed, many, many_dice, number_word, quoted

FEW = 7  # scores, which a refusal lists


class CardGame(RoundGame):
    family = "Score cards"
    min_players = 1
    accepts = ("keep", "score")
    rechoose = True
    makes_up_turns = True

    card: Card  # a game's own has its options in it
    entries: tuple[tuple[tuple[str, int], ...], ...] = ((),) * MAX_PLAYERS  # each seat's (box, points) so far
    joker_bonuses = (0,) * MAX_PLAYERS
    saved = (0,) * MAX_PLAYERS  # rolls, from earlier turns

    @property
    def needs(self) -> str:
        return many_dice(self.pool).capitalize()

    @property
    def rules(self) -> tuple[str, ...]:
        return (*rules_of(self.card), self.ending)

    def set_up(self) -> None:
        self.card = self.card.under(self.options)
        self.pool = self.card.dice

    @property
    def rounds(self) -> int:
        return len(self.card.boxes)

    @property
    def most_rolls(self) -> int:
        """In this turn."""
        return self.card.rolls + self.saved[self.seat]

    @property
    def on_saved_rolls(self) -> bool:
        return self.rolls >= self.card.rolls

    def filled(self, seat: int) -> dict[str, int]:
        return dict(self.entries[seat])

    def upper_total(self, seat: int) -> int:
        return self.card.upper_total(self.filled(seat))

    def bonus_of(self, seat: int) -> int:
        return self.card.bonus if self.upper_total(seat) >= self.card.bonus_at else 0

    def label(self, box: str) -> str:
        return self.card.by_name[box].label

    def open_boxes(self) -> dict[str, int]:
        """Where the dice now showing may go, and for how much."""
        return self.card.open_boxes(self.faces, self.filled(self.seat), self.rolls == 1) if self.rolls else {}

    def read(self, move: Move | str) -> Move:
        move = super().read(move)
        if move.kind != "score":
            return move
        box = find_box(self.card, move.box)
        may_end_in_a_number = move.points is not None and (self.rolls or not box)
        if may_end_in_a_number and (numbered := find_box(self.card, f"{move.box}-{move.points}")):
            return Move("score", box=numbered.name)
        if not box:
            raise Refused(f"The card has no box {quoted(move.box)}. {self._box_hint(move.box)}")
        return move._replace(box=box.name)

    def _box_hint(self, typed: str) -> str:
        if "bonus" in typed:
            return "A bonus is added for you."
        if re.match(r"[0-9]+-(?!of)", typed):
            return 'The points come after the box, such as "score ones 3".'
        empty = [box.name for box in self.card.empty_boxes(self.filled(self.seat)) or self.card.boxes]
        return f"Use {listed(empty, 'or')}." if is_a_known_box(typed) else hint(typed, empty)

    def due(self) -> int:
        return 0 if self.rolls == self.most_rolls else self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        self.dice = tuple(TurnDie(die.face, "loose", die.fresh) for die in self.dice)
        if self.card.served_wins and self.rolls == 1 and len(set(faces)) == 1:
            served = f"{number_word(self.pool)} of a kind in one roll"
            self.end_turn(0, served)
            self.finish([self.seat], f"with {served}")
            return
        box, self.turn_points = max(self.open_boxes().items(), key=lambda offer: offer[1])
        self.reason = f"best box: {self.label(box)}" if self.turn_points else "no box scores"

    def on_keep(self, faces: Faces) -> None:
        if self.rolls == self.most_rolls or not self.loose:
            all_kept = f"Keeping all {number_word(self.pool)} leaves nothing to roll"
            raise Refused(f"{'There are no rolls left' if self.loose else all_kept}. Choose a box.")

    def on_move(self, move: Move) -> None:
        seat, filled = self.seat, self.filled(self.seat)
        box = self._empty_box(move.box, filled)
        points = self._rolled_for(box) if move.points is None else self._checked(box, move.points, filled)
        parts, had_bonus = {box.label: points}, self.bonus_of(seat)
        if self.rolls and (extra := self.card.joker_bonus(self.faces, filled)):
            parts[f"{extra} for the joker"] = extra
            self.joker_bonuses = changed(self.joker_bonuses, seat, self.joker_bonuses[seat] + extra)
        if self.rolls and self.card.saved_rolls:
            self.saved = changed(self.saved, seat, self.most_rolls - self.rolls)
        self.entries = changed(self.entries, seat, (*self.entries[seat], (box.name, points)))
        if bonus := self.bonus_of(seat) - had_bonus:
            parts[f"a bonus of {bonus}"] = bonus
        as_joker = not self.rolls and self.card.may_be_a_joker(box, points, filled)
        self.close_turn(sum(parts.values()), listed(parts))
        if as_joker:
            self.chore = f"If that was a joker, give {self.players[seat]} {JOKER_BONUS} more."
            self.remark(self.chore)

    def _empty_box(self, name: str, filled: dict[str, int]) -> Box:
        empty = self.card.empty_boxes(filled)
        if name in filled:
            raise Refused(f"{self.player} has filled {self.label(name)} already. Choose an empty box.")
        if self.card.by_name[name] not in empty:
            raise Refused(f"The boxes are filled from the top down, so {empty[0].label} is next.")
        return self.card.by_name[name]

    def _rolled_for(self, box: Box) -> int:
        if box.name not in (offered := self.open_boxes()):
            raise Refused(f"This joker must go in {listed(map(self.label, offered), 'or')}.")
        return offered[box.name]

    def _checked(self, box: Box, points: int, filled: dict[str, int]) -> int:
        possible = self.card.possible_scores(box, filled)
        if points in possible:
            return points
        remedy = f"It can hold {listed(possible, 'or')}."
        if len(possible) > FEW:
            remedy = f"The nearest is {min(possible, key=lambda it: abs(it - points))}."
        if self.card.jokers and points >= JOKER_BONUS:
            remedy += " Adjust the score for a joker's bonus."
        raise Refused(f"No dice score {points} in {box.label}. {remedy}")

    def without_dice(self) -> board.Widget:
        filled = self.filled(self.seat)
        empty = self.card.empty_boxes(filled)
        return board.box_entry((box.name, box.label, self.card.possible_scores(box, filled)) for box in empty)

    def announce(self, points: int, reason: str) -> str:
        return f"{self.player} scores {points} for {reason}"

    def offers(self) -> Iterable[Choice]:
        may_keep = 0 < self.rolls < self.most_rolls and not self.has_kept
        empty = self.card.empty_boxes(self.filled(self.seat))
        keeps = keep_offers(
            self.loose, subsets(self.loose)[1:] if may_keep else (), lambda it: _merit(it, empty)
        )
        boxes = [
            Choice(Move("score", box=box), f"{self.label(box)} for {points}", points)
            for box, points in self.open_boxes().items()
        ]
        any_dice = [box.name for box in empty if not (box.face or box.alike or box.straights)]
        return keeps + sorted(boxes, key=lambda box: (-box.worth, box.move.box in any_dice))

    def instruction(self) -> str:
        if not self.rolls:
            return super().instruction()
        if self.rolls == self.most_rolls:
            return "that was your last roll, so choose a box"
        step = f"throw {many_dice(self.due())}" if self.has_kept else "keep any dice"
        return f"{step} for roll {self.rolls + 1} of {self.most_rolls}, or choose a box"

    def note(self, seat: int) -> str:
        return f"{many(self.saved[seat], 'roll')} saved" if self.saved[seat] else ""

    def board(self) -> list[board.Widget]:
        card, seats, offered = self.card, range(len(self.players)), self.open_boxes()
        filled = [self.filled(seat) for seat in seats]

        def cell(seat: int, box: str) -> board.Widget:
            if seat == self.seat and box in offered:
                return board.cell(offered[box], Move("score", box=box))
            return board.cell(filled[seat].get(box, ""))

        def totals(label: str, values: Iterable[object]) -> board.Widget:
            return board.row(label, map(board.cell, values), total=True)

        rows = [board.row(box.label, (cell(seat, box.name) for seat in seats)) for box in card.boxes]
        if card.bonus:
            bonuses = (self.bonus_of(seat) or f"{self.upper_total(seat)}/{card.bonus_at}" for seat in seats)
            rows.insert(max(at for at, box in enumerate(card.boxes, 1) if box.face), totals("Bonus", bonuses))
        if card.jokers:
            rows.append(totals("Joker bonus", self.joker_bonuses[: len(seats)]))
        earned = (
            sum(filled[seat].values()) + self.bonus_of(seat) + self.joker_bonuses[seat] for seat in seats
        )
        if any(adjusted := [score - points for score, points in zip(self.scores, earned, strict=True)]):
            rows.append(totals("Adjusted", adjusted))
        rows.append(totals("Total", self.scores))
        return [board.card("Card", self.players, rows), rolls_track(self.rolls, self.most_rolls)]


def _merit(keep: Faces, empty: list[Box]) -> float:
    """A rule of thumb: many alike or a long run, high faces, and no die that adds to neither."""
    counts = sorted(map(keep.count, set(keep)))
    aims = [(counts[-1], 0.0)]  # the dice that serve an aim, and its handicap
    aims += [(len(set(keep) & set(run)), 1.2) for box in empty for run in box.straights]
    if counts == [2, 2] and any(len(box.alike) > 1 for box in empty):
        aims.append((4, 2.1))
    best = max(serving - handicap - 1.5 * (len(keep) - serving) for serving, handicap in aims)
    return best + sum(keep) / len(keep) / 100


def card_of_game(game: type[Game]) -> Card:
    if not issubclass(game, CardGame):
        raise Refused(f"{game.title} has no score card. Start from a game that has one, such as Yatzy.")
    return game.card


def game_of(card: Card, name: str, **sheet: Any) -> type[CardGame]:
    """`sheet` has more of what a `RuleSheet` says."""

    def option(rule: Option) -> Option:
        bounds: dict[str, Any] = {"bonus": {"least": 1}, "bonus-at": {"least": 1, "most": most_upper(card)}}
        return replace(rule, default=getattr(card, rule.name.replace("-", "_")), **bounds.get(rule.name, {}))

    blurb = card.blurb or f"Fill the {many(len(card.boxes), 'box', 'boxes')} on your card."
    options = tuple(option(rule) for rule in RULES if rule.name in card.options)
    said = {"name": name, "title": card.title, "blurb": blurb, "own_options": options, "emblem": (6, 6, 6)}
    return type("CardGame", (CardGame,), {"card": card, **said, **sheet})
