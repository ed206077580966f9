"""Shut the Box."""

from collections.abc import Iterable
from functools import cache

from companion.rules import board
from companion.rules.moves import Faces, Move
from companion.rules.options import flag, number
from companion.rules.records import Choice
from companion.rules.rounds import RoundGame, rounds_option
from companion.rules.words import Refused, listed

Tiles = tuple[int, ...]

ONE_DIE_AT = 6


@cache
def ways_to_make(total: int, tiles: Tiles) -> tuple[Tiles, ...]:
    """The sets of these rising tiles that add up to the total, those with the highest tiles first."""
    if not total:
        return ((),)
    return tuple(
        (*rest, tiles[at])
        for at in reversed(range(len(tiles)))
        if tiles[at] <= total
        for rest in ways_to_make(total - tiles[at], tiles[:at])
    )


class ShutTheBox(RoundGame):
    name = "shut-the-box"
    title = "Shut the Box"
    other_names = ("Canoga", "Klackers")
    family = "Roll on"
    emblem = (3, 6)
    blurb = "Shut tiles that add up to your roll, and leave as little open as you can."
    needs = "Two dice. The tiles are on the screen"
    own_options = (
        rounds_option(1),
        number("tiles", "Tiles", "The highest tile in the box.", 9, 9, 12),
        flag("one-die", "One die at the end", "Roll one die once the open tiles add up to 6 or less.", True),
    )
    min_players = 1
    accepts = ("shut",)
    pool = 2
    lowest_wins = True
    makes_up_turns = True

    open_tiles: Tiles
    to_shut = 0  # the roll, until its tiles are shut

    @property
    def rules(self) -> tuple[str, ...]:
        one_die = f" Once the open tiles add up to {ONE_DIE_AT} or less, roll just one die."
        return (
            f"Each turn starts with the tiles 1 to {self.options['tiles']} open. Roll two dice, shut any "
            f"open tiles that add up to the roll, and roll again.{one_die * self.options['one-die']}",
            "When no open tiles make your roll, add them up for your score. Shut them all to win at once.",
            self.ending,
        )

    def set_up(self) -> None:
        self.open_tiles, self.to_shut = tuple(range(1, self.options["tiles"] + 1)), 0

    def clear_turn(self) -> None:
        super().clear_turn()
        self.set_up()

    def dice_for(self, tiles: Tiles) -> int:
        """The dice of a roll with these tiles open."""
        return 0 if not tiles else 1 if self.options["one-die"] and sum(tiles) <= ONE_DIE_AT else self.pool

    def due(self) -> int:
        return 0 if self.to_shut else self.dice_for(self.open_tiles)

    def on_roll(self, faces: Faces) -> None:
        self.to_shut = sum(faces)
        self._count_the_open()
        if not ways_to_make(self.to_shut, self.open_tiles):
            self.remark(f"No open tiles make {self.to_shut}.")
            self.close_turn(self.turn_points, self.reason)

    def on_move(self, move: Move) -> None:
        tiles = move.faces
        if not self.to_shut:
            raise Refused(f"The tiles for that roll are shut already. {self.player}: {self.task}.")
        for tile in tiles:
            if tile not in self.open_tiles or tiles.count(tile) > 1:
                raise Refused(
                    f"There is no open {tile} to shut. The open tiles are {listed(self.open_tiles)}."
                )
        if sum(tiles) != self.to_shut:
            raise Refused(f"Those tiles add up to {sum(tiles)}, and the roll is {self.to_shut}.")
        self.say("keep", f"{self.player} shuts {listed(tiles)}.")
        self.open_tiles, self.to_shut = self._without(tiles), 0
        if self.open_tiles:
            self._count_the_open()
        else:
            self.end_turn(0, "shut the box")
            self.open_tiles = ()
            self.finish([self.seat], "by shutting the box")

    def _without(self, tiles: Tiles) -> Tiles:
        return tuple(tile for tile in self.open_tiles if tile not in tiles)

    def _count_the_open(self) -> None:
        self.turn_points, self.reason = sum(self.open_tiles), f"{listed(self.open_tiles)} open"

    def offers(self) -> Iterable[Choice]:
        return [
            Choice(
                Move("shut", tiles), f"Shut {listed(tiles)}", sum(tiles), self.dice_for(self._without(tiles))
            )
            for tiles in (ways_to_make(self.to_shut, self.open_tiles) if self.to_shut else ())
        ]

    def instruction(self) -> str:
        return f"shut tiles that add up to {self.to_shut}" if self.to_shut else super().instruction()

    def board(self) -> list[board.Widget]:
        return [
            board.tiles("The box", self.options["tiles"], self.open_tiles, self.to_shut),
            self.round_so_far(),
        ]
