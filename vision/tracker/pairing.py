"""Which of the dice that have just come to rest are the ones that went missing, and which were thrown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from vision.reading import Die
from vision.tracker.activity import BLIP, Roll
from vision.tracker.patch import as_large, distance
from vision.tracker.pieces import Absence, Known, Sighting

NUDGE = 1.5  # sides that a die may skid from a finger
KNOCK = 5.0  # sides that a die may be knocked
CLOSE = 2.5  # sides from where a knocked die lay, within which any die could be it
TUMBLE = 0.45  # seconds of rolling that a jolt or a nudge does not reach

Pairs = dict[Sighting, Known]


@dataclass
class Pairing:
    """A sighting that is in neither `slid` nor `knocked` is a new die."""

    slid: Pairs = field(default_factory=dict)
    knocked: Pairs = field(default_factory=dict)
    rivals: dict[Sighting, list[Sighting]] = field(default_factory=dict)


def pair_up(found: dict[Sighting, Die], known: list[Known], roll: Roll | None) -> Pairing:
    missing = [piece for piece in known if piece.absence]
    untouched = [piece for piece in missing if piece.absence and _untouched(piece.absence, roll)]
    tumbled = roll is not None and roll.seconds > TUMBLE

    def same_face(sighting: Sighting, piece: Known) -> bool:
        now = found[sighting]
        return piece.die.face in now.likely[: 2 if now.doubt else 1] or (
            piece.die.doubt is not None and now.face in piece.die.likely[:2] and not sighting.rolled
        )

    def only_skidded(pairs: Pairs) -> bool:
        if all(piece in untouched for piece in pairs.values()):
            return not tumbled or len(pairs) > 2
        # The more dice show their old faces, the more it takes to believe that they were thrown.
        # The more are missing, the likelier it is that some of them had these faces by chance.
        coincidence = max(0, 2 * len(pairs) - len(missing) - 1)
        if roll is None or roll.seconds < min(TUMBLE, BLIP * 2**coincidence):
            return True
        return not tumbled and all(
            not sighting.rolled or distance(sighting.patch, piece.patch) < NUDGE
            for sighting, piece in pairs.items()
        )

    alike = _nearest(list(found), missing, same_face)
    if len(alike) == len(found) and only_skidded(alike):
        return Pairing(alike)

    thrown = [each for each in found if each.rolled]
    if roll and thrown:
        thrown = [each for each in found if each.rolled or each.arrived > roll.start]
    slid = _nearest([each for each in found if each not in thrown], missing, same_face)
    untouched = [piece for piece in untouched if piece not in slid.values()]
    shaken = len(thrown) <= len(untouched) == len(missing) - len(slid)
    if shaken and (len(untouched) == len(known) or (tumbled and 2 * len(untouched) > len(known))):
        return Pairing(slid)

    def barely_moved(sighting: Sighting, piece: Known) -> bool:
        return same_face(sighting, piece) and distance(sighting.patch, piece.patch) < (
            NUDGE if shaken else 0.6
        )

    slid |= _nearest(thrown, untouched, barely_moved)
    thrown = [each for each in thrown if each not in slid]
    untouched = [piece for piece in untouched if piece not in slid.values()]
    knocked = _nearest(thrown, untouched, _within_a_knock)
    rivals = {
        chosen: [
            other
            for other in thrown
            if other not in knocked
            and found[other].face != found[chosen].face
            and distance(other.patch, piece.patch) < max(CLOSE, 1.5 * distance(chosen.patch, piece.patch))
        ]
        for chosen, piece in knocked.items()
    }
    return Pairing(slid, knocked, rivals)


def _untouched(absence: Absence, roll: Roll | None) -> bool:
    """The hand that throws is in view as its dice strike another, but never lay over that one."""
    struck = roll is not None and roll.seconds > 0 and abs(absence.since - roll.start) < 2 * BLIP
    return not absence.by_hand or (struck and absence.bare_since == absence.since)


def _within_a_knock(sighting: Sighting, piece: Known) -> bool:
    return distance(sighting.patch, piece.patch) < KNOCK and as_large(sighting.patch, piece.patch)


def _nearest(found: list[Sighting], missing: list[Known], fits: Callable[[Sighting, Known], bool]) -> Pairs:
    """Pairs that fit, the closest first."""
    pairs: Pairs = {}
    candidates = [(each, piece) for each in found for piece in missing if fits(each, piece)]
    for each, piece in sorted(candidates, key=lambda pair: distance(pair[0].patch, pair[1].patch)):
        if each not in pairs and piece not in pairs.values():
            pairs[each] = piece
    return pairs
