"""Ship, Captain, Crew."""

from collections.abc import Iterable

from companion.rules import board
from companion.rules.keeping import MAX_ROLLS, keep_offers, rolls_track
from companion.rules.moves import Faces, Move
from companion.rules.records import Choice
from companion.rules.rounds import RoundGame, rounds_option
from companion.rules.words import Refused, listed

ABOARD = {6: "ship", 5: "captain", 4: "crew"}


def boarders(aboard: int, roll: Faces) -> Faces:
    """The dice that this roll sets aside, when `aboard` of ship, captain and crew are there already."""
    wanted = tuple(ABOARD)[aboard:]
    return wanted[: next((at for at, face in enumerate(wanted) if face not in roll), len(wanted))]


class ShipCaptainCrew(RoundGame):
    name = "ship-captain-crew"
    title = "Ship, Captain, Crew"
    other_names = ("Ship, Captain and Crew", "6-5-4", "Ship of Fools")
    family = "Keep and roll again"
    emblem = (6, 5, 4)
    blurb = "Roll a 6, a 5 and a 4 in that order, and the other two dice are your cargo."
    needs = "Five dice"
    own_options = (rounds_option(1),)
    accepts = ("keep", "bank")
    pool = 5
    has_playoff = True

    @property
    def rules(self) -> tuple[str, ...]:
        return (
            "You have three rolls of five dice to find a ship (6), then a captain (5), then a crew (4). They "
            "may come in one roll, but never out of order. Set each aside as it comes, and roll the rest.",
            "With all three aboard, the other two dice are your cargo. Add them up for your score. If you "
            "have a roll left, you may bank the cargo, roll both dice again, or keep one for good and roll "
            "the other. Without a ship, captain and crew after three rolls, you score nothing.",
            self.ending,
        )

    @property
    def wanted(self) -> list[str]:
        return list(ABOARD.values())[len(self.held) :]

    @property
    def cargo(self) -> Faces:
        return () if self.wanted else tuple(die.face for die in self.dice[len(ABOARD) :])

    def due(self) -> int:
        return self.pool - len(self.held)

    def on_roll(self, faces: Faces) -> None:
        if found := boarders(len(self.held), faces):
            self.hold(found, "aside")
            self.remark(f"{listed(ABOARD[face] for face in found).capitalize()}!")
        self.turn_points = sum(self.cargo)
        self.reason = f"no {listed(self.wanted, 'or')}" if self.wanted else f"a cargo of {listed(self.cargo)}"
        if self.rolls == MAX_ROLLS:
            self.close_turn(self.turn_points, self.reason, bust=bool(self.wanted))

    def on_keep(self, faces: Faces) -> None:
        if sum(die.state == "aside" for die in self.dice) < len(ABOARD):
            raise Refused("Only cargo can be kept, and you need a ship, captain and crew first.")
        if not self.loose:
            raise Refused("Only one cargo die may be kept. Bank to take them both.")

    def on_move(self, move: Move) -> None:
        if self.wanted:
            raise Refused(f"There is no cargo to bank without the {listed(self.wanted)}. Keep rolling.")
        self.close_turn(self.turn_points, self.reason)

    def offers(self) -> Iterable[Choice]:
        if len(self.held) != len(ABOARD):
            return ()
        return keep_offers(self.loose, {(face,) for face in self.loose}, sum)

    def instruction(self) -> str:
        if self.wanted:
            return f"{super().instruction()} to find the {listed(self.wanted)}"
        if len(self.loose) == 1:
            return f"bank {self.turn_points}, or roll the other cargo die"
        return f"bank {self.turn_points}, or roll one or both cargo dice again"

    def board(self) -> list[board.Widget]:
        crew = [board.slot(role.capitalize(), face, role not in self.wanted) for face, role in ABOARD.items()]
        aboard = board.slots("Aboard", crew + board.slots_for("Cargo", self.cargo, 2))
        return [aboard, rolls_track(self.rolls), self.round_so_far()]
