"""The thresholds of the tracker's decisions. Times are in seconds, and lengths in die widths."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Config:
    # Rest

    rest: float = 0.15
    """How long nothing may roll or turn before a throw is over."""
    lull: float = 0.3
    """Stillness after which further motion is a new roll. A longer gap between frames may be stillness."""
    patience: float = 0.5
    """How long thrown dice wait for what may change them: a hand beside them, or a die that may tip over."""
    set_down: float = 1.5
    """How long dice that did not roll wait for the hand to leave, or to set down more."""
    longest_roll: float = 6.0
    """How long dice at rest wait for something else that keeps moving."""

    # Reading

    reads_apart: float = 0.1
    """The least time between readings of one place. Twice this while only a hand moves."""
    glance: float = 0.4
    """The time between searches while something keeps rolling."""
    most_reads: int = 4
    """Of a die that stays in doubt."""

    # Places and looks

    unmoved: float = 0.3
    """A die within this distance of where it lay has not moved."""
    sway: float = 0.6
    """By how much more its place may be out, if the camera has been moving."""
    same_place: float = 0.5
    """Two readings closer than this are of one die."""
    overlap: float = 0.9
    """Two dice cannot lie closer than this."""
    tips_over: float = 0.8
    """The least that a die moves when it tips onto another face."""
    near: float = 2.0
    """A hand this near to a throw may hide more of it, and a die this near to a rolling one may be it."""
    runs_on: float = 1.5
    """For how many more frames a rolling die is taken to keep its speed, when it heads for the edge."""
    outward: float = 0.1
    """The least step towards the edge, from one frame to the next, of a die that rolls out."""
    same_angle: float = 12.0
    """In degrees."""
    same_tint: float = 0.12
    """In shares of a colour."""

    # How a die came and went

    hand_on_die: float = 0.2
    """The least time for which a hand is on a die that it sets down."""
    tumble: float = 0.1
    """A die that turns for this long with no hand on it has rolled."""
    quickest_throw: float = 0.45
    """Nobody picks a die up and throws it within this time."""
    with_a_full_hand: float = 0.7
    """Nor within this, with a hand that has already taken other dice away."""
    quickest_hand: float = 0.15
    """Between frames further apart than this, a hand in view may have taken any die."""
    history: float = 3.0
    """How far back the frames are kept that tell how a die came."""
    glimpse: float = 1.5
    """For how long a new die that was lost from sight is known again."""
    side_lasts: float = 1.5
    """A throw has the side of a hand that moved at most this long before."""
    lies_over: float = 1.5
    """What covers a die's place for longer without moving may be no hand."""
    unread_roll: tuple[float, float] = (0.2, 2.5)
    """Things of a die's size that roll for a time in this range were dice, even if none was read."""
    hand_away: float = 0.11
    """A hand that is out of view for longer comes back for another visit."""
    withdrawn: float = 0.3
    """The share of its greatest size in the picture below which a hand has drawn back to the edge."""
    longest_carry: float = 3.0
    """A die that is gone for longer has been out of view, even if no hand was seen to leave."""
    visits_apart: float = 0.8
    """Dice that one hand takes further apart than this did not leave together."""
    revised_within: float = 0.6
    """Dice that stop again this soon after a throw had never stopped."""
    late_within: float = 3.0
    """A die that lands this soon after a throw is a late one."""

    # The costs of explanations. Each is about the natural logarithm of the odds against it.

    too_close: float = 1.5
    """If another explanation costs less than this much more than the best, the throw is in doubt."""
    thrown: float = 6.0
    """A thrown die lands on just this face and just this place."""
    set_down_throw: float = 3.0
    """It came from under a hand, with no cup in use."""
    unclear_throw: float = 2.0
    """It is unclear how it came, and nothing was seen to move."""
    short_throw: float = 1.0
    """Something moved, but only beside the hand."""
    shaken: float = 3.5
    """A die tumbles in a tray that is shaken."""
    panned: float = 3.0
    """The camera moved unnoticed."""
    rolling: float = 10.0
    """For each second for which something rolled though nothing was thrown, up to `vanished`."""
    vanished: float = 5.0
    """A die that lay there as the throw began is not in the tray after it."""
    untimely: float = 6.0
    """A die is set down in the middle of a throw, or is knocked though it went missing long before."""
    other_face: float = 12.0
    """A die shows another face without having been thrown or knocked."""
    misread: float = 2.5
    """The same, where one of the two readings is in doubt."""
    other_look: float = 4.0
    """A die has another size or colour than it had."""
    turned: float = 2.0
    """A die that has not moved lies at another angle."""
    shifted: float = 8.0
    """For each die width by which it is further away than `unmoved`."""
    carried: float = 3.0
    """A hand set a die down just here."""
    carried_with_a_cup: float = 2.0
    """It did so at a table where thrown dice come from under a hand too."""
    still_hidden: float = 1.0
    """It did so with a die whose old place has not been seen empty."""
    untouched: float = 4.0
    """It did so though no hand was seen at that die."""
    rolled: float = 4.5
    """A die that a hand set down seemed to roll."""
    unclear: float = 1.5
    """It is unclear how such a die came."""
    put_back: float = 4.0
    """A die was taken out of view and put back. Twice this with a cup in use."""
    long_gone: float = 3.0
    """It had left before the last throw, and comes together with other dice."""
    emptied: float = 1.5
    """Dice were set down in a tray that had been emptied."""
    all_put_back: float = 5.0
    """The same, for each die, where the tray was seen empty and all that were in it came back."""
    knocked: float = 1.5
    """A die that lay there was knocked by its own width. Less in proportion for a nudge."""
    knocked_far: float = 1.5
    """For each die width that it went."""
    knocked_over: float = 1.0
    """It shows another face."""
