"""Bunco."""

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import FACES, Faces
from companion.rules.options import number
from companion.rules.players import MAX_PLAYERS
from companion.rules.position import changed
from companion.rules.words import alike, many

BUNCO = 21
OTHER_TRIPLE = 5


class Bunco(Game):
    name = "bunco"
    title = "Bunco"
    other_names = ("Bunko", "Bonko")
    family = "Roll on"
    emblem = (2, 2, 2)
    blurb = "Roll the round's number, and race the others to 21."
    needs = "Three dice"
    own_options = (number("sets", "Sets", "How many times you play through the numbers.", 1, 1, 20),)
    pool = 3
    score_unit = "rounds"

    points = (0,) * MAX_PLAYERS  # in this round

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            "Each round has a number, counting up to 6. Roll three dice, and get a point for each that "
            f"shows it. All three are a Bunco, worth {BUNCO}. Three of any other number are worth "
            f"{OTHER_TRIPLE}. Roll again for as long as you score.",
            f"The first to have {BUNCO} or more wins the round, and the next player starts the next with "
            "everyone at 0.",
            f"Play {many(self.options['sets'], 'set')} of those rounds. Whoever wins the most rounds wins.",
        )

    @property
    def rounds(self) -> int:
        return len(FACES) * int(self.options["sets"])

    @property
    def wanted(self) -> int:
        return FACES[(self.round - 1) % len(FACES)]

    def on_roll(self, faces: Faces) -> None:
        hits, triple = faces.count(self.wanted), len(set(faces)) == 1
        if not (points := (BUNCO if hits else OTHER_TRIPLE) if triple else hits):
            self.end_turn(self.turn_points, self.reason or f"no {self.wanted}s")
            self.go_on()
            return
        what = "a Bunco" if points == BUNCO else alike(3, faces[0]) if triple else alike(hits, self.wanted)
        self.turn_points, self.reason = self.turn_points + points, self.reason_with(f"{what} for {points}")
        self.points = changed(self.points, self.seat, total := self.points[self.seat] + points)
        self.remark(f"{'Bunco! ' * (points == BUNCO)}That makes {total}.", hot=points == BUNCO)
        if total >= BUNCO:
            self._win_the_round()

    def _win_the_round(self) -> None:
        self.end_turn(self.turn_points, self.reason)
        won = many(self.scores[self.seat] + 1, "round")
        self.add_score(self.seat, 1, f"{self.player} wins the round", won)
        if self.round == self.rounds:
            self.finish(self.leaders, f"with {many(self.top_score, 'round')}")
            return
        self.round, self.points = self.round + 1, Bunco.points
        self.remark(f"Now try for {self.wanted}s.")
        self.go_on()

    def go_on(self) -> None:
        self.give_turn(self.next_after(self.seat))

    def instruction(self) -> str:
        return f"{super().instruction()} and try for {self.wanted}s"

    def board(self) -> list[board.Widget]:
        best = max(self.points[seat] for seat in self.present) if self.present else 0
        race = (
            board.item(self.players[seat], self.points[seat], self.points[seat] == best > 0, seat)
            for seat in self.present
        )
        return [
            board.figure("This round's number", self.wanted, face=self.wanted),
            board.listing(f"First to {BUNCO}", race),
        ]
