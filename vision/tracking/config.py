"""Every threshold of the tracker's decisions. Times are in seconds, and lengths in die widths."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    # Rest

    rest: float = 0.15
    """How long nothing may roll or turn before a throw is over."""
    lull: float = 0.3
    """Stillness after which further rolling is a new roll. A longer gap between frames is stillness too."""
    longest_roll: float = 6.0
    """How long dice at rest wait for something else that keeps moving."""
    patience: float = 0.5
    """How long thrown dice wait for a hand beside them, which may hide more."""
    set_down: float = 1.5
    """How long dice that did not roll wait for the hand to leave, or to set down more."""

    # Reading

    reads_apart: float = 0.1
    """The least time between readings of one place."""
    glance: float = 0.4
    """The time between searches while only a hand moves, or while something keeps rolling."""
    most_reads: int = 4
    """Of a die that stays in doubt."""
    same_place: float = 0.5
    """Two readings closer than this are of one die."""

    # How a die came and went

    hand_on_die: float = 0.2
    """The least time for which a hand is on a die that it sets down."""
    tumble: float = 0.1
    """A die that turns for this long with no hand on it has rolled."""
    quickest_throw: float = 0.45
    """Nobody picks a die up and throws it within this time."""
    visits_apart: float = 0.8
    """Dice that one hand takes further apart than this did not leave together."""

    # How a throw stands to the one before

    revised_within: float = 0.6
    late_within: float = 3.0

    # The costs of explanations. Each is about the natural logarithm of the odds against it.

    too_close: float = 1.5
    """If another explanation costs less than this much more than the best, the throw is in doubt."""
    thrown: float = 6.0
    """A thrown die lands on just this face and just this place."""
    unrolled: float = 3.0
    """A thrown die was set down, though no cup is in use."""
    untimely: float = 6.0
    """A thrown die lay there before the throw, or a die was set down by hand in the middle of it."""
    other_face: float = 12.0
    """A die shows another face without having been thrown or knocked."""
    misread: float = 2.5
    """The same, where one of the two readings is in doubt."""
    other_look: float = 4.0
    """A die has another size or colour than it had."""
    unmoved: float = 0.3
    """A die within this distance of where it lay has not moved."""
    sway: float = 0.6
    """By how much more its place may be out, if the camera has been moving."""
    turned: float = 2.0
    """Such a die lies at another angle."""
    carried: float = 3.0
    """A hand set a die down just here."""
    rolled: float = 4.5
    """A die that a hand set down seemed to roll. A third of this if it is unclear how it came."""
    put_back: float = 4.0
    """A die was taken out of view and put back. Twice this with a cup in use."""
    emptied: float = 1.5
    """Dice were put back into an empty tray. Three times this if all of them were."""
    knocked: float = 1.5
    """A thrown die or a jolt moved a die that lay there."""
    knocked_far: float = 1.5
    """For each die width that it went."""
    knocked_over: float = 1.0
    vanished: float = 5.0
    """A die that lay there as the throw began is not in the tray after it."""
    rolling: float = 10.0
    """For each second, up to half a one, for which something rolled though nothing was thrown."""
