"""The habits and the room of one game, drawn from its seed."""

from dataclasses import dataclass

from vision.simulation import Room

SEATS = (180, 270, 0, 90)  # degrees clockwise from the top of the picture
THROWS = {"toss": 38, "low": 45, "pour": 12, "cup": 5}
KEEPS = ("lift", "singly", "leave", "slide", "row", "beside", "scoop")


@dataclass(frozen=True)
class Household:
    sides: tuple[float, ...]
    """Where each player sits."""
    one_thrower: bool
    """Whether the first player throws for all."""
    throw: str
    keeps: tuple[str, ...]
    """Each player's usual way of keeping dice."""
    rest: tuple[float, float]
    """The least and most seconds for which a throw lies before a hand moves."""
    counting: float
    """The share of throws whose dice a finger counts."""
    leaning: float
    """The share of throws before which a second hand comes to rest at the edge."""
    shadows: float
    """The share of throws on which the hand's shadow stays."""
    lamp: str | None
    """How the room is lit once the lamp has been switched, if it ever is."""
    room: Room
    fps: int

    @classmethod
    def drawn(cls, rng):
        def sometimes(share, value, otherwise=0.0):
            return value if rng.random() < share else otherwise

        first, seats = rng.randrange(4), sorted(rng.sample(range(4), rng.choice((2, 2, 3, 3, 4))))
        return cls(
            sides=tuple(SEATS[(first + seat) % 4] + rng.uniform(-10, 10) for seat in seats),
            one_thrower=rng.random() < 0.12,
            throw=rng.choices(list(THROWS), list(THROWS.values()))[0],
            keeps=tuple(rng.choice(KEEPS) for _ in seats),
            rest=sometimes(0.2, (0.5, 0.6), (0.6, 1.4)),
            counting=sometimes(0.2, 0.4, 0.02),
            leaning=sometimes(0.2, 0.3, 0.01),
            shadows=sometimes(0.15, 0.6, 0.02),
            lamp=sometimes(0.12, rng.choice(("brighter", "dimmer")), None),
            room=Room(
                grain=sometimes(0.08, rng.uniform(6, 12)),
                sway=sometimes(0.08, rng.uniform(0.7, 2)),
                gap=sometimes(0.08, rng.choice((0.5, 1.0, 3.0))),
            ),
            fps=rng.choice((10, 15, 20, 30)),
        )

    @property
    def tags(self):
        """What holds for every throw of the game."""
        room = self.room
        harsh = {"grain": room.grain, "sway": room.sway, "frames left out": room.gap, "lamp": self.lamp}
        return {
            *(f"room: {name}" for name in [name for name in harsh if harsh[name]] or ["good"]),
            f"camera: {self.fps} fps",
            "seats: one throws for all" if self.one_thrower else f"seats: {len(self.sides)}",
            "pace: half a second" if self.rest[1] < 1 else "pace: usual",
        }
