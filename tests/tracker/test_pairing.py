import numpy as np
import pytest

from vision.reading import Die
from vision.tracker.activity import Roll
from vision.tracker.pairing import pair_up
from vision.tracker.patch import Patch
from vision.tracker.pieces import Absence, Known, Sighting
from vision.tray import TrackedDie

PICTURE = np.random.default_rng(0).integers(0, 256, (240, 640, 3), np.uint8)


@pytest.mark.parametrize(("since", "bare_since", "knocked"), [(10.0, 10.0, [2]), (9.0, 9.6, [])])
def test_a_die_that_goes_as_the_throw_lands_was_knocked_and_not_taken(since, bare_since, knocked):
    kept = TrackedDie(5, 100, 100, 40, 1.0, id=1)
    missing = Known(kept, Patch.of(PICTURE, kept), Absence(since, by_hand=True, bare_since=bare_since))
    landed = Die(2, 150, 100, 40, 1.0), Die(6, 500, 100, 40, 1.0)
    found = {Sighting(Patch.of(PICTURE, die), 10.6, 10.6, True, 10.6, 10.6, [die]): die for die in landed}
    pairing = pair_up(found, [missing], Roll(10.05, 10.55, seconds=0.5))
    assert [found[each].face for each in pairing.knocked] == knocked


@pytest.mark.parametrize(("gone", "slid"), [([2, 2, 3, 6], 4), ([1, 2, 2, 3, 3, 3, 6], 0)])
def test_a_short_roll_onto_old_faces_is_a_throw_if_many_other_dice_went_too(gone, slid):
    lay = [TrackedDie(face, 60 * at + 40, 50, 40, 1.0, id=at) for at, face in enumerate(gone)]
    missing = [Known(die, Patch.of(PICTURE, die), Absence(8.0, by_hand=True, bare_since=9.0)) for die in lay]
    landed = [Die(face, 90 * at + 60, 190, 40, 1.0, None, (face,)) for at, face in enumerate((2, 2, 3, 6))]
    found = {Sighting(Patch.of(PICTURE, die), 10.5, 10.5, True, 10.5, 10.5, [die]): die for die in landed}
    assert len(pair_up(found, missing, Roll(10.05, 10.45, seconds=0.4)).slid) == slid
