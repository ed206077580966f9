"""What has rolled since the tray was last at rest."""

from dataclasses import dataclass, field

from vision.spot import Spot
from vision.tracking.config import Config
from vision.tracking.observation import Blob, Observation
from vision.tracking.tracks import Track

REACH = 2.0  # die widths from where a die was last seen rolling, within which it may have stopped


@dataclass
class Roll:
    """Motion with no lull in it."""

    start: float
    end: float
    side: float | None
    """Where the hand that moved last before it came into the picture."""
    clear: float | None = None
    """When something first rolled well clear of any hand."""
    seconds: float = 0.0
    """For how much of it something rolled well clear of any hand."""
    blobs: list[tuple[Blob, ...]] = field(default_factory=list)
    """Of each frame that had any."""

    def add(self, seen: Observation, before: Observation) -> None:
        if seen.rolling and self.clear is None:
            self.clear = seen.time
        if seen.rolling and before.rolling:
            self.seconds += seen.time - before.time
        if seen.blobs:
            self.blobs.append(seen.blobs)
        self.end = seen.time

    def brought(self, die: Track, config: Config) -> bool:
        return self.start - config.tumble <= die.arrived <= self.end + config.lull

    def lost_a_die(self, stopped: list[Spot], config: Config) -> bool:
        """Whether something headed for the edge, would soon have crossed it, and was not seen there again."""
        for at in range(1, len(self.blobs)):
            for blob in self.blobs[at]:
                before = min(self.blobs[at - 1], key=lambda other: blob.spot.distance(other.spot))
                step = before.edge - blob.edge
                if step < config.unmoved or blob.edge > 1 + 1.5 * step:
                    continue
                later = [other.spot for blobs in self.blobs[at + 1 : at + 3] for other in blobs]
                if all(blob.spot.distance(spot) > max(REACH, step) for spot in (*later, *stopped)):
                    return True
        return False
