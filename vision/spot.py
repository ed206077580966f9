"""Where a die lies."""

from dataclasses import dataclass

from vision.reading import Die, Doubt


@dataclass(frozen=True)
class Spot:
    """The centre of a top face as x + yj, and its side, in pixels."""

    place: complex
    size: float

    @classmethod
    def of(cls, read: Die | Doubt) -> "Spot":
        return cls(complex(read.x, read.y), read.size)

    @property
    def x(self) -> float:
        return self.place.real

    @property
    def y(self) -> float:
        return self.place.imag

    def distance(self, other: "Spot") -> float:
        """In die widths."""
        return 2 * abs(self.place - other.place) / (self.size + other.size)

    def as_large(self, other: "Spot") -> bool:
        return not self.is_smaller(other) and not other.is_smaller(self)

    def is_smaller(self, other: "Spot") -> bool:
        return self.size <= 0.75 * other.size

    def scaled(self, by: float) -> "Spot":
        return Spot(self.place * by, self.size * by)
