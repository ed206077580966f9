"""The rolls that decide who starts."""

from itertools import groupby

from companion.rules.position import Position


class Opening(Position):
    ranking: tuple[tuple[int, ...], ...] = ()  # groups of tied seats, highest first
    opening_rolls: tuple[tuple[int, int], ...] = ()  # (seat, face) within the group that is rolling

    def begin(self) -> None:
        """The turn order is settled, and the starter is due."""

    def roll_to_start(self, face: int) -> None:
        self.opening_rolls += ((self.seat, face),)
        self._go_on_opening()

    def join_the_opening(self, seat: int) -> None:
        """Once everybody else has rolled, a newcomer ranks last."""
        first, *others = self.ranking
        self.ranking = (*self.ranking, (seat,)) if others else (tuple(sorted((*first, seat))),)

    def leave_the_opening(self, seat: int) -> None:
        groups = (tuple(other for other in group if other != seat) for group in self.ranking)
        self.ranking = tuple(filter(None, groups))
        self.opening_rolls = tuple(roll for roll in self.opening_rolls if roll[0] != seat)
        self._go_on_opening()

    def _go_on_opening(self) -> None:
        if rolled := dict(self.opening_rolls):
            at, group = next(it for it in enumerate(self.ranking) if self.opening_rolls[0][0] in it[1])
            if waiting := [seat for seat in group if seat not in rolled]:
                self.give_turn(waiting[0])
                return
            split = [tuple(tied) for _, tied in groupby(sorted(group, key=lambda s: -rolled[s]), rolled.get)]
            self.ranking, self.opening_rolls = (*self.ranking[:at], *split, *self.ranking[at + 1 :]), ()
        that_matter = self.ranking if self.ranks_everybody else self.ranking[:1]
        if tied := next((group for group in that_matter if len(group) > 1), None):
            if rolled:
                self.remark(f"{self.names(tied)} tie and roll again.")
            self.give_turn(tied[0])
            return
        ranked = tuple(group[0] for group in that_matter)
        self.order = (*ranked, *sorted(self.left)) if self.ranks_everybody else self.order_from(ranked[0])
        self.purpose, self.ranking = "turn", ()
        self.remark(f"{self.players[ranked[0]]} starts.")
        self.give_turn(ranked[0])
        self.begin()
