"""Advice on a score card: the best mean card, and in a player's last turn the best chance of winning."""

from dataclasses import replace
from functools import lru_cache, partial
from math import inf
from typing import Any, NamedTuple

import numpy as np

from companion.coach.solvers.base import ROLL, Analysis, Array, Play, Progress, Solver, Table
from companion.coach.solvers.cards import estimate, exact
from companion.coach.solvers.cards.states import States
from companion.coach.solvers.cards.turn import Stops, with_unused
from companion.coach.solvers.last_round import Outlook, is_deciding, outlook, roughly_reaches
from companion.rules import Game, Move
from companion.rules.cards.card import JOKER_BONUS, Card
from companion.rules.cards.file import read_card, write_card
from companion.rules.cards.game import CardGame

RIVALS_SAVED = 6  # the most rolls that a rival's last turn is taken to use, so that a hint stays quick


class State(NamedTuple):
    """What the rest of a player's game depends on."""

    row: int
    upper: int
    saved: int


@lru_cache(maxsize=16)
def _text(card: Card) -> str:
    return write_card(replace(card, blurb="", options=()))


class CardSolver(Solver):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.card = read_card(table["card"].item())
        self.states = States(self.card)
        self.turn, self.exact = self.states.turn, "means" in table
        self.rest = exact.Exact(self.states, table) if self.exact else estimate.Estimate(self.states, table)
        self._worths = lru_cache(maxsize=16)(self._entries_and_stops)
        self._last_box = lru_cache(maxsize=16)(self._reach_in_last_box)
        self._mean = lru_cache(maxsize=16)(self._mean_of_the_rest)
        self.spread = max(1.0, self._mean(State(0, 0, 0)) / len(self.card.boxes) / 2)

    @staticmethod
    def table_options(game: CardGame) -> dict[str, Any]:
        return {"card": _text(game.card)}

    @staticmethod
    def build(game: CardGame, progress: Progress) -> Table:
        build = exact.solve if exact.is_small_enough(game.card) else estimate.fit
        return {"card": np.array(_text(game.card)), **build(States(game.card), progress)}

    @staticmethod
    def from_version_1(game: CardGame, table: Table) -> Table:
        return {"card": np.array(_text(game.card)), **exact.from_version_1(States(game.card), table["means"])}

    def _state(self, game: CardGame, seat: int) -> State:
        upper = min(game.upper_total(seat), self.states.goal)
        return State(self.states.row_of(game.filled(seat)), upper, game.saved[seat])

    def _entries_and_stops(self, state: State) -> tuple[Array, Stops]:
        entries = self.rest.entries(state.row, np.array([state.upper]))
        return entries, self.states.stops(state.row, entries)

    def _turn_means(self, stops: Stops, saved: int) -> Array:
        return np.asarray(self.turn.means(stops, range(saved, saved + 1))[0])

    def _mean_of_the_rest(self, state: State) -> float:
        return float(self._turn_means(self._worths(state)[1], state.saved)[0])

    def _reach_in_last_box(self, state: State) -> list[tuple[float, float]]:
        """Each score that the last turn can make, rising, with the best chance of making that or more."""
        stops = self._worths(state)[1]
        marks = np.unique(stops)
        reached = Stops(*(1.0 * (worths[:1] >= marks) for worths in stops))
        return list(zip(marks.tolist(), self._turn_means(reached, state.saved).tolist(), strict=True))

    def _reach(self, states: dict[int, State], seat: int, points: int, turns: int) -> float:
        state = states[seat]
        if turns > 1:
            chance = roughly_reaches(points, self._mean(state), self.spread * turns**0.5)
        else:
            marks = self._last_box(state._replace(saved=min(state.saved, RIVALS_SAVED)))
            chance = 1.0 if points <= marks[0][0] else next((it for mark, it in marks if mark >= points), 0.0)
        return 1 - (1 - chance) * (1 - self.turn.wins_at_once) ** turns

    def _outlooks(self, game: CardGame, stops: Stops) -> dict[int, Outlook]:
        """By all that the player's last turn can score."""
        reach = partial(self._reach, {seat: self._state(game, seat) for seat in game.present})
        scores = np.unique(stops).astype(int).tolist()
        return {points: outlook(game, points, reach, self.spread) for points in scores}

    def _ceiling(self, game: CardGame, seat: int) -> float:
        """No less than the most that this player can still finish on."""
        card, filled = self.card, game.filled(seat)
        most = {box: self.states.scores[box.name][-1] for box in card.boxes if box.name not in filled}
        if most and card.served_wins:
            return inf
        upper = game.upper_total(seat)
        bonus = upper < card.bonus_at <= upper + sum(points for box, points in most.items() if box.face)
        jokers = len(most) if card.jokers and card.joker_box and filled.get(card.joker_box.name, 1) else 0
        return game.scores[seat] + sum(most.values()) + card.bonus * bonus + JOKER_BONUS * jokers

    def _keep_worths(self, game: CardGame, stops: Stops) -> Array:
        """By keep. Before the first roll, that of no dice is the only one."""
        if not game.rolls:
            return self._turn_means(stops, game.saved[game.seat])
        return self.turn.keep_worths(stops, max(1, game.most_rolls - game.rolls))[:, 0]

    def analyse(self, game: CardGame, heed: bool = True) -> Analysis:
        me = game.seat
        stops = self._worths(self._state(game, me))[1]
        means, wins, outlooks = self._keep_worths(game, stops), None, {}
        best_rival = max((game.scores[seat] for seat in game.present if seat != me), default=-inf)
        if heed and is_deciding(game, 0):
            outlooks = self._outlooks(game, stops)
            chance_of = np.vectorize(lambda points: outlooks[int(points)].chance, otypes=[float])
            wins = self._keep_worths(game, Stops(*(chance_of(worths[:1]) for worths in stops)))
            if not game.rolls:
                wins += (1 - wins) * self.turn.wins_at_once

        def rolling(move: Move, kept: tuple[int, ...]) -> Play:
            at = self.turn.keeps[tuple(sorted(kept))]
            return Play(move, game.scores[me] + float(means[at]), None if wins is None else float(wins[at]))

        def scoring(move: Move) -> Play:
            after = game.play(move)
            win = outlooks[after.scores[me] - game.scores[me]].chance if outlooks else None
            lost = not outlooks and self._ceiling(after, me) < best_rival
            won = len(game.present) > 1 and me in after.winning_seats
            return Play(move, self.outcome(game, after), win, certain=won - lost)

        plays = [rolling(ROLL, game.held)] if game.dice_due else []
        for move, *_ in game.choices():
            plays.append(rolling(move, move.faces) if move.kind == "keep" else scoring(move))
        if self._ceiling(game, me) < best_rival:  # the game is lost already, so play for the card
            plays = [play._replace(certain=0) for play in plays]
        known = (self.exact or game.turns[me] == game.rounds - 1) and all(
            it.exact for it in outlooks.values()
        )
        return Analysis.of(plays, "win" if outlooks else "card", known)

    def outcome(self, before: Game, after: Game) -> float:
        assert isinstance(before, CardGame) and isinstance(after, CardGame)
        me, state = before.seat, self._state(before, before.seat)
        if after.entries == before.entries:  # the first roll won at once, which no mean counts
            return before.scores[me] + self._mean(state)
        entry = self.states.entries[after.entries[me][-1]]
        joker = after.joker_bonuses[me] - before.joker_bonuses[me]
        return (
            before.scores[me] + joker + float(with_unused(self._worths(state)[0], after.saved[me])[entry, 0])
        )
