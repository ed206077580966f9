"""Games in which a roll sends what a player holds to the neighbours, or out of play."""

from collections.abc import Mapping
from typing import ClassVar

from companion.rules import board
from companion.rules.game import Game
from companion.rules.moves import Faces
from companion.rules.words import listed, many

LEFT, RIGHT, AWAY = 1, -1, 0  # in seats


class PassingGame(Game):
    """The score is what a player holds, and those who hold nothing are skipped."""

    family = "Passing and leaving"
    piece: ClassVar[str]  # one of `score_unit`
    sends: ClassVar[Mapping[int, int]]  # where each face sends a piece
    away: ClassVar[str]  # where pieces go that leave play

    def starting_score(self) -> int:
        return int(self.options[self.score_unit])

    def takes_turns(self, seat: int) -> bool:
        return self.scores[seat] > 0 and seat not in self.left

    @property
    def holders(self) -> list[int]:
        return list(filter(self.takes_turns, self.order))

    @property
    def gone(self) -> int:
        return self.starting_score() * len(self.players) - sum(self.scores)

    def pass_pieces(self, faces: Faces) -> int:
        """Move a piece for each die that sends one, tell the player to do the same, and return how many."""
        sent = {way: faces.count(face) for face, way in self.sends.items() if face in faces}
        if not sent:
            return 0
        self.hold(tuple(face for face in faces if face in self.sends), "aside")
        ring = [seat for seat in self.order_from(self.seat) if seat not in self.left]
        neighbour = {way: ring[way] for way in (LEFT, RIGHT)}
        where = {
            LEFT: f"to {self.players[neighbour[LEFT]]}",
            RIGHT: f"to {self.players[neighbour[RIGHT]]}",
            AWAY: self.away,
        }
        passes = listed(f"{self._pieces(count)} {where[way]}" for way, count in sent.items())
        self.chore, self.reason = f"{self.player}: pass {passes}.", self.reason_with(passes)
        self.add_score(self.seat, -sum(sent.values()), f"{self.player} passes {passes}")
        for seat in dict.fromkeys(neighbour.values()):
            if count := sum(sent.get(way, 0) for way in neighbour if neighbour[way] == seat):
                self.add_score(seat, count, f"{self.players[seat]} gets {self._pieces(count)}")
        return sum(sent.values())

    def _pieces(self, count: int) -> str:
        return many(count, self.piece, self.score_unit)

    def note(self, seat: int) -> str:
        return "" if self.scores[seat] else "none left"

    def key(self) -> board.Widget:
        where = {LEFT: "left", RIGHT: "right", AWAY: self.away}
        return board.listing(
            "Where they go", (board.item(f"Each {face}", where[way]) for face, way in self.sends.items())
        )
